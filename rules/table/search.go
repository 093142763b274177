package table

// A taut tape runs straight, and bends only round the bases and the corners that are in its way. The search is A*
// over the tangents between those. An obstacle joins it only when a line meets it, so the cost follows what is on the
// route and not what is on the table.

const (
	// maxPivots and maxStops bound a search. A move is a few inches long, so only a maze reaches them, and the mover
	// then heads for the stop that is nearest its goal.
	maxPivots, maxStops = 96, 64
	// unreached is longer than any route.
	unreached = 2 * Far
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
	// ends marks a goal.
	ends bool
}

// hides reports whether another pivot lies so squarely behind this corner's wall that no tangent leads to it.
func (p *pivot) hides(o *pivot) bool {
	d, margin := o.at.Sub(p.at), abs(p.radius)+abs(o.radius)
	return d.X*Dist(p.east) < -margin && d.Y*Dist(p.north) < -margin
}

// exposed reports whether the rim, where it has the given heading, may be clear of the pivot's own wall. It is
// lenient, since the line from a mover who touches the wall has to climb out to the berth.
func (p *pivot) exposed(heading Point) bool {
	least := -int64(abs(p.radius)) * unit / 4
	return int64(heading.Y*Dist(p.east))*int64(p.radius) >= least && int64(-heading.X*Dist(p.north))*int64(p.radius) >= least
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

// stop is an arrival at a pivot.
type stop struct {
	at, heading Point
	// length and cost are from the start, and total adds to the cost the straight way that is left.
	length, cost, total Dist
	pivot, from         uint8
	// tried counts the pivots that it has looked for a way to.
	tried uint8
}

type search struct {
	table *Table
	mover *Mover
	// goal is where to end or, if it has a radius, a circle to end on.
	goal Base
	// weighs is Difficult if such ground is to count double, and be gone round.
	weighs Effect
	// free is whether some end of a stretch of the goal's circle has room.
	free bool
	// A way's cost must stay under bound, and its length under longest.
	bound, longest Dist
	// enough is a cost so low that there is no need to look for a better way.
	enough Dist

	pivots          [maxPivots]pivot
	stops           [maxStops]stop
	nPivots, nStops uint8
	// best is the stop at the end of the cheapest way found, or 0.
	best uint8
	met  [4]uint64
}

// The first two pivots.
const atStart, atGoal = 0, 1

// begin readies a search that has its table and mover. Passing those in would move them to the heap.
func (s *search) begin(goal Base, bound Dist) {
	m := s.mover
	s.goal, s.bound, s.longest = goal, bound, bound
	s.pivots[atStart], s.pivots[atGoal], s.nPivots = pivot{at: m.At}, pivot{at: goal.At, ends: true}, 2
	s.stops[0], s.nStops = stop{at: m.At, total: s.left(m.At), tried: atGoal}, 1
}

func (s *search) left(p Point) Dist { return max(0, p.To(s.goal.At)-s.goal.Radius) }

// add takes in a pivot, both ways round, unless it is too far off the way to help.
func (s *search) add(p pivot) {
	if !p.ends {
		p.left = max(0, s.left(p.at)-p.radius)
	}
	if s.nPivots+2 > maxPivots || s.mover.At.To(p.at)-p.radius+p.left >= min(s.bound, s.longest) {
		return
	}
	s.pivots[s.nPivots] = p
	if s.nPivots++; p.radius != 0 {
		p.radius = -p.radius
		s.pivots[s.nPivots] = p
		s.nPivots++
	}
}

// meet takes in an obstacle, numbered as Table.blocker does, the first time that it is in the way.
func (s *search) meet(obstacle int) {
	word, bit := &s.met[obstacle/64%len(s.met)], uint64(1)<<(obstacle%64)
	if *word&bit != 0 {
		return
	}
	*word |= bit
	if obstacle >= MaxPieces {
		ring := s.mover.ring(s.mover.Bars[obstacle-MaxPieces])
		s.add(pivot{at: ring.At, radius: ring.Radius + berth})
		return
	}
	piece := &s.table.pieces[obstacle]
	if piece.Effects&BlocksMove&^s.mover.Ignores == 0 {
		s.skirt(piece.Box)
		return
	}
	for i, corner := range piece.corners() {
		s.add(pivot{at: corner, radius: s.mover.Radius + berth, east: [...]int8{-1, 1, 1, -1}[i], north: [...]int8{-1, -1, 1, 1}[i]})
	}
}

// skirt takes in the ways round difficult ground: its corners, its border's crossings of the goal, and the shortest
// ways out of it for an end that is in it.
func (s *search) skirt(b Box) {
	for _, corner := range b.corners() {
		s.add(pivot{at: corner})
	}
	s.endAlong(b)
	for _, end := range [...]Base{{At: s.mover.At}, s.goal} {
		if b.under(end) {
			p := b.Clamp(end.At)
			for _, out := range [...]Point{{b.Min.X, p.Y}, {b.Max.X, p.Y}, {p.X, b.Min.Y}, {p.X, b.Max.Y}} {
				s.add(pivot{at: out})
			}
		}
	}
}

// run finds the cheapest way. A stop is looked at again when there are new pivots, since one of them may be the
// better way on from it.
func (s *search) run() {
	for {
		next, least := -1, s.bound
		for i := range s.stops[:s.nStops] {
			if here := &s.stops[i]; here.total < least && here.tried < s.nPivots {
				next, least = i, here.total
			}
		}
		if next < 0 {
			return
		}
		for here := &s.stops[next]; here.tried < s.nPivots && here.total < s.bound; here.tried++ {
			s.try(uint8(next), here.tried)
		}
	}
}

// try follows the way from a stop round its pivot, and straight on to another.
func (s *search) try(from, to uint8) {
	here := &s.stops[from]
	round, ahead := &s.pivots[here.pivot], &s.pivots[to]
	// Most ways can be ruled out before any root is taken.
	spare := min(s.bound-here.cost, s.longest-here.length) - ahead.left
	if to != atGoal && (spare < 0 || !here.at.Within(ahead.at, spare+abs(ahead.radius))) || round.hides(ahead) || ahead.hides(round) {
		return
	}
	heading, ok := round.tangent(ahead)
	if !ok || !ahead.exposed(heading) || !round.exposed(heading) ||
		here.heading.Cross(heading)*int64(round.radius) < 0 && here.heading.Dot(heading) > 0 { // a taut tape never bends away
		return
	}
	there := stop{at: ahead.rim(heading, unit), heading: heading, pivot: to, from: from, tried: atGoal}
	onRing := to == atGoal && s.goal.Radius > 0
	if onRing {
		there.at = s.goal.At.along(heading, -s.goal.Radius, unit)
	}
	straight, left := here.at.To(there.at), Dist(0)
	if !ahead.ends {
		left = s.left(there.at)
	}
	if there.cost = here.cost + straight; there.cost+left >= s.bound || here.length+straight+left >= s.longest ||
		s.dominated(&there) || onRing && !s.table.room(s.mover, there.at) {
		return
	}
	var room arc
	if !s.follow(here, append(round.wrap(room[:0], here.heading, heading), there.at), &there) {
		return
	}
	if there.total = there.cost + left; there.total >= s.bound || s.dominated(&there) {
		return
	}
	switch {
	case ahead.ends:
		if s.best == 0 {
			s.best = s.nStops
			s.nStops++
		}
		if s.stops[s.best], s.bound = there, there.total; s.bound < s.enough {
			s.bound = 0
		}
	case s.nStops < maxStops-1: // the last is kept for the goal
		s.stops[s.nStops] = there
		s.nStops++
	}
}

// dominated reports whether another arrival at the same pivot gets to where this one is for no more.
func (s *search) dominated(there *stop) bool {
	side := int64(s.pivots[there.pivot].radius)
	for i := range s.stops[:s.nStops] {
		if o := &s.stops[i]; o.pivot == there.pivot && o.cost <= there.cost &&
			o.heading.Cross(there.heading)*side >= 0 && o.at.Within(there.at, there.cost-o.cost) {
			return true
		}
	}
	return false
}

// follow measures the way from one stop through some points to another, or meets what blocks it.
func (s *search) follow(from *stop, points []Point, to *stop) bool {
	t, m, p := s.table, s.mover, from.at
	area := t.Bounds().Grow(-m.Radius)
	for _, q := range points {
		if !area.Holds(q) {
			return false
		}
		if obstacle := t.blocker(m, p, q); obstacle >= 0 {
			s.meet(obstacle)
			return false
		}
		p = q
	}
	to.length, to.cost, p = from.length, from.cost, from.at
	for _, q := range points {
		length := p.To(q)
		cost := length
		for near := t.Near(Span(p, q), s.weighs); near != 0; {
			if i := near.Pop(); t.pieces[i].Crosses(p, q) {
				s.meet(i)
				_, cost = t.advance(m, p, q, length, unreached)
			}
		}
		to.length, to.cost, p = to.length+length, to.cost+cost, q
	}
	return true
}

// route makes r the way that was found or, failing one, the way to the stop that is nearest the goal. Its Cost is
// not worked out.
func (s *search) route(r *Route) {
	last := s.best
	for i := range s.stops[:s.nStops] {
		if here, nearest := &s.stops[i], &s.stops[last]; s.best == 0 && here.total-here.cost < nearest.total-nearest.cost {
			last = uint8(i)
		}
	}
	r.points[0], r.n, r.Arrived = s.mover.At, 1, s.best != 0
	s.trace(r, &s.stops[last])
	r.extend(s.stops[last].at)
}

// trace adds the turns on the way to a stop.
func (s *search) trace(r *Route, to *stop) {
	if to.from == 0 {
		return
	}
	from := &s.stops[to.from]
	s.trace(r, from)
	round := &s.pivots[from.pivot]
	if round.radius == 0 {
		r.extend(round.at)
	}
	var room arc
	for _, p := range round.wrap(room[:0], from.heading, to.heading) {
		r.extend(p)
	}
}
