package ratrace

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func (s *scene) view(seat rules.Seat) *rules.View {
	v := new(rules.View)
	s.View(seat, v)
	return v
}

func TestOnlyFriendsWhoCouldTakeAPrizeCountAsAhead(t *testing.T) {
	s := pose(t, "[24, 24], [40, 10]", "{type: warrior, at: [22, 20]}",
		"{type: warrior, count: 3, at: [[24, 34], [24, 28], [24, 40]]}, {type: warhound, at: [28, 24]}")
	if nearer, touching := surveyOf(s.view(1)).Nearer(s.rat(0), at(24, 34)); nearer != 2 || touching != 0 {
		t.Errorf("for a live rat %d are nearer and %d touch it, want 2 and 0", nearer, touching)
	}
	s.kill(s.rat(0))
	s.Models[2].At = at(24, 25)
	if nearer, touching := surveyOf(s.view(1)).Nearer(s.rat(0), at(24, 34)); nearer != 1 || touching != 1 {
		t.Errorf("for a carcass %d are nearer and %d touch it, want 1 and 1", nearer, touching)
	}
	if nearer, _ := surveyOf(s.view(rules.Referee)).Nearer(s.rat(0), at(24, 34)); nearer != 0 {
		t.Errorf("the referee has %d friends", nearer)
	}
}

func TestAttackersAreThoseWhoStandInCombatWithTheTarget(t *testing.T) {
	s := pose(t, "[24, 24]", "{type: warrior, count: 3, at: [[2, 2], [4, 2], [6, 2]]}", bystander)
	for i := range 4 {
		s.lock(&s.Models[i], s.rat(0), table.Angle(64*i))
	}
	s.Models[2].Status = rules.KnockedDown
	if friends, rivals := surveyOf(s.view(0)).Attackers(s.rat(0)); friends != 2 || rivals != 1 {
		t.Errorf("%d friends and %d rivals, want 2 and 1", friends, rivals)
	}
}

func TestPaceIsTheLongestMoveThatTheEngineOffers(t *testing.T) {
	s, asked := start(t, "warbands: 3", 1), 0
	s.passUntil(func() bool {
		if d := &s.Decision; d.Question == rules.AskMove && s.Models[d.Actor].Status == rules.Standing {
			walk, _ := d.Find(rules.Move)
			run, _ := d.Find(rules.Run)
			if asked++; Pace(&s.Models[d.Actor]) != max(walk.Reach, run.Reach) {
				t.Errorf("pace = %v, but the options are %+v", Pace(&s.Models[d.Actor]), d.Options)
			}
		}
		return false
	})
	if asked == 0 {
		t.Error("nobody was asked to move")
	}
}

func TestAMarkIsTheNearestEnemyWhoIsNotInCombat(t *testing.T) {
	s := pose(t, "[14, 24]", "{type: marksman, gear: [bow], at: [10, 24]}, "+onlooker, "{type: warrior, at: [30, 24]}")
	if got := Mark(s.view(0), &s.Models[0]); got.ID != s.rat(0).ID {
		t.Errorf("it is %s, not the rat", got.Name)
	}
	s.lock(&s.Models[1], s.rat(0), table.North)
	if got := Mark(s.view(0), &s.Models[0]); got.ID != 2 {
		t.Errorf("it is %s, not the warrior", got.Name)
	}
}

func surveyOf(v *rules.View) *Survey {
	s := new(Survey)
	s.Take(v)
	return s
}
