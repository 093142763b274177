package entities

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func anyPoint(rng *rand.Rand, side table.Dist) table.Point {
	return table.Point{X: table.Dist(rng.IntN(int(side) + 1)), Y: table.Dist(rng.IntN(int(side) + 1))}
}

// anyProbes fills p with bases on a table of some side, and returns them.
func anyProbes(rng *rand.Rand, side table.Dist, p *probes) (bases []table.Base) {
	for range rng.IntN(maxProbes + 1) {
		b := table.Base{At: anyPoint(rng, side), Radius: table.Dist(rng.IntN(4000))}
		p.add(grainOf(b.At), b.Radius, int32(rng.IntN(8)-1))
		bases = append(bases, b)
	}
	return bases
}

func anySide(rng *rand.Rand) table.Dist {
	return table.Inch + table.Dist(rng.IntN(int(table.MaxSide-table.Inch)))
}

// nearly reports whether a feature is the Length of d, to within a touch.
func nearly(feature int8, d table.Dist) bool {
	return Length(d-table.Touch) <= feature && feature <= Length(d+table.Touch)
}

func TestASweepGivesTheSameAnswersEitherWayAndTheyAreNearlyExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var p probes
		side, sites := anySide(rng), make([]site, rng.IntN(maxListed)>>rng.IntN(8))
		for i := range sites {
			b := table.Base{At: anyPoint(rng, side), Radius: table.Dist(rng.IntN(4000))}
			sites[i] = site{b, table.Dist(rng.IntN(20000)) - table.Far*table.Dist(rng.IntN(2)), int32(i), grainOf(b.At)}
		}
		bases := anyProbes(rng, side, &p)
		got, plain := p.sweep(sites, new(soundings)), new(soundings)
		if p.sweepEach(sites, plain); !slices.Equal(got[:p.n], plain[:p.n]) {
			t.Fatalf("the kernel gave %v, and the plain code %v", got, plain)
		}
		for i, b := range bases {
			want := table.Far
			for _, site := range sites {
				if site.entity != p.entity[i] {
					want = min(want, site.Gap(b))
				}
			}
			if !nearly(got[i].gap, want) {
				t.Fatalf("the gap is %d, not %d", Length(want), got[i].gap)
			}
		}
	}
}

func TestFootingsAreTheSameEitherWayAndNearlyExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		var p probes
		var ground table.Table
		side := anySide(rng)
		ground.Clear(side, side/table.Dist(1+rng.IntN(2)))
		for range rng.IntN(table.MaxPieces + 1) {
			size := anyPoint(rng, 6*table.Inch)
			ground.Add(table.Piece{Box: table.BoxAt(anyPoint(rng, side), size.X, size.Y), Effects: table.Effect(rng.IntN(16))})
		}
		bases, size := anyProbes(rng, side, &p), ground.Bounds().Max
		var got, plain footings
		p.locate(&ground, table.Box{}.Grow(side), &got)
		p.locateEach(ground.Pieces(), ground.Near(table.Box{}.Grow(table.Far), table.Cover), grainOf(size), &plain)
		if !slices.Equal(got[:p.n], plain[:p.n]) {
			t.Fatalf("the kernel gave %v, and the plain code %v", got, plain)
		}
		for i, b := range bases {
			within := func(d table.Dist) bool { return ground.Beside(table.Base{At: b.At}, d, table.Cover) }
			const beside = 3 * table.Inch / 2
			f, at := got[i], ground.Bounds().Clamp(b.At)
			x, y := int(f.x)-int((2*at.X-size.X)*full/side), int(f.y)-int((2*at.Y-size.Y)*full/side)
			if max(x, -x, y, -y) > 2 || !nearly(f.edgeGap, ground.Bounds().Rim(at).To(at)-b.Radius) ||
				within(0) && f.cover != full || f.cover == full && !within(table.Touch) ||
				within(beside-table.Touch) && f.cover == 0 || f.cover != 0 && !within(beside+table.Touch) {
				t.Fatalf("%v on a table of %v has %+v", b, size, f)
			}
		}
	}
}

func TestAPointIsFoundInAnyZoneThatHasRoom(t *testing.T) {
	const side = 48 * table.Inch
	rng := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		z := rules.Zone{Area: table.Span(anyPoint(rng, side), anyPoint(rng, side))}
		switch rng.IntN(3) {
		case 0:
			z.Hole = table.Span(anyPoint(rng, side), anyPoint(rng, side))
		case 1:
			z.Hole = z.Area.Grow(-table.Dist(rng.IntN(3)) * table.Inch)
		}
		if rng.IntN(2) == 0 {
			z.Circle = table.Base{At: anyPoint(rng, side), Radius: table.Dist(1 + rng.IntN(int(side/2)))}
		}
		held := 0
		for range 200 {
			held += one(z.Holds(anyPoint(rng, side)))
		}
		if p := within(&z, anyPoint(rng, side)); !z.Holds(p) && (held > 2 || z.Circle.Radius == 0 && z.Holds(z.Area.Min)) {
			t.Fatalf("%+v does not hold %v", z, p)
		}
	}
}

func TestScalesRiseAndStayInRange(t *testing.T) {
	for name, scale := range map[string]func(int) int8{
		"Length": func(n int) int8 { return Length(table.Dist(n) * 64) },
		"Change": func(n int) int8 { return Change(table.Dist(n) * 64) },
		"Count":  Count,
		"harm":   func(n int) int8 { return harm(int32(n)) },
	} {
		for n := range 20000 {
			if scale(n) > scale(n+1) || scale(0) != 0 || scale(20000) != full {
				t.Fatalf("%s gives %d for %d, and then %d", name, scale(n), n, scale(n+1))
			}
		}
	}
}
