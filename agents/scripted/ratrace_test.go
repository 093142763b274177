package scripted_test

import (
	"fmt"
	"math/bits"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/scripted"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

// races is how many games each figure in the docs rests on.
const races = 1000

var raceScript = env.AgentFunc(func(d *env.Decision) int { return scripted.RatRace(d.View(), d.Menu(), d.Luck()) })

// raceRecord holds means over games: each seat's share of the win, the shared wins, and what became of the rats.
type raceRecord struct {
	share                          [rules.MaxSeats]float64
	drawn, killed, claimed, rounds float64
}

func runRaces(t *testing.T, games int, players []env.Agent, settings ...string) (r raceRecord) {
	t.Helper()
	s, err := env.Load("ratrace", append(settings, fmt.Sprint("warbands=", len(players)))...)
	if err != nil {
		t.Fatal(err)
	}
	game, weight := env.New(s), 1/float64(games)
	for i := range games {
		game.Reset(env.GameSeed(2026, i))
		if err := game.Run(t.Context(), players...); err != nil {
			t.Fatal(err)
		}
		o, claimed := game.Outcome(), 0
		winners := float64(bits.OnesCount8(uint8(o.Winners)))
		for seat, name := range s.Spec().Seats {
			if claimed += o.Details["rats"].(map[string]any)[name].(int); o.Winners.Has(rules.Seat(seat)) {
				r.share[seat] += weight / winners
			}
		}
		if winners > 1 {
			r.drawn += weight
		}
		killed := claimed + o.Details["rats_lost"].(int)
		rats := float64(killed + o.Details["rats_alive"].(int))
		r.killed += weight * float64(killed) / rats
		r.claimed += weight * float64(claimed) / rats
		r.rounds += weight * float64(o.Turns)
	}
	t.Logf("%v: %+.3v", settings, r)
	return r
}

func TestEachPairOfStockWarbandsHasAFairAndDecisiveRatRace(t *testing.T) {
	for _, pair := range [][2]string{{"mercenaries", "skaven"}, {"mercenaries", "undead"}, {"skaven", "undead"}} {
		t.Run(pair[0]+"-"+pair[1], func(t *testing.T) {
			t.Parallel()
			r := runRaces(t, races, []env.Agent{raceScript, raceScript}, "forces.0.preset="+pair[0], "forces.1.preset="+pair[1])
			if r.share[0] < 0.42 || r.share[0] > 0.58 || r.drawn > 0.5 || r.claimed <= 0.5 {
				t.Errorf("want a share of 0.42 to 0.58, at most half drawn, and most rats claimed: %+.3v", r)
			}
		})
	}
}

func TestEveryWarbandHasAChanceInALargerRatRace(t *testing.T) {
	for _, n := range []int{3, 4} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			r := runRaces(t, races, []env.Agent{raceScript, raceScript, raceScript, raceScript}[:n])
			for seat, share := range r.share[:n] {
				if share*float64(n) < 0.6 || share*float64(n) > 1.4 || r.claimed <= 0.5 {
					t.Errorf("want seat %d within 40%% of an even share, and most rats claimed: %+.3v", seat, r)
				}
			}
		})
	}
}

func TestTheRatRaceScriptBeatsRandomFromEverySeat(t *testing.T) {
	for n := 2; n <= rules.MaxSeats; n++ {
		score := 0.0
		for seat := range n {
			players := []env.Agent{agents.Random(), agents.Random(), agents.Random(), agents.Random()}[:n]
			players[seat] = raceScript
			score += runRaces(t, 600/n, players).share[seat] / float64(n)
		}
		if t.Logf("with %d warbands the score is %.3f", n, score); score < 0.8 {
			t.Error("want at least 0.8")
		}
	}
}
