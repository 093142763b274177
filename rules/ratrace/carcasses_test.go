package ratrace

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestAWarriorWhoKillsARatInHisOwnTurnPicksItUp(t *testing.T) {
	s := pose(t, "[24, 24]", "{type: warrior, gear: [club], at: [18, 24]}", bystander)
	s.roll(1, anyMutation, 4, 4, 5)
	s.charge(s.rat(0))
	if rat := s.rat(0); rat.Status != rules.Carried || rat.Holder != 0 || s.score()[0] != 1 {
		t.Errorf("the rat is %v, with model %d", rat.Status, rat.Holder)
	}
}

func TestARatThatIsOnlyStunnedIsNotDead(t *testing.T) {
	s := pose(t, "[24, 24]", "{type: warrior, gear: [club], at: [18, 24]}", bystander)
	s.roll(1, anyMutation, 4, 4, 4)
	if s.charge(s.rat(0)); s.rat(0).Status != rules.Stunned || s.score()[0] != 0 {
		t.Errorf("the rat is %v, and the score %v", s.rat(0).Status, s.score())
	}
}

func TestWhomayPickUpADeadRat(t *testing.T) {
	for _, c := range []struct {
		name, warrior string
		prepare       func(s *scene, m *rules.Model)
		want          rules.Status
	}{
		{"a warrior in contact", "warrior", func(*scene, *rules.Model) {}, rules.Carried},
		{"a zombie", "zombie", func(*scene, *rules.Model) {}, rules.Carried},
		{"not an animal", "warhound", func(*scene, *rules.Model) {}, rules.Fallen},
		{"not from a step away", "warrior", func(_ *scene, m *rules.Model) { m.At.X -= table.Inch / 8 }, rules.Fallen},
		{"not when knocked down", "warrior", func(_ *scene, m *rules.Model) { m.Status = rules.KnockedDown }, rules.Fallen},
		{"not in close combat", "warrior", func(s *scene, m *rules.Model) {
			s.rat(1).At = at(22, 24)
			s.Engage(m, s.rat(1))
		}, rules.Fallen},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := pose(t, "[24, 24], [40, 10]", "{type: "+c.warrior+", at: [2, 2]}", bystander)
			s.kill(s.rat(0))
			s.Models[0].At = at(23, 24)
			c.prepare(s, &s.Models[0])
			s.roll(1, 1, 1, 1)
			if s.passToSeat(1); s.rat(0).Status != c.want {
				t.Errorf("the rat is %v, want %v", s.rat(0).Status, c.want)
			}
		})
	}
}

func TestADeadRatIsPickedUpOnlyAtTheEndOfTheWarriorsOwnTurn(t *testing.T) {
	s := pose(t, "[24, 24]", onlooker, "{type: warrior, count: 2, at: [[30, 24], [46, 46]]}")
	s.kill(s.rat(0))
	s.Models[1].At = at(25, 24)
	if s.passToMove(&s.Models[2]); s.rat(0).Status != rules.Fallen {
		t.Fatal("the rat was picked up before his turn had ended")
	}
	if s.passToSeat(0); s.rat(0).Holder != 1 {
		t.Errorf("the rat is %v, with model %d", s.rat(0).Status, s.rat(0).Holder)
	}
}

func TestAWarriorCarriesAnyNumberOfRatsAtFullSpeed(t *testing.T) {
	s := pose(t, "[24, 24], [24, 25.5]", "{type: warrior, at: [20, 24]}", bystander)
	m := &s.Models[0]
	s.kill(s.rat(0))
	s.kill(s.rat(1))
	s.passToMove(m)
	s.do(rules.Run, rules.None, at(24, 24.75))
	s.passToMove(m)
	if run, _ := s.Decision.Find(rules.Run); s.score()[0] != 2 || run.Reach != 8*table.Inch {
		t.Errorf("he has %d rats and runs %v, want 2 and 8 inches", s.score()[0], run.Reach)
	}
}

func TestTheNearerOfTwoFriendsPicksUpARatAndKeepsIt(t *testing.T) {
	s := pose(t, "[24, 24]", "{type: warrior, count: 2, at: [[2, 2], [4, 2]]}", bystander)
	s.kill(s.rat(0))
	s.Models[0].At, s.Models[1].At = at(23, 24), at(24.5, 24)
	if s.passUntil(func() bool { return s.Turn == 3 }); s.rat(0).Holder != 1 {
		t.Errorf("the rat is with model %d, want 1", s.rat(0).Holder)
	}
}

func TestACarrierWhoIsTakenOutOfActionDropsHisRatsOnTheSpot(t *testing.T) {
	s := pose(t, "[24, 24], [30, 30]", "{type: warrior, gear: [club], at: [10, 10]}, "+onlooker, "{type: warrior, at: [14, 10]}, "+bystander)
	carrier := &s.Models[2]
	s.give(carrier, 0, 1)
	carrier.Status = rules.Stunned
	s.charge(carrier)
	if s.score()[1] != 2 {
		t.Fatal("a stunned carrier let go")
	}
	s.passUntil(func() bool { return carrier.Status == rules.OutOfAction })
	drops := 0
	for _, e := range s.log.Events {
		if e.Type == rules.Placed && e.Status == rules.Fallen && e.At == at(14, 10) {
			drops++
		}
	}
	if got := s.score(); drops != 2 || got[0] != 2 || got[1] != 0 {
		t.Errorf("%d rats fell at his feet, and the score is %v; want 2, and both taken up by his killer", drops, got)
	}
}

func TestOnlyACarrierMayLeaveAndByAnyEdge(t *testing.T) {
	for _, spot := range []string{"[3, 24]", "[45, 24]", "[24, 3]", "[24, 45]"} {
		s := pose(t, "[24, 24], [20, 20]", onlooker+", {type: warrior, at: "+spot+"}", bystander)
		s.give(&s.Models[1], 0)
		if s.passToMove(&s.Models[0]); s.offers(rules.Leave) {
			t.Error("a warrior with no rat may leave")
		}
		s.passToMove(&s.Models[1])
		if s.do(rules.Leave, rules.None, table.Point{}); s.Models[1].Status != rules.Escaped || s.rat(0).Status != rules.Escaped {
			t.Errorf("from %s he is %v, and the rat %v", spot, s.Models[1].Status, s.rat(0).Status)
		}
	}
}

func TestACarrierWhoLeavesIsNoCasualtyAndNeverReturns(t *testing.T) {
	s := pose(t, "[24, 24], [30, 30]", "{type: warrior, at: [3, 24]}, "+onlooker, bystander)
	s.give(&s.Models[0], 0)
	s.kill(s.rat(1))
	s.passUntil(func() bool { return s.offers(rules.Leave) })
	s.do(rules.Leave, rules.None, table.Point{})
	s.passUntil(func() bool { return s.Decision.Question == rules.AskRout || s.Decision.Actor == 0 })
	if s.Phase != rules.Over || s.Models[0].Status != rules.Escaped || s.score()[0] != 1 {
		t.Errorf("in turn %d he is %v, and the question is %v", s.Turn, s.Models[0].Status, s.Decision.Question)
	}
}

func TestACarrierWhoFleesOffKeepsHisRatButEarnsNothing(t *testing.T) {
	s := pose(t, "[24, 24]", onlooker, "{type: captain, at: [46, 24]}")
	s.give(&s.Models[1], 0)
	s.Models[1].Conditions |= rules.Fleeing
	s.passToEnd()
	if s.Models[1].Status != rules.Fled || s.bySeat("rats", 1) != 1 || s.bySeat("experience", 1) != 0 {
		t.Errorf("he is %v, and the outcome %+v", s.Models[1].Status, s.Outcome())
	}
}

func TestARoutDropsCarriedRatsButKeepsThoseOffTheTableAndTheLastWarbandPlaysOn(t *testing.T) {
	for _, choice := range []rules.Kind{rules.Rout, rules.Hold} {
		s := pose(t, "[24, 24], [30, 30], [4, 44]", onlooker, "{type: warrior, count: 3, at: [[40, 10], [40, 20], [40, 30]]}")
		s.give(&s.Models[1], 0)
		s.give(&s.Models[2], 1)
		s.Remove(&s.Models[1], rules.Escaped, nil)
		s.kill(&s.Models[3])
		s.passUntil(func() bool { return s.Decision.Question == rules.AskRout })
		s.roll(6, 6)
		s.do(choice, rules.None, table.Point{})
		if rat := s.rat(1); rat.Status != rules.Fallen || rat.At != at(40, 20) || s.score()[1] != 1 {
			t.Errorf("%v: the carried rat is %v at %v, and the score %v", choice, rat.Status, rat.At, s.score())
		}
		if s.Turn != 2 || s.ToAct() != 0 {
			t.Errorf("%v: seat %d is to act in turn %d, want the last warband in turn 2", choice, s.ToAct(), s.Turn)
		}
	}
}
