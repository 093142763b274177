package entities

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// movers holds the actor as the table would move it, for the last two options that were asked about.
type movers struct {
	// ready has a bit for each that is filled in.
	ready uint8
	each  [2]struct {
		option rules.Option
		table.Mover
		obstacles rules.Obstacles
	}
}

// mover returns the acting warrior, or the model that leads the acting unit, about to take up an option.
func (s *Scene) mover(o rules.Option) *table.Mover {
	i := one(o.Kind == rules.Run)
	m := &s.movers.each[i]
	if s.movers.ready>>i&1 != 0 && m.option.Reach == o.Reach && m.option.Gait == o.Gait {
		return &m.Mover
	}
	s.movers.ready |= 1 << i
	if m.option = o; s.squads {
		m.Mover = s.unitMover(o)
	} else if m.Mover = m.obstacles.Mover(s.View.Models, &s.View.Models[s.actor.id], o.Reach, nil); o.Gait == rules.Flying {
		m.Mover = m.obstacles.Lifted(m.Mover)
	} else if o.Gait != rules.Walking {
		m.Bars = nil
	}
	return &m.Mover
}

// route returns where a move ends, and whether it uses up its reach. For a warrior that is exact. A unit is taken to
// follow its lead model, and to roll the average.
func (s *Scene) route(o rules.Option, goal table.Point) (end table.Point, spent bool) {
	if !s.afoot() {
		return goal, false
	}
	t, m := s.View.Table, s.mover(o)
	if s.squads {
		return s.unitRoute(m, goal)
	}
	var r table.Route
	if o.Gait == rules.Driven && goal != m.At {
		r = t.Dash(m, m.At.Toward(goal, o.Reach))
	} else {
		r = t.Walk(m, goal)
	}
	return r.End(), r.Cost >= o.Reach
}

// plan returns a destination that leads towards a goal, where the move then ends, and whether it uses up its reach. Step
// is as far as it could go in a straight line. A full search for the way round is slow, so the destination of a warrior
// who is blocked is a point that he is known to get to.
func (s *Scene) plan(o rules.Option, step, goal table.Point, stops bool) (to, end table.Point, spent bool) {
	if !s.afoot() {
		return step, step, false
	} else if o.Gait == rules.Driven {
		end, spent = s.route(o, goal)
		return goal, end, spent
	}
	// A unit's middle moves as its lead model does.
	m := s.mover(o)
	offset := m.At.Sub(s.origin.At)
	to, goal = step.Add(offset), goal.Add(offset)
	going, obstacle := s.meets(m, m.At, to)
	if going == blocked && !stops && obstacle.Encloses(goal) {
		goal = s.bounds.Grow(-m.Radius).Clamp(obstacle.Grow(berth).Rim(goal))
		if to = goal; !m.At.Within(goal, m.Reach) {
			to = m.At.Toward(goal, m.Reach)
		}
		going, obstacle = s.meets(m, m.At, to)
	}
	for tries := 0; going == blocked && stops && tries < 3; tries++ {
		enter, _ := obstacle.Clip(m.At, to)
		to = m.At.Toward(to, max(enter-berth, 0))
		going, obstacle = s.meets(m, m.At, to)
	}
	if going == blocked {
		to, ok := s.skirt(m, obstacle, goal)
		if !ok {
			to = s.grope(m, goal)
		}
		if end, spent = to.Sub(offset), !to.Within(goal, m.Radius); s.squads { // whichever model is in front finds the way
			return goal.Sub(offset), end, spent
		}
		return end, end, spent
	}
	if going == open && !crowded(m, to) {
		return to.Sub(offset), to.Sub(offset), to != goal
	}
	end, spent = s.route(o, to.Sub(offset))
	return to.Sub(offset), end, spent
}

// grope searches only the ways that are within reach, and returns where the best of them ends.
func (s *Scene) grope(m *table.Mover, goal table.Point) table.Point {
	if !m.At.Within(goal, m.Reach) {
		goal = m.At.Toward(goal, m.Reach*3/4)
	}
	m.AllOrNothing = true
	r := s.View.Table.Walk(m, goal)
	m.AllOrNothing = false
	return r.End()
}

// berth keeps a planned move off what it passes, whatever the rounding.
const berth = table.Touch

// going is what a straight move meets.
type going uint8

const (
	open going = iota
	slow
	blocked
)

// meets errs only towards the worse. For a move that is blocked, it also returns a box that the mover's centre can go round.
func (s *Scene) meets(m *table.Mover, from, to table.Point) (found going, obstacle table.Box) {
	if from == to {
		return open, obstacle
	}
	t, span := s.View.Table, table.Span(from, to).Grow(m.Radius)
	for near := t.Near(span, table.BlocksMove|table.Difficult); near != 0; {
		switch piece := &t.Pieces()[near.Pop()]; {
		case piece.Effects&table.BlocksMove&^m.Ignores != 0:
			if wall := piece.Grow(m.Radius); wall.Crosses(from, to) {
				return blocked, wall
			}
		case piece.Grow(m.Radius*table.Dist(one(piece.Effects&table.BlocksMove != 0))).Crosses(from, to):
			found = slow
		}
	}
	for _, bar := range m.Bars {
		if ring := bar.Radius + m.Radius; span.Grow(bar.Radius).Holds(bar.At) && (table.Base{At: bar.At, Radius: ring + 1}).Crosses(from, to) {
			return blocked, table.Box{Min: bar.At, Max: bar.At}.Grow(ring)
		}
	}
	return found, obstacle
}

func crowded(m *table.Mover, p table.Point) bool {
	for _, other := range m.Crowd {
		if other.Overlaps(table.Base{At: p, Radius: m.Radius}) {
			return true
		}
	}
	return false
}

// skirt returns how far the mover gets towards a goal by the corners of a box, unless something else is in that way.
func (s *Scene) skirt(m *table.Mover, box table.Box, goal table.Point) (table.Point, bool) {
	if box.Encloses(m.At) || box.Encloses(goal) {
		return goal, false
	}
	wide, area := box.Grow(berth), s.bounds.Grow(-m.Radius)
	corners := [4]table.Point{wide.Min, {X: wide.Max.X, Y: wide.Min.Y}, wide.Max, {X: wide.Min.X, Y: wide.Max.Y}}
	// The way turns at the corners that lie to one side of the straight line.
	var best [4]table.Point
	shortest, turns, line := table.Far, 0, goal.Sub(m.At)
	for side := range 2 {
		var way [4]table.Point
		n, from, length := 0, m.At, table.Dist(0)
		for ; n < 3 && box.Crosses(from, goal); n++ {
			next := from
			for _, c := range corners {
				if c != from && line.Cross(c.Sub(m.At)) > 0 == (side == 0) && (next == from || next.Sub(from).Cross(c.Sub(from)) > 0 == (side == 0)) {
					next = c
				}
			}
			if length += from.To(next); next == from || !area.Holds(next) {
				length = table.Far
			}
			way[n], from = next, next
		}
		if way[n], length = goal, length+from.To(goal); length < shortest {
			best, shortest, turns = way, length, n+1
		}
	}
	return s.follow(m, best[:turns])
}

// follow returns how far the mover gets by way of some points, unless it is blocked.
func (s *Scene) follow(m *table.Mover, way []table.Point) (table.Point, bool) {
	t, walker := s.View.Table, table.Mover{Base: m.Base, Reach: m.Reach - berth, Ignores: m.Ignores}
	for i, p := range way {
		from := walker.At
		cost := from.To(p)
		if cost > walker.Reach {
			p, cost = from.Toward(p, walker.Reach), walker.Reach
		}
		switch going, _ := s.meets(m, from, p); going {
		case blocked:
			return p, false
		case slow:
			r := t.Walk(&walker, p)
			p, cost = r.End(), r.Cost
		case open:
		}
		if walker.At, walker.Reach = p, walker.Reach-cost; walker.Reach <= 0 || i == len(way)-1 {
			last := table.Line(from, p)
			t.Settle(m, &last)
			return last.End(), !crowded(m, last.End())
		}
	}
	return m.At, false
}

// footing is how near the actor's centre may come to an edge.
func (s *Scene) footing() table.Dist { return min(s.origin.Radius, s.bounds.Max.X/2, s.bounds.Max.Y/2) }

// expectedReach is an option's reach or, where a die gives it, the mean.
func (s *Scene) expectedReach(o rules.Option) table.Dist {
	if s.squads && o.Kind == rules.Run && s.View.Decision.Question == rules.AskShoot {
		return min(o.Reach, meanDie)
	}
	return o.Reach
}
