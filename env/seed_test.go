package env_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/rules"
)

func TestNeighbouringRunsSlotsAndEpisodesShareNoSeed(t *testing.T) {
	seen := map[uint64]bool{}
	for run := range uint64(20) {
		for game := range 100 {
			for episode := range 20 {
				seed := env.EpisodeSeed(env.GameSeed(run, game), episode)
				if seen[seed] {
					t.Fatalf("run %d, game %d, episode %d repeats a seed", run, game, episode)
				}
				seen[seed] = true
			}
		}
	}
}

func TestSeedsAreDerivedAsReleased(t *testing.T) {
	same(t, "seeds", []uint64{0xaf5e9cc7f8196104, 0xb438f2f4a8a2d40a, 7}, []uint64{env.GameSeed(1, 2), env.EpisodeSeed(7, 1), env.EpisodeSeed(7, 0)})
}

func TestStartsDifferAcrossSlotsEpisodesAndRuns(t *testing.T) {
	for _, s := range catalogue(t) {
		starts := map[string]bool{}
		note := func(b *env.Batch) {
			for i := range b.Len() {
				starts[fmt.Sprint(viewOf(must(b.Game(i)), rules.Referee).Table.Pieces())] = true
			}
		}
		for run := range uint64(2) {
			b, unseeded := must(env.NewBatch(s.Scenario, 4, env.Options{})), must(env.NewBatch(s.Scenario, 4, env.Options{}))
			must(b.Reset(t.Context(), run))
			note(b)
			must(b.ResetGames(t.Context(), nil, nil))
			note(b)
			must(unseeded.ResetGames(t.Context(), nil, nil))
			note(unseeded)
		}
		if len(starts) != 24 {
			t.Errorf("%s: 24 games had %d different tables", s.name, len(starts))
		}
	}
}

func TestResetAfterAnyHistoryPlaysLikeANewBatch(t *testing.T) {
	s := must(env.Load("assassin"))
	options := env.Options{
		Opponents: rivals(s, agents.Random()), Autoreset: env.NextStep, MaxSteps: 9, Shaping: 1, AllObs: true, FullObs: true,
	}
	fresh, want := started(t, s, 6, options)
	used, _ := started(t, s, 6, options)
	history(t, used, 13)
	must(used.CloneResampled(t.Context(), env.New(must(env.Load("assassin-patrol"))), []int{1, 4}, 0, 5))
	history(t, used, 3)

	equalSteps(t, "the reset", want, must(used.Reset(t.Context(), 1)))
	for step := range 25 {
		equalSteps(t, fmt.Sprint("step ", step), stepAtRandom(t, fresh), stepAtRandom(t, used))
	}
}

func TestBatchSizeAndWorkerCountNeverChangeAGame(t *testing.T) {
	s := envtest.Toy(3)
	endings := func(games, workers int) (all []env.Final) {
		b, _ := started(t, s, games, env.Options{Opponents: rivals(s, agents.Random()), Workers: workers})
		for _, step := range history(t, b, 40) {
			all = append(all, slices.DeleteFunc(step.Final, func(f env.Final) bool { return f.Game >= 10 })...)
		}
		return all
	}
	want := endings(10, 1)
	if len(want) < 20 {
		t.Fatalf("only %d games ended", len(want))
	}
	same(t, "300 games on 1 worker", want, endings(300, 1))
	same(t, "77 games on 7 workers", want, endings(77, 7))
}

func TestSeedsStartTheGamesThatASingleEnvDoes(t *testing.T) {
	s := envtest.Toy(2)
	b, before := started(t, s, 4, env.Options{})
	want, e, size := slices.Clone(before.Obs), env.New(s), s.Spec().ObsSize
	for game, seed := range map[int]uint64{3: 30, 1: 10} {
		e.Reset(seed)
		copy(want[game*size:], e.Obs())
	}
	same(t, "obs", want, must(b.ResetGames(t.Context(), []int{3, 1}, []uint64{30, 10})).Obs)
}

func TestLuckCountsOnlyTheSeatsOwnDecisions(t *testing.T) {
	// Seat 0 holds in both games, while its rival decides more often in one of them.
	lucks := func(rival env.Agent) (own []uint64, rivals int) {
		e := env.New(envtest.Toy(2))
		ok(t, e.Run(t.Context(),
			env.AgentFunc(func(d *env.Decision) int { own = append(own, d.Luck()); return 0 }),
			env.AgentFunc(func(d *env.Decision) int {
				rivals++
				action := []int32{0}
				ok(t, rival.Act(t.Context(), []*env.Decision{d}, action))
				return int(action[0])
			})))
		return own, rivals
	}
	calm, _ := lucks(env.AgentFunc(func(*env.Decision) int { return 0 }))
	busy, decisions := lucks(envtest.Sprinter())
	if decisions <= len(busy)+1 {
		t.Fatalf("the rival decided %d times to the seat's %d, which proves nothing", decisions, len(busy))
	}
	same(t, "luck", calm[:len(busy)], busy)
	if len(slices.Compact(slices.Sorted(slices.Values(calm)))) != len(calm) {
		t.Errorf("luck repeats: %d", calm)
	}
}
