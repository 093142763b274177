package snatch

import (
	"math/bits"

	"github.com/skirmish/skirmish/env/scenario/internal/flat"
	"github.com/skirmish/skirmish/rules/table"
)

// woodsSight is how much woodland a line of sight may cross.
const woodsSight = 6 * table.Inch

// sightlines traces sight from several places at once. Only a few pieces lie between their area and any target, and
// each of those is tried against all the places with no branch.
type sightlines struct {
	table  *table.Table
	places [toAttack]table.Point
	n      int
	area   table.Box
	// walls are the pieces that block sight, and woods those that may.
	walls, woods table.Set
}

func (s *sightlines) begin(t *table.Table) {
	s.table, s.walls = t, t.Near(t.Bounds(), table.BlocksSight)
	s.area = table.Box{Min: table.Point{X: table.Far, Y: table.Far}, Max: table.Point{X: -table.Far, Y: -table.Far}}
	pieces := t.Pieces()
	for i := range pieces {
		s.woods |= table.Set(flat.Flag(pieces[i].Kind == table.Woods)&1) << i
	}
}

func (s *sightlines) add(p table.Point) {
	s.places[s.n] = p
	s.n++
	s.area.Min = table.Point{X: min(s.area.Min.X, p.X), Y: min(s.area.Min.Y, p.Y)}
	s.area.Max = table.Point{X: max(s.area.Max.X, p.X), Y: max(s.area.Max.Y, p.Y)}
}

// trace returns, as bits, the places that cannot see a point. It agrees with Table.SeesThroughWoods for those wanted.
func (s *sightlines) trace(to table.Point, wanted uint32) (hidden uint32) {
	pieces, from, size := s.table.Pieces(), s.area.Centre(), s.area.Size()
	spread := table.Point{X: size.X/2 + 2, Y: size.Y/2 + 2} // and a little for rounding
	swept := table.Box{
		Min: table.Point{X: min(s.area.Min.X, to.X), Y: min(s.area.Min.Y, to.Y)},
		Max: table.Point{X: max(s.area.Max.X, to.X), Y: max(s.area.Max.Y, to.Y)},
	}
	between := func(box *table.Box) bool {
		return table.Box{Min: box.Min.Sub(spread), Max: box.Max.Add(spread)}.Crosses(from, to)
	}
	near := s.table.Near(swept, ^table.Effect(0))
	for walls := near & s.walls; walls != 0 && hidden != wanted; {
		if box := &pieces[walls.Pop()].Box; between(box) && !box.Holds(to) {
			crossed := s.shadow(box, to) & wanted
			if box.Grow(1).Overlaps(s.area) {
				crossed &^= s.inside(box)
			}
			hidden |= crossed
		}
	}
	var wooded [toAttack]table.Dist
	for woods := near & s.woods; woods != 0 && hidden != wanted; {
		box, open := &pieces[woods.Pop()].Box, wanted&^hidden
		if !between(box) {
			continue
		}
		if !box.Holds(to) {
			open &= s.shadow(box, to)
		}
		for ; open != 0; open &= open - 1 {
			i := bits.TrailingZeros32(open)
			enter, leave := box.Clip(s.places[i], to)
			wooded[i] += leave - enter
			hidden |= uint32(woodsSight-wooded[i]) >> 31 << i
		}
	}
	return hidden
}

// shadow returns the places whose line to a point outside a box crosses it: those that lie between the rays through
// its outermost corners, and beyond the sides that face the point.
func (s *sightlines) shadow(box *table.Box, to table.Point) uint32 {
	// Mirror the table so that the box's middle is north-east of the point.
	lo, hi := box.Min.Sub(to), box.Max.Sub(to)
	signX, signY := int64(lo.X+hi.X)>>63|1, int64(lo.Y+hi.Y)>>63|1
	west, east := min(signX*int64(lo.X), signX*int64(hi.X)), max(signX*int64(lo.X), signX*int64(hi.X))
	south, north := min(signY*int64(lo.Y), signY*int64(hi.Y)), max(signY*int64(lo.Y), signY*int64(hi.Y))
	// A box that spans an axis shows the point one side only.
	if south < 0 {
		east = west
	}
	if west < 0 {
		north = south
	}
	crossed := s.behind(to, signX*south, -signY*east, 0) & s.behind(to, -signX*north, signY*west, 0)
	if west >= 0 && crossed != 0 {
		crossed &= s.behind(to, -signX, 0, west)
	}
	if south >= 0 && crossed != 0 {
		crossed &= s.behind(to, 0, -signY, south)
	}
	return crossed
}

// behind returns the places for which ax + by + c is negative, where x and y are measured from origin.
func (s *sightlines) behind(origin table.Point, a, b, c int64) (found uint32) {
	c -= a*int64(origin.X) + b*int64(origin.Y)
	x0, x1, y0, y1 := a*int64(s.area.Min.X), a*int64(s.area.Max.X), b*int64(s.area.Min.Y), b*int64(s.area.Max.Y)
	if max(x0, x1)+max(y0, y1)+c < 0 {
		return 1<<s.n - 1
	}
	places := s.places[:s.n]
	for i := len(places) - 1; i >= 0; i-- {
		found = 2*found + uint32(uint64(a*int64(places[i].X)+b*int64(places[i].Y)+c)>>63)
	}
	return found
}

// inside returns the places that a box holds.
func (s *sightlines) inside(box *table.Box) (held uint32) {
	for i := s.n - 1; i >= 0; i-- {
		p := s.places[i]
		held = 2*held + ^uint32((p.X-box.Min.X)|(box.Max.X-p.X)|(p.Y-box.Min.Y)|(box.Max.Y-p.Y))>>31
	}
	return held
}
