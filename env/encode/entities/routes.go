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
		m.obstacles.Lift(&m.Mover)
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

// going is what a straight move meets.
type going uint8

const (
	open going = iota
	// slow ends short, for difficult ground or want of room.
	slow
	blocked
)

// going is much quicker than a route. It errs only towards the worse.
func (s *Scene) going(o rules.Option, to table.Point) going {
	if !s.afoot() {
		return open
	}
	t, m := s.View.Table, s.mover(o)
	if o.Gait == rules.Driven {
		return blocked
	}
	from, found := m.At, open
	if s.squads {
		if to = to.Add(from.Sub(s.origin.At)); m.Reach < o.Reach {
			found = slow
		}
	}
	span := table.Span(from, to).Grow(m.Radius)
	for near := t.Near(span, table.BlocksMove|table.Difficult); near != 0; {
		switch piece := &t.Pieces()[near.Pop()]; {
		case piece.Effects&table.BlocksMove != 0:
			if piece.Grow(m.Radius).Crosses(from, to) {
				return blocked
			}
		case piece.Crosses(from, to):
			found = slow
		}
	}
	for _, bar := range m.Bars {
		if span.Grow(bar.Radius).Holds(bar.At) && (table.Base{At: bar.At, Radius: bar.Radius + m.Radius + 1}).Crosses(from, to) {
			return blocked
		}
	}
	for _, other := range m.Crowd {
		if other.Overlaps(table.Base{At: to, Radius: m.Radius}) {
			return slow
		}
	}
	return found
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
