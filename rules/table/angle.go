package table

// Angle is a direction, in 256ths of a turn anticlockwise from east. Sums wrap as angles do.
type Angle uint8

// The four directions of the table's edges.
const (
	East Angle = iota * 64
	North
	West
	South
)

// unitBits is the fixed-point precision of the direction table.
const unitBits = 14

// quarterSine holds the sines of the first quarter turn. They are written out so that no processor's rounding can
// change a game.
var quarterSine = [65]int16{
	0, 402, 804, 1205, 1606, 2006, 2404, 2801, 3196, 3590, 3981, 4370, 4756,
	5139, 5520, 5897, 6270, 6639, 7005, 7366, 7723, 8076, 8423, 8765, 9102, 9434,
	9760, 10080, 10394, 10702, 11003, 11297, 11585, 11866, 12140, 12406, 12665, 12916, 13160,
	13395, 13623, 13842, 14053, 14256, 14449, 14635, 14811, 14978, 15137, 15286, 15426, 15557,
	15679, 15791, 15893, 15986, 16069, 16143, 16207, 16261, 16305, 16340, 16364, 16379, 16384,
}

var units = func() (u [256]struct{ cos, sin int16 }) {
	for a := range 64 {
		c, s := quarterSine[64-a], quarterSine[a]
		for quarter := range 4 {
			u[a+64*quarter].cos, u[a+64*quarter].sin = c, s
			c, s = -s, c
		}
	}
	return u
}()

// octant gives the angle, up to an eighth of a turn, for each slope from 0 to 1 in 256ths.
var octant = func() (o [257]Angle) {
	for slope := range o {
		miss := func(a Angle) int64 { return abs(int64(units[a].sin)*256 - int64(units[a].cos)*int64(slope)) }
		for o[slope] < 32 && miss(o[slope]+1) < miss(o[slope]) {
			o[slope]++
		}
	}
	return o
}()

// Degrees converts a for use outside the engine.
func (a Angle) Degrees() float64 { return float64(a) * 360 / 256 }

// Apart returns the smaller turn between two directions, from 0 to 128.
func (a Angle) Apart(b Angle) int { return int(min(a-b, b-a)) }

// Step returns the point d from p in direction a.
func (p Point) Step(a Angle, d Dist) Point {
	u := units[a]
	return Point{p.X + Dist(int64(d)*int64(u.cos)/(1<<unitBits)), p.Y + Dist(int64(d)*int64(u.sin)/(1<<unitBits))}
}

// Seen returns the step p as someone facing a sees it: X ahead, and Y to the left.
func (p Point) Seen(a Angle) Point {
	u := Point{Dist(units[a].cos), Dist(units[a].sin)}
	return Point{Dist(u.Dot(p) >> unitBits), Dist(u.Cross(p) >> unitBits)}
}

// Bearing returns the direction from p to q, or East if they are the same.
func (p Point) Bearing(q Point) Angle {
	v := q.Sub(p)
	x, y := uint32(abs(v.X)), uint32(abs(v.Y))
	var a Angle
	switch {
	case y > x:
		a = North - octant[(x*256+y/2)/y]
	case x > 0:
		a = octant[(y*256+x/2)/x]
	}
	if v.X < 0 {
		a = West - a
	}
	if v.Y < 0 {
		a = -a
	}
	return a
}

// InArc reports whether q lies in the 90-degree arc of someone at p who faces a.
func (p Point) InArc(a Angle, q Point) bool {
	v := q.Sub(p).Seen(a)
	return v.X >= abs(v.Y)
}
