package snatch

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/table"
)

// leash is how far a held hostage may be from its holder.
const leash = 2 * table.Inch

// follow takes a hostage along with its unit, as far as the unit could go. If only that keeps it, it goes a leash further.
func (g *game) follow(h *rules.Model, u *rules.Unit, s squad.Shift) {
	if h.Within(&g.Models[h.Holder], leash) && !g.displaced(h, u) {
		return
	}
	var near [rules.MaxModels]table.Base
	mover := table.Mover{Base: h.Base(), Reach: s.Reach, Ignores: table.Difficult}
	if s.Flying {
		mover.Ignores |= table.BlocksMove
	} else {
		n := 0
		for i := range g.Models {
			if m := &g.Models[i]; m.Seat == 1-u.Seat && m.OnTable() && m.Within(h, s.Reach+leash) {
				near[n] = m.Base()
				n++
			}
		}
		mover.Bars = near[:n]
	}
	if g.bring(h, u, &mover) {
		return
	}
	if mover.Reach += leash; !g.bring(h, u, &mover) {
		g.slipAway(h)
	}
}

// displaced reports whether a model of the unit has taken the hostage's place.
func (g *game) displaced(h *rules.Model, u *rules.Unit) bool {
	return g.Reaches(u, h.Base(), 0) && !g.room(h, h.At)
}

// room reports whether a hostage may stand at a point.
func (g *game) room(h *rules.Model, at table.Point) bool {
	status := h.Status
	h.Status = rules.Reserve // it is not in its own way
	vacant := g.Vacant(table.Base{At: at, Radius: h.Radius}, nil)
	h.Status = status
	return vacant
}

// bring puts a hostage by its holder or, failing that, by another model of the unit. It reports whether it could.
func (g *game) bring(h *rules.Model, u *rules.Unit, mover *table.Mover) bool {
	if g.bringTo(h, &g.Models[h.Holder], mover) {
		return true
	}
	models := u.Of(g.Models)
	for i := range models {
		if m := &models[i]; m.OnTable() && m.ID != h.Holder && g.bringTo(h, m, mover) {
			g.hold(h, m)
			return true
		}
	}
	return false
}

// bringTo moves a hostage up behind a model, unless it is near enough already.
func (g *game) bringTo(h, m *rules.Model, mover *table.Mover) bool {
	if h.Within(m, leash) && g.room(h, h.At) {
		return true
	}
	const sides = 12
	behind := m.At.Bearing(h.At)
	for _, gap := range [...]table.Dist{leash / 8, leash / 2, leash - table.Touch} {
		for i := range sides {
			turn := table.Angle((i + 1) / 2 * 256 / sides)
			if i%2 == 0 {
				turn = -turn
			}
			if g.walk(h, m.At.Step(behind+turn, m.Radius+h.Radius+gap), mover) {
				return true
			}
		}
	}
	return false
}

// walk moves a hostage to a point, if there is room there and a way within reach.
func (g *game) walk(h *rules.Model, to table.Point, mover *table.Mover) bool {
	if !to.Within(h.At, mover.Reach) || !g.room(h, to) {
		return false
	}
	mover.AllOrNothing = true
	route := g.Table.Walk(mover, to)
	if route.End() != to {
		return false
	}
	g.Go(h, &route)
	return true
}

// slipAway frees a hostage who cannot stay with its unit. It steps out from under any model that has taken its place.
func (g *game) slipAway(h *rules.Model) {
	g.Say(freed, h, "slips away in the press", nil)
	g.hold(h, nil)
	mover := table.Mover{Base: h.Base(), Reach: table.Far, Ignores: table.Difficult}
	if _, ok := g.Table.Nearest(h.At, func(p table.Point) bool { return g.walk(h, p, &mover) }); !ok {
		g.SetStatus(h, rules.Absent)
	}
}
