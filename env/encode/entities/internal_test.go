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

func TestASweepGivesTheSameAnswersEitherWayAndTheyAreNearlyExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var g group
		var p probes
		var bases []table.Base
		side := table.Inch + table.Dist(rng.IntN(int(table.MaxSide-table.Inch)))
		anyBase := func() table.Base { return table.Base{At: anyPoint(rng, side), Radius: table.Dist(rng.IntN(4000))} }
		for ; g.n < rng.IntN(maxListed); g.n++ {
			b := anyBase()
			g.sites[g.n] = site{b, table.Dist(rng.IntN(20000)) - table.Far*table.Dist(rng.IntN(2)), int32(g.n), grainOf(b.At)}
		}
		for range rng.IntN(maxProbes + 1) {
			bases = append(bases, anyBase())
			p.add(bases[p.n], rng.IntN(8)-1)
		}
		var got, plain soundings
		p.sweep(&g, &got)
		p.sweepEach(g.all(), &plain)
		if !slices.Equal(got.gap[:p.n], plain.gap[:p.n]) || !slices.Equal(got.inReach[:p.n], plain.inReach[:p.n]) {
			t.Fatalf("the kernel gave %v, and the plain code %v", got, plain)
		}
		for i, b := range bases {
			want := table.Far
			for _, site := range g.all() {
				if site.entity != p.entity[i] {
					want = min(want, site.Gap(b))
				}
			}
			if miss := got.gap[i] - want; max(miss, -miss) > table.Touch {
				t.Fatalf("the gap is %d, not %d", want, got.gap[i])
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
