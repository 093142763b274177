package entities

import (
	"math"

	"github.com/skirmish/skirmish/rules/table"
)

// Measuring from every row to every model is the one part of the encoding whose cost is the square of a game's size, so
// it has a kernel.

// grainBits is what a sweep drops from a length. At 128ths of an inch, a coordinate fits 16 bits and a square 31.
const grainBits = 3

// grain is a point on the table as a sweep has it.
type grain struct{ x, y int16 }

func grainOf(p table.Point) grain {
	return grain{int16(min(max(p.X, 0), table.MaxSide) >> grainBits), int16(min(max(p.Y, 0), table.MaxSide) >> grainBits)}
}

const (
	// maxProbes has room for either kind of row, and lanes is how many the kernel takes at once.
	maxProbes = max(maxEntities, maxOptions)
	lanes     = 8
)

// probes are bases to measure from.
type probes struct {
	at     [maxProbes]grain
	radius [maxProbes]table.Dist
	// entity is the one that each leaves out, since it is itself, or -1.
	entity [maxProbes]int32
	n      int
}

func (p *probes) add(b table.Base, entity int) {
	p.at[p.n], p.radius[p.n], p.entity[p.n] = grainOf(b.At), b.Radius, int32(entity)
	p.n++
}

// soundings has, for each probe, the gap to the nearest of a group or else Far, and how many of it could charge there.
type soundings struct {
	gap     [maxProbes]table.Dist
	inReach [maxProbes]int32
}

func (p *probes) sweep(g *group, out *soundings) {
	if vectors {
		sweepEights(p, &g.sites[0], g.n, out)
	} else {
		p.sweepEach(g.all(), out)
	}
}

// sweepEach is exact on every processor, since IEEE 754 fixes how a conversion and a root round.
func (p *probes) sweepEach(sites []site, out *soundings) {
	for i, at := range p.at[:p.n] {
		gap, inReach := table.Far, 0
		for k := range sites {
			if site := &sites[k]; site.entity != p.entity[i] {
				x, y := int32(at.x-site.grain.x), int32(at.y-site.grain.y)
				apart := table.Dist(float32(math.Sqrt(float64(float32(x*x+y*y)))))<<grainBits - p.radius[i]
				gap, inReach = min(gap, apart-site.Radius), inReach+one(apart <= site.reach)
			}
		}
		out.gap[i], out.inReach[i] = gap, int32(inReach)
	}
}
