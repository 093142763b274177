package entities

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// movers holds the actor as the table would move it, for the last two options that were asked about.
type movers struct {
	// ready has a bit for each that is filled in.
	ready uint8
	each  [2]struct {
		option rules.Option
		table.Mover
		obstacles warband.Obstacles
	}
}

// mover returns the acting warrior, or the model that leads the acting unit, about to take up an option.
func (s *Scene) mover(o *rules.Option) *table.Mover {
	i := one(o.Kind == rules.Run)
	m := &s.movers.each[i]
	if s.movers.ready>>i&1 != 0 && m.option.Reach == o.Reach && m.option.Gait == o.Gait {
		return &m.Mover
	}
	s.movers.ready |= 1 << i
	if m.option = *o; s.squads {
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
func (s *Scene) route(o *rules.Option, goal table.Point) (end table.Point, spent bool) {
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
// who is blocked is a point that a detour gets him to.
func (s *Scene) plan(how *manner, step, goal table.Point, stops bool, c chart) (to, end table.Point, spent bool) {
	o, m := &how.Option, &how.mover
	if !s.afoot() {
		return step, step, false
	} else if o.Gait == rules.Driven {
		end, spent = s.route(o, goal)
		return goal, end, spent
	}
	// A unit's middle moves as its lead model does.
	offset := m.At.Sub(s.origin.At)
	to, goal = step.Add(offset), goal.Add(offset)
	going, obstacle := going(one(c.slow != 0)), table.Box{}
	if c.blocked != 0 || !how.charted {
		going, obstacle = s.meets(m, m.At, to)
	}
	if going == blocked && !stops && obstacle.Encloses(goal) {
		goal = s.bounds.Grow(-m.Radius).Clamp(obstacle.Grow(berth).Rim(goal))
		if to = goal; !m.At.Within(goal, m.Reach) {
			to = m.At.Toward(goal, m.Reach)
		}
		going, obstacle = s.meets(m, m.At, to)
	}
	if going == blocked && !stops {
		if to, ok := s.skirt(m, obstacle, goal); ok && s.squads { // whichever model is in front finds the way
			return goal.Sub(offset), to.Sub(offset), !to.Within(goal, m.Radius)
		} else if ok {
			return to, to, !to.Within(goal, m.Radius)
		}
	}
	if going == blocked {
		if to, going = s.stopShort(m, m.At, to, obstacle); going == blocked {
			return s.origin.At, s.origin.At, true
		}
	}
	if going == open && !crowded(m, to) {
		return to.Sub(offset), to.Sub(offset), to != goal
	}
	if m.Ignores != 0 { // a unit rolls for difficult ground, and a flyer needs room to land
		end, spent = s.route(o, to.Sub(offset))
		return to.Sub(offset), end, spent
	}
	end, cost := s.View.Table.Stride(m, m.At, to, m.Reach)
	if crowded(m, end) {
		end = drawBack(m, m.At, end)
		to = end
	}
	return to, end, cost >= m.Reach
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
			if wall := piece.Grow(m.Radius); wall.Crosses(from, to) && !leaves(from, to, piece.Clamp(from)) {
				return blocked, wall
			}
		case piece.Grow(m.Radius*table.Dist(one(piece.Effects&table.BlocksMove != 0))).Crosses(from, to):
			found = slow
		}
	}
	for _, bar := range m.Bars {
		if ring := bar.Radius + m.Radius; span.Grow(bar.Radius).Holds(bar.At) && (table.Base{At: bar.At, Radius: ring + 1}).Crosses(from, to) && !leaves(from, to, bar.At) {
			return blocked, table.Box{Min: bar.At, Max: bar.At}.Grow(ring)
		}
	}
	return found, obstacle
}

// leaves reports whether a line leads ever farther from a convex thing, given the point of that which is nearest its start.
func leaves(from, to, nearest table.Point) bool { return to.Sub(from).Dot(from.Sub(nearest)) > 0 }

func crowded(m *table.Mover, p table.Point) bool {
	for _, other := range m.Crowd {
		if other.Overlaps(table.Base{At: p, Radius: m.Radius}) {
			return true
		}
	}
	return false
}

// margin is how near the actor's centre may come to an edge.
func (s *Scene) margin() table.Dist { return min(s.origin.Radius, s.bounds.Max.X/2, s.bounds.Max.Y/2) }

// expectedReach is an option's reach or, where a die gives it, the mean.
func (s *Scene) expectedReach(o *rules.Option) table.Dist {
	if s.squads && o.Kind == rules.Run && s.View.Decision.Question == rules.AskShoot {
		return min(o.Reach, meanDie)
	}
	return o.Reach
}
