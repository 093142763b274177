package tabletop

import (
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

func TestATitleComesFromTheScenarioOrIsTheName(t *testing.T) {
	for name, want := range map[string]string{"ratrace": "Rat Race", "assassin-patrol": "Assassin: patrol", "my.yaml": "my.yaml"} {
		if got := titleOf(name); got != want {
			t.Errorf("%s is titled %q, want %q", name, got, want)
		}
	}
}

func TestOnlyTheSquadGameIsDrawnInSquads(t *testing.T) {
	for name, want := range map[string]bool{"snatch": true, "ratrace": false, "unregistered": false} {
		if inSquads(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

type brokenRules struct{ rules.Scenario }

func (brokenRules) NewGame() rules.Game { panic("unfinished") }

func TestRulesThatPanicAreStillOfferedWithoutAPicture(t *testing.T) {
	sound := must(env.Load("ratrace"))
	if o := (&Table{Scenario: sound}).offer(); len(o.Terrain) == 0 {
		t.Error("sound rules have no terrain to picture")
	}
	broken := env.NewScenario(brokenRules{sound.Rules()}, sound.Encoder(), 1, true)
	if o := (&Table{Scenario: broken}).offer(); len(o.Seats) != 2 || o.Terrain != nil {
		t.Errorf("got %+v", o)
	}
}
