package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Leash is how far an escorted model may be from its holder.
const Leash = 2 * table.Inch

// Follow takes one of the mission's models along with the unit of its Holder, as far as the unit could go and, if only
// that keeps it, a leash further. Call it from Shifted. If it reports false, let the model go and have it StepAside.
func (g *Game) Follow(h *rules.Model, s Shift) bool {
	u := g.UnitOf(h.Holder)
	if h.Within(&g.Models[h.Holder], Leash) && !g.displaced(h, u) {
		return true
	}
	var near [rules.MaxModels]table.Base
	mover := table.Mover{Base: h.Base(), Reach: s.Reach, Ignores: table.Difficult}
	if s.Flying {
		mover.Ignores |= table.BlocksMove
	} else {
		n := 0
		for i := range g.Models {
			if m := &g.Models[i]; m.Seat == 1-u.Seat && m.OnTable() && m.Within(h, s.Reach+Leash) {
				near[n] = m.Base()
				n++
			}
		}
		mover.Bars = near[:n]
	}
	if g.bring(h, u, &mover) {
		return true
	}
	mover.Reach += Leash
	return g.bring(h, u, &mover)
}

// Fetch is Follow from any distance, for a model that has just changed hands.
func (g *Game) Fetch(h *rules.Model) bool {
	return g.bring(h, g.UnitOf(h.Holder), &table.Mover{Base: h.Base(), Reach: table.Far, Ignores: table.Difficult})
}

// displaced reports whether a model of the unit has taken the escorted model's place.
func (g *Game) displaced(h *rules.Model, u *rules.Unit) bool {
	return g.Reaches(u, h.Base(), 0) && !g.hasRoom(h, h.At)
}

// hasRoom reports whether an escorted model may stand at a point.
func (g *Game) hasRoom(h *rules.Model, at table.Point) bool {
	status := h.Status
	h.Status = rules.Reserve // it is not in its own way
	vacant := g.Vacant(table.Base{At: at, Radius: h.Radius}, nil)
	h.Status = status
	return vacant
}

// bring puts an escorted model by its holder or, failing that, by another model of the unit. It reports whether it could.
func (g *Game) bring(h *rules.Model, u *rules.Unit, mover *table.Mover) bool {
	if g.bringTo(h, &g.Models[h.Holder], mover) {
		return true
	}
	models := u.Of(g.Models)
	for i := range models {
		if m := &models[i]; m.OnTable() && m.ID != h.Holder && g.bringTo(h, m, mover) {
			g.SetHolder(h, m.ID)
			return true
		}
	}
	return false
}

// bringTo moves an escorted model up behind a model, unless it is near enough already.
func (g *Game) bringTo(h, m *rules.Model, mover *table.Mover) bool {
	if h.Within(m, Leash) && g.hasRoom(h, h.At) {
		return true
	}
	const sides = 12
	behind := m.At.Bearing(h.At)
	for _, gap := range [...]table.Dist{Leash / 8, Leash / 2, Leash - table.Touch} {
		for i := range sides {
			turn := table.Angle((i + 1) / 2 * 256 / sides)
			if i%2 == 0 {
				turn = -turn
			}
			if g.walkTo(h, m.At.Step(behind+turn, m.Radius+h.Radius+gap), mover) {
				return true
			}
		}
	}
	return false
}

// walkTo moves an escorted model to a point, if there is room there and a way within reach.
func (g *Game) walkTo(h *rules.Model, to table.Point, mover *table.Mover) bool {
	if !to.Within(h.At, mover.Reach) || !g.hasRoom(h, to) {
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

// StepAside moves one of the mission's models out from under any that has taken its place.
func (g *Game) StepAside(h *rules.Model) {
	mover := table.Mover{Base: h.Base(), Reach: table.Far, Ignores: table.Difficult}
	if _, ok := g.Table.Nearest(h.At, func(p table.Point) bool { return g.walkTo(h, p, &mover) }); !ok {
		g.SetStatus(h, rules.Absent)
	}
}
