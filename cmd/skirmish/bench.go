package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/training"
)

// benchGamesPerWorker is a batch size that a learner would use.
const benchGamesPerWorker = 256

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
	OneCore  stepSpeed   `json:"one_core"`
	AllCores stepSpeed   `json:"all_cores"`
	Update   updateSpeed `json:"update"`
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
	Kernel        string  `json:"kernel"`
	Fused         float64 `json:"samples_per_second"`
	Stock         float64 `json:"stock_samples_per_second"`
	Speedup       float64 `json:"speedup"`
	GradientError float64 `json:"gradient_error"`
}

func newBenchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench [SCENARIO]",
		Short: "Measure how fast games step and policies learn",
		Long: `Bench steps a batch of games with random legal actions, on one core and then on all. The time includes
observations, masks, resets and choosing the actions. It then times the PPO update against the same graph in
Gorgonia's stock operations. With no SCENARIO, it measures each in turn.`,
		Args: arguments(0, 1),
	}
	flags := addScenarioFlags(cmd)
	duration := cmd.Flags().Duration("duration", 2*time.Second, "how long to take over each measurement")
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		if *duration <= 0 {
			return badInput("--duration: expected a length of time above 0, found %v", *duration)
		}
		if len(names) == 0 {
			names = scenarioNames()
		}
		setups := make([]*setup, len(names))
		for i, name := range names {
			var err error
			if setups[i], err = flags.load(name); err != nil {
				return err
			}
		}
		report := benchReport{Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
		for _, s := range setups {
			fmt.Fprintf(cmd.ErrOrStderr(), "measuring %s\n", s.scenario.Name())
			speed, err := bench(cmd.Context(), s, flags, *duration)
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

// scenarioNames leaves the variants out.
func scenarioNames() []string {
	var names []string
	for _, s := range env.Catalogue() {
		if strings.HasPrefix(s.ID, s.Name+"-v") {
			names = append(names, s.Name)
		}
	}
	return names
}

func bench(ctx context.Context, s *setup, flags *scenarioFlags, duration time.Duration) (scenarioSpeed, error) {
	spec := s.scenario.Spec()
	speed := scenarioSpeed{Scenario: s.scenario.Name(), ID: spec.ID, ObsSize: spec.ObsSize, Actions: spec.Actions}
	var err error
	if speed.OneCore, err = timeSteps(ctx, s.scenario, flags.seed, 1, duration); err != nil {
		return speed, err
	}
	speed.AllCores = speed.OneCore
	if flags.workers > 1 {
		if speed.AllCores, err = timeSteps(ctx, s.scenario, flags.seed, flags.workers, duration); err != nil {
			return speed, err
		}
	}
	u, err := training.BenchUpdate(s.training, spec.ObsSize, spec.Actions, flags.workers, duration)
	if err != nil {
		return speed, err
	}
	speed.Update = updateSpeed{u.Kernel, u.Fused, u.Stock, u.Fused / u.Stock, u.GradientError}
	return speed, ctx.Err()
}

func timeSteps(ctx context.Context, s *env.Scenario, seed uint64, workers int, duration time.Duration) (stepSpeed, error) {
	envs := min(workers*benchGamesPerWorker, env.MaxGames)
	batch, err := env.NewBatch(s, envs, env.Options{Workers: workers})
	if err != nil {
		return stepSpeed{}, err
	}
	if _, err := batch.Reset(ctx, seed); err != nil {
		return stepSpeed{}, err
	}
	random, actions := agents.Random(), make([]int32, envs)
	step := func() (*env.Step, error) {
		if err := batch.Act(ctx, random, actions); err != nil {
			return nil, err
		}
		return batch.Step(ctx, actions)
	}
	perGame, err := playFirstGames(step, envs)
	if err != nil {
		return stepSpeed{}, err
	}

	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start, steps := time.Now(), 0
	for ; steps == 0 || time.Since(start) < duration; steps++ {
		if _, err := step(); err != nil {
			return stepSpeed{}, err
		}
	}
	rate := float64(steps*envs) / time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	return stepSpeed{
		Workers: workers, Envs: envs, DecisionsPerSecond: rate, GamesPerSecond: rate / perGame, DecisionsPerGame: perGame,
		AllocsPerStep: (after.Mallocs - before.Mallocs) / uint64(steps), // rounded down, as package testing does
	}, nil
}

// playFirstGames steps until every slot has finished a game, and returns the mean length of those. Counting the games
// that end while the clock runs would favour short ones. It also lets buffers grow, and the slots drift apart.
func playFirstGames(step func() (*env.Step, error), envs int) (decisionsPerGame float64, err error) {
	finished, left, decisions := make([]bool, envs), envs, 0
	for left > 0 {
		s, err := step()
		if err != nil {
			return 0, err
		}
		decisions += left
		for _, final := range s.Final {
			if !finished[final.Game] {
				finished[final.Game] = true
				left--
			}
		}
	}
	return float64(decisions) / float64(envs), nil
}

func (r benchReport) print(w io.Writer) error {
	steps := newTable(w, "SCENARIO", "CORES", "DECISIONS/S", "GAMES/S", "DECISIONS/GAME", "ALLOCS/STEP")
	for _, s := range r.Scenarios {
		for _, m := range slices.Compact([]stepSpeed{s.OneCore, s.AllCores}) {
			steps.row(s.Scenario, m.Workers, grouped(m.DecisionsPerSecond), grouped(m.GamesPerSecond), grouped(m.DecisionsPerGame), m.AllocsPerStep)
		}
	}
	if err := steps.Flush(); err != nil {
		return err
	}
	fmt.Fprintln(w)
	updates := newTable(w, "PPO UPDATE", "CORES", "KERNEL", "SAMPLES/S", "STOCK OPS", "SPEED-UP", "GRADIENT ERROR")
	for _, s := range r.Scenarios {
		u := s.Update
		updates.row(s.Scenario, s.AllCores.Workers, u.Kernel, grouped(u.Fused), grouped(u.Stock),
			fmt.Sprintf("%.1fx", u.Speedup), fmt.Sprintf("%.1e", u.GradientError))
	}
	return updates.Flush()
}
