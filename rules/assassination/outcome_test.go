package assassination

import (
	"fmt"
	"testing"

	"github.com/skirmish/skirmish/rules"
)

// slay has the first assassin kill the target with a hidden shot.
func (s *scene) slay() { s.t.Helper(); s.shoot(1, 5, 5, 6) }

// experience lists the awards as "model:points reason".
func (s *scene) experience() []string {
	var list []string
	for _, award := range s.Outcome().Details["awards"].([]any) {
		a := award.(map[string]any)
		list = append(list, fmt.Sprintf("%v:%v %v", a["name"], a["points"], a["for"]))
	}
	return list
}

// wantReturn takes the attacker's return in thousandths.
func (s *scene) wantReturn(thousandths int, winners ...rules.Seat) {
	s.t.Helper()
	r, prize, tied := s.Result(), int16(thousandths*rules.Win/1000), rules.Seats(0)
	for _, seat := range winners {
		tied |= rules.Only(seat)
	}
	want(s.t, "returns", r.Returns[:2], []int16{prize, -prize})
	want(s.t, "winners", r.Winners, tied)
}

// sniper is by the west edge, with his mark 10 inches off.
const sniper, mark = "gear: [bow], at: [1, 40]}", "at: [12, 40]}"

func TestTheKillerEarnsTwoForALeaderOneForAHeroAndNothingForAHenchman(t *testing.T) {
	for victim, points := range map[string]int{"captain": 2, "champion": 1, "warrior": 0} {
		s := pose(t, stage{attackers: "{type: warrior, " + sniper, defenders: "{type: " + victim + ", " + mark})
		s.slay()
		s.passToEnd()
		var awards []string
		if points > 0 {
			awards = append(awards, fmt.Sprintf("Warrior:%d the assassination", points))
		}
		want(t, "awards for a "+victim, s.experience(), awards)
		want(t, "wyrdstone", s.Outcome().Details["wyrdstone"], any(points))
		s.wantReturn(25*points, Attacker, Defender)
	}
}

func TestAWinIsWorthMoreTheHigherTheTargetsRank(t *testing.T) {
	for victim, worth := range map[string]int{"warrior": 400 + 25, "champion": 700 + 50, "captain": 900 + 75} {
		s := pose(t, stage{attackers: "{type: warrior, " + sniper, defenders: "{type: " + victim + ", " + mark})
		s.slay()
		s.move(s.chitOf(0), rules.Leave, 0, 0)
		s.wantReturn(worth, Attacker)
	}
}

func TestExperienceAddsAtMostATenth(t *testing.T) {
	s := pose(t, stage{
		attackers: "{type: warrior, " + sniper + ", {type: verminkin, at: [1, 10]}, {type: dreg, at: [1, 20]}",
		defenders: "{type: captain, " + mark,
	})
	s.slay()
	for id := range rules.ID(3) {
		s.move(s.chitOf(id), rules.Leave, 0, 0)
	}
	s.wantReturn(1000, Attacker)
}

func TestAKillWithEveryAssassinDeadIsADraw(t *testing.T) {
	s := pose(t, stage{attackers: "{type: warrior, " + sniper, defenders: "{type: warrior, " + mark})
	s.shoot(6, 5, 5, 6)
	s.Remove(&s.Models[0], rules.OutOfAction, &s.defenders()[1])
	s.passToEnd()
	want(t, "words", s.Outcome().Words, "draw: the target is dead, but no assassin escapes")
	s.wantReturn(-25, Attacker, Defender)
}

func TestAHeroAlsoEarnsHisUsualPointButItIsNoPartOfTheReturn(t *testing.T) {
	s := pose(t, stage{attackers: "{type: champion, " + sniper, defenders: "{type: champion, " + mark})
	s.slay()
	s.passToEnd()
	want(t, "awards", s.experience(), []string{"Champion:1 the assassination", "Champion:1 an enemy out of action"})
	want(t, "totals", s.Outcome().Details["experience"], any(map[string]any{"attacker": 2, "defender": 0}))
	s.wantReturn(25, Attacker, Defender)
}

func TestPlayGoesOnAfterTheKillAndEachAssassinWhoThenEscapesEarnsAPoint(t *testing.T) {
	s := pose(t, stage{
		attackers: "{type: warrior, " + sniper + ", {type: verminkin, at: [1, 10]}, {type: dreg, at: [1, 20]}",
		defenders: "{type: warrior, " + mark,
	})
	s.move(s.chitOf(2), rules.Leave, 0, 0)
	s.slay()
	want(t, "the defender now knows the target", Quarry(s.viewOf(Defender)).ID, s.target)
	s.move(s.chitOf(0), rules.Leave, 0, 0)
	want(t, "over with one still on the table", s.Phase == rules.Over, false)
	s.move(s.chitOf(1), rules.Leave, 0, 0)
	want(t, "awards", s.experience(), []string{"Warrior:1 escaping", "Verminkin:1 escaping"})
	want(t, "words", s.Outcome().Words, "attacker wins: the target is dead, and 2 of 3 assassins escape")
	s.wantReturn(450, Attacker)
}

func TestPreventionRewardsTheTargetOrAHenchmansLeader(t *testing.T) {
	for victim, rewarded := range map[string]string{"champion": "Champion", "warrior": "Captain"} {
		s := pose(t, stage{attackers: "{type: warrior, " + sniper, defenders: "{type: " + victim + ", " + mark})
		s.move(s.chitOf(0), rules.Leave, 0, 0)
		want(t, "awards", s.experience(), []string{rewarded + ":1 preventing the assassination"})
		s.wantReturn(-925, Defender)
	}
}

func TestKillingAnAssassinEarnsAPointAndTheLastEndsTheGame(t *testing.T) {
	s := pose(t, stage{attackers: "{type: verminkin, at: [40, 46]}", defenders: "{type: marksman, gear: [bow], at: [40, 40]}"})
	s.watch(6, 5, 5, 6)
	s.act(rules.Shoot, 0)
	want(t, "awards", s.experience(), []string{"Marksman:1 killing an assassin", "Captain:1 preventing the assassination"})
	s.wantReturn(-950, Defender)
}

func TestKillingAnotherDefenderNeitherWinsNorNamesTheTargetNorRoutsThem(t *testing.T) {
	s := pose(t, stage{attackers: "{type: warrior, " + sniper, defenders: guard + ", {type: warrior, " + mark})
	s.passTo(rules.AskShoot, s.chitOf(0))
	s.roll(1, 5, 5, 6)
	s.act(rules.Shoot, s.target+1)
	want(t, "victim", s.defenders()[1].Status, rules.OutOfAction)
	want(t, "the defender knows the target", Quarry(s.viewOf(Defender)) != nil, false)
	s.passToEnd()
	want(t, "leadership tests", s.needs(rules.Leadership), nil)
	want(t, "turns", s.Outcome().Turns, 16)
	s.wantReturn(-925, Defender)
}

func TestDefendersCannotLeaveAndATargetWhoFleesOffHasSurvived(t *testing.T) {
	s := pose(t, stage{attackers: "{type: warrior, at: [80, 1]}", defenders: "{type: warrior, at: [2, 40]}"})
	s.passTo(rules.AskMove, &s.defenders()[0])
	want(t, "may leave", s.offers(rules.Leave, rules.None), false)
	s.defenders()[0].Conditions |= rules.Fleeing
	s.roll(6, 6, 3, 3)
	s.passToEnd()
	want(t, "target", s.defenders()[0].Status, rules.Fled)
	s.wantReturn(-925, Defender)
}

func TestAnAssassinWhoFleesOffAfterTheKillHasEscaped(t *testing.T) {
	s := pose(t, stage{attackers: "{type: warrior, " + sniper, defenders: "{type: warrior, " + mark})
	s.shoot(6, 5, 5, 6, 6, 6, 3, 3)
	s.Models[0].Conditions |= rules.Fleeing
	s.passToEnd()
	want(t, "assassin", s.Models[0].Status, rules.Fled)
	s.wantReturn(425, Attacker)
}

func TestExplorationCountsHeroesAtHomeAndNotThoseOutOfAction(t *testing.T) {
	s := pose(t, stage{
		attackers: "{type: champion, " + sniper + ", {type: youngblood, count: 2}, {type: warrior}",
		defenders: "{type: champion, " + mark + ", {type: youngblood, at: [90, 10]}, {type: warrior, at: [90, 20]}",
	})
	s.slay()
	s.passTo(rules.AskMove, s.chitOf(0))
	s.roll(6, 5, 4, 3, 2, 3)
	s.act(rules.Leave, rules.None)
	// Three heroes and the win, against the two heroes who are left.
	want(t, "exploration", s.Outcome().Details["exploration"], any(map[string]any{
		"attacker": map[string]any{"dice": 4, "total": 18, "shards": 4},
		"defender": map[string]any{"dice": 2, "total": 5, "shards": 1},
	}))

	s = pose(t, stage{attackers: "{type: champion, at: [40, 46]}, {type: youngblood}", defenders: "{type: marksman, gear: [bow], at: [40, 40]}"})
	s.watch(6, 5, 5, 6)
	s.act(rules.Shoot, 0)
	want(t, "dice after a failure", []int{s.explored[Attacker].Dice, s.explored[Defender].Dice}, []int{1, 2})
}

func TestTheEndShowsTheDefenderEverySecret(t *testing.T) {
	s := pose(t, stage{attackers: mixedParty, defenders: guard})
	s.passToEnd()
	want(t, "models", s.viewOf(Defender).Models, s.viewOf(rules.Referee).Models)
}
