package entities

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// circles are laid out once in a decision, when they are first needed, to be asked about many points.
type circles struct {
	ready   bool
	n       int
	centres [maxListed/scan.MaxTargets + 1]scan.Targets
	// A circle holds the points whose squared distance is less than its limit. Widest is the greatest of those.
	limits [maxListed]int64
	widest int64
}

// begin reports whether they are yet to be laid out, and if so empties them for that.
func (c *circles) begin() bool {
	if c.ready {
		return false
	}
	c.ready, c.n, c.widest = true, 0, 0
	for i := range c.centres {
		c.centres[i].Clear()
	}
	return true
}

func (c *circles) add(centre table.Point, limit int64) {
	c.centres[c.n/scan.MaxTargets].Add(centre)
	c.limits[c.n], c.widest = limit, max(c.widest, limit)
	c.n++
}

func (c *circles) all() []scan.Targets { return c.centres[:(c.n+scan.MaxTargets-1)/scan.MaxTargets] }

// hold reports whether any of them holds p.
func (c *circles) hold(p table.Point) bool {
	for i := range c.all() {
		some := &c.centres[i]
		for near := some.Closer(p, c.widest); near != 0; near &= near - 1 {
			if k := bits.TrailingZeros32(near); squared(some.Points()[k], p) < c.limits[i*scan.MaxTargets+k] {
				return true
			}
		}
	}
	return false
}
