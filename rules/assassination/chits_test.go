package assassination

import (
	"fmt"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// guard has M 4, so he spots within 2, 4 and 8 inches.
	guard = "{type: warrior, at: [40, 40]}"
	// mixedParty is the text's example: two henchmen, and a hero with Sprint.
	mixedParty = "{type: verminkin, at: [10, 1]}, {type: verminkin, at: [14, 1]}, {type: black skaven, traits: [sprint], at: [18, 1]}"
)

func TestRealChitsKeepTheirOwnPaceAndDecoysThatOfTheFastest(t *testing.T) {
	for _, c := range []struct{ x, walk, run float64 }{{10, 5, 10}, {18, 6, 18}, {22, 6, 18}} {
		s := pose(t, stage{attackers: mixedParty, defenders: guard, decoys: []string{"[22, 1]"}})
		chit := s.chitAt(c.x, 1)
		s.passTo(rules.AskMove, chit)
		want(t, "walk and run", []float64{s.reach(rules.Move), s.reach(rules.Run)}, []float64{c.walk, c.run})
		s.do(rules.Run, rules.None, at(c.x, 60))
		want(t, "end of the run", chit.At, at(c.x, 1+c.run))
	}
}

func TestAWarriorLeftAtHomeLendsDecoysNoSpeed(t *testing.T) {
	s := pose(t, stage{attackers: "{type: zombie, at: [10, 1]}, {type: dire wolf}", defenders: guard, decoys: []string{"[22, 1]"}})
	s.passTo(rules.AskMove, s.chitAt(22, 1))
	want(t, "walk and run", []float64{s.reach(rules.Move), s.reach(rules.Run)}, []float64{4, 0})
}

func TestAChitCannotRunWithinEightInchesOfADefender(t *testing.T) {
	for y, run := range map[float64]float64{31: 0, 30.9: 18} {
		s := pose(t, stage{attackers: mixedParty, defenders: guard, decoys: []string{fmt.Sprintf("[40, %v]", y)}})
		s.passTo(rules.AskMove, s.chitAt(40, y))
		want(t, "run", s.reach(rules.Run), run)
	}
}

func TestChitsAreNoTargetsAndNoBar(t *testing.T) {
	s := pose(t, stage{attackers: "{type: verminkin, at: [40, 37]}", defenders: "{type: marksman, gear: [bow], at: [40, 40]}"})
	s.passUntil(func() bool { return s.Active == Defender })
	want(t, "first question", s.Decision.Question, rules.AskMove)
	s.do(rules.Run, rules.None, at(40, 20))
	want(t, "end of a run through the chit", s.defenders()[0].At, at(40, 32))

	s = pose(t, stage{attackers: "{type: verminkin, at: [40, 30]}", defenders: "{type: marksman, gear: [bow], at: [40, 40]}"})
	s.watch()
	want(t, "seat after the defender's moves", s.Decision.Seat, Attacker)
}

func TestSpottingGoesByTheBestBand(t *testing.T) {
	for _, c := range []struct {
		gap  float64
		need int
	}{{0.5, 3}, {2, 3}, {2.1, 5}, {4, 5}, {4.1, 6}, {8, 6}} {
		for face := 1; face <= 6; face++ {
			s := pose(t, stage{attackers: fmt.Sprintf("{type: verminkin, at: [40, %v]}", 41+c.gap), defenders: guard})
			s.watch(face)
			want(t, fmt.Sprintf("needs at %v inches", c.gap), s.needs(spotTest), []int{c.need})
			want(t, fmt.Sprintf("spotted at %v inches on a %d", c.gap, face), s.Models[0].OnTable(), face >= c.need)
		}
	}
}

func TestTheBandsFollowTheSpottersMove(t *testing.T) {
	for gap, needs := range map[float64][]int{3: {3}, 6: {5}, 12: {6}, 12.1: nil} {
		s := pose(t, stage{attackers: fmt.Sprintf("{type: verminkin, at: [40, %v]}", 41+gap), defenders: "{type: warhound, at: [40, 40]}"})
		s.watch(1)
		want(t, fmt.Sprintf("needs at %v inches", gap), s.needs(spotTest), needs)
	}
}

func TestEachStandingDefenderRollsEvenThroughAWallUntilOneSpots(t *testing.T) {
	s := pose(t, stage{
		attackers: "{type: verminkin, at: [40, 40]}",
		defenders: "{type: warrior, count: 5, at: [[40, 46], [34, 40], [46, 40], [40, 36], [42, 38]]}",
		terrain:   "{kind: wall, at: [40, 43], size: [3, 0.5]}",
	})
	s.defenders()[1].Status = rules.Stunned
	s.watch(5, 5, 5)
	want(t, "needs", s.needs(spotTest), []int{6, 6, 5})
	want(t, "the assassin's place", s.Models[0].At, at(40, 40))
	want(t, "his chit", s.chitAt(40, 40).Status, rules.Absent)
}

func TestASpottedDecoyIsRemoved(t *testing.T) {
	s := pose(t, stage{attackers: "{type: verminkin, at: [1, 1]}", defenders: guard, decoys: []string{"[40, 46]"}})
	s.watch(6)
	want(t, "decoy", s.chitAt(40, 46).Status, rules.Absent)
	want(t, "assassin", s.Models[0].Status, rules.Reserve)
}

func TestContactSpotsWithoutARollAndTheAssassinIsPlacedAnInchAway(t *testing.T) {
	for _, from := range []string{"[40, 46]", "[43.3, 45.1]", "[35.2, 38.7]"} {
		s := pose(t, stage{attackers: "{type: verminkin, at: " + from + "}", defenders: guard})
		chit := s.chitOf(0).At
		s.move(&s.defenders()[0], rules.Run, chit.X.Inches(), chit.Y.Inches())
		s.watch()
		want(t, "rolls", s.needs(spotTest), nil)
		if gap := s.Models[0].Gap(&s.defenders()[0]); !s.Models[0].OnTable() || max(gap-table.Inch, table.Inch-gap) > table.Touch {
			t.Errorf("the assassin is %v, %v away", s.Models[0].Status, gap)
		}
	}
}

func TestASpottedAssassinCanBeShotInTheSameTurn(t *testing.T) {
	s := pose(t, stage{attackers: "{type: verminkin, at: [40, 46]}", defenders: "{type: marksman, gear: [bow], at: [40, 40]}"})
	s.watch(6)
	want(t, "may shoot him", s.offers(rules.Shoot, 0), true)
}

func TestARevealedAssassinMayHideButIsNeverAChitAgain(t *testing.T) {
	s := pose(t, stage{attackers: "{type: verminkin, at: [40, 46]}", defenders: guard, terrain: "{kind: bushes, at: [40, 49], size: [3, 3]}"})
	s.watch(6)
	s.move(&s.Models[0], rules.Hide, 40, 49)
	seen := s.viewOf(Defender).Models[0]
	want(t, "hiding, in the defender's view", seen.Has(rules.Hiding) && seen.At == at(40, 49), true)
	want(t, "his chit", s.chitOf(0).Status, rules.Absent)
}

func TestOnlyARealChitCanLeaveAndItIsTurnedOver(t *testing.T) {
	s := pose(t, stage{attackers: mixedParty, defenders: guard, decoys: []string{"[22, 1]"}})
	s.passTo(rules.AskMove, s.chitAt(22, 1))
	want(t, "a decoy may leave", s.offers(rules.Leave, rules.None), false)
	chit := s.chitOf(1)
	s.move(chit, rules.Leave, 0, 0)
	v := s.viewOf(Defender)
	want(t, "the assassin", v.Models[1].Status, rules.Escaped)
	want(t, "the chit's underside", v.Models[chit.ID].Hides, 1)
}
