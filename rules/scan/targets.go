package scan

import "github.com/skirmish/skirmish/rules/table"

// MaxTargets lets a set of targets fit one word.
const MaxTargets = 32

// Targets are points that are to be looked at from several places, laid out once for that. The zero value is empty.
type Targets struct {
	points [MaxTargets]table.Point
	spans  [MaxTargets / lanes]table.Box
	n      int
}

// Clear takes away all the points.
func (g *Targets) Clear() { g.n = 0 }

// Add appends a point. There must be room.
func (g *Targets) Add(p table.Point) {
	span := &g.spans[g.n/lanes]
	if g.n%lanes == 0 {
		*span = table.Box{Min: p, Max: p}
	}
	g.points[g.n], *span = p, span.Including(p)
	g.n++
}

// Points returns the points, which the caller must not change.
func (g *Targets) Points() []table.Point { return g.points[:g.n] }

// Closer has a bit for each of the targets whose squared distance from p is less than a limit.
func (g *Targets) Closer(p table.Point, limit int64) (some uint32) {
	points := g.Points()
	for i := len(points) - 1; i >= 0; i-- {
		step := points[i].Sub(p)
		some += some + uint32(uint64(step.Dot(step)-limit)>>63)
	}
	return some
}
