package cli

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/child"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/training"
)

const execTimeout = "exec-timeout"

// childName matches the names that start a process: exec:COMMAND, and a search with that for a guide.
var childName = regexp.MustCompile(`^\s*((?i:search):([^:]*:)?)?` + agents.ExecPrefix)

// A nameList is the value of --agents. Commas part the names, unless they are in quotes: those of a command, or double
// ones round a whole name.
type nameList []string

func (l *nameList) Type() string   { return "stringSlice" }
func (l *nameList) String() string { return strings.Join(*l, ",") }

func (l *nameList) Set(text string) error {
	for more := text != ""; more; {
		var name string
		for name, text, more = strings.Cut(text, ","); more && unfinished(name); {
			var next string
			next, text, more = strings.Cut(text, ",")
			name += "," + next
		}
		if strings.HasPrefix(name, `"`) {
			fields, err := csv.NewReader(strings.NewReader(name)).Read()
			if err != nil {
				return err
			}
			name = fields[0]
		}
		*l = append(*l, name)
	}
	return nil
}

func unfinished(name string) bool {
	if prefix := childName.FindString(name); prefix != "" {
		_, err := child.Split(name[len(prefix):])
		return err != nil
	}
	return strings.HasPrefix(name, `"`) && strings.Count(name, `"`)%2 == 1
}

// An opener opens the agents that a command was given, and owns the processes of those that have one.
type opener struct {
	cmd     *cobra.Command
	timeout time.Duration
	started map[string]startedChild // by command
}

type startedChild struct {
	*child.Child
	err error
}

// addOpener makes a command one that takes agents. Call it once the command has its RunE.
func addOpener(cmd *cobra.Command, o *opener) {
	o.cmd, o.started = cmd, map[string]startedChild{}
	cmd.Flags().DurationVar(&o.timeout, execTimeout, time.Minute, "give an exec:COMMAND agent this `time` for each answer; 0s for no limit")
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if o.timeout < 0 {
			return badInput("--%s: expected 0s or more, found %v", execTimeout, o.timeout)
		}
		defer o.close()
		err := run(cmd, args)
		if errors.Is(err, child.ErrTimeout) {
			err = fmt.Errorf("%w\n--%s gives it longer", err, execTimeout)
		}
		return err
	}
}

func (o *opener) close() {
	for _, c := range o.started {
		if c.err == nil {
			c.Close()
		}
	}
}

// open may start a process, so the name must be one that the user typed.
func (o *opener) open(name string, s *env.Scenario) (env.Agent, error) {
	command, direct := strings.CutPrefix(name, agents.ExecPrefix)
	switch {
	case direct:
	case childName.MatchString(name) && !strings.HasPrefix(strings.TrimSpace(name), agents.ExecPrefix):
		return agents.Guided(name, s, o.open)
	default:
		return agents.Open(name, s)
	}
	c, ok := o.started[command]
	if !ok {
		seed := func(variable string) bool { return strings.HasPrefix(variable, variableName("seed")+"=") }
		c.Child, c.err = child.Start(o.cmd.Context(), command, child.Options{
			Timeout: o.timeout, Environ: slices.DeleteFunc(os.Environ(), seed), Stderr: o.cmd.ErrOrStderr(),
		})
		o.started[command] = c
	}
	if c.err != nil {
		return nil, c.err
	}
	return c.Agent(s)
}

// openAll opens each of the names that --agents gave, and trims the spaces from them. Children come last, so that a
// slip in another name shows before any starts.
func (o *opener) openAll(names []string, s *env.Scenario) ([]env.Agent, error) {
	opened := make([]env.Agent, len(names))
	for _, children := range []bool{false, true} {
		for i := range names {
			if names[i] = strings.TrimSpace(names[i]); names[i] == "" {
				return nil, badInput("--agents: a name is missing (write A,B)")
			}
			if childName.MatchString(names[i]) != children {
				continue
			}
			var err error
			if opened[i], err = o.open(names[i], s); err == nil {
				continue
			}
			if !children && i > 0 && childName.MatchString(names[i-1]) {
				err = badInput("%v; if it belongs to the command before it, put the comma in quotes", err)
			}
			return nil, err
		}
	}
	return opened, nil
}

// agentFiles returns all that may be a path in agents' names, where a search's guide comes after one colon or two.
func agentFiles(names []string) (paths []string) {
	for _, name := range names {
		for more := true; more; _, name, more = strings.Cut(name, ":") {
			paths = append(paths, name, filepath.Join(name, training.PolicyFile))
		}
	}
	return paths
}
