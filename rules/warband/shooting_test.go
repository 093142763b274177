package warband

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestWhatAShotNeeds(t *testing.T) {
	for sentence, c := range map[string]struct {
		shooter, weapon     string
		gap                 float64
		moved, cover, large bool
		want                []int
	}{
		"7 less BS":                         {"warrior", "bow", 12, false, false, false, []int{4}},
		"1 more over half range":            {"warrior", "bow", 12.1, false, false, false, []int{5}},
		"no shot beyond range":              {"warrior", "bow", 24.1, false, false, false, nil},
		"1 more after moving":               {"warrior", "bow", 5, true, false, false, []int{5}},
		"1 more for cover":                  {"warrior", "bow", 5, false, true, false, []int{5}},
		"1 less for a large target":         {"warrior", "bow", 5, false, false, true, []int{3}},
		"no shot that needs 7":              {"warrior", "bow", 20, true, true, false, nil},
		"a 1 always misses":                 {"dark elf assassin", "bow", 5, false, false, false, []int{2}},
		"a crossbow cannot move and fire":   {"warrior", "crossbow", 5, true, false, false, nil},
		"a still sling fires twice at -1":   {"warrior", "sling", 9, false, false, false, []int{5, 5}},
		"but once beyond 9 inches":          {"warrior", "sling", 9.1, false, false, false, []int{5}},
		"and once after moving":             {"warrior", "sling", 5, true, false, false, []int{5}},
		"stars mind neither range nor move": {"warrior", "throwing stars", 6, true, false, false, []int{4}},
	} {
		t.Run(sentence, func(t *testing.T) {
			s := newStage(t)
			s.put(0, 10, 10, c.shooter, c.weapon)
			o := s.put(1, 11+c.gap, 10, "warrior")
			if c.large {
				o.Traits |= rules.Large
			}
			if c.cover {
				s.terrain(table.Bushes, 10+c.gap, 9, 12+c.gap, 11)
			}
			if c.moved {
				s.Models[0].At = at(9, 10)
			}
			s.load([]int{1, 1}[:len(c.want)]...)
			s.turn(0, Moves, Shots)
			s.act(rules.Move, nil, at(10, 10))
			if s.offered(rules.Shoot, o) {
				s.aim(rules.Shoot, o)
			}
			s.needs(rules.ShootHit, c.want...)
		})
	}
}

func TestNobodyShootsAfterRunningOrThroughAWall(t *testing.T) {
	s := newStage(t)
	s.put(0, 10, 10, "warrior", "bow")
	s.put(1, 25, 10, "warrior")
	s.turn(0, Moves, Shots)
	s.act(rules.Run, nil, at(15, 10))
	s.check("a runner has no shot", s.Phase == rules.Over)
	s.terrain(table.Wall, 20, 5, 21, 15)
	s.turn(0, Shots)
	s.check("a wall hides the target", s.Phase == rules.Over)
}

func TestAPistolPiercesArmourAndFiresEveryOtherTurn(t *testing.T) {
	s := newStage(t)
	s.put(0, 10, 10, "warrior", "pistol")
	o := s.put(1, 13, 10, "warrior", "heavy armour", "shield")
	s.load(4, 3, 6)
	s.turn(0, Shots)
	s.aim(rules.Shoot, o)
	s.needs(rules.Wound, 3)
	s.needs(rules.Save, 6)
	for _, loaded := range []bool{false, true} {
		s.turn(0, Shots)
		s.check("it is loaded just when it should be", s.offered(rules.Shoot, o) == loaded)
	}
}

func TestTheClosestEnemyIsTheTarget(t *testing.T) {
	for sentence, c := range map[string]struct {
		change  func(s *stage, closer *rules.Model)
		farther bool
	}{
		"as a rule":                      {func(*stage, *rules.Model) {}, false},
		"unless the farther is easier":   {func(s *stage, _ *rules.Model) { s.terrain(table.Bushes, 14, 9, 16, 11) }, true},
		"unless the closer is down":      {func(_ *stage, m *rules.Model) { m.Status = rules.KnockedDown }, true},
		"unless the closer is in flight": {func(_ *stage, m *rules.Model) { m.Conditions = rules.Fleeing }, true},
	} {
		t.Run(sentence, func(t *testing.T) {
			s := newStage(t)
			s.put(0, 10, 10, "warrior", "bow")
			farther, closer := s.put(1, 10, 18, "warrior"), s.put(1, 15, 10, "warrior")
			c.change(s, closer)
			s.turn(0, Shots)
			s.check("the right targets are offered", s.offered(rules.Shoot, closer) && s.offered(rules.Shoot, farther) == c.farther)
		})
	}
}

func TestNobodyShootsIntoAMeleeThatHoldsAFriend(t *testing.T) {
	s := newStage(t)
	s.put(0, 10, 20, "warrior", "bow")
	_, o := s.duel(plain, plain)
	s.lock(o, s.put(2, 22, 20, "warrior"))
	s.turn(0, Shots)
	s.check("neither enemy in it is a target", s.Phase == rules.Over)
}

func TestAShotIntoOthersMeleeHitsEitherSide(t *testing.T) {
	hit := map[rules.ID]int{}
	for skipped := range 20 {
		s := newStage(t)
		m, _ := s.duel(plain, plain)
		s.put(2, 10, 20, "warrior", "bow")
		s.load(6, 1)
		for range skipped {
			s.Dice.Below(2)
		}
		s.turn(2, Shots)
		s.aim(rules.Shoot, m)
		hit[s.rolls(rules.Wound)[0].Target]++
	}
	if hit[0] == 0 || hit[1] == 0 {
		t.Errorf("victims = %v", hit)
	}
}

func TestAShotRollsForInjuryOnADownedWarriorButNeverHelpsHim(t *testing.T) {
	s := newStage(t)
	s.put(0, 10, 10, "warrior", "bow")
	o := s.put(1, 15, 10, "warrior")
	o.Status, o.Wounds = rules.Stunned, 0
	s.load(4, 4, 1)
	s.turn(0, Shots)
	s.aim(rules.Shoot, o)
	s.is(o, rules.Stunned)
}
