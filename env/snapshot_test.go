package env_test

import (
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/replay"
)

// told is history with each recording as a replay, which can be compared.
func told(t *testing.T, b *env.Batch, steps int) (all []any) {
	for _, step := range history(t, b, steps) {
		for i, final := range step.Final {
			step.Final[i].Recording = nil
			all = append(all, step.Final[i], replay.Record(final.Recording))
		}
		step.Final = nil
		all = append(all, step)
	}
	return all
}

func TestABatchGoesOnFromASnapshotAsIfNothingHadHappened(t *testing.T) {
	for _, name := range []string{"assassin", "assassination", "ratrace", "snatch"} {
		s := must(env.Load(name))
		options := env.Options{MaxSteps: 12, Record: true, Shaping: 0.5, AllObs: true, FullObs: true, Autoreset: env.NextStep}
		b, _ := started(t, s, 3, options)
		untouched, _ := started(t, s, 3, options)
		same(t, "the start", told(t, untouched, 5), told(t, b, 5))

		restore, want := b.Snapshot(), told(t, untouched, 30)
		for range 2 {
			ok(t, b.Configure(nil, must(env.Load(name, "turn_limit=5")), rivals(s, agents.Random())))
			told(t, b, 20)
			restore()
			same(t, name+" after restoring", want, told(t, b, 30))
		}
	}
}

func TestASnapshotFromBeforeTheFirstResetNeedsOneAgain(t *testing.T) {
	b := must(env.NewBatch(must(env.Load("assassin")), 2, env.Options{}))
	restore, want := b.Snapshot(), keep(must(b.Reset(t.Context(), 1)))
	restore()
	if _, err := b.Step(t.Context(), []int32{0, 0}); err == nil {
		t.Error("the batch was stepped without a reset")
	}
	same(t, "the first step", want, keep(must(b.Reset(t.Context(), 1))))
}
