package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// regroupRange is how far the enemy must be for a unit to regroup.
const regroupRange = 6 * table.Inch

// morale tests on a unit's best Leadership. Vehicles never fail.
func (g *Game) morale(u *rules.Unit, penalty int) bool {
	if g.Lead(u).Is(rules.Vehicle) {
		return true
	}
	need, r := 0, g.roster(u)
	for _, m := range r.all() {
		need = max(need, int(m.Ld))
	}
	if u.UnderHalf() {
		penalty++
	}
	need = max(need-penalty, 2) // a double 1 always passes
	first, second := g.Dice.D6(), g.Dice.D6()
	g.TellRoll(rules.Leadership, g.Lead(u), nil, need, first+second <= need, first, second)
	return first+second <= need
}

// testCasualties ends a shooting phase: units that lost a quarter of their models in it test morale.
func (g *Game) testCasualties() {
	for i := range g.Units {
		u := &g.Units[i]
		if u.OnTable() && 4*(g.before[i]-u.Left) >= g.before[i] && !g.Lead(u).Has(rules.Fleeing|rules.Engaged) &&
			!g.morale(u, 0) {
			g.fallBack(u, 0)
		}
	}
}

// rally regroups a fleeing unit at the start of its turn, or has it run on.
func (g *Game) rally(u *rules.Unit) {
	if !u.OnTable() || !g.Lead(u).Has(rules.Fleeing) || u.Foes != 0 {
		return
	}
	if u.UnderHalf() || g.near(u, g.enemies(u), regroupRange) != 0 || !g.morale(u, 0) {
		g.fallBack(u, 0)
		return
	}
	g.Say(regroups, g.Lead(u), "regroups", nil)
	g.mark(u, rules.Moved, rules.Fleeing)
}

// fallBack runs a unit towards its deployment zone, and from there off the table. It may brush past the units
// that it has just fought, but ends clear of them.
func (g *Game) fallBack(u *rules.Unit, fought Set) {
	lead := g.Lead(u)
	g.Say(fallsBack, lead, "falls back", nil)
	g.mark(u, rules.Fleeing, 0)
	reach := g.rollRetreat(u)

	var p march
	g.survey(&p, u, reach, fought, flies(lead))
	to, edge := g.wayHome(u, reach)
	p.plan(u.Extent.At, goal{to: to}, reach)
	away := p.everyone()
	if !g.standsClear(&p, u, reach, edge) {
		away = g.scramble(&p, u, to, reach)
	}
	if away == 0 {
		g.Say(trappedEvent, lead, "is trapped, and the unit is destroyed", nil)
		g.removeAll(u, rules.OutOfAction)
	} else {
		for i, m := range p.all() {
			if away&(1<<i) == 0 {
				g.cutOff(m)
			}
		}
		g.commit(&p, u)
		g.mission.Shifted(u, Shift{Reach: reach, Flying: flies(lead)})
		if edge && g.AtEdge(u) {
			g.removeAll(u, rules.Fled)
		}
	}
	g.thinned |= g.only(u)
	g.Regather()
}

func (g *Game) cutOff(m *rules.Model) {
	g.Say(trappedEvent, m, "is cut off from the unit", nil)
	g.Remove(m, rules.OutOfAction)
}

func (g *Game) rollRetreat(u *rules.Unit) table.Dist {
	dice := [3]int{g.Dice.D6(), g.Dice.D6()}
	rolled := dice[:2]
	if g.Lead(u).Is(rules.JumpPack) {
		rolled = append(rolled, g.Dice.D6())
	}
	g.TellRoll(rules.Flee, g.Lead(u), nil, 0, false, rolled...)
	u.Retreat = int8(dice[0] + dice[1] + dice[2])
	return table.Inches(u.Retreat)
}

// wayHome returns the point that a fleeing unit heads for, and whether that is the table's edge. The shortest route
// leads to the nearest point of its zone, and what is left of the move goes on to the nearest edge of the table.
func (g *Game) wayHome(u *rules.Unit, reach table.Dist) (to table.Point, edge bool) {
	to = g.Homes[u.Seat].Clamp(u.Extent.At)
	left := reach - u.Extent.At.To(to)
	if left <= 0 {
		return to, false
	}
	rim := g.Table.Bounds().Rim(to)
	if u.Extent.At == to || to.Within(rim, left+u.Extent.Radius) {
		return rim, true
	}
	return to.Toward(rim, left), false
}

func (g *Game) AtEdge(u *rules.Unit) bool {
	r := g.roster(u)
	for _, m := range r.all() {
		if g.reachesEdge(m.Base()) {
			return true
		}
	}
	return false
}

func (g *Game) reachesEdge(b table.Base) bool {
	return !g.Table.Bounds().Grow(-b.Radius - elbowRoom).Encloses(b.At)
}

// standsClear reports whether a planned retreat gets somewhere, and leaves every model away from the enemy.
func (g *Game) standsClear(p *march, u *rules.Unit, reach table.Dist, edge bool) bool {
	for _, b := range p.crowd[:p.n] {
		if !g.Vacant(b, u) {
			return false
		}
	}
	return 2*p.length >= reach || edge && g.reachesEdge(p.crowd[0])
}
