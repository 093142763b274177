package env_test

import (
	"context"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/rules"
)

// tellTale plays at random, and gives numbers that show which action, seat and observation they were for.
type tellTale struct{ env.Agent }

func worth(seat rules.Seat, obs []int8) float32 { return 1000*float32(seat+1) + float32(obs[3]) }

func (c tellTale) Evaluate(ctx context.Context, decisions []*env.Decision, actions []int32, logp, value []float32) error {
	err := c.Act(ctx, decisions, actions)
	for i, d := range decisions {
		logp[i], value[i] = -1-float32(actions[i]), worth(d.Seat(), d.Obs())
	}
	return err
}

func (tellTale) Values(seat rules.Seat, obs []int8, value []float32) {
	for i := range value {
		value[i] = worth(seat, obs[i*len(obs)/len(value):])
	}
}

func TestRolloutHoldsWhatActAndStepWouldGive(t *testing.T) {
	const games, steps = 70, 25
	s := envtest.Toy(3)
	size := s.Spec().ObsSize
	options := env.Options{Opponents: map[string]env.Agent{"runner_2": gunman}, MaxSteps: 16, FullObs: true, Workers: 3}
	twin, step := started(t, s, games, options)
	options.Autoreset = env.NoAutoreset
	b, _ := started(t, s, games, options)

	var got env.Rollout
	for range 2 { // the second goes on from the first, in the same memory
		want := env.Rollout{Steps: steps}
		for row := range steps {
			actions := randomActions(t, twin)
			want.Obs, want.Mask = append(want.Obs, step.Obs...), append(want.Mask, step.Mask...)
			want.Seat, want.FullObs = append(want.Seat, step.Seat...), append(want.FullObs, step.FullObs...)
			want.Actions = append(want.Actions, actions...)
			for i, seat := range step.Seat {
				logp, value := float32(0), float32(0)
				if seat == 1 {
					logp, value = -1-float32(actions[i]), worth(1, step.Obs[i*size:])
				}
				want.LogP, want.Value = append(want.LogP, logp), append(want.Value, value)
			}
			step = must(twin.Step(t.Context(), actions))
			want.Reward = append(want.Reward, step.Reward...)
			want.Terminated, want.Truncated = append(want.Terminated, step.Terminated...), append(want.Truncated, step.Truncated...)
			for _, final := range keep(step).Final {
				final.Step = row
				want.Final = append(want.Final, final)
			}
		}
		for i := range games {
			obs := observations(must(twin.Game(i)))
			want.LastObs, want.LastValue = append(want.LastObs, obs...), append(want.LastValue, 0, worth(1, obs[size:]), 0)
		}
		players := map[string]env.Agent{"runner_0": agents.Random(), "runner_1": tellTale{agents.Random()}}
		ok(t, b.Rollout(t.Context(), players, steps, &got))
		same(t, "the rollout", want, got)
		if !slices.Contains(got.Terminated, 1) || !slices.Contains(got.Truncated, 1) {
			t.Fatal("no game ended, or none was truncated")
		}
	}
	same(t, "the step after", step.Obs, must(b.Step(t.Context(), skipAll(b))).Obs)
}

func TestRolloutRestartsFinishedGamesAndHasNoValuesWithoutACritic(t *testing.T) {
	s := envtest.Toy(2)
	b, _ := started(t, s, 4, env.Options{Autoreset: env.NoAutoreset, MaxSteps: 1, Opponents: rivals(s, gunman)})
	stepAtRandom(t, b)
	var out env.Rollout
	ok(t, b.Rollout(t.Context(), map[string]env.Agent{"runner_0": agents.Random()}, 2, &out))
	same(t, "seats", make([]int8, 8), out.Seat)
	same(t, "lengths", []int{8, 0, 0, 0}, []int{len(out.Final), len(out.LogP), len(out.Value), len(out.LastValue)})
}

func TestPlayOutGivesTheResultsOfSingleGames(t *testing.T) {
	s := envtest.Toy(3)
	players, e := []env.Agent{agents.Random(), gunman, envtest.Sprinter()}, env.New(s)
	seeds, want, got := make([]uint64, 100), make([]rules.Result, 100), make([]rules.Result, 100)
	for i := range seeds {
		seeds[i] = uint64(i)
		e.Reset(seeds[i])
		ok(t, e.Run(t.Context(), players...))
		want[i] = e.Result()
	}
	b, _ := started(t, s, len(seeds), env.Options{Workers: 3})
	ok(t, b.PlayOut(t.Context(), players, seeds, got))
	same(t, "results", want, got)

	_, fresh := started(t, s, len(seeds), env.Options{})
	equalSteps(t, "a reset afterwards", fresh, must(b.Reset(t.Context(), 1)))
}
