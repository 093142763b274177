package scan

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules/table"
)

// SeesEach has a bit for each of the first n targets that p sees. It is several times faster than asking in turn.
func SeesEach(t *table.Table, p table.Point, targets *[lanes]table.Point, n int) (seen uint8) {
	if !vectors {
		for i, q := range targets[:n] {
			if t.Sees(p, q) {
				seen |= 1 << i
			}
		}
		return seen
	}
	span := table.Box{Min: p, Max: p}
	for _, q := range targets[:n] {
		span = span.Including(q)
	}
	return (1<<n - 1) &^ screened(t.Pieces(), t.Near(span, table.BlocksSight), p, targets)
}

// Sighted returns those of some targets that p Sees. Both sets have a bit for each target.
func Sighted(t *table.Table, p table.Point, g *Targets, among uint32) uint32 {
	among &= 1<<g.n - 1
	for left := among; left != 0; {
		i := bits.TrailingZeros32(left)
		if vectors {
			i &^= lanes - 1
			screens := t.Near(g.spans[i/lanes].Including(p), table.BlocksSight)
			among &^= uint32(screened(t.Pieces(), screens, p, (*[lanes]table.Point)(g.points[i:]))) << i
			left &^= (1<<lanes - 1) << i
		} else if left &^= 1 << i; !t.Sees(p, g.points[i]) {
			among &^= 1 << i
		}
	}
	return among
}
