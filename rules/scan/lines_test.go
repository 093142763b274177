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
		for i := range r.IntN(MaxLines + 1) {
			l.Add(onGrid(r, from, cell), reaches[r.IntN(2)])
			l.Space(i, cell*table.Dist(r.IntN(3)))
		}
		boxes, d := make([]table.Box, r.IntN(4)), cell*table.Dist(r.IntN(3))
		for i := range boxes {
			boxes[i] = table.Span(onGrid(r, from, cell), onGrid(r, from, [...]table.Dist{cell, anyCell(r)}[r.IntN(2)]))
		}
		p := onGrid(r, from, [...]table.Dist{cell, anyCell(r)}[r.IntN(2)])
		got := [...]uint32{l.Draw(from), l.Crossing(boxes), l.EndingBy(boxes, d), l.Cramped(p)}
		plain := l
		if want := [...]uint32{plain.drawEach(), plain.crossEach(boxes), plain.endEach(boxes, d), plain.crampEach(p)}; got != want || l.Ends != plain.Ends {
			t.Fatalf("%+v with %v, %v and %v: the kernels gave %x, and the plain code %x and %v", l, boxes, d, p, got, want, plain.Ends)
		}
	}
}
