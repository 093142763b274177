package warband

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestHowFarAWarriorGoes(t *testing.T) {
	for sentence, c := range map[string]struct {
		gear   []string
		traits rules.Trait
		kind   rules.Kind
		want   float64
	}{
		"a walk is M":                         {nil, 0, rules.Move, 4},
		"a run is twice M":                    {nil, 0, rules.Run, 8},
		"a sprint is three times M":           {nil, rules.Sprint, rules.Run, 12},
		"heavy armour and a shield cost an M": {kit("heavy armour", "shield"), 0, rules.Move, 3},
	} {
		t.Run(sentence, func(t *testing.T) {
			s := newStage(t)
			m := s.put(0, 10, 10, "warrior", c.gear...)
			m.Traits |= c.traits
			s.turn(0, Moves)
			s.act(c.kind, nil, at(40, 10))
			s.stands(m, 10+c.want, 10)
		})
	}
}

func TestAnActiveEnemyWithin8InchesBarsRunning(t *testing.T) {
	for sentence, c := range map[string]struct {
		gap        float64
		status     rules.Status
		conditions rules.Condition
		runs       bool
	}{
		"at 8":         {8, rules.Standing, 0, false},
		"beyond 8":     {8.1, rules.Standing, 0, true},
		"knocked down": {3, rules.KnockedDown, 0, true},
		"hiding":       {7, rules.Standing, rules.Hiding, true},
		"fleeing":      {3, rules.Standing, rules.Fleeing, true},
	} {
		t.Run(sentence, func(t *testing.T) {
			s := newStage(t)
			s.put(0, 10, 10, "warrior")
			o := s.put(1, 11+c.gap, 10, "warrior")
			o.Status, o.Conditions = c.status, c.conditions
			s.turn(0, Moves)
			s.check("he may run just when he should", s.offered(rules.Run, nil) == c.runs)
		})
	}
}

func TestAZombieChargesButNeverRuns(t *testing.T) {
	s := newStage(t)
	s.put(0, 10, 10, "zombie")
	o := s.put(1, 19, 10, "warrior")
	o.Status = rules.KnockedDown
	s.turn(0, Charges, Moves)
	s.check("it may charge", s.offered(rules.Charge, o))
	s.hold()
	s.check("it may only walk", s.offered(rules.Move, nil) && !s.offered(rules.Run, nil))
}

func TestAPlainMoveNeverMakesContact(t *testing.T) {
	s := newStage(t)
	m, o := s.put(0, 10, 10, "warrior"), s.put(1, 13, 10, "warrior")
	s.turn(0, Moves)
	s.act(rules.Move, nil, o.At)
	s.check("he stops just short", !m.Touches(o) && m.Within(o, table.Inch/4) && !m.Has(rules.Engaged))
}

func TestRecoveryTakesTwoTurnsAndLeavesAWarriorSlow(t *testing.T) {
	s := newStage(t)
	m, o := s.put(0, 10, 10, "warrior", "bow"), s.put(1, 16, 10, "warrior")
	m.Status, o.Status = rules.Stunned, rules.Stunned
	s.turn(0, Recover, Charges, Moves, Shots)
	s.is(m, rules.KnockedDown)
	s.act(rules.Move, nil, at(10, 40))
	s.stands(m, 10, 12)
	s.check("he cannot shoot from the ground", s.Phase == rules.Over)

	s.turn(0, Recover, Charges, Moves, Shots)
	s.is(m, rules.Standing)
	s.check("he can neither charge nor run", s.Decision.Question == rules.AskMove && !s.offered(rules.Run, nil))
	s.act(rules.Move, nil, at(10, 40))
	s.stands(m, 10, 14)
	s.check("he may shoot", s.offered(rules.Shoot, o))
}

func TestNobodyLeavesCombatButACrawlerWhoseEnemyIsBusy(t *testing.T) {
	s := newStage(t)
	m, o := s.duel(plain, plain)
	s.turn(0, Charges, Moves)
	s.check("a standing warrior stays", s.Phase == rules.Over)
	m.Status = rules.KnockedDown
	s.turn(0, Moves)
	s.check("so does one who is down alone", s.Phase == rules.Over)
	s.lock(s.put(0, 22, 20, "warrior"), o)
	s.turn(0, Moves)
	s.act(rules.Move, nil, at(0, 20))
	s.stands(m, 18, 20)
	s.check("he is out of the fight", !m.Has(rules.Engaged) && o.Has(rules.Engaged))
}

func TestAChargeReachesTwiceM(t *testing.T) {
	s := newStage(t)
	m, o, far := s.put(0, 10, 10, "warrior"), s.put(1, 19, 10, "warrior"), s.put(1, 10, 19.1, "warrior")
	s.turn(0, Charges)
	s.check("the farther is out of reach", !s.offered(rules.Charge, far))
	s.aim(rules.Charge, o)
	s.check("they are locked", m.Touches(o) && m.Has(rules.Charged) && o.Has(rules.Engaged))
}

func TestAFailedChargeWalksMAndCannotShoot(t *testing.T) {
	s := newStage(t)
	s.terrain(table.Rubble, 15, 5, 18, 15)
	m, o := s.put(0, 10, 10, "warrior", "bow"), s.put(1, 19, 10, "warrior")
	s.turn(0, Charges, Moves, Shots)
	s.aim(rules.Charge, o)
	s.stands(m, 14, 10)
	s.check("his turn is done", s.Phase == rules.Over && !m.Has(rules.Engaged))
}

func TestAnUnseenEnemyIsChargedOnlyWithin4InchesAndAfterATest(t *testing.T) {
	for roll, charges := range map[int]bool{5: true, 6: false} {
		s := newStage(t)
		s.terrain(table.Wall, 12, 9, 12.5, 11)
		m, o, far := s.put(0, 10, 10, "skaven assassin"), s.put(1, 15, 10, "warrior"), s.put(1, 19, 10, "warrior")
		s.load(roll)
		s.turn(0, Charges, Moves)
		s.check("the farther cannot be sensed", !s.offered(rules.Charge, far))
		s.aim(rules.Charge, o)
		s.needs(rules.Initiative, 5)
		s.check("a 6 fails even Initiative 8", m.Has(rules.Engaged) == charges)
		s.check("after a failure he may still move", s.offered(rules.Move, nil) != charges)
	}
}

func TestAnEnemyWithin2InchesOfTheRouteMayIntercept(t *testing.T) {
	s := newStage(t)
	m, target := s.put(0, 10, 10, "warrior"), s.put(1, 18, 10, "warrior")
	guard, far := s.put(1, 14, 13, "warrior"), s.put(1, 14, 6.9, "warrior")
	s.turn(0, Charges)
	s.aim(rules.Charge, target)
	s.check("the defender is asked", s.ToAct() == 1 && s.offered(rules.Intercept, guard) && !s.offered(rules.Intercept, far))
	s.aim(rules.Intercept, guard)
	s.stands(m, 14, 10)
	s.check("the charger charges the guard", m.Touches(guard) && m.Has(rules.Charged) && !guard.Has(rules.Charged) && !target.Has(rules.Engaged))
}

func TestADeclinedInterceptionLetsTheChargeThrough(t *testing.T) {
	s := newStage(t)
	m, target := s.put(0, 10, 10, "warrior"), s.put(1, 18, 10, "warrior")
	s.put(1, 14, 12, "warrior")
	s.turn(0, Charges)
	s.aim(rules.Charge, target)
	s.hold()
	s.check("he gets there", m.Touches(target))
}

func TestAnEngagedEnemyCannotIntercept(t *testing.T) {
	s := newStage(t)
	m, target := s.put(0, 10, 10, "warrior"), s.put(1, 18, 10, "warrior")
	s.lock(s.put(1, 14, 12, "warrior"), s.put(0, 14, 13, "warrior"))
	s.turn(0, Charges)
	s.aim(rules.Charge, target)
	s.check("he gets there unasked", m.Touches(target))
}

// hider has a warrior of seat 0 hide behind a barricade from an archer to the east.
func hider(t *testing.T) (s *stage, m, seeker *rules.Model) {
	s = newStage(t)
	s.terrain(table.Barricade, 12, 9, 12.5, 11)
	m, seeker = s.put(0, 9, 10, "warrior", "bow"), s.put(1, 19, 10, "verminkin", "bow")
	s.turn(0, Moves)
	s.act(rules.Hide, nil, at(11, 10))
	s.check("he hides", m.Has(rules.Hiding))
	return s, m, seeker
}

func TestAHiderCannotBeChargedOrShot(t *testing.T) {
	s, _, _ := hider(t)
	s.turn(1, Charges, Shots)
	s.check("the seeker has no target", s.Phase == rules.Over)
}

func TestHidingNeedsCoverBetweenHimAndEveryEnemy(t *testing.T) {
	s, m, _ := hider(t)
	s.turn(0, Moves)
	s.act(rules.Hide, nil, at(13.2, 10))
	s.check("he cannot hide on the near side", !m.Has(rules.Hiding))
}

func TestHidingIsLostToAClearViewOrANearEnemy(t *testing.T) {
	for to, found := range map[table.Point]bool{at(16.1, 10): false, at(15.9, 10): true, at(12, 16): true} {
		s, m, _ := hider(t)
		s.turn(1, Moves)
		s.act(rules.Run, nil, to)
		s.check("he is found just when he should be", m.Has(rules.Hiding) != found)
	}
}

func TestHidingIsLostByShootingOrCharging(t *testing.T) {
	for step, kind := range map[Step]rules.Kind{Shots: rules.Shoot, Charges: rules.Charge} {
		s, m, seeker := hider(t)
		s.turn(0, step)
		s.aim(kind, seeker)
		s.check("he has shown himself", !m.Has(rules.Hiding))
	}
}
