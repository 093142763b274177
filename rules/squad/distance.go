package squad

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// within is Point.Within as 1 or 0. It stands in for a branch that would often be mispredicted.
func within(p, q table.Point, d table.Dist) uint32 {
	v := q.Sub(p)
	return uint32(uint64(v.Dot(v)-int64(d)*int64(d)-1) >> 63)
}

// overlapping reports whether a base shares ground with any of the others.
func overlapping(b table.Base, others []table.Base) bool {
	var signs int64
	for _, o := range others {
		v, r := o.At.Sub(b.At), int64(b.Radius+o.Radius)
		signs |= v.Dot(v) - r*r
	}
	return signs < 0
}

// Nearby is room for a list of models. Declare one on the stack.
type Nearby [rules.MaxModels + 1]rules.ID

// Around lists, in order, the models on the table that are at most d from a base.
func (g *Game) Around(list *Nearby, b table.Base, d table.Dist) []rules.ID {
	return g.around(list, b, d, g.both())
}

// around is Around among some units and the mission's models. It passes over a distant unit at one look.
func (g *Game) around(list *Nearby, b table.Base, d table.Dist, units Set) []rules.ID {
	n := uint32(0)
	add := func(models []rules.Model) {
		for i := range models {
			m := &models[i]
			list[n&rules.MaxModels] = m.ID
			n += within(b.At, m.At, b.Radius+m.Radius+d) & (uint32(m.Status-rules.Stunned-1) >> 7)
		}
	}
	for units = g.reachable(units, b, d); units != 0; {
		add(g.Units[units.Pop()].Of(g.Models))
	}
	add(g.Extras())
	return list[:n]
}

// reachable returns those of the units that are on the table with extents at most d from a base. No other has a model so near.
func (g *Game) reachable(units Set, b table.Base, d table.Dist) (found Set) {
	all := g.Units
	for d += b.Radius; units != 0; units &= units - 1 {
		u := &all[bits.TrailingZeros32(uint32(units))]
		if b.At.Within(u.Extent.At, u.Extent.Radius+d) && u.OnTable() {
			found |= units & -units
		}
	}
	return found
}

// Gap returns the least distance between the unit's bases and another, and the model that is so near.
func (g *Game) Gap(u *rules.Unit, b table.Base) (table.Dist, *rules.Model) {
	least, models := table.Far, u.Of(g.Models)
	var nearest *rules.Model
	for i := range models {
		if m := &models[i]; m.OnTable() && m.At.Within(b.At, least+m.Radius+b.Radius) {
			if gap := m.Base().Gap(b); gap < least {
				least, nearest = gap, m
			}
		}
	}
	return least, nearest
}

// Reaches reports whether any of the unit's bases is at most d from another.
func (g *Game) Reaches(u *rules.Unit, b table.Base, d table.Dist) bool {
	if !u.Extent.At.Within(b.At, u.Extent.Radius+b.Radius+d) {
		return false
	}
	models := u.Of(g.Models)
	for i := range models {
		if m := &models[i]; m.OnTable() && m.At.Within(b.At, m.Radius+b.Radius+d) {
			return true
		}
	}
	return false
}

// within reports whether two units on the table have models at most d apart.
func (g *Game) within(u, o *rules.Unit, d table.Dist) bool {
	if !g.Reaches(u, o.Extent, d) {
		return false
	}
	models := o.Of(g.Models)
	for i := range models {
		if m := &models[i]; m.OnTable() && g.Reaches(u, m.Base(), d) {
			return true
		}
	}
	return false
}

// near returns those of the units that are at most d from u.
func (g *Game) near(u *rules.Unit, units Set, d table.Dist) (found Set) {
	for units != 0 {
		if i := units.Pop(); g.within(u, &g.Units[i], d) {
			found |= 1 << i
		}
	}
	return found
}

// Nearest returns the model of the given units that is closest to a base, or nil.
func (g *Game) Nearest(units Set, b table.Base) (least table.Dist, found *rules.Model) {
	least = table.Far
	for units != 0 {
		if gap, m := g.Gap(&g.Units[units.Pop()], b); gap < least {
			least, found = gap, m
		}
	}
	return least, found
}

// between returns the least distance from one unit to another.
func (g *Game) between(u, o *rules.Unit) table.Dist {
	least, r := table.Far, g.roster(u)
	for _, m := range r.all() {
		gap, _ := g.Gap(o, m.Base())
		least = min(least, gap)
	}
	return least
}
