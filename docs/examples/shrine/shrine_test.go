package main

import (
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/check"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
)

func load(t *testing.T, settings ...string) *env.Scenario {
	t.Helper()
	s, err := env.Load(name, settings...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheShrineKeepsTheContract(t *testing.T) {
	if err := check.Scenario(load(t), check.Options{Agents: []env.Agent{agents.Random()}}); err != nil {
		t.Error(err)
	}
}

// prayWith has a lone warrior of the south pray by the altar, and roll a face.
func prayWith(t *testing.T, face int, settings ...string) *game {
	t.Helper()
	forces := "forces=[{warriors: [{type: warrior, at: [15, 14]}]}, {warriors: [{type: warrior, at: [1, 29]}]}]"
	g := load(t, append(settings, forces)...).Rules().NewGame().(*game)
	for g.Reset(1, nil); g.Decision.Question != askPrayer; {
		if err := g.Apply(rules.Action{Kind: rules.Hold}, nil); err != nil {
			t.Fatal(err)
		}
	}
	g.Dice = dice.Loaded(face)
	if err := g.Apply(rules.Action{Kind: pray}, nil); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestAPrayerIsHeardOnAFourAndAngersOnAOne(t *testing.T) {
	for face := 1; face <= 6; face++ {
		g := prayWith(t, face)
		if m := &g.Models[0]; m.Has(blessed) != (face >= 4) || (g.Score[0] == 1) != (face >= 4) || (m.Status == rules.Stunned) != (face == 1) {
			t.Errorf("a %d left the warrior %v, with %d favour", face, m.Status, g.Score[0])
		}
	}
}

func TestEnoughFavourWinsAtOnce(t *testing.T) {
	if o := prayWith(t, 6, "favour=1").Outcome(); o.Words != "south wins, 1 to 0" || o.Turns != 1 {
		t.Errorf("got %+v", o)
	}
}
