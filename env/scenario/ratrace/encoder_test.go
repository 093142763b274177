package ratrace_test

import (
	"slices"
	"testing"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/ratrace"
	"github.com/skirmish/skirmish/rules/table"
)

// raceScene is a view to pose and then encode. Its actor is model 0, at (10, 20), and has a move to make.
type raceScene struct {
	rules.View
	t    *testing.T
	obs  []int8
	menu []rules.Action
}

func poseRace(t *testing.T, settings ...string) *raceScene {
	t.Helper()
	s, err := env.Load("ratrace", append([]string{
		"table.scatter=0", "turn_order=[0, 1]", "rats=[[30, 20], [10, 35], [40, 40]]",
		"forces=[{warriors: [{type: warrior, count: 2, at: [[10, 20], [10, 8]]}]}, {warriors: [{type: warrior, at: [10, 44]}]}]",
	}, settings...)...)
	if err != nil {
		t.Fatal(err)
	}
	game, r := env.New(s), &raceScene{t: t, obs: make([]int8, s.Spec().ObsSize), menu: make([]rules.Action, s.Spec().Actions)}
	game.Reset(1)
	game.View(0, &r.View)
	return r
}

func (r *raceScene) feature(field string, slot int, name string) int8 {
	r.t.Helper()
	e := definition.Flat[0]()
	e.Encode(&r.View, r.obs, r.menu)
	layout := e.Layout()
	f := layout[slices.IndexFunc(layout, func(f encode.Field) bool { return f.Name == field })]
	if !slices.Contains(f.Features, name) {
		r.t.Fatalf("%s has no feature %s", field, name)
	}
	return r.obs[f.Offset+slot*len(f.Features)+slices.Index(f.Features, name)]
}

func (r *raceScene) action(name string) rules.Action {
	e := definition.Flat[0]()
	e.Encode(&r.View, nil, r.menu)
	return r.menu[slices.Index(e.Actions(), name)]
}

func (r *raceScene) hand(rat int, carrier rules.ID) {
	m := &ratrace.Rats(&r.View)[rat]
	m.Status, m.Holder = rules.Carried, carrier
}

func inches(x, y int) table.Point { return table.Point{X: table.Inches(x), Y: table.Inches(y)} }

func TestRatSlotsAreNearestFirstAndLineUpWithTheirActions(t *testing.T) {
	r := poseRace(t)
	ratrace.Rats(&r.View)[0].Status = rules.Fallen
	if r.feature("rats", 0, "alive") != 127 || r.feature("rats", 0, "gap") != 28 || r.feature("rats", 0, "y") != 0 {
		t.Error("the first slot is not the live rat, 14 inches straight ahead")
	}
	if r.feature("rats", 1, "carcass") != 127 || r.feature("rats", 1, "y") != -40 {
		t.Error("the second slot is not the carcass, 20 inches to the right")
	}
	run, walk := r.action("run_to_rat_1"), r.action("walk_to_rat_0")
	if run.Kind != rules.Run || run.To != inches(30, 20) || walk.Kind != rules.Move || walk.To != inches(10, 35) {
		t.Errorf("run_to_rat_1 = %+v, walk_to_rat_0 = %+v", run, walk)
	}
	if r.action("run_to_rat_3").Kind != 0 || r.action("run_to_edge_0").Kind != 0 {
		t.Error("an empty slot, or an edge for a warrior with no rat, is on the menu")
	}
}

func TestACarriedRatIsShownWhereItsCarrierIsAndAFriendsComesLast(t *testing.T) {
	r := poseRace(t)
	r.hand(0, 1)
	r.hand(2, 2)
	if r.feature("rats", 1, "foe_carries") != 127 || r.action("run_to_rat_1").To != inches(10, 44) {
		t.Error("the second slot does not lead to the enemy carrier")
	}
	if r.feature("rats", 2, "friend_carries") != 127 || r.action("run_to_rat_2").To != inches(10, 8) {
		t.Error("the last slot does not lead to the friend")
	}
	if r.feature("targets", 0, "key") != 127 || r.feature("quarry", 0, "carrying") == 0 || r.feature("quarry", 1, "rat") != 127 {
		t.Error("the enemy carrier is not the first target, ahead of the nearer rat")
	}
}

func TestACarrierSeesEachEdgeAndWhoCouldCatchHimOnTheWay(t *testing.T) {
	r := poseRace(t)
	r.hand(0, 0)
	r.Models[2].At = inches(2, 28)
	for slot, want := range []table.Point{inches(0, 20), inches(10, 0), inches(10, 48), inches(48, 20)} {
		if got := r.action("run_to_edge_" + string(rune('0'+slot))).To; got != want {
			t.Errorf("edge %d is at %v, want %v", slot, got, want)
		}
	}
	if r.feature("exits", 0, "x") != 20 || r.feature("exits", 0, "threats") == 0 || r.feature("exits", 1, "threats") != 0 {
		t.Error("the west edge is not 10 inches ahead and threatened, or the south one is not safe")
	}
}

func TestAChargeThatDifficultGroundWouldStopIsNotShownAsReachable(t *testing.T) {
	r := poseRace(t, "rats=[[17, 20], [10, 28]]", "table.terrain=[{kind: rubble, at: [13.5, 20], size: [4, 10]}]")
	if r.feature("targets", 0, "legal") != 127 || r.feature("quarry", 0, "reachable") != 0 || r.feature("quarry", 1, "reachable") != 127 {
		t.Error("want both charges legal, and only the farther one reachable")
	}
}

func TestTheRatRaceEncodingIsTheSameAtEveryPlayerCount(t *testing.T) {
	for _, setting := range []string{"warbands=2", "warbands=3", "warbands=4"} {
		s, err := env.Load("ratrace", setting)
		if err != nil {
			t.Fatal(err)
		}
		if spec := s.Spec(); spec.ObsSize != 504 || spec.Actions != 109 {
			t.Errorf("with %s there are %d inputs and %d actions, want 504 and 109", setting, spec.ObsSize, spec.Actions)
		}
	}
}
