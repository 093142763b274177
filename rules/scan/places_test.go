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
		upTo := func(d table.Dist) table.Point {
			return table.Point{X: grain * table.Dist(r.IntN(int(d/grain))), Y: grain * table.Dist(r.IntN(int(d/grain)))}
		}
		var field table.Table
		field.Clear(40*table.Inch, 40*table.Inch)
		for range 6 {
			corner := upTo(30 * table.Inch)
			field.Add(table.Piece{
				Box:  table.Span(corner, corner.Add(upTo(10*table.Inch)).Add(table.Point{X: grain, Y: grain})),
				Kind: [...]table.Kind{table.Woods, table.Ruin}[r.IntN(2)], Effects: table.Effect(r.IntN(16)),
			})
		}
		var p Places
		corner, to := upTo(34*table.Inch).Sub(table.Point{X: 4 * table.Inch, Y: 4 * table.Inch}), upTo(40*table.Inch)
		for range 1 + r.IntN(MaxPlaces) {
			p.Add(corner.Add(upTo(14 * table.Inch)))
		}
		among := (r.Uint32() | r.Uint32()) & p.All()
		hidden := p.Hidden(&field, to, among, table.Span(corner, corner.Add(table.Point{X: 14 * table.Inch, Y: 14 * table.Inch})))
		for i := range MaxPlaces {
			want := among&(1<<i) != 0 && !field.SeesThroughWoods(p.At(i), to)
			if count[want]++; want != (hidden&(1<<i) != 0) {
				t.Fatalf("from %v to %v among %v, hidden should be %v", p.At(i), to, field.Pieces(), want)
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
		ends, want, from, reach, reached := Places{}, Places{n: p.n}, p.At(r.IntN(p.n)), distances, distances
		ends.Approach(from, &p, &reach)
		want.approachEach(from, &p, &reached)
		for i := range p.n {
			if ends.At(i) != want.At(i) || reach[i] != reached[i] {
				t.Fatalf("%d from %v towards %v is %v, not %v", distances[i], from, p.At(i), want.At(i), ends.At(i))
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
