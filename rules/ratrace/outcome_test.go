package ratrace

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestTheGameEndsWhenTheLastRatIsTakenOffTheTable(t *testing.T) {
	s := pose(t, "[24, 24], [30, 30]", "{type: warrior, count: 2, at: [[3, 24], [3, 30]]}", bystander)
	s.give(&s.Models[0], 0)
	s.give(&s.Models[1], 1)
	s.do(rules.Hold, rules.None, table.Point{})
	s.passToMove(&s.Models[0])
	if s.do(rules.Leave, rules.None, table.Point{}); s.Phase == rules.Over {
		t.Fatal("the game ended with a carried rat still on the table")
	}
	s.do(rules.Leave, rules.None, table.Point{})
	if o := s.Outcome(); s.Phase != rules.Over || o.Details["ending"] != "no_rats" || o.Words != "warband_0 wins with 2 rats" {
		t.Errorf("in phase %v the outcome is %+v", s.Phase, o)
	}
}

func TestTheGameEndsWhenNoWarbandIsLeft(t *testing.T) {
	s := pose(t, "[24, 24], [30, 30]", "{type: warrior, at: [3, 24]}", bystander)
	s.give(&s.Models[0], 0)
	s.kill(&s.Models[1])
	s.passUntil(func() bool { return s.offers(rules.Leave) })
	s.do(rules.Leave, rules.None, table.Point{})
	if o := s.Outcome(); s.Phase != rules.Over || o.Details["ending"] != "no_warbands" || o.Details["rats_alive"] != 1 {
		t.Errorf("in phase %v the outcome is %+v", s.Phase, o)
	}
}

func TestAtTheLimitCarriedRatsCountAndThoseOnTheGroundAreLost(t *testing.T) {
	s := pose(t, "[24, 24], [10, 10], [12, 10]", onlooker, bystander)
	s.give(&s.Models[1], 0)
	s.kill(s.rat(1))
	s.kill(s.rat(2))
	s.passToEnd()
	o := s.Outcome()
	if o.Turns != 16 || o.Winners != rules.Only(1) || o.Details["ending"] != "turn_limit" || o.Details["rats_lost"] != 2 ||
		s.bySeat("rats", 0) != 0 || s.bySeat("experience", 1) != 0 {
		t.Errorf("outcome = %+v", o)
	}
}

func TestThoseWithTheMostRatsShareTheWin(t *testing.T) {
	for _, c := range []struct {
		rats    []int
		returns [rules.MaxSeats]int16
		words   string
	}{
		{[]int{0, 1}, [4]int16{-360, 360}, "warband_1 wins with 1 rat"},
		{[]int{2, 2}, [4]int16{}, "warband_0 and warband_1 draw with 2 rats each"},
		{[]int{0, 0, 0}, [4]int16{}, "warband_0, warband_1 and warband_2 draw with 0 rats each"},
		{[]int{1, 2, 3}, [4]int16{-180, -180, 360}, "warband_2 wins with 3 rats"},
		{[]int{2, 1, 2}, [4]int16{90, -180, 90}, "warband_0 and warband_2 draw with 2 rats each"},
		{[]int{1, 1, 1, 3}, [4]int16{-120, -120, -120, 360}, "warband_3 wins with 3 rats"},
		{[]int{0, 2, 2, 1}, [4]int16{-120, 120, 120, -120}, "warband_1 and warband_2 draw with 2 rats each"},
		{[]int{2, 2, 0, 2}, [4]int16{40, 40, -120, 40}, "warband_0, warband_1 and warband_3 draw with 2 rats each"},
	} {
		s, given := start(t, fmt.Sprint("warbands: ", len(c.rats)), 1), 0
		for seat, n := range c.rats {
			for range n {
				s.give(&s.Models[s.leaders[seat]], given)
				given++
			}
		}
		s.Finish()
		if o := s.Outcome(); o.Returns != c.returns || o.Words != c.words {
			t.Errorf("rats %v: returns %v, %q; want %v, %q", c.rats, o.Returns, o.Words, c.returns, c.words)
		}
	}
}

func TestTakingARatOffEarnsAPointButAHenchmanGroupOnlyOne(t *testing.T) {
	s := pose(t, "[20, 20], [22, 20], [24, 20], [26, 20], [28, 20], [30, 20]",
		"{type: champion, count: 2, at: [[2, 2], [2, 4]]}, {type: warrior, count: 2, at: [[2, 6], [2, 8]]}, {type: warrior, at: [2, 10]}",
		bystander)
	s.give(&s.Models[0], 5)
	for i := range 5 {
		s.give(&s.Models[i], i)
		s.Remove(&s.Models[i], rules.Escaped, nil)
	}
	s.passToEnd()
	if earners := s.bySeat("experience_models", 0); s.bySeat("experience", 0) != 4 || !reflect.DeepEqual(earners, []int{0, 1, 2, 4}) {
		t.Errorf("%v points went to %v, want one to each hero and one to each group", s.bySeat("experience", 0), earners)
	}
}

func TestEachDeadRatHeldAddsAnExplorationDie(t *testing.T) {
	s := pose(t, "[20, 20], [22, 20], [24, 20]",
		"{type: champion, count: 2, at: [[2, 2], [2, 4]]}, {type: warrior, at: [2, 6]}", "{type: captain, at: [46, 46]}")
	s.kill(&s.Models[1])
	s.give(&s.Models[2], 0, 1)
	s.give(&s.Models[3], 2)
	s.Remove(&s.Models[2], rules.Escaped, nil)
	s.Remove(&s.Models[3], rules.Escaped, nil)
	s.roll(6, 6, 5, 1, 2, 3)
	s.passToEnd()
	// The winner rolls for one hero, two rats and the win; the loser for one hero and one rat.
	for seat, want := range []struct{ dice, shards int }{{4, 4}, {2, 1}} {
		if dice, shards := s.bySeat("exploration_dice", seat), s.bySeat("shards", seat); dice != want.dice || shards != want.shards {
			t.Errorf("seat %d has %v dice and %v shards, want %+v", seat, dice, shards, want)
		}
	}
}

func TestAWarbandWithNoRivalLeftTakesNoRoutTest(t *testing.T) {
	s := pose(t, "[44, 4]", "{type: warrior, count: 2, at: [[3, 24], [3, 30]]}", bystander)
	s.kill(&s.Models[1])
	s.kill(&s.Models[2])
	if s.passUntil(func() bool { return s.Decision.Question == rules.AskRout || s.Turn == 3 }); s.Turn != 3 {
		t.Errorf("it is asked whether to rout in turn %d", s.Turn)
	}
}

func TestOnceNothingCanStopItTheLastWarbandGathersTheCarcasses(t *testing.T) {
	for own, rats := range map[string]int{"{type: warrior, at: [3, 24]}": 3, "{type: warhound, at: [3, 24]}": 0} {
		s := pose(t, "[24, 24], [30, 30], [40, 40]", own, bystander)
		s.give(&s.Models[1], 0)
		s.kill(s.rat(1))
		s.kill(s.rat(2))
		s.kill(&s.Models[1])
		s.do(rules.Hold, rules.None, table.Point{})
		o := s.Outcome()
		if s.Phase != rules.Over || o.Details["ending"] != "last_warband" || s.bySeat("rats", 0) != rats ||
			o.Details["rats_lost"] != 3-rats || s.bySeat("experience", 0) != min(rats, 1) {
			t.Errorf("%s: in phase %v the outcome is %+v", own, s.Phase, o)
		}
	}
}
