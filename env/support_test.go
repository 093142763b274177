package env_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

// must fails by panic, which keeps calls that return a value to one line.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same(t testing.TB, what string, want, got any) {
	t.Helper()
	if reflect.DeepEqual(want, got) {
		return // much faster than cmp on long tensors
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want, +got):\n%s", what, diff)
	}
}

// started returns a batch that has been reset with seed 1.
func started(t testing.TB, s *env.Scenario, games int, options env.Options) (*env.Batch, *env.Step) {
	b := must(env.NewBatch(s, games, options))
	return b, must(b.Reset(t.Context(), 1))
}

// randomActions are the random agent's choices, which depend only on each game's seed and progress.
func randomActions(t testing.TB, b *env.Batch) []int32 {
	actions := make([]int32, b.Len())
	ok(t, b.Act(t.Context(), agents.Random(), actions))
	return actions
}

func stepAtRandom(t testing.TB, b *env.Batch) *env.Step {
	return must(b.Step(t.Context(), randomActions(t, b)))
}

func skipAll(b *env.Batch) []int32 { return slices.Repeat([]int32{env.Skip}, b.Len()) }

// keep copies a step, which the batch's next call would overwrite.
func keep(s *env.Step) env.Step {
	kept := env.Step{
		Obs: slices.Clone(s.Obs), Mask: slices.Clone(s.Mask), Seat: slices.Clone(s.Seat), Reward: slices.Clone(s.Reward),
		Terminated: slices.Clone(s.Terminated), Truncated: slices.Clone(s.Truncated), Illegal: slices.Clone(s.Illegal),
		AllObs: slices.Clone(s.AllObs), FullObs: slices.Clone(s.FullObs), Final: slices.Clone(s.Final),
	}
	for i := range kept.Final {
		kept.Final[i].Obs = slices.Clone(kept.Final[i].Obs)
	}
	return kept
}

// history steps a batch at random and keeps every step.
func history(t testing.TB, b *env.Batch, steps int) (all []env.Step) {
	for range steps {
		all = append(all, keep(stepAtRandom(t, b)))
	}
	return all
}

// observations joins every seat's observation.
func observations(e *env.Env) []int8 {
	spec := e.Scenario().Spec()
	obs := make([]int8, len(spec.Seats)*spec.ObsSize)
	for seat := range spec.Seats {
		e.Observe(rules.Seat(seat), obs[seat*spec.ObsSize:][:spec.ObsSize])
	}
	return obs
}

func viewOf(e *env.Env, seat rules.Seat) *rules.View {
	v := new(rules.View)
	e.View(seat, v)
	return v
}

// rivals seats an agent everywhere but in the first seat.
func rivals(s *env.Scenario, agent env.Agent) map[string]env.Agent {
	opponents := map[string]env.Agent{}
	for _, seat := range s.Spec().Seats[1:] {
		opponents[seat] = agent
	}
	return opponents
}

// gunman shoots in the toy game whenever it can, and so ends some games before a rival's first decision.
var gunman = env.AgentFunc(func(d *env.Decision) int {
	return max(slices.IndexFunc(d.Menu(), func(a rules.Action) bool { return a.Kind == rules.Shoot }), 0)
})
