package scan

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules/table"
)

func TestPlacesAreHiddenAsTheTableSays(t *testing.T) {
	r, count := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for trial := range 6000 {
		// A coarse grid makes lines graze corners and run along sides.
		grain := [...]table.Dist{1, 2 * table.Inch}[trial%2]
		side, pieces, spread := 40*table.Inch, 6, 14*table.Inch
		if trial%10 < 2 {
			side, pieces, spread = table.MaxSide, table.MaxPieces, table.MaxSide
		}
		upTo := func(d table.Dist) table.Point {
			return table.Point{X: grain * table.Dist(r.IntN(int(d/grain))), Y: grain * table.Dist(r.IntN(int(d/grain)))}
		}
		var field table.Table
		field.Clear(side, side)
		for range pieces {
			corner := upTo(side - 10*table.Inch)
			field.Add(table.Piece{
				Box:  table.Span(corner, corner.Add(upTo(10*table.Inch)).Add(table.Point{X: grain, Y: grain})),
				Kind: [...]table.Kind{table.Woods, table.Ruin}[r.IntN(2)], Effects: table.Effect(r.IntN(16)),
			})
		}
		var p Places
		corner, to := upTo(side-spread+8*table.Inch).Sub(table.Point{X: 4 * table.Inch, Y: 4 * table.Inch}), upTo(side)
		for range 1 + r.IntN(MaxPlaces) {
			p.Add(corner.Add(upTo(spread)))
		}
		among := r.Uint32() | r.Uint32()
		hidden := p.Hidden(&field, to, among, table.Span(corner, corner.Add(table.Point{X: spread, Y: spread})))
		for i := range 32 {
			want := among&p.All()&(1<<i) != 0 && !field.SeesThroughWoods(p.At(i), to)
			if count[want]++; want != (hidden&(1<<i) != 0) {
				t.Fatalf("from place %d of %v to %v among %v, hidden should be %v", i, p, to, field.Pieces(), want)
			}
		}
		if box := field.Pieces()[0].Box; p.In(box) != p.inEach(box) {
			t.Fatalf("%v holds %b of %v, not %b", box, p.inEach(box), p, p.In(box))
		}
	}
	if min(count[true], count[false]) < 10000 {
		t.Errorf("too few lines of one kind: %v", count)
	}
}

func TestRowKernelsAgreeWithTheirTwins(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	upTo := func(bits int) int32 { return r.Int32N(2 << r.IntN(bits)) }
	var chart Chart
	for i := range chart {
		chart[i] = upTo(20)
	}
	for range 20000 {
		// Sides of 3 and 4 give whole distances, and a step more or less the roots that are hardest to round.
		var p Places
		var a, b, distances Row
		for i := range 1 + r.IntN(MaxPlaces) {
			n := table.Dist(upTo(18))
			p.Add(table.Point{X: n*table.Dist(r.IntN(2)*6-3) + table.Dist(r.IntN(3)-1), Y: n * table.Dist(r.IntN(3)*4-4)})
			a[i], b[i], distances[i] = upTo(23), upTo(23), upTo(10)*int32(table.Inch)+r.Int32N(3)
		}
		near, far := Ranged{new(Bands), table.Inches(r.IntN(30)-5) + 1}, Ranged{new(Bands), table.Dist(upTo(15))}
		for i := range near.bands {
			near.bands[i], far.bands[i] = upTo(23), upTo(23)
		}
		box, some := table.Box{}.Grow(table.Dist(r.Int32N(2)*upTo(14))), r.Uint32()&p.All()
		slope := Slope{End: table.Inches(r.IntN(200)), Run: 1 + table.Dist(upTo(17)), Rise: upTo(23), Top: upTo(30)}
		ends, from, reach := Places{}, p.At(r.IntN(p.n)), distances
		ends.Approach(from, &p, &reach)
		for i := range p.n {
			gone := min(table.Dist(distances[i]), from.To(p.At(i)))
			if want := from.Toward(p.At(i), gone); ends.At(i) != want || reach[i] != int32(gone) {
				t.Fatalf("%d from %v towards %v is %v, not %v", distances[i], from, p.At(i), want, ends.At(i))
			}
		}
		for name, twins := range map[string][2]func(*Row){
			"Distances": {func(r *Row) { p.Distances(r, box) }, func(r *Row) { p.distancesEach(r, box) }},
			"LookUp":    {func(r *Row) { p.LookUp(r, &distances, near, far) }, func(r *Row) { p.lookUpEach(r, &distances, near, far) }},
			"Climb":     {func(r *Row) { p.Climb(r, &distances, slope) }, func(r *Row) { p.climbEach(r, &distances, slope) }},
			"Read":      {func(r *Row) { p.Read(r, &distances, &chart, slope.Run, 7) }, func(r *Row) { p.readEach(r, &distances, &chart, slope.Run, 7) }},
			"Above":     {func(r *Row) { r[0] = int32(p.Above(r, &b)) }, func(r *Row) { r[0] = int32(p.aboveEach(r, &b)) }},
			"Third":     {func(r *Row) { p.Third(r, some) }, func(r *Row) { thirdEach(r, some) }},
			"Raise":     {func(r *Row) { p.Raise(r, &b, some) }, func(r *Row) { raiseEach(r, &b, some) }},
			"Sum":       {func(r *Row) { p.Sum(r, &b) }, func(r *Row) { p.sumEach(r, &b) }},
		} {
			got, want := a, a
			twins[0](&got)
			if twins[1](&want); !slices.Equal(got[:p.n], want[:p.n]) {
				t.Fatalf("%s gives %v, not %v", name, got[:p.n], want[:p.n])
			}
		}
	}
}
