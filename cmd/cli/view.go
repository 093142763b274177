package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/cmd/cli/internal/tabletop"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/env/scenario"
)

// adviser is the agent that gives hints, and the opponent that the page suggests unless --agents names another.
const adviser = "champion"

type viewCommand struct {
	*scenarioFlags
	listen string
	names  nameList
	game   int
	saves  string
}

func newViewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "view [SCENARIO|REPLAY]",
		Short: "Play or watch games in a browser",
		Long: `View serves the table, a page on which you play against agents, watch them, or go through a replay.
Its first line of output is "listening on URL". Open that in a browser on this machine.`,
		Example: `  skirmish view
  skirmish view my.yaml --agents runs/mine
  skirmish view games.jsonl --game 3`,
		Args: arguments(0, 1),
	}
	v := &viewCommand{scenarioFlags: addScenarioFlags(cmd)}
	cmd.Flags().Lookup("seed").Usage += " (default: new games each time)"
	cmd.Flags().StringVar(&v.listen, "listen", "127.0.0.1:7780", "a loopback `HOST:PORT`; port 0 picks a free one")
	cmd.Flags().Var(&v.names, "agents", "policy files, exec:COMMANDs or other agents to offer beside the built-in ones, as `A,B`")
	cmd.Flags().IntVar(&v.game, "game", 1, "open game `K` of a REPLAY, counting from 1")
	cmd.Flags().StringVar(&v.saves, "saves", "", "keep your games in this `DIR` (default: skirmish/games in your data folder)")
	cmd.RunE = v.run
	addOpener(cmd, &v.agents)
	return cmd
}

func (v *viewCommand) run(cmd *cobra.Command, args []string) error {
	config, err := v.configure(args)
	if err != nil {
		return err
	}
	runtime.GOMAXPROCS(v.workers)
	server, err := tabletop.New(cmd.Context(), config)
	if err != nil {
		return err
	}
	listener, err := tabletop.Listen(v.listen)
	if err != nil {
		return badInput("--listen %s: %v", v.listen, err)
	}
	if _, err := fmt.Fprintf(cmd.OutOrStdout(), "listening on http://%s\n", listener.Addr()); err != nil {
		return errors.Join(err, listener.Close())
	}
	return server.Serve(cmd.Context(), listener)
}

func (v *viewCommand) configure(args []string) (config tabletop.Config, err error) {
	config = tabletop.Config{
		Game: v.game, Saves: cmp.Or(v.saves, usualSaves()), Seed: func(int) uint64 { return rand.Uint64() },
		Log: log.New(v.cmd.ErrOrStderr(), "skirmish: ", log.LstdFlags),
	}
	if v.cmd.Flags().Changed("seed") {
		config.Seed = func(n int) uint64 { return env.GameSeed(v.seed, n) }
	}
	if len(args) > 0 && isReplay(args[0]) {
		config.Replay, args = args[0], nil
	}
	switch {
	case v.game < 1:
		return config, badInput("--game: games are counted from 1, found %d", v.game)
	case v.cmd.Flags().Changed("game") && config.Replay == "":
		return config, badInput("--game needs a REPLAY")
	case len(v.settings) > 0 && len(args) == 0:
		return config, badInput("--set needs a SCENARIO")
	case len(v.forces) > 0 && len(args) == 0:
		return config, badInput("--force needs a SCENARIO")
	}
	if err := v.settleWorkers(); err != nil {
		return config, err
	}
	if config.Tables, err = v.tables(args); err != nil {
		return config, err
	}
	return config, v.seatAgents(config.Tables)
}

// usualSaves is empty for a user with no home. The page then says that it cannot save.
func usualSaves() string {
	data, err := os.UserConfigDir() // on macOS and Windows it is the folder for data too
	if runtime.GOOS != "darwin" && runtime.GOOS != "windows" {
		if data, err = os.Getenv("XDG_DATA_HOME"), nil; !filepath.IsAbs(data) {
			data, err = os.UserHomeDir()
			data = filepath.Join(data, ".local", "share")
		}
	}
	if err != nil {
		return ""
	}
	return filepath.Join(data, "skirmish", "games")
}

// isReplay looks inside a file only if its name does not tell.
func isReplay(argument string) bool {
	if _, err := configs.Named(argument); err == nil {
		return false
	}
	switch strings.ToLower(filepath.Ext(argument)) {
	case ".jsonl", ".ndjson":
		return true
	case ".yaml", ".yml":
		return false
	}
	start, _ := readStart(argument, replay.MaxSize) // reading it as a scenario reports any fault
	return bytes.Contains(start, []byte(`"rules_revision"`))
}

// tables lists the SCENARIO argument, if there is one, and then every shipped scenario that it does not stand for.
// Variables change that argument as --set does or, if there is none, every table.
func (v *viewCommand) tables(args []string) (tables []tabletop.Table, err error) {
	changed := false
	if len(args) > 0 {
		s, err := v.load(args[0])
		if err != nil {
			return nil, err
		}
		own := tabletop.Table{Name: s.scenario.Name(), About: "Your own scenario, on " + s.scenario.Name() + ".", Scenario: s.scenario, Document: s.doc}
		if _, err := configs.Named(args[0]); err != nil {
			own.Name = args[0] // never a shipped name, which would have won over the file
		}
		tables = append(tables, own)
		changed = len(v.settings)+len(v.forces) > 0 || slices.ContainsFunc(settingKeys(s.scenario.Config()), newViper().IsSet)
	}
	for _, shipped := range env.Catalogue() {
		if len(args) > 0 && tables[0].Name == shipped.Name {
			tables[0].About = shipped.About
			if changed {
				continue
			}
		}
		for _, settings := range seatings(shipped.Name) {
			s, doc, err := loadShipped(shipped.Name, settings, len(args) == 0)
			if err != nil {
				return nil, err
			}
			listed := func(t tabletop.Table) bool {
				return t.Name == shipped.Name && len(t.Scenario.Spec().Seats) == len(s.Spec().Seats)
			}
			if !slices.ContainsFunc(tables, listed) {
				tables = append(tables, tabletop.Table{Name: shipped.Name, About: shipped.About, Scenario: s, Document: doc})
			}
		}
	}
	var keys []string
	for _, t := range tables {
		keys = append(keys, settingKeys(t.Scenario.Config())...)
	}
	v.warned.Do(func() { warnOfStrayVariables(v.cmd, keys) })
	return tables, nil
}

func loadShipped(name string, settings []string, obeyVariables bool) (*env.Scenario, *configs.Document, error) {
	s, err := env.Load(name, settings...)
	if err != nil {
		return nil, nil, err
	}
	doc, err := configs.Named(name)
	for _, setting := range settings {
		if err == nil {
			doc, err = doc.WithSetting(setting, setting)
		}
	}
	if err == nil && obeyVariables {
		if doc, err = withVariables(doc, settingKeys(s.Config())); err == nil {
			s, err = env.LoadDocument(doc)
		}
	}
	return s, doc, err
}

// seatings gives the settings for each number of seats that a shipped scenario can have.
func seatings(name string) [][]string {
	all := [][]string{nil}
	definition, _ := scenario.Find(name)
	for _, setting := range definition.Seatings {
		all = append(all, []string{setting})
	}
	return all
}

// seatAgents offers each agent at the tables where it can play. One from --agents must be able to play somewhere.
func (v *viewCommand) seatAgents(tables []tabletop.Table) error {
	names := append(slices.Clone(v.names), adviser)
	var others []string
	for _, builtIn := range agents.List() {
		if strings.HasPrefix(builtIn.Name, adviser) { // its easier levels stand beside it
			names = append(names, builtIn.Name)
		} else {
			others = append(others, builtIn.Name)
		}
	}
	names = append(names, others...)
	for i, name := range names {
		if slices.Index(names, name) < i {
			continue
		}
		var fault error
		seated := false
		for k := range tables {
			t, trimmed := &tables[k], []string{name}
			opened, err := v.agents.openAll(trimmed, t.Scenario)
			if fault = cmp.Or(fault, err); err != nil {
				continue
			}
			t.Agents, seated = append(t.Agents, tabletop.Agent{Name: trimmed[0], Agent: opened[0]}), true
			if name == adviser {
				t.Adviser, _ = opened[0].(env.Critic)
			}
			if name == adviser || name == agents.Default(t.Scenario) {
				t.Deputies = append(t.Deputies, t.Agents[len(t.Agents)-1])
			}
		}
		if !seated && i < len(v.names) {
			return fault
		}
	}
	return nil
}
