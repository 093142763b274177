// Package tape holds the engine's charges to a tape measure. It has nothing but tests.
package tape

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// The oracle shares no geometry with the engine. It works in floating-point inches, on the complex plane, and
// finds the cheapest way by brute force among densely sampled points.
type oracle struct {
	bounds      box
	walls, mire []box
	// enemies bar the way, and nobody may end on them or on the others.
	enemies, others []disc
	radius          float64
}

type box struct{ min, max complex128 }

// disc is where the charger's centre may not be.
type disc struct {
	centre complex128
	radius float64
}

func point(p table.Point) complex128 { return complex(p.X.Inches(), p.Y.Inches()) }

// length is several times faster than cmplx.Abs.
func length(z complex128) float64 { return math.Sqrt(real(z)*real(z) + imag(z)*imag(z)) }

func (b box) corners() []complex128 {
	return []complex128{b.min, complex(real(b.max), imag(b.min)), b.max, complex(real(b.min), imag(b.max))}
}

func (b box) distance(p complex128) float64 {
	return length(complex(max(real(b.min)-real(p), 0, real(p)-real(b.max)), max(imag(b.min)-imag(p), 0, imag(p)-imag(b.max))))
}

// inside returns the fractions of the line from p to q at which it enters and leaves the box.
func (b box) inside(p, q complex128) (enter, leave float64) {
	enter, leave = 0, 1
	for _, axis := range []complex128{1, -1i} {
		low, high, step := real((b.min-p)*axis), real((b.max-p)*axis), real((q-p)*axis)
		if step != 0 {
			a, z := low/step, high/step
			enter, leave = max(enter, min(a, z)), min(leave, max(a, z))
		} else if low >= 0 || high <= 0 {
			return 0, 0
		}
	}
	return enter, max(enter, leave)
}

func toLine(c, p, q complex128) float64 {
	if p == q {
		return length(c - p)
	}
	return length(p + (q-p)*complex(min(max(real((c-p)*cmplx.Conj(q-p))/real((q-p)*cmplx.Conj(q-p)), 0), 1), 0) - c)
}

// newOracle allows the charger to overlap things by slack.
func newOracle(v *rules.View, m, target *rules.Model, slack float64) *oracle {
	o := &oracle{radius: m.Radius.Inches() - slack}
	inset := complex(o.radius, o.radius)
	o.bounds = box{inset, point(v.Table.Bounds().Max) - inset}
	for _, piece := range v.Table.Pieces() {
		b := box{point(piece.Min), point(piece.Max)}
		if b.distance(point(m.At)) > m.ChargeReach().Inches()+1 {
			continue
		}
		if piece.Effects&table.BlocksMove != 0 {
			o.walls = append(o.walls, b)
		} else if piece.Effects&table.Difficult != 0 {
			o.mire = append(o.mire, b)
		}
	}
	for i := range v.Models {
		other := &v.Models[i]
		d := disc{point(other.At), other.Radius.Inches() + o.radius}
		switch {
		case !other.OnTable() || other.At == m.At:
		case !m.Opposes(other):
			o.others = append(o.others, d)
		default:
			if other.ID != target.ID {
				d.radius += rules.Clearance.Inches()
			}
			o.others = append(o.others, d)
			d.radius = min(d.radius, length(d.centre-point(m.At))-1e-9-slack)
			o.enemies = append(o.enemies, d)
		}
	}
	return o
}

func (o *oracle) open(p, q complex128) bool {
	for _, d := range o.enemies {
		if toLine(d.centre, p, q) < d.radius {
			return false
		}
	}
	for _, wall := range o.walls {
		if enter, leave := wall.inside(p, q); enter < leave || min(wall.distance(p), wall.distance(q)) < o.radius ||
			slices.ContainsFunc(wall.corners(), func(c complex128) bool { return toLine(c, p, q) < o.radius }) {
			return false
		}
	}
	return o.bounds.distance(q) == 0
}

func (o *oracle) mayEnd(p complex128) bool {
	return o.open(p, p) && !slices.ContainsFunc(o.others, func(d disc) bool { return length(p-d.centre) < d.radius })
}

// cost counts difficult ground twice.
func (o *oracle) cost(p, q complex128) float64 {
	var spans [][2]float64
	for _, b := range o.mire {
		if enter, leave := b.inside(p, q); enter < leave {
			spans = append(spans, [2]float64{enter, leave})
		}
	}
	slices.SortFunc(spans, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	slow, counted := 0.0, 0.0
	for _, span := range spans {
		slow += max(0, span[1]-max(span[0], counted))
		counted = max(counted, span[1])
	}
	return length(q-p) * (1 + slow)
}

// round returns the corners of a polygon that just holds a circle.
func round(centre complex128, radius float64, sides int) (points []complex128) {
	for i := range sides {
		points = append(points, centre+cmplx.Rect(radius/math.Cos(math.Pi/float64(sides))+1e-6, 2*math.Pi*float64(i)/float64(sides)))
	}
	return points
}

// turns returns everywhere that a way might bend.
func (o *oracle) turns() (points []complex128) {
	const sides, spacing = 60, 0.125
	for _, d := range o.enemies {
		points = append(points, round(d.centre, d.radius, sides)...)
	}
	for _, wall := range o.walls {
		for _, c := range wall.corners() {
			points = append(points, round(c, o.radius, sides)...)
		}
	}
	for _, b := range o.mire {
		corners := b.corners()
		for i, from := range corners {
			side := corners[(i+1)%4] - from
			for d := 0.0; d < length(side); d += spacing {
				points = append(points, from+side*complex(d/length(side), 0))
			}
		}
	}
	return points
}

// reaches reports whether some way of at most the given cost leads into contact.
func (o *oracle) reaches(from complex128, target disc, reach float64) bool {
	type node struct {
		at           complex128
		cost, left   float64
		ends, closed bool
	}
	nodes := []node{{at: from}}
	add := func(p complex128, ends bool) {
		if left := max(0, length(p-target.centre)-target.radius); length(p-from)+left <= reach && o.open(p, p) {
			nodes = append(nodes, node{at: p, cost: math.Inf(1), left: left, ends: ends})
		}
	}
	for _, p := range round(target.centre, target.radius, 360) {
		if o.mayEnd(p) {
			add(p, true)
		}
	}
	for _, p := range o.turns() {
		add(p, false)
	}
	for {
		var here *node
		for i := range nodes {
			if n := &nodes[i]; !n.closed && n.cost+n.left <= reach && (here == nil || n.cost+n.left < here.cost+here.left) {
				here = n
			}
		}
		if here == nil || here.ends {
			return here != nil
		}
		here.closed = true
		for i := range nodes {
			n := &nodes[i]
			if straight := here.cost + length(n.at-here.at); straight < n.cost && straight+n.left <= reach && o.open(here.at, n.at) {
				n.cost = min(n.cost, here.cost+o.cost(here.at, n.at))
			}
		}
	}
}
