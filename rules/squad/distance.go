package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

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
