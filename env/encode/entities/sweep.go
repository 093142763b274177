package entities

import (
	"math"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Every row is measured to every model and every piece of cover. So the rows' places are laid out in columns, and each
// measure is taken for all of them at once, by a kernel where there is one.

// grainBits is what a sweep drops from a length. At 128ths of an inch, a coordinate fits 16 bits and a square 31.
const grainBits = 3

// grain is a point on the table as a sweep has it.
type grain struct{ x, y int16 }

func grainOf(p table.Point) grain {
	return grain{int16(min(max(p.X, 0), table.MaxSide) >> grainBits), int16(min(max(p.Y, 0), table.MaxSide) >> grainBits)}
}

func (g grain) squared(to grain) int32 {
	x, y := int32(g.x-to.x), int32(g.y-to.y)
	return x*x + y*y
}

const (
	// maxProbes has room for either kind of row, and lanes is how many a kernel takes at once.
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

func (p *probes) add(at grain, radius table.Dist, entity int32) {
	n := p.n
	p.at[n], p.radius[n], p.entity[n], p.n = at, radius, entity, n+1
}

// A sounding is a word of the kernel's. It has, as features, a probe's gap to the nearest of some sites, how many of them could charge there, and how
// much less the gap is than the first probe's.
type sounding struct{ gap, inReach, nearer, _ int8 }

type soundings [maxProbes]sounding

// silence is what any probes find of no sites.
var silence = func() (s soundings) {
	for i := range s {
		s[i].gap = full
	}
	return s
}()

// sweep returns the soundings of some sites, for which it may use the room.
func (p *probes) sweep(sites []site, room *soundings) *soundings {
	switch {
	case len(sites) == 0:
		return &silence
	case vectors:
		sweepEights(p, &sites[0], len(sites), room)
	default:
		p.sweepEach(sites, room)
	}
	return room
}

// sweepTo is sweep for a base that is no entity's.
func (p *probes) sweepTo(b table.Base, room *soundings) *soundings {
	return p.sweep([]site{{Base: b, entity: maxListed, grain: grainOf(b.At)}}, room)
}

// sweepEach is exact on every processor, since IEEE 754 fixes how a conversion and a root round.
func (p *probes) sweepEach(sites []site, out *soundings) {
	var first table.Dist
	for i, at := range p.at[:p.n] {
		gap, inReach := table.Far, 0
		for k := range sites {
			if site := &sites[k]; site.entity != p.entity[i] {
				apart := table.Dist(float32(math.Sqrt(float64(float32(at.squared(site.grain))))))<<grainBits - p.radius[i]
				gap, inReach = min(gap, apart-site.Radius), inReach+one(apart <= site.reach)
			}
		}
		if i == 0 {
			first = gap
		}
		out[i] = sounding{gap: Length(gap), inReach: Count(inReach), nearer: Change(first - gap)}
	}
}

type footings [maxProbes]footing

// besideCover is the square, in grains, of how far from cover a centre may be to count as near.
const besideCover = int32((rules.HidingGap+table.Inch/2)>>grainBits) * int32((rules.HidingGap+table.Inch/2)>>grainBits)

// scaleBits is the fraction in the factor that takes a place to x and y.
const scaleBits = 24

func scaleFor(size grain) int32 { return full << scaleBits / int32(max(size.x, size.y, 1)) }

// locate gives the footing of each probe. All of them must be in the area.
func (p *probes) locate(t *table.Table, area table.Box, out *footings) {
	size, cover := grainOf(t.Bounds().Max), t.Near(area.Grow(2*rules.HidingGap), table.Cover)
	if vectors {
		locateEights(p, t.Pieces(), cover, size, scaleFor(size), out)
	} else {
		p.locateEach(t.Pieces(), cover, size, out)
	}
}

func (p *probes) locateEach(pieces []table.Piece, cover table.Set, size grain, out *footings) {
	scale := scaleFor(size)
	for i, at := range p.at[:p.n] {
		least := int32(math.MaxInt32)
		for left := cover; left != 0; {
			piece := &pieces[left.Pop()]
			low, high := grainOf(piece.Min), grainOf(piece.Max)
			least = min(least, at.squared(grain{min(max(at.x, low.x), high.x), min(max(at.y, low.y), high.y)}))
		}
		x, y := min(at.x, size.x), min(at.y, size.y)
		out[i] = footing{
			x: int8(int32(x-(size.x-x)) * scale >> scaleBits), y: int8(int32(y-(size.y-y)) * scale >> scaleBits),
			edgeGap: Length(table.Dist(min(x, y, size.x-x, size.y-y))<<grainBits - p.radius[i]),
			cover:   Flag(least == 0) | Flag(least <= besideCover)>>1,
		}
	}
}
