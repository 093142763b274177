package table

import "math"

// A taut tape runs straight, and bends only round the bases and the corners that are in its way. The search is A*
// over the tangents between those. An obstacle joins it only when a line meets it, so the cost follows what is on the
// route and not what is on the table.

const (
	// maxPivots and maxStops bound a search. A move is a few inches long, so only a maze reaches them, and the mover
	// then heads for the stop that is nearest its goal.
	maxPivots, maxStops = 96, 64
	// unreached is longer than any route.
	unreached = 2 * Far
	// greed is how much more the way that is left counts, when any way will do.
	greed = 4
)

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

// add takes in a pivot, both ways round, unless it is too far off the way to help. It returns those that it made, for
// the caller to finish in place.
func (s *search) add(at Point, radius, left Dist) []pivot {
	if s.nPivots+2 > maxPivots || s.mover.At.To(at)-radius+left >= min(s.bound, s.longest) {
		return nil
	}
	made := s.pivots[s.nPivots:][:1+min(radius, 1)]
	for i := range made {
		made[i].at, made[i].radius, made[i].left, radius = at, radius, left, -radius
	}
	s.nPivots += uint8(len(made))
	return made
}

// addTurn adds a pivot that is no goal.
func (s *search) addTurn(at Point, radius Dist) []pivot {
	return s.add(at, radius, max(0, s.left(at)-radius))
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
		s.addTurn(ring.At, ring.Radius+berth)
		return
	}
	piece := &s.table.pieces[obstacle]
	if piece.Effects&BlocksMove&^s.mover.Ignores == 0 {
		s.skirt(piece.Box)
		return
	}
	for i, corner := range piece.corners() {
		made := s.addTurn(corner, s.mover.Radius+berth)
		east, north := int8((i+1)&2-1), int8(i&2-1)
		for j := range made {
			p, side := &made[j], int8(1-2*j)
			p.east, p.north, p.wayX, p.wayY = east, north, -north*side, east*side
		}
	}
}

// skirt takes in the ways round difficult ground: its corners, its border's crossings of the goal, and the shortest
// ways out of it for an end that is in it.
func (s *search) skirt(b Box) {
	for _, corner := range b.corners() {
		s.addTurn(corner, 0)
	}
	s.endAlong(b)
	for _, end := range [...]Base{{At: s.mover.At}, s.goal} {
		if b.under(end) {
			p := b.Clamp(end.At)
			for _, out := range [...]Point{{b.Min.X, p.Y}, {b.Max.X, p.Y}, {p.X, b.Min.Y}, {p.X, b.Max.Y}} {
				s.addTurn(out, 0)
			}
		}
	}
}

// run finds the cheapest way. A stop is looked at again when there are new pivots, since one of them may be the
// better way on from it.
//
// Where any way that is cheap enough will do, it presses on from the stops that are nearest the goal, and comes back
// for the rest only if those lead nowhere.
func (s *search) run() {
	haste := Dist(0)
	if s.enough > 0 {
		haste = greed
	}
	for {
		next, least := -1, Dist(math.MaxInt32)
		for i := range s.stops[:s.nStops] {
			if here := &s.stops[i]; here.tried < s.nPivots && here.total < s.bound {
				if rank := here.total + haste*(here.total-here.cost); rank < least {
					next, least = i, rank
				}
			}
		}
		if next < 0 {
			return
		}
		s.expand(uint8(next), haste > 0)
	}
}

// expand tries the ways from a stop to the pivots that are new to it: all of them or, in haste, until one is clear.
func (s *search) expand(from uint8, hasty bool) {
	here := &s.stops[from]
	round := &s.pivots[here.pivot]
	for here.tried < s.nPivots && here.total < s.bound {
		to, ahead := here.tried, &s.pivots[here.tried]
		here.tried++
		// Most ways can be ruled out before any root is taken.
		if !round.mayJoin(ahead) {
			continue
		}
		spare := min(s.bound-here.cost, s.longest-here.length) - ahead.left
		if to != atGoal && (spare < 0 || !here.at.Within(ahead.at, spare+abs(ahead.radius))) || round.hides(ahead) || ahead.hides(round) {
			continue
		}
		heading, ok := round.tangent(ahead)
		if !ok || !ahead.exposed(heading) || !round.exposed(heading) ||
			here.heading.Cross(heading)*int64(round.radius) < 0 && here.heading.Dot(heading) > 0 { // a taut tape never bends away
			continue
		}
		if s.try(from, to, heading) && hasty {
			return
		}
	}
}

// try follows the way from a stop round its pivot, and straight on to another. It reports whether that made a stop.
func (s *search) try(from, to uint8, heading Point) bool {
	here, ahead := &s.stops[from], &s.pivots[to]
	at, onRing := ahead.rim(heading, unit), to == atGoal && s.goal.Radius > 0
	if onRing {
		at = s.goal.At.along(heading, -s.goal.Radius, unit)
	}
	straight, left := here.at.To(at), Dist(0)
	if !ahead.ends {
		left = s.left(at)
	}
	if here.cost+straight+left >= s.bound || here.length+straight+left >= s.longest ||
		s.dominated(to, at, heading, here.cost+straight) || onRing && !s.table.room(s.mover, at) {
		return false
	}
	var room arc
	length, cost, clear := s.follow(here, append(s.pivots[here.pivot].wrap(room[:0], here.heading, heading), at))
	if !clear || cost+left >= s.bound || cost != here.cost+straight && s.dominated(to, at, heading, cost) {
		return false
	}
	n := s.nStops
	switch {
	case ahead.ends:
		if s.best == 0 {
			s.best = n
			s.nStops++
		}
		if n, s.bound = s.best, cost; s.bound < s.enough {
			s.bound = 0
		}
	case n < maxStops-1: // the last is kept for the goal
		s.nStops++
	default:
		return false
	}
	there := &s.stops[n]
	there.at, there.heading, there.pivot, there.from, there.tried = at, heading, to, from, atGoal
	there.length, there.cost, there.total = length, cost, cost+left
	return true
}

// dominated reports whether another arrival at a pivot gets to where this one is for no more.
func (s *search) dominated(pivot uint8, at, heading Point, cost Dist) bool {
	side := int64(s.pivots[pivot].radius)
	for i := range s.stops[:s.nStops] {
		if o := &s.stops[i]; o.pivot == pivot && o.cost <= cost && o.heading.Cross(heading)*side >= 0 && o.at.Within(at, cost-o.cost) {
			return true
		}
	}
	return false
}

// follow measures the way from the start to a stop and on through some points, or meets what blocks it.
func (s *search) follow(from *stop, points []Point) (length, cost Dist, clear bool) {
	t, m, p := s.table, s.mover, from.at
	area := t.Bounds().Grow(-m.Radius)
	for _, q := range points {
		if !area.Holds(q) {
			return 0, 0, false
		}
		if obstacle := t.blocker(m, p, q); obstacle >= 0 {
			s.meet(obstacle)
			return 0, 0, false
		}
		p = q
	}
	length, cost, p = from.length, from.cost, from.at
	for _, q := range points {
		leg := p.To(q)
		toll, near := leg, Set(0)
		if s.weighs != 0 {
			near = t.Near(Span(p, q), s.weighs)
		}
		for near != 0 {
			if i := near.Pop(); t.pieces[i].Crosses(p, q) {
				s.meet(i)
				_, toll = t.advance(m, p, q, leg, unreached)
			}
		}
		length, cost, p = length+leg, cost+toll, q
	}
	return length, cost, true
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
