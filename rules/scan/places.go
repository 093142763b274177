package scan

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules/table"
)

// MaxPlaces is how many places are weighed at once.
const MaxPlaces = 3 * lanes

// Row holds a number for each of some Places. What it holds beyond them means nothing.
type Row [MaxPlaces]int32

// Places are points that are weighed all at once, a Row at a time. A set of them has a bit for each. The zero value
// is empty.
type Places struct {
	x, y Row
	n    int
}

// Add appends a point. There must be room.
func (p *Places) Add(at table.Point) {
	p.x[p.n], p.y[p.n] = int32(at.X), int32(at.Y)
	p.n++
}

// At returns place i.
func (p *Places) At(i int) table.Point {
	return table.Point{X: table.Dist(p.x[i]), Y: table.Dist(p.y[i])}
}

// Len counts the places.
func (p *Places) Len() int { return p.n }

// All returns the set of all the places.
func (p *Places) All() uint32 { return 1<<(p.n&31) - 1 }

// Distances gives the distance from each place to a box, which may be a point. None may be over twice table.Far.
func (p *Places) Distances(out *Row, to table.Box) {
	if vectors {
		rowDistances(out, p, to)
	} else {
		p.distancesEach(out, to)
	}
}

func (p *Places) distancesEach(out *Row, to table.Box) {
	for i := range p.n {
		out[i] = int32(to.To(p.At(i)))
	}
}

// Approach makes p the places that straight moves from a point to each of some goals end at. Reach gives the longest that
// each may be, and is left with its length.
func (p *Places) Approach(from table.Point, goals *Places, reach *Row) {
	var lengths Row
	var moves Lines
	goals.Distances(&lengths, table.Box{Min: from, Max: from})
	for i := range goals.n {
		reach[i] = min(reach[i], lengths[i])
		moves.Add(goals.At(i), table.Dist(reach[i]))
	}
	moves.Draw(from)
	p.n = 0
	for _, end := range moves.Ends[:moves.n] {
		p.Add(end)
	}
}

// In returns the places that a box holds.
func (p *Places) In(b table.Box) uint32 {
	if vectors {
		return rowIn(p, b) & p.All()
	}
	return p.inEach(b)
}

func (p *Places) inEach(b table.Box) (held uint32) {
	for i := range p.n {
		if b.Holds(p.At(i)) {
			held |= 1 << i
		}
	}
	return held
}

// Hidden returns those of some places that cannot see a point, by Table.SeesThroughWoods. They must all lie in area.
func (p *Places) Hidden(t *table.Table, to table.Point, among uint32, area table.Box) uint32 {
	if among &= p.All(); !vectors || among&(among-1) == 0 {
		return p.hiddenEach(t, to, among)
	}
	walls, woods := t.Sightlines()
	near := t.Near(area.Including(to), ^table.Effect(0)) & (walls | woods)
	if near == 0 {
		return 0
	}
	return rowHidden(p, t.Pieces(), near&walls, near&woods, to, among)
}

func (p *Places) hiddenEach(t *table.Table, to table.Point, among uint32) (hidden uint32) {
	for ; among != 0; among &= among - 1 {
		if i := bits.TrailingZeros32(among); !t.SeesThroughWoods(p.At(i), to) {
			hidden |= 1 << i
		}
	}
	return hidden
}

// LookUp gives for each distance the more of what two sets of bands do.
func (p *Places) LookUp(out, distances *Row, a, b Ranged) {
	if vectors {
		rowLookUp(out, distances, a, b)
	} else {
		p.lookUpEach(out, distances, a, b)
	}
}

func (p *Places) lookUpEach(out, distances *Row, a, b Ranged) {
	for i, d := range distances[:p.n] {
		out[i] = max(a.bands.At(table.Dist(d)-a.less), b.bands.At(table.Dist(d)-b.less))
	}
}

// Slope is a number that is 0 from End on. Nearer than that it gains Rise in each Run, rounded down, up to Top.
type Slope struct {
	End, Run  table.Dist
	Rise, Top int32
}

// Climb raises each of out to what a slope gives for its distance.
func (p *Places) Climb(out, distances *Row, s Slope) {
	if vectors {
		rowClimb(out, distances, s, p.n)
	} else {
		p.climbEach(out, distances, s)
	}
}

func (p *Places) climbEach(out, distances *Row, s Slope) {
	for i, d := range distances[:p.n] {
		out[i] = max(out[i], int32(min(int64(s.Rise)*int64(max(s.End-table.Dist(d), 0))/int64(s.Run), int64(s.Top))))
	}
}

// Chart holds a number for each whole count of some unit of length. The last also serves for greater counts.
type Chart [256]int32

// Read raises each of out to weight times what a chart gives for its distance, which must be from 0 to 2^23.
func (p *Places) Read(out, distances *Row, c *Chart, unit table.Dist, weight int32) {
	if vectors {
		rowRead(out, distances, c, unit, weight, p.n)
	} else {
		p.readEach(out, distances, c, unit, weight)
	}
}

func (p *Places) readEach(out, distances *Row, c *Chart, unit table.Dist, weight int32) {
	for i, d := range distances[:p.n] {
		out[i] = max(out[i], weight*c[min(int(d/int32(unit)), len(c)-1)])
	}
}

// Above returns the places where a is more than b.
func (p *Places) Above(a, b *Row) uint32 {
	if vectors {
		return rowAbove(a, b) & p.All()
	}
	return p.aboveEach(a, b)
}

func (p *Places) aboveEach(a, b *Row) (above uint32) {
	for i := range p.n {
		if a[i] > b[i] {
			above |= 1 << i
		}
	}
	return above
}

// Third divides a row by 3 at some places. Its numbers must be from 0 to 2^23, which a float32 holds exactly.
func (p *Places) Third(r *Row, some uint32) {
	if vectors {
		rowThird(r, some)
	} else {
		thirdEach(r, some)
	}
}

func thirdEach(r *Row, some uint32) {
	for ; some != 0; some &= some - 1 {
		r[bits.TrailingZeros32(some)] /= 3
	}
}

// Raise makes out at least r, at some places.
func (p *Places) Raise(out, r *Row, some uint32) {
	if vectors {
		rowRaise(out, r, some)
	} else {
		raiseEach(out, r, some)
	}
}

func raiseEach(out, r *Row, some uint32) {
	for ; some != 0; some &= some - 1 {
		i := bits.TrailingZeros32(some)
		out[i] = max(out[i], r[i])
	}
}

// Sum adds r to out.
func (p *Places) Sum(out, r *Row) {
	if vectors {
		rowSum(out, r)
	} else {
		p.sumEach(out, r)
	}
}

func (p *Places) sumEach(out, r *Row) {
	for i := range p.n {
		out[i] += r[i]
	}
}
