package board

import (
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func TestAMarkerIsInTheViewsOfItsAudienceUntilItIsRevealed(t *testing.T) {
	var b Board
	var log rules.Log
	b.Start(1, 2, 1, &log)
	b.Audience = rules.Only(1)
	b.Lay("cache", rules.None, table.Point{}, 0)
	seen := func() (counts [3]int) {
		for i, seat := range []rules.Seat{0, 1, rules.Referee} {
			var v rules.View
			b.View(seat, &v)
			counts[i] = len(v.Markers)
		}
		return counts
	}
	if got := seen(); got != [3]int{0, 1, 1} {
		t.Errorf("before: %v", got)
	}
	if b.Reveal(0); seen() != [3]int{1, 1, 1} || log.Events[1].Audience != rules.Everyone || b.Audience != rules.Only(1) {
		t.Errorf("after: %v, %+v", seen(), log.Events)
	}
}
