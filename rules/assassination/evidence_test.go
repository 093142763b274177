package assassination

import (
	"testing"

	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/table"
)

func TestAMoveThatGrazesDifficultGroundIsNeverMeasuredAsLongerThanItWas(t *testing.T) {
	g := new(game)
	g.Table.Clear(48*table.Inch, 48*table.Inch)
	g.Table.Add(board.Usual(table.Rubble, table.Span(table.Point{X: 4510, Y: 22788}, table.Point{X: 8208, Y: 25618})))
	runner := table.Mover{Base: table.Base{At: table.Point{X: 1536, Y: 25600}, Radius: table.Inch / 2}, Reach: 8 * table.Inch}
	for rise := range table.Dist(100) {
		route := g.Table.Walk(&runner, table.Point{X: 9728, Y: 25600 + rise})
		if seen := g.leastCost(runner.At, route.End()); exceeds(seen, runner.Reach) {
			t.Errorf("a run of %v that rises by %d is measured as %v", route.Cost, rise, seen)
		}
	}
}
