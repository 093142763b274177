package scan

import (
	"math/rand/v2"
	"testing"

	"github.com/skirmish/skirmish/rules/table"
)

func TestCloserHasJustTheTargetsBelowTheLimit(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	var g Targets
	for range 20000 {
		p, cell := onGrid(r, table.Point{}, anyCell(r)), anyCell(r)
		limit, want := int64(cell)*int64(cell)*r.Int64N(40)+r.Int64N(2), uint32(0)
		g.Clear()
		for i := range r.IntN(MaxTargets + 1) {
			q := onGrid(r, p, [...]table.Dist{cell, anyCell(r)}[r.IntN(2)])
			if g.Add(q); q.Sub(p).Dot(q.Sub(p)) < limit {
				want |= 1 << i
			}
		}
		if got := g.Closer(p, limit); got != want {
			t.Fatalf("%v from %v below %d: got %x, want %x", g.Points(), p, limit, got, want)
		}
	}
}
