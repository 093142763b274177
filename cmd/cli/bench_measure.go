package cli

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/training"
)

func bench(ctx context.Context, s *setup, flags *benchFlags) (speed scenarioSpeed, err error) {
	stepped, err := s.scenario.WithEncoding(flags.encoding)
	if err != nil {
		return speed, err
	}
	spec := stepped.Spec()
	speed = scenarioSpeed{Scenario: s.scenario.Name(), ID: spec.ID, ObsSize: spec.ObsSize, Actions: spec.Actions}
	if flags.wants("one_core") {
		if speed.OneCore, err = timeSteps(ctx, stepped, flags, 1); err != nil {
			return speed, err
		}
	}
	if flags.wants("all_cores") {
		if speed.OneCore.Workers == flags.workers {
			speed.AllCores = speed.OneCore
		} else if speed.AllCores, err = timeSteps(ctx, stepped, flags, flags.workers); err != nil {
			return speed, err
		}
	}
	if flags.wants("update") {
		u, err := training.BenchUpdate(s.scenario, s.training, flags.workers, flags.duration)
		if err != nil {
			return speed, err
		}
		speed.Update = updateSpeed{
			Workers: flags.workers, Hidden: s.training.Hidden, Minibatch: s.training.Minibatch, Kernel: u.Kernel,
			Fused: u.Fused, Stock: u.Stock, Speedup: u.Fused / u.Stock, GradientError: u.GradientError,
		}
	}
	if flags.wants("entity_update") {
		u, err := training.BenchEntityUpdate(s.scenario, s.training, flags.workers, flags.duration)
		if err != nil {
			return speed, err
		}
		speed.Entity = entitySpeed{flags.workers, u.Hidden, s.training.Minibatch, u.Kernel, u.Samples}
	}
	return speed, ctx.Err()
}

func timeSteps(ctx context.Context, s *env.Scenario, flags *benchFlags, workers int) (stepSpeed, error) {
	envs := cmp.Or(flags.envs, min(workers*benchGamesPerWorker, env.MaxGames))
	games, err := newRandomGames(ctx, s, min(envs, maxWarmGames), workers, flags.seed)
	if err != nil {
		return stepSpeed{}, err
	}
	perGame, err := games.playFirst(ctx)
	if err != nil {
		return stepSpeed{}, err
	}
	if envs > games.Len() {
		if games, err = games.multiply(ctx, envs, workers, flags.seed); err != nil {
			return stepSpeed{}, err
		}
	}

	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start, steps := time.Now(), 0
	for ; steps == 0 || time.Since(start) < flags.duration; steps++ {
		if _, err := games.step(ctx); err != nil {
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

// randomGames is a batch with the random agent in every seat.
type randomGames struct {
	*env.Batch
	agent   env.Agent
	actions []int32
}

func newRandomGames(ctx context.Context, s *env.Scenario, envs, workers int, seed uint64) (*randomGames, error) {
	batch, err := env.NewBatch(s, envs, env.Options{Workers: workers})
	if err != nil {
		return nil, err
	}
	_, err = batch.Reset(ctx, seed)
	return &randomGames{batch, agents.Random(), make([]int32, envs)}, err
}

func (g *randomGames) step(ctx context.Context) (*env.Step, error) {
	if err := g.Act(ctx, g.agent, g.actions); err != nil {
		return nil, err
	}
	return g.Step(ctx, g.actions)
}

// playFirst steps until every slot has finished a game, and returns the mean length of those. Counting the games
// that end while the clock runs would favour short ones. It also lets buffers grow, and the slots drift apart.
func (g *randomGames) playFirst(ctx context.Context) (decisionsPerGame float64, err error) {
	finished, left, decisions := make([]bool, g.Len()), g.Len(), 0
	for left > 0 {
		s, err := g.step(ctx)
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
	return float64(decisions) / float64(g.Len()), nil
}

// multiply fills a larger batch with copies of g's games, each with dice of its own. That gives it the same mix of
// openings and endgames, which it would take minutes to reach by playing.
func (g *randomGames) multiply(ctx context.Context, envs, workers int, seed uint64) (*randomGames, error) {
	large, err := newRandomGames(ctx, g.Scenario(), envs, workers, seed)
	if err != nil {
		return nil, err
	}
	for i := range g.Len() {
		game, err := g.Game(i)
		if err != nil {
			return nil, err
		}
		var copies []int
		for k := i; k < envs; k += g.Len() {
			copies = append(copies, k)
		}
		if _, err := large.CloneResampled(ctx, game, copies, game.Seat(), seed); err != nil {
			return nil, err
		}
	}
	return large, nil
}
