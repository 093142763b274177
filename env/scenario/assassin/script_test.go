package assassin_test

import (
	"context"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/assassin"
)

// nights is how many games each figure in the docs rests on.
const nights = 2000

// raids plays seeded games, and returns the share that had each result and each cause of alarm.
func raids(t *testing.T, attacker, defender env.Agent, name string, settings ...string) map[string]float64 {
	t.Helper()
	s, err := env.Load(name, settings...)
	if err != nil {
		t.Fatal(err)
	}
	game, counts := env.New(s), map[string]float64{}
	for i := range nights {
		game.Reset(env.GameSeed(2026, i))
		if err := game.Run(context.Background(), attacker, defender); err != nil {
			t.Fatal(err)
		}
		o := game.Outcome()
		counts[o.Words]++
		counts[o.Details["alarm"].(string)]++
		if o.Winners.Has(assassin.Attacker) {
			counts["wins"]++
		}
	}
	for key := range counts {
		counts[key] /= nights
	}
	t.Log(name, settings, counts)
	return counts
}

var nightScript = env.AgentFunc(func(d *env.Decision) int { return script(d.View(), d.Menu(), d.Luck()) })

// careless plays as the script does, except that the Assassin hurries straight for the General's tent.
var careless = env.AgentFunc(func(d *env.Decision) int {
	v, choice := d.View(), -1
	if v.Decision.Question != rules.AskMove || v.Marker(assassin.Alarm) != nil {
		return nightScript(d)
	}
	_, general := assassin.Principals(v)
	for i, a := range d.Menu() {
		if a.Kind == assassin.Raid && a.Target == general.Bed {
			return i
		}
		if a.To == general.At && (a.Kind == rules.Move || a.Kind == rules.Run) {
			choice = i
		}
	}
	return choice
})

func TestAssassinIsBalancedAndStealthMatters(t *testing.T) {
	quiet := raids(t, nightScript, nightScript, "assassin")["wins"]
	if quiet < 0.35 || quiet > 0.65 {
		t.Errorf("the attacker wins %.3f", quiet)
	}
	if loud := raids(t, nightScript, nightScript, "assassin", "alarm_turn=1")["wins"]; loud > quiet-0.2 {
		t.Errorf("with the alarm up from turn 1 he still wins %.3f, against %.3f", loud, quiet)
	}
}

func TestTheAssassinScriptBeatsRandom(t *testing.T) {
	attacking := raids(t, nightScript, agents.Random(), "assassin")["wins"]
	defending := 1 - raids(t, agents.Random(), nightScript, "assassin")["wins"]
	if score := (attacking + defending) / 2; score < 0.8 {
		t.Errorf("score = %.3f", score)
	}
}

func TestPatrolsSpotACarelessAssassinFarMoreOften(t *testing.T) {
	carefully := raids(t, nightScript, nightScript, "assassin-patrol")["spotted"]
	carelessly := raids(t, careless, nightScript, "assassin-patrol")["spotted"]
	if carelessly < 2*carefully {
		t.Errorf("careless, he is spotted in %.3f of games; careful, in %.3f", carelessly, carefully)
	}
}

var (
	definition, _ = scenario.Find("assassin")
	script        = definition.Script
)
