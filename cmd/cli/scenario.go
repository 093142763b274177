package cli

import (
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/training"
)

// maxWorkers is far above any machine's cores, and low enough that a slip cannot exhaust memory.
const maxWorkers = 1024

// scenarioFlags are the flags of every command that takes a SCENARIO.
type scenarioFlags struct {
	forces   []string
	settings []string
	seed     uint64
	workers  int

	agents opener // of the commands that take any
	cmd    *cobra.Command
	warned sync.Once
	files  []env.ForceFile // those of forces that have been read
	told   []string
}

func addScenarioFlags(cmd *cobra.Command) *scenarioFlags {
	f := &scenarioFlags{cmd: cmd}
	cmd.Flags().StringArrayVar(&f.forces, "force", nil, "give the next seat the force in `FILE`: a roster, or one entry of forces (repeatable)")
	cmd.Flags().StringArrayVar(&f.settings, "set", nil, "change a setting, as `key=value` (repeatable; skirmish config shows the keys)")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "the same seed `N` gives the same games")
	cmd.Flags().IntVar(&f.workers, "workers", 0, "use `N` cores (default: all)")
	cmd.ValidArgsFunction = completeScenario
	return f
}

func completeScenario(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	for _, s := range env.Catalogue() {
		names = append(names, cobra.CompletionWithDesc(s.Name, s.About))
	}
	return names, cobra.ShellCompDirectiveDefault
}

// A setup is all that a SCENARIO argument and its flags describe.
type setup struct {
	doc      *configs.Document
	scenario *env.Scenario
	training training.Config
}

// withTrainingFlags lays flags, each a name and a value, over the training settings of the same names.
func (s *setup) withTrainingFlags(flags [][2]string) (err error) {
	for _, flag := range flags {
		if s.doc, err = s.doc.WithMap("--"+flag[0], map[string]any{"training." + flag[0]: flag[1]}); err != nil {
			return err
		}
	}
	return s.decodeTraining()
}

// decodeTraining lays the training section over the defaults of the network that it asks for.
func (s *setup) decodeTraining(checks ...func() error) error {
	s.training = training.DefaultConfig()
	if s.scenario != nil && s.doc.DecodeTraining(&s.training) == nil {
		s.training = s.training.Defaults(s.scenario)
	}
	return s.doc.DecodeTraining(&s.training, checks...)
}

// load checks the training section for every command, so that a slip in it shows before the day it is needed.
func (f *scenarioFlags) load(scenario string) (*setup, error) {
	doc, err := f.document(scenario)
	if err != nil {
		return nil, err
	}
	s := &setup{doc: doc}
	if s.scenario, err = env.LoadDocument(doc); err == nil {
		if seats := len(s.scenario.Spec().Seats); len(f.forces) > seats {
			return nil, badInput("--force: %s for %s (leave out %s)", counted(len(f.forces), "force"), counted(seats, "seat"), f.forces[seats])
		}
		f.tell(s.scenario.Notes())
	}
	return s, configs.Join(err, s.decodeTraining(func() error { return s.training.ValidateFor(s.scenario) }))
}

// document layers a SCENARIO argument's defaults, file, variables, --force and --set flags, and settles f.workers.
func (f *scenarioFlags) document(scenario string) (*configs.Document, error) {
	if err := f.settleWorkers(); err != nil {
		return nil, err
	}
	doc, err := openScenario(scenario)
	if err != nil {
		return nil, err
	}
	defaults, err := env.Load(doc.Scenario())
	if err != nil {
		return nil, err
	}
	keys := settingKeys(defaults.Config())
	f.warned.Do(func() { warnOfStrayVariables(f.cmd, keys) })
	if doc, err = withVariables(doc, keys); err != nil {
		return nil, err
	}
	return f.withFlags(doc)
}

func (f *scenarioFlags) settleWorkers() error {
	if f.workers < 0 || f.workers > maxWorkers {
		return badInput("--workers: expected 1 to %d, or 0 for all cores, found %d", maxWorkers, f.workers)
	}
	if f.workers == 0 {
		f.workers = runtime.GOMAXPROCS(0)
	}
	return nil
}

// openScenario prefers a shipped name to a file of the same name, so that a run folder called after its scenario hides nothing.
func openScenario(scenario string) (*configs.Document, error) {
	doc, err := configs.Named(scenario)
	if err == nil {
		return doc, nil
	}
	if info, statErr := os.Stat(scenario); statErr == nil && !info.IsDir() || strings.ContainsAny(scenario, `./\`) {
		return configs.ReadFile(scenario)
	}
	return nil, err
}
