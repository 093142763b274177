package scan

import (
	"math"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Sites are numbered bases that are measured to each other and to the terrain, as features of the entities encoding.
// They lie in columns, so that each measure is taken from a run of them at once.
type Sites struct {
	at            [maxSites]grain
	radius, reach [maxSites]table.Dist
}

const (
	maxSites = 256
	// located is how many sites locateForty takes. The kernels run on so far, so none of the last so many can be measured from.
	located = 40
)

// Set puts a site on the table. Reach is how far from its centre it could charge.
func (s *Sites) Set(i uint8, b table.Base, reach table.Dist) {
	s.at[i], s.radius[i], s.reach[i] = grainOf(b.At), b.Radius, reach
}

// grainBits is what a site drops from a length. At 128ths of an inch, a coordinate fits 16 bits and a square 31.
const grainBits = 3

type grain struct{ x, y int16 }

func grainOf(p table.Point) grain {
	return grain{int16(min(max(p.X, 0), table.MaxSide) >> grainBits), int16(min(max(p.Y, 0), table.MaxSide) >> grainBits)}
}

func (g grain) squared(to grain) int32 {
	x, y := int32(g.x-to.x), int32(g.y-to.y)
	return x*x + y*y
}

// A Sounding is a site's gap to the nearest of some others, how much less that is than the first site's, and how many
// of them could charge it.
type Sounding struct{ Gap, Nearer, InReach, _ int8 }

// Soundings are by site.
type Soundings [maxSites]Sounding

// Sweep sounds some others from the n sites that begin at first. It may spoil the soundings that follow.
func (s *Sites) Sweep(first, n int, others []uint8, out *Soundings) {
	if _ = out[first:][:n+located]; vectors {
		sweepEights(s, first, n, others, out)
	} else {
		s.sweepEach(first, n, others, out)
	}
}

// sweepEach is exact on every processor, since IEEE 754 fixes how a conversion and a root round.
func (s *Sites) sweepEach(first, n int, others []uint8, out *Soundings) {
	var firstGap table.Dist
	for i := first; i < first+n; i++ {
		gap, inReach := table.Far, 0
		for _, k := range others {
			if int(k) == i {
				continue
			}
			apart := table.Dist(float32(math.Sqrt(float64(float32(s.at[i].squared(s.at[k]))))))<<grainBits - s.radius[i]
			if gap = min(gap, apart-s.radius[k]); apart <= s.reach[k] {
				inReach++
			}
		}
		if i == first {
			firstGap = gap
		}
		out[i] = Sounding{Gap: Length(gap), Nearer: Change(firstGap - gap), InReach: Count(inReach)}
	}
}

// A Footing is what the table alone says of a place. X and Y run from its centre, with 127 for half its longer side.
// Cover is full in cover, and half for a common base that is near enough to hide.
type Footing struct{ X, Y, EdgeGap, Cover int8 }

// Footings are by site.
type Footings [maxSites]Footing

// besideCover is the square, in grains, of how far from cover a centre may be to count as near.
const besideCover = int32((rules.HidingGap+table.Inch/2)>>grainBits) * int32((rules.HidingGap+table.Inch/2)>>grainBits)

// scaleBits is the fraction in the factor that takes a place to X and Y.
const scaleBits = 24

func scaleFor(size grain) int32 { return math.MaxInt8 << scaleBits / int32(max(size.x, size.y, 1)) }

// Locate gives the footing of the n sites that begin at first, which must be in an area. It may spoil those that follow.
func (s *Sites) Locate(first, n int, t *table.Table, area table.Box, out *Footings) {
	size, cover := grainOf(t.Bounds().Max), t.Near(area.Grow(2*rules.HidingGap), table.Cover)
	scale := scaleFor(size)
	if _ = out[first:][:n+located]; !vectors {
		s.locateEach(first, n, t.Pieces(), cover, size, scale, out)
		return
	}
	for ; n > 0; first, n = first+located, n-located {
		locateForty(s, first, min(n, located), t.Pieces(), cover, size, scale, out)
	}
}

func (s *Sites) locateEach(first, n int, pieces []table.Piece, cover table.Set, size grain, scale int32, out *Footings) {
	for i := first; i < first+n; i++ {
		at, least := s.at[i], int32(math.MaxInt32)
		for left := cover; left != 0; {
			piece := &pieces[left.Pop()]
			low, high := grainOf(piece.Min), grainOf(piece.Max)
			least = min(least, at.squared(grain{min(max(at.x, low.x), high.x), min(max(at.y, low.y), high.y)}))
		}
		x, y := min(at.x, size.x), min(at.y, size.y)
		out[i] = Footing{
			X: int8(int32(x-(size.x-x)) * scale >> scaleBits), Y: int8(int32(y-(size.y-y)) * scale >> scaleBits),
			EdgeGap: Length(table.Dist(min(x, y, size.x-x, size.y-y))<<grainBits - s.radius[i]),
		}
		if least == 0 {
			out[i].Cover = math.MaxInt8
		} else if least <= besideCover {
			out[i].Cover = math.MaxInt8 / 2
		}
	}
}

// Length is 6 for each inch up to 12, where an inch decides a charge, and 1 for each inch after that.
func Length(d table.Dist) int8 {
	n := uint32(max(d, 0))
	return int8(min(6*n/uint32(table.Inch), 60+n/uint32(table.Inch), math.MaxInt8))
}

// Change is 12 for each inch of a difference in length.
func Change(d table.Dist) int8 { return int8(min(max(12*d/table.Inch, -math.MaxInt8), math.MaxInt8)) }

// Count is 32 for each of the first two, and 8 for each after that.
func Count(n int) int8 { return int8(max(min(32*n, 48+8*n, math.MaxInt8), -math.MaxInt8)) }
