package snatch_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// posedSnatch returns the first move of a game whose mover has its corner to the east or north as asked. The scene
// is mirrored to match, and its one hostage is walled in so that it cannot run.
func posedSnatch(t *testing.T, mover int, east, north bool) *env.Env {
	t.Helper()
	at := func(x, y float64) string {
		if east {
			x = 72 - x
		}
		if north {
			y = 48 - y
		}
		return fmt.Sprintf("[%v, %v]", x, y)
	}
	forces := []string{
		"{units: [{warriors: [{type: chaos marine}], at: " + at(30, 20) + "}]}",
		"{units: [{warriors: [{type: archon}], at: " + at(30, 47) + "}, {warriors: [{type: warrior}], at: " + at(40, 20) + "}]}",
	}
	corner := map[bool]string{false: "south", true: "north"}[north != (mover == 1)] + "_" +
		map[bool]string{false: "west", true: "east"}[east != (mover == 1)]
	s, err := env.Load("snatch", "corner="+corner, fmt.Sprint("first_turn=army_", mover), "hostages_at=["+at(0.5, 0.5)+"]",
		"table.terrain=[{kind: wall, at: "+at(2, 1)+", size: [2, 2]}, {kind: wall, at: "+at(1, 2)+", size: [2, 2]}]",
		"forces=["+forces[mover]+","+forces[1-mover]+"]")
	if err != nil {
		t.Fatal(err)
	}
	e := env.New(s)
	e.Reset(1)
	if err := e.Step(0); err != nil {
		t.Fatal(err)
	}
	return e
}

func TestBothSnatchArmiesSeeOneGameFromEveryCorner(t *testing.T) {
	want := posedSnatch(t, 0, false, false)
	for i := 1; i < 8; i++ {
		got := posedSnatch(t, i>>2, i&1 != 0, i&2 != 0)
		if !slices.Equal(got.Mask(), want.Mask()) {
			t.Errorf("case %d: the masks differ", i)
		}
		for j, value := range got.Obs() {
			if miss := int(value) - int(want.Obs()[j]); miss < -1 || miss > 1 {
				t.Errorf("case %d: value %d is %d, want %d", i, j, value, want.Obs()[j])
			}
		}
	}
}

func TestSnatchSlotsLineUpWithTheirActions(t *testing.T) {
	e := posedSnatch(t, 0, false, false)
	spec := e.Scenario().Spec()
	read := func(field string, slot int, feature string) int8 {
		for _, f := range spec.ObsLayout {
			if f.Name == field {
				return e.Obs()[f.Offset+slot*len(f.Features)+slices.Index(f.Features, feature)]
			}
		}
		panic(field)
	}
	action := func(name string) rules.Action { return e.Menu()[slices.Index(spec.ActionNames, name)] }
	if to := action("quarter_2").To; to.X != 30*table.Inch || to.Y <= 24*table.Inch {
		t.Errorf("quarter_2 leads to %v, want due north across the middle line", to)
	}
	if err := e.Step(0); err != nil {
		t.Fatal(err)
	}
	// Two bolts at 4/9 each, on a Warrior who costs 8 points and holds a quarter, which is priced at 80.
	if got := read("enemies", 0, "attack"); got < 77 || got > 78 {
		t.Errorf("worth of the shot = %d, want 78", got)
	}
	if a := action("attack_0"); a.Kind != rules.Shoot || a.Target != 2 || read("enemies", 0, "x") != 20 {
		t.Errorf("attack_0 = %+v, want a shot at the Warrior 10 inches east", a)
	}
	if action("attack_1").Kind != 0 || read("enemies", 1, "character") == 0 || read("enemies", 1, "can_attack") != 0 {
		t.Error("slot 1 should hold the Archon, who is out of range")
	}
}
