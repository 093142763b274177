package arena

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/rules"
)

func play(t *testing.T, seats int, a, b env.Agent, options Options) Match {
	t.Helper()
	m, err := Play(t.Context(), envtest.Toy(seats), a, b, options)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func near(t *testing.T, what string, want, got any, margin float64) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, margin)); diff != "" {
		t.Errorf("%s (-want, +got):\n%s", what, diff)
	}
}

func TestAMatchCountsEverySeedInEverySeat(t *testing.T) {
	const seats, seeds = 3, blockSize + 76
	a, b, told := envtest.Sprinter(), agents.Random(), 0
	got := play(t, seats, a, b, Options{Games: seats*seeds - 2, Seed: 5, Progress: func(games int) { told += games }})

	e, score, paid := env.New(envtest.Toy(seats)), 0.0, 0.0
	for seat := range rules.Seat(seats) {
		players := slices.Repeat([]env.Agent{b}, seats)
		players[seat] = a
		var share, wins, losses float64
		for k := range seeds {
			e.Reset(env.GameSeed(5, k))
			if err := e.Run(t.Context(), players...); err != nil {
				t.Fatal(err)
			}
			switch winners := e.Result().Winners; {
			case winners == rules.Only(seat):
				wins, share = wins+1, share+1
			case winners.Has(seat):
				share += 1 / float64(bits.OnesCount8(uint8(winners)))
			default:
				losses++
			}
			paid += float64(e.Return(seat))
		}
		s := got.BySeat[seat]
		near(t, s.Name, []float64{share / seeds, wins / seeds, losses / seeds, 1}, []float64{s.Score, s.Win, s.Loss, s.Win + s.Draw + s.Loss}, 1e-9)
		score += share
	}
	near(t, "the match", []float64{score / seats / seeds, paid / seats / seeds}, []float64{got.Score, got.MeanReturn}, 1e-6)
	if got.Games != seats*seeds || told != got.Games || got.BySeat[1].Games != seeds || got.BySeat[1].Force != "Team 1" {
		t.Errorf("progress was told of %d games in %+v", told, got)
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	with := func(workers int) Match {
		return play(t, 2, envtest.Sprinter(), agents.Random(), Options{Games: 500, Workers: workers})
	}
	near(t, "the match", with(1), with(5), 0)
}

func TestAnAgentAgainstItselfScoresItsEvenShareOnEverySeed(t *testing.T) {
	for seats := 2; seats <= 4; seats++ {
		m := play(t, seats, agents.Random(), agents.Random(), Options{Games: 1200})
		near(t, "score, error and return", []float64{1 / float64(seats), 0, 0}, []float64{m.Score, m.StdErr, m.MeanReturn}, 1e-8)
		if whole, seat := m.CI95, m.BySeat[0].CI95; whole[1]-whole[0] > (seat[1]-seat[0])/4 {
			t.Errorf("pairing should narrow %v well below one seat's %v", whole, seat)
		}
	}
}

func TestIntervalsHoldTheTrueScoreNineteenTimesInTwenty(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		seeds  int
		chance float64
	}{{10, 0.5}, {20, 0.95}, {400, 0.7}} {
		const trials = 2000
		held := 0
		for range trials {
			var m moments
			for range c.seeds {
				// The seed decides both of its games: as dependent as a pair can be.
				if rng.Float64() < c.chance {
					m.add(2 * wholeShare)
				} else {
					m.add(0)
				}
			}
			if e := m.estimate(2); e.CI95[0] <= c.chance && c.chance <= e.CI95[1] {
				held++
			}
		}
		if rate := float64(held) / trials; rate < 0.92 || rate > 0.99 {
			t.Errorf("%+v: the interval held in %.3f of trials", c, rate)
		}
	}
}

func TestOneSeedGivesAWideIntervalAndNoNaN(t *testing.T) {
	m := play(t, 2, envtest.Sprinter(), agents.Random(), Options{Games: 1})
	if m.Games != 2 || m.StdErr != 0 || !(m.CI95[1]-m.CI95[0] > 0.7) {
		t.Errorf("got %+v", m)
	}
}

func TestAMatchStopsForBadOptionsAndCancellation(t *testing.T) {
	s, random := envtest.Toy(2), agents.Random()
	if _, err := Play(t.Context(), s, random, random, Options{}); !errors.As(err, new(*configs.Error)) {
		t.Errorf("no games gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Play(ctx, s, random, random, Options{Games: MaxGames, Progress: func(int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}

func TestASlowAgentsGamesAreReportedOneByOne(t *testing.T) {
	slow := env.AgentFunc(func(d *env.Decision) int {
		if d.View().Turn == 1 {
			time.Sleep(brisk)
		}
		return 0
	})
	var told []int
	play(t, 2, slow, agents.Random(), Options{Games: 6, Workers: 2, Progress: func(games int) { told = append(told, games) }})
	near(t, "progress", []int{1, 1, 1, 1, 1, 1}, told, 0)
}

func TestAnAgentsFailureEndsTheMatch(t *testing.T) {
	cheat := env.AgentFunc(func(*env.Decision) int { return -1 })
	_, err := Play(t.Context(), envtest.Toy(2), cheat, agents.Random(), Options{Games: 1000, Workers: 3})
	if err == nil || !strings.Contains(err.Error(), "with the first agent as runner_0: agent failed") {
		t.Errorf("got %v", err)
	}
}
