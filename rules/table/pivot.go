package table

const (
	// arcStep is the most that a route turns at one point of an arc. It makes an arc 1% longer than the true one.
	arcStep Angle = 16
	unit          = 1 << unitBits
)

// pivot is a circle that a route may wrap: anticlockwise if its radius is positive, and clockwise if it is negative.
// With no radius it is a point.
type pivot struct {
	at     Point
	radius Dist
	// left is the least that is left to go from any point of it.
	left Dist
	// way holds, at a wall's corner, the signs of a heading on the quarter of the circle that is clear of the wall.
	way Point
	// east and north are 1 or -1 at a wall's corner, and say which quarter that is.
	east, north int8
	// ends marks a goal.
	ends bool
	// latest is the last stop that was made here, or 0.
	latest uint8
	// company is 0 until it is known, and then counts the obstacles and table edges near the circle, its own included.
	company uint8
}

// hides reports whether another pivot lies so squarely behind this corner's wall that no tangent leads to it.
func (p *pivot) hides(o *pivot) bool {
	d, margin := o.at.Sub(p.at), abs(p.radius)+abs(o.radius)
	return (d.X*Dist(p.east)+margin)&(d.Y*Dist(p.north)+margin) < 0
}

// exposed reports whether the rim, where it has the given heading, may be clear of the pivot's own wall. It is
// lenient, since the line from a mover who touches the wall has to climb out to the berth.
func (p *pivot) exposed(heading Point) bool {
	return p.leeway(heading, unit/4) >= 0
}

// leeway is negative if a step goes against the way round the corner by more than some lean, on either axis.
func (p *pivot) leeway(step Point, lean Dist) Dist {
	return (step.X*p.way.X + lean) | (step.Y*p.way.Y + lean)
}

// mayJoin has a bit for each of up to 64 pivots, to say that the tangent to it could be exposed at both ends. It takes
// no root: a tangent strays from the line between the centres by no more than the radii differ.
func (p *pivot) mayJoin(others []pivot) (may uint64) {
	for i := len(others) - 1; i >= 0; i-- {
		to := &others[i]
		x, y, wider := to.at.X-p.at.X, to.at.Y-p.at.Y, to.radius-p.radius
		lean := ((x^x>>31)+(y^y>>31))>>2 + (wider ^ wider>>31) + berth + 2 // each size may fall short by 1
		against := (x*p.way.X + lean) | (y*p.way.Y + lean) | (x*to.way.X + lean) | (y*to.way.Y + lean)
		may += may + uint64(uint32(^against)>>31)
	}
	return may
}

// rim returns where one who goes round the pivot has the given heading.
func (p *pivot) rim(heading Point, scale Dist) Point {
	return p.at.along(Point{heading.Y, -heading.X}, p.radius, scale)
}

// leave returns the heading on which a taut tape goes on to another pivot, having come to this one on some heading.
func (p *pivot) leave(came Point, to *pivot) (heading Point, ok bool) {
	if p.hides(to) || to.hides(p) {
		return heading, false
	}
	heading, ok = p.tangent(to)
	return heading, ok && to.exposed(heading) && p.exposed(heading) &&
		(came.Cross(heading)*int64(p.radius) >= 0 || came.Dot(heading) <= 0) // it never bends away
}

// tangent returns the heading of the line from one pivot to another, as a step of length unit.
func (p *pivot) tangent(to *pivot) (heading Point, ok bool) {
	const fine = 64 // lengths are in 64ths, so that pivots which nearly coincide still give a whole unit
	d := to.at.Sub(p.at)
	whole, aside := d.Dot(d), int64(to.radius-p.radius)
	var ahead int64
	switch {
	case whole == 0:
		return Point{}, false
	case aside*aside < whole:
		ahead, aside = int64(root((whole-aside*aside)*fine*fine)), aside*fine
	case square(Dist(abs(aside))-2*berth) <= whole: // only the berths overlap
		aside = int64(root(whole*fine*fine)) * (aside / abs(aside))
	default:
		return Point{}, false
	}
	x, y := int64(d.X), int64(d.Y)
	return Point{Dist((ahead*x + aside*y) * (unit / fine) / whole), Dist((ahead*y - aside*x) * (unit / fine) / whole)}, true
}

// wrap appends the corners of a polygon that turns round the pivot from one heading to another.
func (p *pivot) wrap(points []Point, from, to Point) []Point {
	step := arcStep
	if p.radius > 0 {
		step = -step
	}
	for p.radius != 0 && from != to {
		next := to
		if from.Dot(to) < int64(units[arcStep].cos)*unit && len(points) < len(arc{})-2 {
			next = from.Seen(step)
		}
		points = append(points, p.rim(from.Add(next), unit+Dist(from.Dot(next)>>unitBits)))
		from = next
	}
	return points
}

// keepsClear reports whether the n corners that wrap gives for a turn are sure to stay off the pivot's own obstacle, and
// within a 16th of its radius of the circle.
func (p *pivot) keepsClear(from, to Point, n int) bool {
	return n <= int(North/arcStep)+1 && p.leeway(from, 0)|p.leeway(to, 0) >= 0
}

// arc is room for the corners of three quarters of a turn, which is the most that is tried, and a point beyond.
type arc [192/arcStep + 3]Point
