package entities

import (
	"math/rand/v2"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func anyPoint(rng *rand.Rand, side table.Dist) table.Point {
	return table.Point{X: table.Dist(rng.IntN(int(side) + 1)), Y: table.Dist(rng.IntN(int(side) + 1))}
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
