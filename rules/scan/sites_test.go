package scan

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules/table"
)

func anyPoint(rng *rand.Rand, side table.Dist) table.Point {
	return table.Point{X: table.Dist(rng.IntN(int(side) + 1)), Y: table.Dist(rng.IntN(int(side) + 1))}
}

// anySites fills s with bases on a table of some side, and picks a run of them to measure from.
func anySites(rng *rand.Rand, s *Sites) (side table.Dist, bases [maxSites]table.Base, first, n int) {
	const least = 12 * table.Inch
	side = least + table.Dist(rng.IntN(int(table.MaxSide-least)))
	for i := range bases {
		bases[i] = table.Base{At: anyPoint(rng, side), Radius: table.Dist(rng.IntN(4000))}
		s.Set(uint8(i), bases[i], table.Dist(rng.IntN(20000))-table.Far*table.Dist(rng.IntN(2)))
	}
	const measurable = maxSites - located
	n = rng.IntN(measurable+1) >> rng.IntN(4)
	return side, bases, rng.IntN(measurable - n + 1), n
}

// nearly reports whether a feature is the Length of d, to within a touch.
func nearly(feature int8, d table.Dist) bool {
	return Length(d-table.Touch) <= feature && feature <= Length(d+table.Touch)
}

func TestASweepGivesTheSameAnswersEitherWayAndTheyAreNearlyExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var s Sites
		_, bases, first, n := anySites(rng, &s)
		others := make([]uint8, rng.IntN(maxSites)>>rng.IntN(8))
		for i := range others {
			others[i] = uint8(rng.IntN(maxSites))
		}
		var got, plain Soundings
		s.Sweep(first, n, others, &got)
		if s.sweepEach(first, n, others, &plain); !slices.Equal(got[:first+n], plain[:first+n]) {
			t.Fatalf("the kernel gave %v, and the plain code %v", got, plain)
		}
		for i := first; i < first+n; i++ {
			want := table.Far
			for _, k := range others {
				if int(k) != i {
					want = min(want, bases[k].Gap(bases[i]))
				}
			}
			if !nearly(got[i].Gap, want) {
				t.Fatalf("the gap is %d, not %d", Length(want), got[i].Gap)
			}
		}
	}
}

func TestFootingsAreTheSameEitherWayAndNearlyExact(t *testing.T) {
	const full, beside = math.MaxInt8, 3 * table.Inch / 2
	rng := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		var s Sites
		var ground table.Table
		side, bases, first, n := anySites(rng, &s)
		ground.Clear(side, side/table.Dist(1+rng.IntN(2)))
		for range rng.IntN(table.MaxPieces + 1) {
			size := anyPoint(rng, 6*table.Inch)
			ground.Add(table.Piece{Box: table.BoxAt(anyPoint(rng, side), size.X, size.Y), Effects: table.Effect(rng.IntN(16))})
		}
		var got, plain Footings
		size := ground.Bounds().Max
		s.Locate(first, n, &ground, table.Box{}.Grow(side), &got)
		s.locateEach(first, n, ground.Pieces(), ground.Near(table.Box{}.Grow(table.Far), table.Cover), grainOf(size), scaleFor(grainOf(size)), &plain)
		if !slices.Equal(got[:first+n], plain[:first+n]) {
			t.Fatalf("the kernel gave %v, and the plain code %v", got, plain)
		}
		for i := first; i < first+n; i++ {
			b, f := bases[i], got[i]
			within := func(d table.Dist) bool { return ground.Beside(table.Base{At: b.At}, d, table.Cover) }
			at := ground.Bounds().Clamp(b.At)
			x, y := int(f.X)-int((2*at.X-size.X)*full/side), int(f.Y)-int((2*at.Y-size.Y)*full/side)
			if max(x, -x, y, -y) > 2 || !nearly(f.EdgeGap, ground.Bounds().Rim(at).To(at)-b.Radius) ||
				within(0) && f.Cover != full || f.Cover == full && !within(table.Touch) ||
				within(beside-table.Touch) && f.Cover == 0 || f.Cover != 0 && !within(beside+table.Touch) {
				t.Fatalf("%v on a table of %v has %+v", b, size, f)
			}
		}
	}
}
