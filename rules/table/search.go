package table

import (
	"math"
	"math/bits"
)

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
	// earlier is the stop before it at the same pivot, or 0.
	earlier uint8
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
			p.east, p.north, p.way = east, north, Point{Dist(-north * side), Dist(east * side)}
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
		first := here.tried
		here.tried = min(s.nPivots, first+64)
		for may := round.mayJoin(s.pivots[first:here.tried]); may != 0 && here.total < s.bound; may &= may - 1 {
			to := first + uint8(bits.TrailingZeros64(may))
			ahead := &s.pivots[to]
			if to != atGoal && s.tooFar(here, ahead) {
				continue
			}
			if heading, ok := round.leave(here.heading, ahead); ok && s.try(here, ahead, from, to, heading) && hasty {
				here.tried = to + 1
				return
			}
		}
	}
}

// tooFar reports, without taking a root, whether the way through a stop and a pivot is sure to be too long.
func (s *search) tooFar(here *stop, ahead *pivot) bool {
	spare := min(s.bound-here.cost, s.longest-here.length) - ahead.left
	return spare < 0 || !here.at.Within(ahead.at, spare+abs(ahead.radius))
}

// try follows the way from a stop round its pivot, and straight on to another. It reports whether that made a stop.
func (s *search) try(here *stop, ahead *pivot, from, to uint8, heading Point) bool {
	at, onRing := ahead.rim(heading, unit), to == atGoal && s.goal.Radius > 0
	if onRing {
		at = s.goal.At.along(heading, -s.goal.Radius, unit)
	}
	straight, left := here.at.To(at), Dist(0)
	if !ahead.ends {
		left = s.left(at)
	}
	if here.cost+straight+left >= s.bound || here.length+straight+left >= s.longest ||
		s.dominated(ahead, at, heading, here.cost+straight) || onRing && !s.table.room(s.mover, at) {
		return false
	}
	length, cost, clear := s.follow(here, heading, at)
	if !clear || cost+left >= s.bound || cost != here.cost+straight && s.dominated(ahead, at, heading, cost) {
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
		s.stops[n].earlier, ahead.latest = ahead.latest, n
	default:
		return false
	}
	there := &s.stops[n]
	there.at, there.heading, there.pivot, there.from, there.tried = at, heading, to, from, atGoal
	there.length, there.cost, there.total = length, cost, cost+left
	return true
}

// dominated reports whether another arrival at a pivot gets to where this one is for no more.
func (s *search) dominated(p *pivot, at, heading Point, cost Dist) bool {
	for i := p.latest; i != 0; {
		o := &s.stops[i%maxStops]
		if i = o.earlier; o.cost <= cost && o.heading.Cross(heading)*int64(p.radius) >= 0 && o.at.Within(at, cost-o.cost) {
			return true
		}
	}
	return false
}

// follow measures the way from the start to a stop, round its pivot to a heading and on to an end, or meets what blocks it.
func (s *search) follow(from *stop, heading, end Point) (length, cost Dist, clear bool) {
	t, m, round := s.table, s.mover, &s.pivots[from.pivot]
	var room arc
	points := append(round.wrap(room[:0], from.heading, heading), end)
	free := 0
	if n := len(points) - 1; n > 0 && round.keepsClear(from.heading, heading, n) && s.alone(round) {
		free = n
	}
	length, p := from.length, from.at
	for i, q := range points {
		leg := p.To(q)
		if i >= free {
			if !t.Bounds().Grow(-m.Radius).Holds(q) {
				return 0, 0, false
			}
			if obstacle := t.blocker(m, p, q, leg); obstacle >= 0 {
				s.meet(obstacle)
				return 0, 0, false
			}
		}
		length, p = length+leg, q
	}
	return length, from.cost + length - from.length + s.toll(from.at, points), true
}

// alone reports whether only its own obstacle is near enough to block a way round a pivot.
func (s *search) alone(p *pivot) bool {
	if p.company == 0 {
		t, m := s.table, s.mover
		swept, n := Base{p.at, abs(p.radius)*17/16 + berth + m.Radius}, 0
		if !t.Bounds().Grow(-swept.Radius).Holds(p.at) {
			n++
		}
		for near := t.Near(Box{p.at, p.at}.Grow(swept.Radius), BlocksMove&^m.Ignores); near != 0; {
			if t.pieces[near.Pop()].under(swept) {
				n++
			}
		}
		for _, bar := range m.Bars {
			if bar.Overlaps(swept) {
				n++
			}
		}
		p.company = uint8(min(n, 2))
	}
	return p.company == 1
}

// toll returns what difficult ground adds to the way from p through some points, and meets that ground.
func (s *search) toll(p Point, points []Point) (toll Dist) {
	t, span := s.table, Box{p, p}
	if s.weighs == 0 {
		return 0
	}
	for _, q := range points {
		span = span.Including(q)
	}
	slow := t.Near(span, s.weighs)
	for i := 0; slow != 0 && i < len(points); i++ {
		q, crossed := points[i], Set(0)
		for near := slow; near != 0; {
			if k := near.Pop(); t.pieces[k].Crosses(p, q) {
				s.meet(k)
				crossed |= 1 << k
			}
		}
		if crossed != 0 {
			leg := p.To(q)
			_, cost := t.wade(crossed, p, q, leg, unreached)
			toll += cost - leg
		}
		p = q
	}
	return toll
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
