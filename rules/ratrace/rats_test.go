package ratrace

import (
	"fmt"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// onlooker is a warrior of the first warband whom no rat in the middle can reach.
	onlooker = "{type: warrior, at: [2, 2]}"
	// anyMutation stands for a mutation die whose face does not matter.
	anyMutation = 2
)

func TestRatsHaveTheirOwnTurnAfterAllTheWarbands(t *testing.T) {
	s := start(t, "warbands: 3\nturn_limit: 2\nturn_order: [2, 0, 1]", 1)
	s.passToEnd()
	var turns []rules.Seat
	for _, e := range s.log.Events {
		if e.Type == rules.Began && e.Phase == rules.Recovery {
			turns = append(turns, e.Seat)
		}
		if e.Test == ratMove && turns[len(turns)-1] != rules.Nobody {
			t.Errorf("a rat moved in the turn of seat %d", turns[len(turns)-1])
		}
	}
	if want := []rules.Seat{2, 0, 1, rules.Nobody, 2, 0, 1, rules.Nobody}; !slices.Equal(turns, want) {
		t.Errorf("turns = %v, want %v", turns, want)
	}
}

func TestARatMovesTwoDiceOfInchesInARandomDirection(t *testing.T) {
	s := pose(t, "[24, 24]", onlooker, bystander)
	s.playRats(anyMutation, 3, 6)
	if want := at(24, 24).Step(heading(), 9*table.Inch); !near(s.rat(0).At, want) {
		t.Errorf("the rat is at %v, want %v", s.rat(0).At, want)
	}
	if rolls := s.rolls(ratMove, s.rat(0)); len(rolls) != 1 || !slices.Equal(rolls[0].Dice, []int{3, 6}) {
		t.Errorf("rolls = %+v, want one of 3 and 6", rolls)
	}
}

func TestRatsRunEveryWayAlike(t *testing.T) {
	s := pose(t, "[24, 24]", onlooker, bystander)
	const runs = 4000
	var octants [8]int
	for range runs {
		s.rat(0).At = at(24, 24)
		s.scurry()
		octants[at(24, 24).Bearing(s.rat(0).At)/32]++
	}
	if slices.Min(octants[:]) < runs/10 || slices.Max(octants[:]) > runs*3/20 {
		t.Errorf("runs by octant = %v, want about %d each", octants, runs/8)
	}
}

func TestARatStopsAtAnEdgeAndStaysOnTheTable(t *testing.T) {
	s := pose(t, "[24, 24]", onlooker, bystander)
	rat := s.rat(0)
	rat.At = s.Table.Bounds().Grow(-2 * table.Inch).Clamp(rat.At.Step(heading(), 40*table.Inch))
	s.roll(6, 6)
	s.scurry()
	if rat.Status != rules.Standing || !s.AtEdge(rat, rat.At) || !s.Table.Fits(rat.Base()) {
		t.Errorf("the rat is %v at %v, want it standing at an edge", rat.Status, rat.At)
	}
}

func TestARatStopsAtAWall(t *testing.T) {
	spot := at(24, 24).Step(heading(), 5*table.Inch)
	s := pose(t, "[24, 24]", onlooker, bystander, fmt.Sprintf("{kind: building, at: [%v, %v], size: [3, 3]}", spot.X.Inches(), spot.Y.Inches()))
	s.playRats(anyMutation, 6, 6)
	if rat := s.rat(0); !s.Table.Beside(rat.Base(), table.Inch/4, table.BlocksMove) || rat.At.To(at(24, 24)) > 3*table.Inch {
		t.Errorf("the rat is at %v, want it at the near side of the building", rat.At)
	}
}

func TestARatStopsAtAnotherAndDoesNotFightIt(t *testing.T) {
	s := pose(t, "[24, 24], [4, 40]", onlooker, bystander)
	s.rat(1).At, s.rat(1).Status = at(24, 24).Step(heading(), 4*table.Inch), rules.Stunned
	s.roll(6, 6)
	s.scurry()
	if !s.rat(0).Touches(s.rat(1)) || s.rat(0).Has(rules.Engaged) {
		t.Errorf("the rats are %v apart, in conditions %v", s.rat(0).Gap(s.rat(1)), s.rat(0).Conditions)
	}
}

func TestARatThatIsEngagedOrDownDoesNotMove(t *testing.T) {
	s := pose(t, "[24, 24], [10, 30], [30, 10]", onlooker, bystander)
	s.lock(&s.Models[0], s.rat(0), table.West)
	s.rat(1).Status, s.rat(2).Status = rules.KnockedDown, rules.Stunned
	before := slices.Clone(s.rats())
	if s.scurry(); !slices.Equal(s.rats(), before) {
		t.Errorf("the rats went from %+v to %+v", before, s.rats())
	}
}

func TestRatsRecoverInTheirOwnTurn(t *testing.T) {
	s := pose(t, "[24, 24], [10, 30]", onlooker, bystander)
	s.rat(0).Status, s.rat(1).Status = rules.KnockedDown, rules.Stunned
	if s.passToSeat(1); s.rat(0).Status != rules.KnockedDown || s.rat(1).Status != rules.Stunned {
		t.Fatal("a rat recovered in a warband's turn")
	}
	s.playRats()
	if s.rat(0).Status != rules.Standing || s.rat(1).Status != rules.KnockedDown {
		t.Errorf("the rats are %v and %v, want standing and knocked down", s.rat(0).Status, s.rat(1).Status)
	}
}

// inPath poses a warrior three inches along the way that the rat will run.
func inPath(t *testing.T, warrior string) (s *scene, m *rules.Model) {
	t.Helper()
	s = pose(t, "[24, 24]", "{type: "+warrior+", at: [4, 4]}, "+onlooker, bystander)
	s.Models[0].At = at(24, 24).Step(heading(), 3*table.Inch)
	return s, &s.Models[0]
}

func TestARatThatRunsIntoAWarriorChargesHim(t *testing.T) {
	s, adept := inPath(t, "assassin adept")
	s.playRats(anyMutation, 4, 4, anyMutation, 1, 1)
	if rat := s.rat(0); !rat.Touches(adept) || !rat.Has(rules.Engaged) || !adept.Has(rules.Engaged) {
		t.Fatalf("the rat is %v from him, in conditions %v", rat.Gap(adept), rat.Conditions)
	}
	if blows := s.rolls(rules.MeleeHit, nil); len(blows) != 2 || blows[0].Model != s.rat(0).ID {
		t.Errorf("blows = %+v, want the rat's before his, despite his Initiative", blows)
	}
}

func TestARatHitsAnyoneOnAFour(t *testing.T) {
	for _, warrior := range []string{"youngblood", "warrior", "dark elf assassin"} {
		s, _ := inPath(t, warrior)
		s.playRats(anyMutation, 4, 4, anyMutation, 1)
		if need := s.rolls(rules.MeleeHit, s.rat(0))[0].Need; need != 4 {
			t.Errorf("against a %s the rat needs %d", warrior, need)
		}
	}
}

func TestARatThatFailsToMasterItsFearIsOneWorseToHitForARound(t *testing.T) {
	for _, c := range []struct{ first, second, need int }{{2, 3, 4}, {3, 3, 5}} {
		s, zombie := inPath(t, "zombie")
		s.playRats(anyMutation, 4, 4, c.first, c.second, anyMutation, 1, 1)
		if test := s.rolls(rules.Leadership, s.rat(0)); len(test) != 1 || test[0].Need != 5 {
			t.Fatalf("tests = %+v, want one against 5", test)
		}
		if need := s.rolls(rules.MeleeHit, s.rat(0))[0].Need; need != c.need {
			t.Errorf("after rolling %d and %d the rat needs %d, want %d", c.first, c.second, need, c.need)
		}
		if s.rat(0).Has(rules.Afraid) || !s.rat(0).Touches(zombie) {
			t.Error("the rat should begin the next round unafraid")
		}
	}
}

func TestARatThatIsAllAloneFleesAndThenRalliesWithoutATest(t *testing.T) {
	s := pose(t, "[24, 24]", "{type: youngblood, count: 2, at: [[2, 2], [4, 2]]}", bystander)
	rat := s.rat(0)
	s.passToSeat(1)
	s.lock(&s.Models[0], rat, table.West-24)
	s.lock(&s.Models[1], rat, table.West+24)
	rat.Conditions |= rules.Charged // so that no die is rolled for the order
	s.roll(anyMutation, anyMutation, 1, 1, 1, 3, 3, 1, 1, 6, 6)
	s.passToSeat(0)
	if !rat.Has(rules.Fleeing) || !near(rat.At, at(36, 24)) || len(s.rolls(rules.Wound, nil)) != 2 {
		t.Fatalf("the rat is at %v in conditions %v, want it fleeing 12 inches after two free hits", rat.At, rat.Conditions)
	}
	s.Models[0].At, s.Models[1].At = at(2, 2), at(4, 2)
	s.playRats(anyMutation, 1, 2)
	if rat.Has(rules.Fleeing) || len(s.rolls(rules.Leadership, rat)) > 0 || !near(rat.At, at(36, 24).Step(heading(), 3*table.Inch)) {
		t.Errorf("the rat is at %v in conditions %v, want it rallied and 3 inches on", rat.At, rat.Conditions)
	}
}

func TestAFleeingRatStopsAtTheEdge(t *testing.T) {
	s := pose(t, "[45, 24]", "{type: warrior, at: [40, 24]}, "+onlooker, bystander)
	s.rat(0).Conditions |= rules.Fleeing
	s.roll(1, 6, 6)
	s.charge(s.rat(0))
	if rat := s.rat(0); rat.Status != rules.Standing || !near(rat.At, at(47.5, 24)) {
		t.Errorf("the rat is %v at %v, want it standing at the east edge", rat.Status, rat.At)
	}
}

// stalk poses a warrior of Initiative 3 to the west of a rat, and a friend whose decision then holds the game.
func stalk(t *testing.T, friend string, terrain ...string) (s *scene, m, rat *rules.Model) {
	t.Helper()
	s = pose(t, "[24, 24]", "{type: warrior, at: [18, 24]}, "+friend+", "+onlooker, bystander, terrain...)
	return s, &s.Models[0], s.rat(0)
}

const farFriend = "{type: warrior, at: [2, 40]}"

func TestAChargerWhoPassesHisInitiativeTestCatchesTheRat(t *testing.T) {
	s, m, rat := stalk(t, farFriend)
	s.roll(3)
	s.charge(rat)
	if test := s.rolls(slip, m); len(test) != 1 || test[0].Need != 3 || !test[0].Passed || test[0].Target != rat.ID {
		t.Errorf("tests = %+v, want one passed against 3", test)
	}
	if rat.At != at(24, 24) || !rat.Has(rules.Engaged) || !m.Has(rules.Charged) {
		t.Errorf("the rat is at %v, and the charger in conditions %v", rat.At, m.Conditions)
	}
}

func TestARatSlipsTwoInchesFromAChargerWhoFailsIt(t *testing.T) {
	s, m, rat := stalk(t, farFriend)
	s.roll(4)
	s.charge(rat)
	if !near(rat.At, at(26, 24)) || !near(m.At, at(23, 24)) {
		t.Errorf("the rat is at %v and the charger at %v, want (26, 24) and (23, 24)", rat.At, m.At)
	}
	if rat.Has(rules.Engaged) || m.Has(rules.Engaged|rules.Charged) || !m.Has(rules.FailedCharge) {
		t.Errorf("the charger is in conditions %v, want a failed charge", m.Conditions)
	}
}

func TestARatThatSlipsIntoAWarriorEngagesHimAndNobodyHasCharged(t *testing.T) {
	s, m, rat := stalk(t, "{type: warrior, at: [26, 24]}")
	s.roll(4)
	s.charge(rat)
	other := &s.Models[1]
	if !rat.Touches(other) || !rat.Has(rules.Engaged) || !other.Has(rules.Engaged) || m.Has(rules.Engaged) {
		t.Errorf("the rat is at %v, in conditions %v", rat.At, rat.Conditions)
	}
	if rat.Has(rules.Charged) || other.Has(rules.Charged) || m.Has(rules.Charged) {
		t.Error("someone counts as charging")
	}
}

func TestACorneredRatMustFightAChargerWhoHasLostHisCharge(t *testing.T) {
	s, m, rat := stalk(t, farFriend, "{kind: wall, at: [25, 24], size: [1, 6]}")
	s.roll(4)
	s.charge(rat)
	if !m.Has(rules.Engaged) || m.Has(rules.Charged) {
		t.Errorf("the charger is in conditions %v, want him engaged but not charging", m.Conditions)
	}
}

func TestARatThatIsEngagedOrDownCannotSlipAway(t *testing.T) {
	for name, prepare := range map[string]func(*scene){
		"engaged": func(s *scene) { s.lock(&s.Models[1], s.rat(0), table.East) },
		"down":    func(s *scene) { s.rat(0).Status = rules.KnockedDown },
	} {
		s, m, rat := stalk(t, farFriend)
		prepare(s)
		s.roll(6)
		if s.charge(rat); len(s.rolls(slip, nil)) > 0 || !m.Has(rules.Charged) {
			t.Errorf("%s: the charger had to test, or did not strike home", name)
		}
	}
}

func TestEachMutationChangesTheFightAsTheChartSays(t *testing.T) {
	for face, want := range map[int]struct{ attacks, strength, toughness int }{
		1: {2, 3, 3}, 2: {1, 4, 3}, 3: {1, 4, 3}, 4: {1, 3, 4}, 5: {1, 3, 4}, 6: {1, 3, 2},
	} {
		s, m := inPath(t, "warrior")
		// Every blow hits and none wounds.
		s.playRats(slices.Concat([]int{anyMutation, 4, 4, face}, slices.Repeat([]int{5}, want.attacks),
			slices.Repeat([]int{1}, want.attacks), []int{5, 1})...)
		bites, cuts := s.rolls(rules.Wound, s.rat(0)), s.rolls(rules.Wound, m)
		if len(bites) != want.attacks || len(cuts) != 1 || bites[0].Strength != want.strength || cuts[0].Toughness != want.toughness {
			t.Errorf("on a %d the rat rolled %+v and the warrior %+v, want %+v", face, bites, cuts, want)
		}
		if got, base := s.rat(0).Profile, (rules.Profile{M: 7, WS: 3, S: 3, T: 3, W: 1, I: 4, A: 1, Ld: 5}); got != base {
			t.Errorf("after the phase the rat's profile is %+v, want %+v", got, base)
		}
	}
}

func TestEveryLiveRatMutatesInEveryCombatPhase(t *testing.T) {
	s := pose(t, "[24, 24], [20, 30], [30, 20]", onlooker, bystander)
	s.rat(1).Status = rules.Stunned
	s.kill(s.rat(2))
	s.roll()
	s.passUntil(func() bool { return s.Turn == 2 })
	for i, want := range []int{3, 3, 0} {
		if got := len(s.rolls(mutation, s.rat(i))); got != want {
			t.Errorf("rat %d rolled %d mutations in a round, want %d", i, got, want)
		}
	}
}

func TestARatAttacksAStandingEnemyAtRandom(t *testing.T) {
	bitten := map[rules.ID]int{}
	for seed := range uint64(60) {
		s := pose(t, "[24, 24]", "{type: warrior, count: 3, at: [[2, 2], [4, 2], [6, 2]]}", bystander)
		s.passToSeat(1)
		for i := range 3 {
			s.lock(&s.Models[i], s.rat(0), table.Angle(85*i))
		}
		s.Models[2].Status, s.log.Events = rules.KnockedDown, nil
		s.Resample(0, seed)
		s.passToSeat(0)
		bitten[s.rolls(rules.MeleeHit, s.rat(0))[0].Target]++
	}
	if bitten[0] < 15 || bitten[1] < 15 || bitten[2] > 0 {
		t.Errorf("bites by warrior = %v, want them shared by the two who stand", bitten)
	}
}

func TestARatDoesNotStopAWarriorRunning(t *testing.T) {
	s := pose(t, "[24, 24]", "{type: warrior, at: [21, 24]}", bystander)
	if s.passToMove(&s.Models[0]); !s.offers(rules.Run) {
		t.Error("he may not run")
	}
}

func TestARatDoesNotIntercept(t *testing.T) {
	s := pose(t, "[21, 25.5]", "{type: warrior, at: [18, 24]}, "+onlooker, "{type: warrior, at: [24, 24]}")
	if s.charge(&s.Models[2]); !s.Models[2].Has(rules.Engaged) || s.rat(0).Has(rules.Engaged) {
		t.Error("the charge did not get past the rat")
	}
}

func TestARatCanBeShotAndCountsAsTheClosestTarget(t *testing.T) {
	s := pose(t, "[20, 24]", "{type: marksman, gear: [bow], at: [10, 24]}", "{type: warrior, at: [21, 27]}")
	s.passUntil(func() bool { return s.Decision.Question == rules.AskShoot })
	if options := s.Decision.Options; len(options) != 2 || options[1].Target != s.rat(0).ID {
		t.Fatalf("options = %+v, want the rat alone", options)
	}
	s.roll(5, 5, 5)
	if s.do(rules.Shoot, s.rat(0).ID, table.Point{}); s.rat(0).Status != rules.Fallen || s.rat(0).At != at(20, 24) {
		t.Errorf("the rat is %v at %v, want a carcass where it stood", s.rat(0).Status, s.rat(0).At)
	}
}

func TestARatThatHasJustStoodUpMovesInFullButDifficultGroundSlowsIt(t *testing.T) {
	for terrain, inches := range map[string]int{"bushes": 8, "rubble": 4} {
		s := pose(t, "[24, 24]", onlooker, bystander, "{kind: "+terrain+", at: [24, 24], size: [20, 20]}")
		s.rat(0).Status = rules.KnockedDown
		s.playRats(anyMutation, 4, 4)
		if want := at(24, 24).Step(heading(), table.Inches(inches)); !near(s.rat(0).At, want) {
			t.Errorf("in %s the rat got to %v, want %v", terrain, s.rat(0).At, want)
		}
	}
}

func TestARatChargedByAFearsomeWarriorTestsItsNerve(t *testing.T) {
	s := pose(t, "[24, 24]", "{type: ghoul, at: [18, 24]}, "+onlooker, bystander)
	s.roll(1, 3, 3)
	if s.charge(s.rat(0)); !s.rat(0).Has(rules.Afraid) {
		t.Error("the rat is not afraid")
	}
}

func TestARatDoesNotFindAHider(t *testing.T) {
	s := pose(t, "[24, 24]", "{type: warrior, at: [22, 24]}, "+onlooker, bystander, "{kind: bushes, at: [22, 24], size: [2, 2]}")
	s.passToMove(&s.Models[0])
	if s.do(rules.Hide, rules.None, at(22, 24)); !s.Models[0].Has(rules.Hiding) {
		t.Error("he could not hide an inch from a rat")
	}
}
