package snatch_test

import (
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/snatch"
)

// snatchChoice returns what the script does with army_0's first move in a posed scene on a bare table.
func snatchChoice(t *testing.T, ours string, settings ...string) (rules.Action, *rules.View) {
	t.Helper()
	s, err := env.Load("snatch", append(settings, "table.scatter=0", "corner=south_west", "first_turn=army_0",
		"forces=[{units: ["+ours+"]}, {units: [{warriors: [{type: warrior}], at: [70, 46]}]}]")...)
	if err != nil {
		t.Fatal(err)
	}
	e := env.New(s)
	e.Reset(1)
	if err := e.Step(0); err != nil {
		t.Fatal(err)
	}
	v := e.Decision().View()
	return e.Menu()[script(v, e.Menu(), 0)], v
}

func TestTheSnatchScriptSeizesAHostageInReach(t *testing.T) {
	if a, _ := snatchChoice(t, "{warriors: [{type: ravager}], at: [10, 10]}", "hostages_at=[[16, 10]]"); a.Kind != snatch.Seize {
		t.Errorf("it chose %v", a.Kind)
	}
}

func TestTheSnatchScriptSendsASpareUnitToAnEmptyQuarterOnTheLastTurn(t *testing.T) {
	a, v := snatchChoice(t, "{warriors: [{type: warrior}], at: [10, 21]}, {warriors: [{type: warrior}], at: [5, 5]}",
		"hostages_at=[[70, 2]]", "turn_limit=1")
	if a.Kind != rules.Move || rules.Quarter(v.Table, a.To) != 2 {
		t.Errorf("it chose %+v, want a move into the north-west", a)
	}
}

func TestTheSnatchScriptSacrificesAModelButNeverAWholeUnit(t *testing.T) {
	for left, accepts := range map[int8]bool{1: false, 2: true} {
		v := rules.View{
			Models: []rules.Model{{Unit: 0}, {Holder: 0}}, Units: []rules.Unit{{Left: left}},
			Decision: rules.Decision{Question: snatch.AskSacrifice, Actor: 1},
		}
		if got := script(&v, nil, 0) != 0; got != accepts {
			t.Errorf("with %d left it accepts: %v", left, got)
		}
	}
}

var (
	definition, _ = scenario.Find("snatch")
	script        = definition.Script
)
