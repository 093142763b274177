package ratrace_test

import (
	"fmt"
	"math/bits"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
)

// races is how many games each figure in the docs rests on.
const races = 1000

var raceScript = env.AgentFunc(func(d *env.Decision) int { return script(d.View(), d.Menu(), d.Luck()) })

// raceRecord holds means over games: each seat's share of the win, the shared wins, and what became of the rats.
type raceRecord struct {
	share                                 [rules.MaxSeats]float64
	drawn, blank, killed, claimed, rounds float64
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
		if claimed == 0 {
			r.blank += weight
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
	for _, pair := range [][2]string{{"mercenaries", "skaven_pack"}, {"mercenaries", "undead"}, {"skaven_pack", "undead"}} {
		t.Run(pair[0]+"-"+pair[1], func(t *testing.T) {
			t.Parallel()
			r := runRaces(t, races, []env.Agent{raceScript, raceScript}, "forces.0.preset="+pair[0], "forces.1.preset="+pair[1])
			if r.share[0] < 0.42 || r.share[0] > 0.58 || r.drawn > 0.5 || r.blank > 0.03 || r.claimed <= 0.5 {
				t.Errorf("want a share of 0.42 to 0.58, at most half drawn and 3%% with no rat, and most rats claimed: %+.3v", r)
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
	// With more seats it stands alone against two or three warbands, and an even share is a third or a quarter.
	for n, least := range map[int]float64{2: 0.8, 3: 0.6, 4: 0.55} {
		score := 0.0
		for seat := range n {
			players := []env.Agent{agents.Random(), agents.Random(), agents.Random(), agents.Random()}[:n]
			players[seat] = raceScript
			score += runRaces(t, 600/n, players).share[seat] / float64(n)
		}
		if t.Logf("with %d warbands the score is %.3f", n, score); score < least {
			t.Errorf("want at least %v", least)
		}
	}
}

func TestAnAnimalDoesNotKeepFriendsFromACarcass(t *testing.T) {
	s, err := env.Load("ratrace", "table.scatter=0", "turn_order=[0, 1]", "rats=[[24, 24]]",
		"forces=[{warriors: [{type: dire wolf, at: [22, 24]}, {type: dreg, at: [2, 2]}]}, {warriors: [{type: dreg, at: [46, 46]}]}]")
	if err != nil {
		t.Fatal(err)
	}
	game := env.New(s)
	game.Reset(1)
	for game.Decision().View().Decision.Question != rules.AskMove {
		if err := game.Step(0); err != nil {
			t.Fatal(err)
		}
	}
	var v rules.View
	game.View(0, &v)
	wolf, rival, rat := &v.Models[0], &v.Models[2], &v.Models[3]
	rival.Status, rat.Status, rat.At = rules.Fled, rules.Fallen, wolf.At
	menu := make([]rules.Action, s.Spec().Actions)
	s.Encoder().Encode(&v, nil, menu)
	if a := menu[script(&v, menu, 0)]; a.Kind != rules.Move || a.To.Within(rat.At, 2*rat.Radius) {
		t.Errorf("the wolf chose %+v", a)
	}
}

var (
	definition, _ = scenario.Find("ratrace")
	script        = definition.Script
)
