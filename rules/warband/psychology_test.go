package warband

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
)

func TestASteadyLeaderLendsHisLeadershipWithin6Inches(t *testing.T) {
	for _, c := range []struct {
		gap        float64
		status     rules.Status
		conditions rules.Condition
		want       int
	}{{6, rules.Standing, 0, 8}, {6.1, rules.Standing, 0, 7}, {2, rules.KnockedDown, 0, 7}, {2, rules.Standing, rules.Fleeing, 7}} {
		s := newStage(t)
		m, leader := s.put(0, 10, 10, "warrior"), s.put(0, 11+c.gap, 10, "captain")
		leader.Status, leader.Conditions = c.status, c.conditions
		s.load(4, 4)
		s.check("he passes on his number or less", s.TestLeadership(m) == (c.want == 8))
		s.needs(rules.Leadership, c.want)
	}
}

// mauled returns a warband of the given size, led by a captain, that has lost one warrior.
func mauled(t *testing.T, size int) *stage {
	s := newStage(t)
	s.put(0, 10, 10, "captain")
	for i := 1; i < size; i++ {
		s.put(0, 30, 10+2*float64(i), "warrior")
	}
	s.Models[size-1].Status = rules.OutOfAction
	return s
}

func TestAWarbandTestsForRoutFromAQuarterLost(t *testing.T) {
	s := mauled(t, 5)
	s.turn(0, RoutTest)
	s.check("a fifth is too few", s.Phase == rules.Over)

	for roll, want := range map[int]rules.Status{4: rules.Standing, 5: rules.Fled} {
		s := mauled(t, 4)
		s.load(4, roll)
		s.turn(0, RoutTest)
		s.hold()
		s.needs(rules.Leadership, 8)
		s.is(&s.Models[1], want)
	}
}

func TestWithItsLeaderStunnedAWarbandTestsOnTheBestLeft(t *testing.T) {
	s := mauled(t, 4)
	s.Models[0].Status = rules.Stunned
	s.turn(0, RoutTest)
	s.hold()
	s.needs(rules.Leadership, 7)
}

func TestAWarbandThatMustTestMayRoutByChoice(t *testing.T) {
	s := mauled(t, 4)
	s.turn(0, RoutTest)
	s.aim(rules.Rout, nil)
	s.needs(rules.Leadership)
	s.is(&s.Models[0], rules.Fled)
}

// beset has a warrior of seat 0 fighting two enemies to his east.
func beset(t *testing.T, kind string) (*stage, *rules.Model) {
	s := newStage(t)
	m := s.put(0, 20, 20, kind)
	s.lock(m, s.put(1, 20.8, 20.6, "warrior", "club"))
	s.lock(m, s.put(1, 20.8, 19.4, "warrior", "club"))
	return s, m
}

func TestAWarriorAllAloneTakesAHitFromEachAndFleesDirectlyAway(t *testing.T) {
	s, m := beset(t, "warrior")
	s.load(4, 4, 1, 1, 2, 3)
	s.turn(0, AllAlone)
	s.needs(rules.Wound, 4, 4)
	s.stands(m, 15, 20)
	s.check("he is in flight and out of the fight", m.Has(rules.Fleeing) && !m.Has(rules.Engaged) && !s.Models[1].Has(rules.Engaged))
}

func TestWhoIsNotAllAlone(t *testing.T) {
	s, _ := beset(t, "warrior")
	s.turn(1, AllAlone)
	s.put(0, 13, 20, "warrior")
	s.turn(0, AllAlone)
	s.needs(rules.Leadership)

	s, _ = beset(t, "zombie")
	s.turn(0, AllAlone)
	s.needs(rules.Leadership)
}

func TestAFleeingWarriorRunsForTheNearestEdgeAndOff(t *testing.T) {
	s := newStage(t)
	m := s.put(0, 10, 20, "warrior")
	m.Conditions = rules.Fleeing
	for _, want := range []rules.Status{rules.Standing, rules.Fled} {
		s.load(6, 6, 3, 3)
		s.turn(0, Recover, Charges, Flights, Moves)
		s.is(m, want)
		s.check("he has no say", s.Phase == rules.Over && m.At.Y == at(0, 20).Y)
	}
}

func TestARalliedWarriorNeitherMovesNorShoots(t *testing.T) {
	s := newStage(t)
	m := s.put(0, 10, 20, "warrior", "bow")
	s.put(1, 18, 20, "warrior")
	s.put(0, 10, 25, "zombie").Conditions = rules.Engaged
	m.Conditions = rules.Fleeing
	s.load(3, 4)
	s.turn(0, Recover, Charges, Flights, Moves, Shots)
	s.check("he rallies and stays", !m.Has(rules.Fleeing) && s.Phase == rules.Over)
	s.stands(m, 10, 20)
}

func TestNobodyRalliesWhileTheNearestModelIsAnEnemy(t *testing.T) {
	s := newStage(t)
	s.put(0, 10, 20, "warrior").Conditions = rules.Fleeing
	s.put(1, 14, 20, "warrior")
	s.put(0, 10, 25, "warrior")
	s.turn(0, Recover)
	s.needs(rules.Leadership)
}

func TestAFleeingWarriorWhoIsChargedFleesAgain(t *testing.T) {
	s := newStage(t)
	m, o := s.put(0, 15, 20, "warrior"), s.put(1, 10, 20, "warrior")
	o.Conditions = rules.Fleeing
	s.load(2, 3)
	s.turn(0, Charges)
	s.aim(rules.Charge, o)
	s.stands(o, 5, 20)
	s.check("the charger is left behind", !m.Has(rules.Engaged))
}

func TestFearStopsAChargeWhereItStands(t *testing.T) {
	s := newStage(t)
	m, o := s.put(0, 10, 10, "warrior", "bow"), s.put(1, 15, 10, "zombie")
	s.load(4, 4)
	s.turn(0, Charges, Moves, Shots)
	s.aim(rules.Charge, o)
	s.stands(m, 10, 10)
	s.check("his turn is done", s.Phase == rules.Over)
}

func TestFearOfAChargerMeansHittingOn6ForThatRound(t *testing.T) {
	s := newStage(t)
	s.put(0, 10, 10, "zombie")
	o := s.put(1, 15, 10, "warrior")
	s.load(4, 4, 1, 5)
	s.turn(0, Charges, LineUp, Strikes, AllAlone)
	s.aim(rules.Charge, o)
	s.needs(rules.MeleeHit, 4, 6)
	s.load(1, 1)
	s.turn(1, LineUp, Strikes)
	s.needs(rules.MeleeHit, 3, 4)
}

func TestFearCausersFeelNoFear(t *testing.T) {
	s := newStage(t)
	m, o := s.put(0, 10, 10, "ghoul"), s.put(1, 15, 10, "ghoul")
	s.turn(0, Charges)
	s.aim(rules.Charge, o)
	s.needs(rules.Leadership)
	s.check("they fight", m.Has(rules.Engaged))
}
