package squad

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// split poses three marines, the last of whom stands apart.
func split(t *testing.T, straggler table.Point, enemy posed) *scene {
	t.Helper()
	s := pose(t, ours(10, 10, "{type: chaos marine, count: 3}"), enemy)
	s.models(0)[2].At = straggler
	s.measure(s.unit(0))
	return s
}

func (s *scene) holds(i int, faces ...int) {
	s.t.Helper()
	s.rolling(func() { s.answer(Step{opMove, int8(i)}, rules.Action{Kind: rules.Hold}, rules.Option{}) }, faces...)
}

func (s *scene) whole(i int) bool {
	r := s.roster(s.unit(i))
	return r.whole()
}

func TestSurvivorsCloseTheGapThatCasualtiesLeaveWithTheirNextMove(t *testing.T) {
	s := pose(t, ours(10, 10, fiveMarines), theirs(60, 40, warrior))
	s.Remove(&s.models(0)[1], rules.OutOfAction)
	s.Remove(&s.models(0)[2], rules.OutOfAction)
	s.Regather()
	want(t, "the straggler at first", s.first(0).At, at(10, 10))
	s.holds(0)
	wantNear(t, "the straggler", s.first(0).At, at(10, 11.5))
	want(t, "the others", s.models(0)[3].At, at(10, 14.5))
	want(t, "moved", s.first(0).Has(rules.Moved), true)
}

func TestAUnitInCoherencyThatHoldsHasNotMoved(t *testing.T) {
	s := pose(t, ours(10, 10, fiveMarines), theirs(60, 40, warrior))
	s.holds(0)
	want(t, "moved", s.first(0).Has(rules.Moved), false)
}

func TestAStragglerClosesUpRoundAWallOneMoveAtATime(t *testing.T) {
	s := split(t, at(10, 19), theirs(60, 40, warrior))
	s.terrain(table.Building, at(7, 13), at(13, 18))
	for _, whole := range []bool{false, true} {
		s.holds(0)
		s.walkedFairly(pace)
		want(t, "in coherency", s.whole(0), whole)
	}
	want(t, "left", s.unit(0).Left, 3)
}

func TestDifficultTerrainSlowsAStraggler(t *testing.T) {
	s := split(t, at(10, 19), theirs(60, 40, warrior))
	s.terrain(table.Woods, at(7, 13), at(13, 20))
	s.holds(0, 1, 2)
	want(t, "the straggler's move", s.models(0)[2].At.To(at(10, 19)).String(), `2"`)
}

func TestASplitUnitThatMovesWaitsForItsStraggler(t *testing.T) {
	s := split(t, at(10, 17), theirs(60, 40, warrior))
	s.moves(0, at(10, 0), pace)
	s.walkedFairly(pace)
	want(t, "in coherency", s.whole(0), true)
	want(t, "gained ground", s.first(0).At.Y < 10*table.Inch, true)
}

func TestAStragglerGainsNothingOnACharge(t *testing.T) {
	s := split(t, at(10, 20), theirs(10, 4, warrior))
	s.rolling(func() { s.charge(s.unit(0), s.unit(1)) })
	s.walkedFairly(pace)
	want(t, "engaged", s.first(0).Has(rules.Engaged), true)
}
