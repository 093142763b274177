package scan

import (
	"math/rand/v2"
	"testing"

	"github.com/skirmish/skirmish/rules/table"
)

// onGrid returns a point some cells either way from another. A coarse grid makes lines graze corners and run along sides.
func onGrid(r *rand.Rand, p table.Point, cell table.Dist) table.Point {
	const cells = 6
	return p.Add(table.Point{X: cell * table.Dist(r.IntN(2*cells+1)-cells), Y: cell * table.Dist(r.IntN(2*cells+1)-cells)})
}

func anyCell(r *rand.Rand) table.Dist { return 1 + table.Dist(r.IntN(1<<r.IntN(18))) }

func TestLinesEndCrossAndComeNearAsEachWouldAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	var l Lines
	for range 20000 {
		from, cell := onGrid(r, table.Point{}, anyCell(r)), anyCell(r)
		l.Clear()
		reaches := [...]table.Dist{cell * table.Dist(r.IntN(6)), table.Dist(r.IntN(1 << 15))}
		for range r.IntN(MaxLines + 1) {
			l.Add(onGrid(r, from, cell), reaches[r.IntN(2)])
		}
		boxes, d := make([]table.Box, r.IntN(4)), cell*table.Dist(r.IntN(3))
		for i := range boxes {
			boxes[i] = table.Span(onGrid(r, from, cell), onGrid(r, from, [...]table.Dist{cell, anyCell(r)}[r.IntN(2)]))
		}
		got := [...]uint32{l.Draw(from), l.Crossing(boxes), l.EndingBy(boxes, d)}
		plain := l
		if want := [...]uint32{plain.drawEach(), plain.crossEach(boxes), plain.endEach(boxes, d)}; got != want || l.Ends != plain.Ends {
			t.Fatalf("%+v with %v and %v: the kernels gave %x, and the plain code %x and %v", l, boxes, d, got, want, plain.Ends)
		}
	}
}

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
		if got, plain := g.Closer(p, limit), g.closerEach(p, limit); got != want || plain != want {
			t.Fatalf("%v from %v below %d: the kernel gave %x and the plain code %x, not %x", g.Points(), p, limit, got, plain, want)
		}
	}
}
