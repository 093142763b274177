package squad

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// walkedFairly fails if the latest events take a model further than reach, or through a wall.
func (s *scene) walkedFairly(reach table.Dist) {
	s.t.Helper()
	gone := map[rules.ID]table.Dist{}
	for _, e := range s.log.Events {
		for i := 1; i < len(e.Path); i++ {
			if gone[e.Model] += e.Path[i-1].To(e.Path[i]); gone[e.Model] > reach+table.Touch {
				s.t.Errorf("model %d went %v with a reach of %v", e.Model, gone[e.Model], reach)
			}
			for _, wall := range s.Table.Pieces() {
				want(s.t, "went through a wall", wall.Crosses(e.Path[i-1], e.Path[i]), false)
			}
		}
	}
}

func TestAUnitThatBreaksFormationFallsBackNoFurtherThanItsRoll(t *testing.T) {
	for roll := 2; roll <= 6; roll++ {
		// The enemy stands between the file and its home, and a wall runs behind it.
		s := pose(t, ours(40, 6, "{type: warrior, count: 10}"), theirs(39, 9, fiveMarines))
		s.terrain(table.Building, at(43, 0), at(44, 30))
		s.rolling(func() { s.fallBack(s.unit(0), 0b10) }, roll, roll-1)
		s.walkedFairly(table.Inches(2*roll - 1))
		want(t, "left", s.unit(0).Left, 10)
		want(t, "foes", s.unit(0).Foes, 0)
	}
}

func TestAModelThatCannotGetAwayWithItsUnitIsCutOff(t *testing.T) {
	s := pose(t, ours(40, 10, "{type: warrior, count: 3}"), theirs(40, 14, marine))
	s.first(0).At, s.models(0)[1].At = at(38.5, 8.5), at(40, 10.5)
	s.measure(s.unit(0))
	s.terrain(table.Building, at(36, 11.5), at(39.4, 16))
	s.terrain(table.Building, at(40.6, 11.5), at(44, 16))
	s.terrain(table.Building, at(39.4, 11.5), at(40.6, 12.4))
	s.rolling(func() { s.fallBack(s.unit(0), 0b10) }, 3, 3)
	s.walkedFairly(6 * table.Inch)
	want(t, "left", s.unit(0).Left, 2)
	want(t, "the one walled in", s.models(0)[2].Status, rules.OutOfAction)
}
