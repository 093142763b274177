package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

// A listing is a list that can be printed as a table, and marshals as a JSON array.
type listing interface{ print(w io.Writer) error }

var listings = []struct {
	name string
	make func() (listing, error)
}{
	{"scenarios", listScenarios},
	{"warriors", listWarriors},
	{"gear", listGear},
	{"abilities", listAbilities},
	{"presets", listPresets},
	{"agents", listAgents},
}

func newListCommand() *cobra.Command {
	var kinds []string
	for _, l := range listings {
		kinds = append(kinds, l.name)
	}
	cmd := &cobra.Command{
		Use:       "list [" + strings.Join(kinds, "|") + "]",
		Short:     "List the scenarios, or what their files and --agents can name",
		Args:      arguments(0, 1),
		ValidArgs: kinds,
	}
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		i, err := configs.Choose("", "list", append(args, kinds[0])[0], kinds)
		if err != nil {
			return err
		}
		list, err := listings[i].make()
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd.OutOrStdout(), list)
		}
		return list.print(cmd.OutOrStdout())
	}
	return cmd
}

type scenarioList []scenarioEntry

type scenarioEntry struct {
	Name          string   `json:"name"`
	ID            string   `json:"id"`
	RulesRevision int      `json:"rules_revision"`
	Seats         []string `json:"seats"`
	ObsSize       int      `json:"obs_size"`
	Actions       int      `json:"actions"`
	About         string   `json:"about"`
}

func listScenarios() (listing, error) {
	var list scenarioList
	for _, shipped := range env.Catalogue() {
		s, err := env.Load(shipped.Name)
		if err != nil {
			return nil, fmt.Errorf("loading %s: %w", shipped.Name, err)
		}
		spec := s.Spec()
		list = append(list, scenarioEntry{shipped.Name, spec.ID, spec.RulesRevision, spec.Seats, spec.ObsSize, spec.Actions, shipped.About})
	}
	return list, nil
}

func (list scenarioList) print(w io.Writer) error {
	t := newTable(w, "SCENARIO", "ID", "ABOUT")
	for _, s := range list {
		t.row(s.Name, s.ID, s.About)
	}
	return t.Flush()
}

type agentList []agentEntry

type agentEntry struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

func listAgents() (listing, error) {
	var list agentList
	for _, a := range agents.List() {
		list = append(list, agentEntry(a))
	}
	return list, nil
}

func (list agentList) print(w io.Writer) error {
	t := newTable(w, "AGENT", "ABOUT")
	for _, a := range list {
		t.row(a.Name, a.About)
	}
	t.row("FILE", "A policy file, or a run folder that holds one.")
	t.row("exec:COMMAND", "Your own program, which speaks frames on its standard input and output.")
	return t.Flush()
}
