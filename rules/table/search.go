package table

import (
	"math"
	"math/bits"
)

// maxWaypoints bounds a route search. A move is a few inches long, so only a maze reaches it, and the mover then
// heads for the waypoint nearest its goal.
const maxWaypoints = 48

// unreached is longer than any route.
const unreached = 2 * Far

// waypoint is a corner that a route may turn.
type waypoint struct {
	at         Point
	cost, left Dist // from the start by the best way known, and straight to the goal
	from       int8
}

// The first two waypoints are the mover's place and its goal.
const start, end = 0, 1

// waypoints is a set of waypoints, by index.
type waypoints uint64

func (w waypoints) first() int { return bits.TrailingZeros64(uint64(w)) }

// search is A* over the corners of whatever gets in the way. Corners are added only when a line meets their
// owner, so the cost follows the obstacles on the route and not those on the table. It gives up, and reports false,
// once every way that is left is longer than bound.
func (t *Table) search(m *Mover, goal Point, bound Dist, r *Route) bool {
	var points [maxWaypoints]waypoint
	var near surroundings
	near.gather(t, m, goal)
	n := 0
	add := func(p Point) {
		points[n] = waypoint{at: p, cost: unreached, left: p.To(goal)}
		near.note(n, p)
		n++
	}
	add(m.At)
	add(goal)
	points[start].cost = 0

	var met [4]uint64
	area := t.Bounds().Grow(-m.Radius)
	best, done, reached := start, waypoints(0), waypoints(0)
	for at := start; at >= 0 && at != end; {
		here := &points[at]
		if here.cost+here.left > bound {
			return false
		}
		done |= 1 << at
		if here.left < points[best].left {
			best = at
		}
		// Each round tries the waypoints that the round before it added.
		for tried := done; tried != 1<<n-1; {
			round := (1<<n - 1) &^ tried
			tried |= round
			traced, dull := near.trace(at, round)
			for round &^= dull; round != 0; round &= round - 1 {
				i := round.first()
				there := &points[i]
				cost := here.cost + here.at.To(there.at)
				if cost >= there.cost || cost+there.left >= points[end].cost || m.AllOrNothing && cost+there.left > m.Reach {
					continue
				}
				var b int
				if traced>>i&1 != 0 {
					b = near.meet(i)
				} else {
					b = t.blocker(m, here.at, there.at)
				}
				if b < 0 {
					there.cost, there.from, reached = cost, int8(at), reached|1<<i
					continue
				}
				if b >= 64*len(met) || met[b/64]&(1<<(b%64)) != 0 || n+4 > maxWaypoints {
					continue
				}
				met[b/64] |= 1 << (b % 64)
				box := t.outline(m, b)
				for _, c := range [4]Point{box.Min, {box.Max.X, box.Min.Y}, box.Max, {box.Min.X, box.Max.Y}} {
					if area.Holds(c) {
						add(c)
					}
				}
			}
		}
		if at = mostPromising(&points, reached&^done); at == end {
			best = end
		}
	}
	r.follow(&points, best)
	return true
}

// follow makes r the best way known to a waypoint, or as much of it as fits.
func (r *Route) follow(points *[maxWaypoints]waypoint, last int) {
	turns := 1
	for i := last; i != start; i = int(points[i].from) {
		turns++
	}
	r.n, r.Arrived = min(turns, maxTurns), last == end && turns <= maxTurns
	for i, k := last, turns-1; k >= 0; i, k = int(points[i].from), k-1 {
		if k < maxTurns {
			r.points[k] = points[i].at
		}
	}
}

// mostPromising returns the first of the open waypoints that lie on the shortest way, or -1 if none is open.
func mostPromising(points *[maxWaypoints]waypoint, open waypoints) int {
	shortest := int64(math.MaxInt64) // a length above an index
	for ; open != 0; open &= open - 1 {
		i := open.first()
		shortest = min(shortest, int64(points[i].cost+points[i].left)<<8|int64(i))
	}
	return int(int8(shortest))
}

// outline returns the box whose corners lead round a blocker.
func (t *Table) outline(m *Mover, blocker int) Box {
	if blocker < MaxPieces {
		return t.pieces[blocker].Grow(m.Radius + berth)
	}
	bar := m.Bars[blocker-MaxPieces]
	return Box{bar.At, bar.At}.Grow(bar.Radius + m.Radius + berth)
}

const (
	// lanes is how many lines or obstacles a vector kernel tests at once.
	lanes = 8
	// maxNear is the most walls, and the most bars, that surroundings hold.
	maxNear = 2 * lanes
	// detour is how far surroundings reach beyond the straight way and the bars.
	detour = 3 * Inch
)

// offset is a point measured from the corner of a window. At 16 bits, one instruction takes eight exact dot products.
type offset struct{ x, y int16 }

// surroundings are the obstacles in a window round a search, laid out for a kernel that gives Table.blocker's answer
// for many lines at once. A search through a crowd spends nearly all its time on that question. Whatever does not
// fit the window is not traced, and is left to Table.blocker.
type surroundings struct {
	// window is empty if nothing can be traced.
	window       Box
	walls, rings int
	// Walls are grown by the mover's radius, and cut to the window.
	wallMin, wallMax [maxNear]offset
	ringAt           [maxNear]offset
	ringRadius       [maxNear]Dist
	// names turns a wall's place, or maxNear plus a ring's, into what Table.blocker calls it. The last is for none.
	names [2*maxNear + 1]int16

	// met has a bit for the place of each obstacle that the search has no more use for.
	met    uint64
	inside waypoints
	at     [maxWaypoints]offset
	// first is the place of the first obstacle on the line that was last traced to each waypoint.
	first [maxWaypoints]uint8
}

func (s *surroundings) gather(t *Table, m *Mover, goal Point) {
	if !vectors || len(m.Bars) > maxNear {
		return
	}
	window := Span(m.At, goal)
	for i := range m.Bars {
		window = window.including(m.Bars[i].At)
	}
	window = window.Grow(detour)
	walls, size := t.Near(window.Grow(m.Radius), BlocksMove&^m.Ignores), window.Size()
	if max(size.X, size.Y) > math.MaxInt16 || bits.OnesCount64(uint64(walls)) > maxNear {
		return
	}
	s.window, s.rings, s.names[2*maxNear] = window, len(m.Bars), -1
	for ; walls != 0; s.walls++ {
		i := walls.Pop()
		wall := t.pieces[i].Grow(m.Radius)
		s.wallMin[s.walls] = s.offset(window.Clamp(wall.Min))
		s.wallMax[s.walls] = s.offset(window.Clamp(wall.Max))
		s.names[s.walls] = int16(i)
	}
	for i, bar := range m.Bars {
		s.ringAt[i], s.ringRadius[i], s.names[maxNear+i] = s.offset(bar.At), m.ring(bar).Radius, int16(MaxPieces+i)
		if s.ringRadius[i] > math.MaxInt16 {
			s.window = Box{}
		}
	}
}

func (s *surroundings) offset(p Point) offset {
	return offset{int16(p.X - s.window.Min.X), int16(p.Y - s.window.Min.Y)}
}

// note takes in a new waypoint.
func (s *surroundings) note(i int, p Point) {
	if s.window.Encloses(p) {
		s.inside, s.at[i] = s.inside|1<<i, s.offset(p)
	}
}

// trace tests the lines from one waypoint to as many of the others as it can. The dull ones, which are most, are
// blocked first by an obstacle that has been met already.
func (s *surroundings) trace(from int, to waypoints) (traced, dull waypoints) {
	if to &= s.inside; to == 0 || s.inside>>from&1 == 0 {
		return 0, 0
	}
	return to, trace(s, from, to)
}

// meet is Table.blocker for the line that was last traced to a waypoint. The blocker then counts as met.
func (s *surroundings) meet(to int) int {
	place := s.first[to]
	s.met |= uint64(uint32(1) << place) // a clear line's place is shifted out
	return int(s.names[place])
}
