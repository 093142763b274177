// Package table is the geometry of a flat wargame table: distances, directions, terrain, sight and routes.
//
// Every answer is computed in integers, so "within 7 inches" means the same on every processor. The origin is the
// south-west corner, x runs east, y runs north, and angles turn anticlockwise from east.
package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Dist is a length in 1024ths of an inch.
type Dist int32

const (
	// Inch is the unit of every rule.
	Inch Dist = 1024
	// Touch is the widest gap that still counts as base contact. It absorbs rounding.
	Touch = Inch / 32
	// Far bounds every coordinate, so that products of two never overflow.
	Far = 1000 * Inch
)

// Inches returns n inches.
func Inches[N ~int | ~int8](n N) Dist { return Dist(n) * Inch }

// FromInches rounds a length from outside the engine. It refuses what is not a number or is beyond Far.
func FromInches(inches float64) (Dist, error) {
	if !(math.Abs(inches) <= Far.Inches()) {
		return 0, fmt.Errorf("%v is not a distance of at most %v", inches, Far)
	}
	return Dist(math.Round(inches * float64(Inch))), nil
}

// Inches converts d, without loss, for use outside the engine.
func (d Dist) Inches() float64 { return float64(d) / float64(Inch) }

// String writes d as a player would, to a tenth of an inch.
func (d Dist) String() string {
	return strings.TrimSuffix(strconv.FormatFloat(d.Inches(), 'f', 1, 64), ".0") + `"`
}

// MarshalText writes the shortest number of inches that reads back as d.
func (d Dist) MarshalText() ([]byte, error) {
	for scale := 1.0; ; scale *= 10 {
		short := math.Round(d.Inches()*scale) / scale
		if Dist(math.Round(short*float64(Inch))) == d {
			return strconv.AppendFloat(nil, short, 'f', -1, 64), nil
		}
	}
}

// UnmarshalText reads a number of inches, with or without an inch mark.
func (d *Dist) UnmarshalText(text []byte) error {
	number := strings.ToLower(strings.TrimSpace(string(text)))
	for _, mark := range []string{`"`, "”", "″", "''", "inches", "inch", "in"} {
		if cut, ok := strings.CutSuffix(number, mark); ok {
			number = strings.TrimSpace(cut)
			break
		}
	}
	inches, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return fmt.Errorf(`%q is not a distance (write inches, as 6 or 6")`, text)
	}
	*d, err = FromInches(inches)
	return err
}

// Point is a place on the table, or the step from one place to another.
type Point struct{ X, Y Dist }

// Add returns p moved by v.
func (p Point) Add(v Point) Point { return Point{p.X + v.X, p.Y + v.Y} }

// Sub returns the step from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Dot returns the scalar product.
func (p Point) Dot(q Point) int64 { return int64(p.X)*int64(q.X) + int64(p.Y)*int64(q.Y) }

// Cross is positive when q lies to the left of p.
func (p Point) Cross(q Point) int64 { return int64(p.X)*int64(q.Y) - int64(p.Y)*int64(q.X) }

// Len returns the length of a step, rounded down.
func (p Point) Len() Dist { return root(p.Dot(p)) }

// To returns the distance to q, rounded down.
func (p Point) To(q Point) Dist { return q.Sub(p).Len() }

// Within reports whether q is at most d away. It takes no root, so it is cheaper than To.
func (p Point) Within(q Point, d Dist) bool {
	v := q.Sub(p)
	return v.Dot(v) <= int64(d)*int64(d)
}

// Toward returns the point d from p on the line to q. A negative d leads away; if q is p, the line runs east.
func (p Point) Toward(q Point, d Dist) Point {
	v := q.Sub(p)
	n := v.Len()
	if n == 0 {
		return Point{p.X + d, p.Y}
	}
	return p.along(v, d, n)
}

// along returns p plus the fraction num/den of v.
func (p Point) along(v Point, num, den Dist) Point {
	return Point{p.X + Dist(int64(v.X)*int64(num)/int64(den)), p.Y + Dist(int64(v.Y)*int64(num)/int64(den))}
}

// root is exact and portable: IEEE 754 rounds a square root correctly, and n is far below 2^52.
func root(n int64) Dist { return Dist(math.Sqrt(float64(n))) }

// Base is the round base of a model.
type Base struct {
	At     Point
	Radius Dist
}

// Gap returns the distance from rim to rim. It is negative if the bases overlap.
func (b Base) Gap(o Base) Dist { return b.At.To(o.At) - b.Radius - o.Radius }

// Overlaps reports whether two bases share ground.
func (b Base) Overlaps(o Base) bool {
	v, r := o.At.Sub(b.At), int64(b.Radius+o.Radius)
	return v.Dot(v) < r*r
}

func (b Base) overlapsAny(others []Base) bool {
	for i := range others {
		o := &others[i]
		if x, y, r := int64(o.At.X-b.At.X), int64(o.At.Y-b.At.Y), int64(o.Radius+b.Radius); x*x+y*y < r*r {
			return true
		}
	}
	return false
}

// Crosses reports whether the line from p to q passes over the base.
func (b Base) Crosses(p, q Point) bool {
	line, v, r := q.Sub(p), b.At.Sub(p), int64(b.Radius)
	along, whole := line.Dot(v), line.Dot(line)
	switch {
	case along <= 0:
		return v.Dot(v) < r*r
	case along >= whole:
		v = b.At.Sub(q)
		return v.Dot(v) < r*r
	}
	return abs(line.Cross(v)) < r*int64(root(whole))
}

// Box is a rectangle whose sides follow the table's edges.
type Box struct{ Min, Max Point }

// BoxAt returns the box of the given size with its centre at p.
func BoxAt(p Point, width, depth Dist) Box {
	corner := Point{p.X - width/2, p.Y - depth/2}
	return Box{corner, corner.Add(Point{width, depth})}
}

// Span returns the smallest box that holds p and q.
func Span(p, q Point) Box {
	return Box{Point{min(p.X, q.X), min(p.Y, q.Y)}, Point{max(p.X, q.X), max(p.Y, q.Y)}}
}

// Including returns the smallest box that holds b and p.
func (b Box) Including(p Point) Box {
	return Box{Point{min(b.Min.X, p.X), min(b.Min.Y, p.Y)}, Point{max(b.Max.X, p.X), max(b.Max.Y, p.Y)}}
}

// Centre returns the middle of b.
func (b Box) Centre() Point { return Point{(b.Min.X + b.Max.X) / 2, (b.Min.Y + b.Max.Y) / 2} }

// Size returns b's width and depth.
func (b Box) Size() Point { return b.Max.Sub(b.Min) }

// Grow returns b with each side moved out by d, or in if d is negative.
func (b Box) Grow(d Dist) Box { return Box{b.Min.Sub(Point{d, d}), b.Max.Add(Point{d, d})} }

// The tests below join the sign bits of four differences, since four branches would often be mispredicted.

// Holds reports whether p is in b or on its border.
func (b Box) Holds(p Point) bool {
	return (p.X-b.Min.X)|(b.Max.X-p.X)|(p.Y-b.Min.Y)|(b.Max.Y-p.Y) >= 0
}

// Encloses reports whether p is in b and not on its border.
func (b Box) Encloses(p Point) bool {
	return (b.Min.X-p.X)&(p.X-b.Max.X)&(b.Min.Y-p.Y)&(p.Y-b.Max.Y) < 0
}

// Overlaps reports whether two boxes share more than a border.
func (b Box) Overlaps(o Box) bool {
	return (b.Min.X-o.Max.X)&(o.Min.X-b.Max.X)&(b.Min.Y-o.Max.Y)&(o.Min.Y-b.Max.Y) < 0
}

// Clamp returns the point of b nearest to p.
func (b Box) Clamp(p Point) Point {
	return Point{min(max(p.X, b.Min.X), b.Max.X), min(max(p.Y, b.Min.Y), b.Max.Y)}
}

// Rim returns the point of b's border nearest to p.
func (b Box) Rim(p Point) Point {
	p = b.Clamp(p)
	west, east, south, north := p.X-b.Min.X, b.Max.X-p.X, p.Y-b.Min.Y, b.Max.Y-p.Y
	switch min(west, east, south, north) {
	case west:
		p.X = b.Min.X
	case east:
		p.X = b.Max.X
	case south:
		p.Y = b.Min.Y
	default:
		p.Y = b.Max.Y
	}
	return p
}

// To returns the distance from b to p, which is 0 inside b.
func (b Box) To(p Point) Dist { return b.Clamp(p).To(p) }

// Crosses reports whether the line from p to q enters b. Running along its border does not count.
func (b Box) Crosses(p, q Point) bool {
	return b.Overlaps(Span(p, q)) && (p == q || b.beside(p.Add(p), q.Sub(p)) < 0)
}

// beside returns how far b lies to the side of an endless line, times twice the length of line. It is negative if the
// line passes through b. Twice is twice a point of the line, which keeps the box's centre whole.
func (b Box) beside(twice, line Point) int64 {
	x, y := int64(line.X), int64(line.Y)
	across := x*int64(b.Min.Y+b.Max.Y-twice.Y) - y*int64(b.Min.X+b.Max.X-twice.X)
	return max(across, -across) - max(x, -x)*int64(b.Max.Y-b.Min.Y) - max(y, -y)*int64(b.Max.X-b.Min.X)
}

func (b Box) corners() [4]Point {
	return [...]Point{b.Min, {b.Max.X, b.Min.Y}, b.Max, {b.Min.X, b.Max.Y}}
}

// flanks returns b grown sideways, and b grown up and down. With a circle at each corner, they are all that is within
// d of b.
func (b Box) flanks(d Dist) [2]Box {
	return [...]Box{{b.Min.Sub(Point{X: d}), b.Max.Add(Point{X: d})}, {b.Min.Sub(Point{Y: d}), b.Max.Add(Point{Y: d})}}
}

// under reports whether a base covers any of b.
func (b Box) under(base Base) bool {
	v := b.Clamp(base.At).Sub(base.At)
	return v.Dot(v) < square(base.Radius) || b.Encloses(base.At)
}

// swept reports whether a base of the given radius covers any of b on its way from p to q.
func (b Box) swept(p, q Point, radius Dist) bool {
	if flanks := b.flanks(radius); flanks[0].Crosses(p, q) || flanks[1].Crosses(p, q) {
		return true
	}
	span := Span(p, q).Grow(radius)
	for _, corner := range b.corners() {
		if span.Holds(corner) && (Base{corner, radius}).Crosses(p, q) {
			return true
		}
	}
	return false
}

// Clip returns how far from p the line to q enters and leaves b. The two are equal if it misses.
func (b Box) Clip(p, q Point) (enter, leave Dist) {
	if !b.Crosses(p, q) {
		return 0, 0
	}
	return b.clip(p, q, p.To(q))
}

// clip is Clip for a line of some length that is known to cross b.
func (b *Box) clip(p, q Point, n Dist) (enter, leave Dist) {
	length := int64(n)
	from, to := int64(0), length
	slab := func(start, step, low, high Dist) {
		if step != 0 {
			a, z := int64(low-start)*length/int64(step), int64(high-start)*length/int64(step)
			from, to = max(from, min(a, z)), min(to, max(a, z))
		}
	}
	slab(p.X, q.X-p.X, b.Min.X, b.Max.X)
	slab(p.Y, q.Y-p.Y, b.Min.Y, b.Max.Y)
	return Dist(from), Dist(max(from, to))
}

func abs[N ~int32 | ~int64](n N) N { return max(n, -n) }

func square(d Dist) int64 { return int64(d) * int64(d) }
