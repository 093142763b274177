package assassination_test

import (
	"context"
	"flag"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassination"
)

var plots = flag.Int("plots", 1000, "games of assassination to each figure")

// attempts plays seeded games, and returns how often the target dies and the attacker's score, in which a draw is half.
func attempts(t *testing.T, label string, attacker, defender env.Agent, settings ...string) (kills, score float64) {
	t.Helper()
	s, err := env.Load("assassination", settings...)
	if err != nil {
		t.Fatal(err)
	}
	game := env.New(s)
	var wins, draws, returns, turns float64
	for i := range *plots {
		game.Reset(env.GameSeed(2026, i))
		if err := game.Run(context.Background(), attacker, defender); err != nil {
			t.Fatal(err)
		}
		o := game.Outcome()
		if o.Winners == rules.Only(assassination.Attacker) {
			wins++
		} else if o.Winners.Has(assassination.Attacker) {
			draws++
		}
		returns, turns = returns+float64(game.Return(assassination.Attacker)), turns+float64(o.Turns)
	}
	n := float64(*plots)
	t.Logf("%s: the attacker wins %.3f and draws %.3f, with a mean return of %+.3f, in %.1f turns", label, wins/n, draws/n, returns/n, turns/n)
	return (wins + draws) / n, (wins + draws/2) / n
}

var plotScript = env.AgentFunc(func(d *env.Decision) int { return script(d.View(), d.Menu(), d.Luck()) })

// noBluff plays as the script does, except that it leaves the decoys standing.
var noBluff = env.AgentFunc(func(d *env.Decision) int {
	if v := d.View(); v.Decision.Question == rules.AskMove && v.Actor().Is(rules.Token) && v.Actor().Hides == rules.None {
		return 0
	}
	return plotScript(d)
})

func TestAssassinationIsBalancedAndDecoysMatter(t *testing.T) {
	bluffing, score := attempts(t, "scripted", plotScript, plotScript)
	if score < 0.35 || score > 0.65 {
		t.Errorf("the attacker scores %.3f", score)
	}
	if standing, _ := attempts(t, "decoys left standing", noBluff, plotScript); standing > bluffing-0.08 {
		t.Errorf("with his decoys left standing he still kills in %.3f, against %.3f", standing, bluffing)
	}
}

func TestAssassinationScriptBeatsRandom(t *testing.T) {
	for _, forces := range []string{"random_forces=false", "random_forces=true"} {
		_, attacking := attempts(t, forces+", random defender", plotScript, agents.Random(), forces)
		_, conceded := attempts(t, forces+", random attacker", agents.Random(), plotScript, forces)
		if score := (attacking + 1 - conceded) / 2; score < 0.8 {
			t.Errorf("%s: score = %.3f", forces, score)
		}
	}
}

func TestTheScriptMovesAChitTheSameWayWhateverIsUnderIt(t *testing.T) {
	s, err := env.Load("assassination")
	if err != nil {
		t.Fatal(err)
	}
	game, twin, compared := env.New(s), env.New(s), 0
	for seed := range uint64(20) {
		for game.Reset(seed); !game.Over(); {
			choice := plotScript(game.Decision())
			if v := game.Decision().View(); v.Decision.Question == rules.AskMove && v.Actor().Is(rules.Token) && assassination.Quarry(v).OnTable() {
				twin.CopyFrom(game)
				if err := twin.Resample(assassination.Defender, game.Decision().Luck()); err != nil {
					t.Fatal(err)
				}
				w := twin.Decision().View()
				if assassination.Quarry(w).ID == assassination.Quarry(v).ID && w.Actor().Hides != v.Actor().Hides {
					compared++
					if a, b := game.Menu()[choice], twin.Menu()[plotScript(twin.Decision())]; a != b {
						t.Fatalf("seed %d: over model %d the chit goes %+v, and over model %d %+v", seed, v.Actor().Hides, a, w.Actor().Hides, b)
					}
				}
			}
			if err := game.Step(choice); err != nil {
				t.Fatal(err)
			}
		}
	}
	if compared < 10 {
		t.Errorf("only %d moves were compared", compared)
	}
}

var (
	definition, _ = scenario.Find("assassination")
	script        = definition.Script
)
