package training

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/skirmish/skirmish/env"
)

// firstReturns plays the same games whatever the rerolls, and gives each one's result as its first decision was paid it.
func firstReturns(t *testing.T, tr *trainer, rerolls int) (returns []float64) {
	t.Helper()
	tr.Rerolls, tr.Lambda = rerolls, 1
	p := tr.plan()
	p.games = 200
	games, err := tr.collect(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range games {
		if samples := g.seats[g.seat].samples; len(samples) > 0 {
			returns = append(returns, float64(samples[0].Return))
		}
	}
	return returns
}

func TestTakingOutLuckKeepsTheMeanReturnAndNarrowsItsSpread(t *testing.T) {
	s, err := env.Load("assassin")
	if err != nil {
		t.Fatal(err)
	}
	c := DefaultConfig()
	c.Start, c.Against = "champion", "scripted"
	tr, err := newTrainer(Options{Scenario: s, Config: c, Workers: 2})
	if err != nil {
		t.Fatal(err)
	}
	plain, adjusted := firstReturns(t, tr, 0), firstReturns(t, tr, 3)
	luck := make([]float64, len(plain))
	for i := range luck {
		luck[i] = plain[i] - adjusted[i]
	}
	if mean, spread := stat.MeanStdDev(luck, nil); math.Abs(mean) > 3*stat.StdErr(spread, float64(len(luck))) {
		t.Errorf("luck has a mean of %.3f, and a spread of %.3f", mean, spread)
	}
	if was, is := stat.Variance(plain, nil), stat.Variance(adjusted, nil); is > 0.75*was {
		t.Errorf("the variance went from %.3f to %.3f", was, is)
	}
}

func TestACriticValuesAStateAsItDoesTheWholeObservation(t *testing.T) {
	for _, name := range []string{"assassin", "assassination", "ratrace", "snatch"} {
		s, err := env.Load(name, "random_forces=true")
		if err != nil {
			t.Fatal(err)
		}
		tr, err := newTrainer(Options{Scenario: s, Config: DefaultConfig(), Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		critic, err := tr.current().Agent(tr.spec)
		if err != nil {
			t.Fatal(err)
		}
		e, state, values := env.New(tr.options.Scenario), make([]int8, tr.spec.ObsSize), make([]float32, 2)
		for !e.Over() {
			e.ObserveState(e.Seat(), state)
			critic.Values(e.Seat(), append(state, e.Obs()...), values)
			if values[0] != values[1] {
				t.Fatalf("%s: the state is worth %g, and the whole %g", name, values[0], values[1])
			}
			action := int(e.Decision().Luck() % uint64(tr.spec.Actions))
			if err := e.Step(action * int(e.Mask()[action])); err != nil {
				t.Fatal(err)
			}
		}
	}
}
