package cli

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

const (
	// benchGamesPerWorker is a batch size that a learner would use.
	benchGamesPerWorker = 256
	// maxWarmGames bounds the games that are played to their end before the clock starts.
	maxWarmGames = 512
)

var benchParts = []string{"one_core", "all_cores", "update", "entity_update"}

type benchFlags struct {
	*scenarioFlags
	duration time.Duration
	envs     int
	parts    []string
	encoding string
}

type benchReport struct {
	Go        string          `json:"go"`
	Platform  string          `json:"platform"`
	Scenarios []scenarioSpeed `json:"scenarios"`
}

type scenarioSpeed struct {
	Scenario string      `json:"scenario"`
	ID       string      `json:"id"`
	ObsSize  int         `json:"obs_size"`
	Actions  int         `json:"actions"`
	OneCore  stepSpeed   `json:"one_core,omitzero"`
	AllCores stepSpeed   `json:"all_cores,omitzero"`
	Update   updateSpeed `json:"update,omitzero"`
	Entity   entitySpeed `json:"entity_update,omitzero"`
}

type stepSpeed struct {
	Workers            int     `json:"workers"`
	Envs               int     `json:"envs"`
	DecisionsPerSecond float64 `json:"decisions_per_second"`
	GamesPerSecond     float64 `json:"games_per_second"`
	DecisionsPerGame   float64 `json:"decisions_per_game"`
	AllocsPerStep      uint64  `json:"allocs_per_step"`
}

type updateSpeed struct {
	Workers       int     `json:"workers"`
	Hidden        []int   `json:"hidden"`
	Minibatch     int     `json:"minibatch"`
	Kernel        string  `json:"kernel"`
	Fused         float64 `json:"samples_per_second"`
	Stock         float64 `json:"stock_samples_per_second"`
	Speedup       float64 `json:"speedup"`
	GradientError float64 `json:"gradient_error"`
}

type entitySpeed struct {
	Workers   int     `json:"workers"`
	Hidden    []int   `json:"hidden"`
	Minibatch int     `json:"minibatch"`
	Kernel    string  `json:"kernel"`
	Samples   float64 `json:"samples_per_second"`
}

func newBenchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench [SCENARIO]",
		Short: "Measure how fast games step and policies learn",
		Long: `Bench steps a batch of games with random legal actions, on one core and then on all. The time includes
observations, masks, resets and choosing the actions. It then times an MLP's PPO update against the same graph in
Gorgonia's stock operations, and an entity network's. With no SCENARIO, it measures each in turn.`,
		Args: arguments(0, 1),
	}
	flags := &benchFlags{scenarioFlags: addScenarioFlags(cmd)}
	cmd.Flags().DurationVar(&flags.duration, "duration", 2*time.Second, "how long to take over each measurement")
	cmd.Flags().IntVar(&flags.envs, "envs", 0, "step `N` games at once (default: 256 for each core)")
	cmd.Flags().StringSliceVar(&flags.parts, "measure", benchParts, "the `PARTS` to measure")
	cmd.Flags().StringVar(&flags.encoding, "encoding", "", "step in this `ENCODING`, flat or entities (default: flat where there is one)")
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		if err := flags.check(); err != nil {
			return err
		}
		if len(names) == 0 && len(flags.forces) > 0 {
			return badInput("--force needs a SCENARIO")
		} else if len(names) == 0 {
			names = scenarioNames()
		}
		setups := make([]*setup, len(names))
		for i, name := range names {
			var err error
			if setups[i], err = flags.load(name); err != nil {
				return err
			}
			if _, err = setups[i].scenario.WithEncoding(flags.encoding); err != nil {
				return badInput("--encoding: %v", err)
			}
		}
		report := benchReport{Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
		for _, s := range setups {
			fmt.Fprintf(cmd.ErrOrStderr(), "measuring %s\n", s.scenario.Name())
			speed, err := bench(cmd.Context(), s, flags)
			if err != nil {
				return err
			}
			report.Scenarios = append(report.Scenarios, speed)
		}
		if *asJSON {
			return printJSON(cmd.OutOrStdout(), report)
		}
		return report.print(cmd.OutOrStdout())
	}
	return cmd
}

func (f *benchFlags) check() error {
	switch {
	case f.duration <= 0:
		return badInput("--duration: expected a length of time above 0, found %v", f.duration)
	case f.envs < 0 || f.envs > env.MaxGames:
		return badInput("--envs: expected 1 to %d games, found %d", env.MaxGames, f.envs)
	case len(f.parts) == 0:
		return badInput("--measure: expected any of %s", strings.Join(benchParts, ", "))
	}
	for _, part := range f.parts {
		if _, err := configs.Choose("--measure", "part", part, benchParts); err != nil {
			return err
		}
	}
	if !f.wants("one_core") && !f.wants("all_cores") {
		const because = "no stepping is being measured"
		return configs.Join(refuseIdle(f.cmd, "envs", because), refuseIdle(f.cmd, "seed", because), refuseIdle(f.cmd, "encoding", because))
	}
	return nil
}

func (f *benchFlags) wants(part string) bool {
	return slices.ContainsFunc(f.parts, func(p string) bool { return configs.Fold(p) == configs.Fold(part) })
}

// scenarioNames leaves the variants out.
func scenarioNames() []string {
	var names []string
	for _, s := range env.Catalogue() {
		if strings.HasPrefix(s.ID, s.Name+"-") {
			names = append(names, s.Name)
		}
	}
	return names
}

func (r benchReport) print(w io.Writer) error {
	first := r.Scenarios[0]
	stepped, updated := first.OneCore.Envs+first.AllCores.Envs > 0, first.Update.Workers+first.Entity.Workers > 0
	if stepped {
		if err := r.printSteps(w); err != nil || !updated {
			return err
		}
		fmt.Fprintln(w)
	}
	return r.printUpdates(w)
}

func (r benchReport) printSteps(w io.Writer) error {
	steps := newTable(w, "SCENARIO", "CORES", "DECISIONS/S", "GAMES/S", "DECISIONS/GAME", "ALLOCS/STEP")
	for _, s := range r.Scenarios {
		for _, m := range slices.Compact([]stepSpeed{s.OneCore, s.AllCores}) {
			if m.Envs > 0 {
				steps.row(s.Scenario, m.Workers, grouped(m.DecisionsPerSecond), grouped(m.GamesPerSecond), grouped(m.DecisionsPerGame), m.AllocsPerStep)
			}
		}
	}
	return steps.Flush()
}

func (r benchReport) printUpdates(w io.Writer) error {
	updates := newTable(w, "PPO UPDATE", "NETWORK", "CORES", "KERNEL", "SAMPLES/S", "STOCK OPS", "SPEED-UP", "GRADIENT ERROR")
	for _, s := range r.Scenarios {
		if u := s.Update; u.Workers > 0 {
			updates.row(s.Scenario, "mlp", u.Workers, u.Kernel, grouped(u.Fused), grouped(u.Stock),
				fmt.Sprintf("%.1fx", u.Speedup), fmt.Sprintf("%.1e", u.GradientError))
		}
		if u := s.Entity; u.Workers > 0 {
			updates.row(s.Scenario, "entity", u.Workers, u.Kernel, grouped(u.Samples), "-", "-", "-")
		}
	}
	return updates.Flush()
}
