package table

const (
	// maxTurns is the most points that a route has, with its start and end.
	maxTurns = 24
	// berth keeps a route off the corners that it turns, so that rounding never cuts one.
	berth = Touch / 4
)

// Mover is a model about to move.
type Mover struct {
	Base
	// Reach is how far it may go. Difficult ground costs double.
	Reach Dist
	// Ignores names the effects that do not hinder it on the way. It never ends inside what blocks movement.
	Ignores Effect
	// Bars are bases that it must go round. It may move away from one that it already overlaps.
	Bars []Base
	// Crowd are bases that it may cross but not end on.
	Crowd []Base
	// AllOrNothing says that a route is of no use unless it arrives, which spares the search every way beyond Reach.
	AllOrNothing bool
}

// Route is the way that a move went.
type Route struct {
	points [maxTurns]Point
	n      int
	// Cost is the reach that it used.
	Cost Dist
	// Arrived reports whether it ends where the mover meant to go.
	Arrived bool
}

// Line returns the route that goes straight from p to q.
func Line(p, q Point) Route {
	return Route{points: [maxTurns]Point{p, q}, n: 2, Cost: p.To(q), Arrived: true}
}

// Points returns the start, each turn and the end.
func (r *Route) Points() []Point { return r.points[:r.n] }

// End returns where the move stops.
func (r *Route) End() Point { return r.points[r.n-1] }

// extend adds a point. A route that has no room for it stops short.
func (r *Route) extend(p Point) {
	if r.n == maxTurns {
		r.Arrived = false
		return
	}
	r.points[r.n] = p
	r.n++
}

// Until returns the part of a route up to where it passes nearest to p. Its Cost is not worked out.
func (r *Route) Until(p Point) Route {
	cut := Route{points: r.points, n: 1}
	nearest := r.points[0]
	for i := 1; i < r.n; i++ {
		from, line := r.points[i-1], r.points[i].Sub(r.points[i-1])
		length := line.Len()
		if length == 0 {
			continue
		}
		at := r.points[i]
		if ahead := Dist(line.Dot(p.Sub(from)) / int64(length)); ahead < length {
			at = from.along(line, max(ahead, 0), length)
		}
		if at.To(p) < nearest.To(p) {
			nearest, cut.n = at, i+1
		}
	}
	cut.points[cut.n-1] = nearest
	return cut
}

// Walk moves towards goal by the shortest way round what blocks it, as far as the mover's reach allows. A goal off
// the table or inside a wall stands for the nearest point that is not.
func (t *Table) Walk(m *Mover, goal Point) (r Route) {
	goal = t.standable(m, goal)
	r.points[0], r.points[1], r.n, r.Arrived = m.At, goal, 2, true
	if obstacle := t.blocker(m, m.At, goal, m.At.To(goal)); obstacle >= 0 {
		t.detour(m, obstacle, &r)
	}
	t.limit(m, &r)
	return r
}

// detour replaces a straight route, which meets an obstacle, with the way round.
func (t *Table) detour(m *Mover, obstacle int, r *Route) {
	bound := unreached
	if m.AllOrNothing {
		bound = m.Reach + 1
	}
	s := search{table: t, mover: m}
	s.begin(Base{At: r.End()}, bound)
	s.stops[0].tried++
	s.meet(obstacle)
	s.run()
	s.route(r)
}

// Dash moves straight towards goal, and stops at the first wall, bar or table edge.
func (t *Table) Dash(m *Mover, goal Point) (r Route) {
	length := m.At.To(goal)
	r.points[0], r.points[1], r.n, r.Arrived = m.At, goal, 2, true
	if stop := t.clearance(m, goal, length); stop < length {
		r.points[1], r.Arrived = m.At.along(goal.Sub(m.At), max(0, stop-berth), length), false
	}
	t.limit(m, &r)
	return r
}

// clearance returns how far the mover can go on the line of some length to goal.
func (t *Table) clearance(m *Mover, goal Point, length Dist) Dist {
	stop, line := length, goal.Sub(m.At)
	if area := t.Bounds().Grow(-m.Radius); !area.Holds(goal) {
		_, stop = area.Clip(m.At, goal)
	}
	stopAt := func(b Base) {
		if b.Crosses(m.At, goal) {
			v := b.At.Sub(m.At)
			ahead, aside := Dist(line.Dot(v)/int64(max(length, 1))), Dist(line.Cross(v)/int64(max(length, 1)))
			stop = min(stop, ahead-root(max(0, square(b.Radius)-square(aside))))
		}
	}
	span := Span(m.At, goal).Grow(m.Radius)
	for near := t.Near(span, BlocksMove&^m.Ignores); near != 0; {
		wall := &t.pieces[near.Pop()].Box
		if !wall.Overlaps(span) || wall.beside(m.At.Add(m.At), line) > 2*int64(m.Radius)*int64(length+1) {
			continue
		}
		for _, side := range wall.flanks(m.Radius) {
			if enter, leave := side.Clip(m.At, goal); enter < leave {
				stop = min(stop, enter)
			}
		}
		for _, corner := range wall.corners() {
			if abs(line.Cross(corner.Sub(m.At))) <= int64(m.Radius)*int64(length) {
				stopAt(Base{corner, m.Radius})
			}
		}
	}
	for _, bar := range m.Bars {
		stopAt(m.ring(bar))
	}
	return stop
}

// ring returns the circle that the mover's centre must keep out of.
func (m *Mover) ring(bar Base) Base {
	bar.Radius += m.Radius
	if bar.At.Within(m.At, bar.Radius) {
		bar.Radius = bar.At.To(m.At)
	}
	return bar
}

// room reports whether the mover may end at p.
func (t *Table) room(m *Mover, p Point) bool {
	b := Base{p, m.Radius}
	return !b.overlapsAny(m.Crowd) && !b.overlapsAny(m.Bars) && t.Fits(b)
}

// standable moves goal onto the table and out of walls and bars, where one push each is enough.
func (t *Table) standable(m *Mover, goal Point) Point {
	area := t.Bounds().Grow(-m.Radius)
	goal = area.Clamp(goal)
	for near := t.Near(Box{goal, goal}.Grow(m.Radius), BlocksMove); near != 0; {
		if wall := &t.pieces[near.Pop()]; wall.under(Base{goal, m.Radius}) {
			goal = wall.Grow(m.Radius).Rim(goal)
		}
	}
	for _, bar := range m.Bars {
		if bar.Overlaps(Base{goal, m.Radius}) {
			goal = bar.At.Toward(m.At, bar.Radius+m.Radius+berth)
		}
	}
	return area.Clamp(goal)
}

// blocker returns something that blocks the line of some length from p to q: a piece's index, MaxPieces plus a bar's,
// or -1.
//
// Most lines graze the corners and bases that they have just gone round, so each obstacle is first measured against the
// endless line. That leaves the exact test for those that are all but sure to be in the way.
func (t *Table) blocker(m *Mover, p, q Point, length Dist) int {
	span := Span(p, q).Grow(m.Radius)
	for near := t.Near(span, BlocksMove&^m.Ignores); near != 0; {
		if i := near.Pop(); t.pieces[i].Overlaps(span) && t.pieces[i].stops(p, q, length, m.Radius) {
			return i
		}
	}
	for i := 0; i < len(m.Bars); i++ {
		if i += skim(m.Bars[i:], p, q.Sub(p), length+1, m.Radius); i < len(m.Bars) && m.ring(m.Bars[i]).Crosses(p, q) {
			return MaxPieces + i
		}
	}
	return -1
}

func (b *Box) stops(p, q Point, length, radius Dist) bool {
	return b.beside(p.Add(p), q.Sub(p)) <= 2*int64(radius)*int64(length+1) && b.swept(p, q, radius)
}

func (t *Table) blocked(m *Mover, p, q Point) bool { return t.blocker(m, p, q, p.To(q)) >= 0 }

// skim counts the bases before the first that may come within a margin of a line, which is no longer than length. It
// is kept apart so that its loop has the registers to itself.
//
//go:noinline
func skim(bases []Base, from, line Point, length, margin Dist) int {
	x, y, n := int64(line.X), int64(line.Y), int64(length)
	for i := range bases {
		b := &bases[i]
		dx, dy, wide := int64(b.At.X-from.X), int64(b.At.Y-from.Y), int64(b.Radius+margin)*n
		aside, ahead := x*dy-y*dx, x*dx+y*dy
		if (wide+aside)|(wide-aside)|(wide+ahead)|(wide+n*n-ahead) >= 0 {
			return i
		}
	}
	return len(bases)
}

// limit cuts a route where the mover's reach runs out, and settles it.
func (t *Table) limit(m *Mover, r *Route) {
	r.Cost = 0
	for i := 1; i < r.n; i++ {
		p, q := r.points[i-1], r.points[i]
		length := p.To(q)
		gone, cost := t.advance(m, p, q, length, m.Reach-r.Cost)
		r.Cost += cost
		if gone < length {
			r.points[i], r.n, r.Arrived = p.along(q.Sub(p), gone, length), i+1, false
		}
	}
	t.Settle(m, r)
}

// Settle draws a route's end back until the mover has room to stand there.
func (t *Table) Settle(m *Mover, r *Route) {
	for r.n > 1 && !t.room(m, r.End()) {
		r.Arrived = false
		if end, back := r.End(), r.points[r.n-2]; end.Within(back, backStep) {
			r.n--
		} else {
			r.points[r.n-1] = m.backOff(end, back)
		}
	}
}

// backStep is how far at a time a mover draws back.
const backStep = Inch / 8

// backOff takes a step from p towards back, and then as many like it as still leave the mover on the same base of the crowd.
func (m *Mover) backOff(p, back Point) Point {
	var ring Base
	for _, b := range m.Crowd {
		if b.Overlaps(Base{p, m.Radius}) {
			ring = Base{b.At, b.Radius + m.Radius}
			break
		}
	}
	// Rounding seldom changes the step. Checking that it has not, unlike working it out, need not wait for the last one.
	step := p.Toward(back, backStep).Sub(p)
	for p = p.Add(step); ring.Overlaps(Base{At: p}) && !p.Within(back, backStep) && p.Toward(back, backStep) == p.Add(step); {
		p = p.Add(step)
	}
	return p
}

// Stride returns where some reach takes the mover on the line from p to q, and what that costs. It minds only difficult
// ground, so it is for a line that is known to be clear.
func (t *Table) Stride(m *Mover, p, q Point, reach Dist) (end Point, cost Dist) {
	length := p.To(q)
	gone, cost := t.advance(m, p, q, length, reach)
	if gone < length {
		q = p.along(q.Sub(p), gone, length)
	}
	return q, cost
}

// advance returns how far along the line from p to q the given reach carries the mover, and what that costs.
func (t *Table) advance(m *Mover, p, q Point, length, reach Dist) (gone, cost Dist) {
	return t.wade(t.Near(Span(p, q), Difficult&^m.Ignores), p, q, length, reach)
}

// wade is advance, where only some pieces are slow.
func (t *Table) wade(slow Set, p, q Point, length, reach Dist) (gone, cost Dist) {
	for slow != 0 && gone < length && cost < reach {
		// Find the next stretch of difficult ground. Pieces may overlap, and ground is slow only once.
		enter, leave, first := length, length, Set(0)
		for near := slow; near != 0; {
			i := near.Pop()
			var a, z Dist
			if b := &t.pieces[i].Box; b.Crosses(p, q) {
				a, z = b.clip(p, q, length)
			}
			if a = max(a, gone); z <= a {
				slow &^= 1 << i
			} else if a < enter {
				enter, leave, first = a, z, 1<<i
			}
		}
		open := min(enter-gone, reach-cost)
		gone, cost, slow = gone+open, cost+open, slow&^first
		if 2*(leave-enter) > reach-cost {
			return gone + (reach-cost)/2, reach
		}
		gone, cost = gone+leave-enter, cost+2*(leave-enter)
	}
	open := max(0, min(length-gone, reach-cost))
	return gone + open, cost + open
}
