package training

import (
	"math"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/training/internal/ppo"
)

// recorded is a won game with those values. Each decision's action is its index, and its observation follows from that.
func recorded(values []float32, room int, gamma, lambda float32) (tr trajectory) {
	var spare stock
	tr.reset(room, gamma, lambda)
	for i, value := range values {
		tr.record(ppo.Sample{Obs: []int8{int8(i)}, Action: int32(i)}, value, env.GameSeed(1, i), &spare)
	}
	tr.estimateAdvantages(1)
	return tr
}

func TestAGameTooLongForItsRoomKeepsAnEvenSpreadWithTheTrueAdvantages(t *testing.T) {
	values := make([]float32, 5000)
	for i := range values {
		values[i] = float32(math.Sin(float64(i)))
	}
	whole := recorded(values, len(values), 1, 0.99)
	for _, room := range []int{2, 3, 50, 1000} {
		tr, late := recorded(values, room, 1, 0.99), 0
		for _, s := range tr.samples {
			want := whole.samples[s.Action]
			if math.Abs(float64(s.Advantage-want.Advantage))+math.Abs(float64(s.Return-want.Return)) > 1e-4 || s.Obs[0] != want.Obs[0] {
				t.Fatalf("with room for %d it kept %+v, want %+v", room, s, want)
			}
			late += int(s.Action) / 2500
		}
		if n := len(tr.samples); n > room || 3*n < room || room == 1000 && math.Abs(float64(late)/float64(n)-0.5) > 0.06 {
			t.Errorf("with room for %d it kept %d, of which %d are from the second half", room, n, late)
		}
	}
}

func TestAdvantagesMatchAWorkedExample(t *testing.T) {
	values := []float32{0.5, -1, 0.25}
	tr := recorded(values, 3, 0.5, 0.5)
	// The one-step errors are -1, 1.125 and 0.75, and each advantage adds a quarter of the next.
	for i, want := range []float32{-0.671875, 1.3125, 0.75} {
		if s := tr.samples[i]; s.Advantage != want || s.Return != want+values[i] {
			t.Errorf("decision %d has advantage %g and return %g, want %g and %g", i, s.Advantage, s.Return, want, want+values[i])
		}
	}
}

func TestOnlyTheLargestAdvantagesOfEitherSignAreKept(t *testing.T) {
	samples := []ppo.Sample{{Advantage: 0.1}, {Advantage: 1}, {Advantage: -0.5}, {Advantage: -2}}
	if kept := weightiest(samples, 1); len(kept) != 4 || kept[0].Advantage != 0.1 {
		t.Errorf("keeping all gave %v", kept)
	}
	if kept := weightiest(samples, 0.5); len(kept) != 2 || kept[0].Advantage != -2 || kept[1].Advantage != 1 {
		t.Errorf("keeping half gave %v", kept)
	}
	if kept := weightiest(samples, 0.01); len(kept) != 1 {
		t.Errorf("keeping the least gave %v", kept)
	}
}

func TestEachSeatKeepsItsOwnDecisionsAndIsPaidItsOwnReturn(t *testing.T) {
	for seats := 2; seats <= 4; seats++ {
		s, c := envtest.Toy(seats), DefaultConfig()
		c.Hidden, c.Lambda, c.Clone.Share, c.Opponents = []int{16}, 1, 0, Opponents{Self: 1, Random: 1}
		tr, err := newTrainer(Options{Scenario: s, Config: c, Workers: 3, Scripted: envtest.Sprinter()})
		if err != nil {
			t.Fatal(err)
		}
		for range 2 { // the second round is written over the first
			games, err := tr.collect(t.Context(), tr.plan())
			if err != nil {
				t.Fatal(err)
			}
			for _, g := range games {
				checkByReplaying(t, env.New(s), g)
			}
			tr.Games += len(games)
		}
	}
}

func checkByReplaying(t *testing.T, e *env.Env, g *game) {
	t.Helper()
	var used [rules.MaxSeats]int
	players := make([]env.Agent, len(e.Scenario().Spec().Seats))
	for seat := range players {
		players[seat] = agents.Random()
		if g.opponent.agent == nil || rules.Seat(seat) == g.seat {
			players[seat] = env.AgentFunc(func(d *env.Decision) int {
				s := g.seats[seat].samples[used[seat]]
				if used[seat]++; !slices.Equal(s.Obs, d.Obs()) || !slices.Equal(s.Mask, d.Mask()) {
					t.Fatalf("seat %d recorded another observation or mask", seat)
				}
				return int(s.Action)
			})
		}
	}
	e.Reset(g.seed)
	if err := e.Run(t.Context(), players...); err != nil {
		t.Fatal(err)
	}
	for seat, tr := range g.seats {
		if used[seat] != len(tr.samples) {
			t.Fatalf("seat %d recorded %d decisions, and took %d", seat, len(tr.samples), used[seat])
		}
		for _, s := range tr.samples {
			if want := e.Return(rules.Seat(seat)); math.Abs(float64(s.Return-want)) > 1e-5 {
				t.Fatalf("seat %d was paid %g, want %g", seat, s.Return, want)
			}
		}
	}
}
