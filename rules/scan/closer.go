package scan

import (
	"math"

	"github.com/skirmish/skirmish/rules/table"
)

// Closer has a bit for each of the targets whose squared distance from p is less than a limit.
func (g *Targets) Closer(p table.Point, limit int64) uint32 {
	if vectors && limit > 0 && limit <= math.MaxInt16*math.MaxInt16 {
		return closerAll(g, p, int32(limit))
	}
	return g.closerEach(p, limit)
}

func (g *Targets) closerEach(p table.Point, limit int64) (some uint32) {
	for i := g.n - 1; i >= 0; i-- {
		step := g.points[i].Sub(p)
		some = some<<1 | uint32(uint64(step.Dot(step)-limit)>>63)
	}
	return some
}
