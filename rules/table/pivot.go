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
	// east and north are 1 or -1 at a wall's corner, and say which quarter of the circle is clear of the wall.
	east, north int8
	// wayX and wayY are the signs of a heading on that quarter.
	wayX, wayY int8
	// ends marks a goal.
	ends bool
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
	return (step.X*Dist(p.wayX) + lean) | (step.Y*Dist(p.wayY) + lean)
}

// mayJoin reports whether the tangent to another pivot could be exposed at both ends, without taking a root: it strays
// from the line between the centres by no more than the radii differ.
func (p *pivot) mayJoin(to *pivot) bool {
	d := to.at.Sub(p.at)
	lean := (abs(d.X)+abs(d.Y))>>2 + abs(to.radius-p.radius) + berth
	return p.leeway(d, lean)|to.leeway(d, lean) >= 0
}

// rim returns where one who goes round the pivot has the given heading.
func (p *pivot) rim(heading Point, scale Dist) Point {
	return p.at.along(Point{heading.Y, -heading.X}, p.radius, scale)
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

// arc is room for the corners of three quarters of a turn, which is the most that is tried, and a point beyond.
type arc [192/arcStep + 3]Point
