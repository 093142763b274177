package assassin

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// silentKill is the least roll that leaves nobody in a troop tent to cry out.
const silentKill = 4

// Extend offers the Assassin each tent with sleepers that he can walk to, until the alarm is up.
func (g *game) Extend(m *rules.Model) {
	if !g.quiet() {
		return
	}
	var tried table.Set
	reach := m.WalkReach()
	for i := range g.Models {
		o := &g.Models[i]
		if o.Status != rules.Asleep || tried&(1<<o.Bed) != 0 {
			continue
		}
		tried |= 1 << o.Bed
		if _, ok := doorOf(&g.Table, g.Models, g.assassin(), o.Bed, reach); ok {
			g.OfferOption(rules.Option{Kind: Raid, Target: o.Bed, On: rules.OnPiece, Reach: reach})
		}
	}
}

// doorOf returns the goal of a walk that ends against a tent: its nearest point or, failing that, the middle of a side.
func doorOf(t *table.Table, models []rules.Model, m *rules.Model, tent rules.ID, reach table.Dist) (table.Point, bool) {
	canvas := t.Pieces()[tent].Box
	wall, mid := canvas.Grow(m.Radius), canvas.Centre()
	for _, goal := range [...]table.Point{
		canvas.Clamp(m.At).Toward(m.At, m.Radius+table.Touch/4),
		{X: wall.Min.X, Y: mid.Y}, {X: wall.Max.X, Y: mid.Y}, {X: mid.X, Y: wall.Min.Y}, {X: mid.X, Y: wall.Max.Y},
	} {
		if !m.At.Within(goal, reach+table.Touch/2) {
			continue
		}
		if route := warband.MoveRoute(t, models, m, rules.Option{Reach: reach}, goal); canvas.To(route.End()) <= m.Radius+table.Touch {
			return goal, true
		}
	}
	return table.Point{}, false
}

func (g *game) raid(tent rules.ID, reach table.Dist) {
	m := g.assassin()
	door, _ := doorOf(&g.Table, g.Models, m, tent, reach)
	route := g.Route(m, door, reach)
	g.Clear(m, rules.Hiding)
	g.Travel(m, &route)
	switch {
	case tent == g.general().Bed:
		g.Say("raid", m, "slips into the General's tent", nil)
		g.soundAlarm(generalAttacked, m.At)
		g.surprised = true
		g.fallOn(tent)
	case m.Tagged(KnifeInTheDark):
		g.Say("raid", m, "creeps into a tent, knife drawn", nil)
		g.knife(tent)
	default:
		g.Say("raid", m, "bursts into a tent", nil)
		g.fallOn(tent)
	}
}

// knife rolls one die for a whole tent: high, and all die unheard; low, and that many are left to wake.
func (g *game) knife(tent rules.ID) {
	m := g.assassin()
	spared, silent := g.AtLeast(knifeTest, m, nil, silentKill)
	if silent {
		spared = 0
	}
	for i := range g.Models {
		o := &g.Models[i]
		if !asleepIn(o, tent) {
			continue
		}
		if spared--; spared < 0 {
			g.SetWounds(o, 0)
			g.Remove(o, rules.OutOfAction, m)
		}
	}
	if silent {
		return
	}
	g.soundAlarm(botched, m.At)
	for i := range g.Models {
		if o := &g.Models[i]; asleepIn(o, tent) && g.startle(o) {
			g.Engage(m, o)
		}
	}
}

// fallOn has the Assassin charge a tent's sleepers, who wake to fight him.
func (g *game) fallOn(tent rules.ID) {
	for i := range g.Models {
		if o := &g.Models[i]; asleepIn(o, tent) && g.startle(o) {
			g.StrikeHome(g.assassin(), o)
		}
	}
}

// startle wakes a sleeper and stands him against the Assassin, as near his tent as there is room. If there is no
// room in contact he stands close by and cries out, and startle reports false.
func (g *game) startle(o *rules.Model) bool {
	const sides = 16
	m := g.assassin()
	var obstacles warband.Obstacles
	others := obstacles.Mover(g.Models, m, 2*table.Inch, nil).Bars
	for i := range others {
		others[i].Radius -= rules.Clearance // they are the sleeper's friends
	}
	toTent := (m.At.Bearing(g.tent(o.Bed).Clamp(m.At)) + 128/sides) &^ (256/sides - 1)
	for i := range sides {
		turn := table.Angle((i + 1) / 2 * 256 / sides)
		if i%2 == 0 {
			turn = -turn
		}
		at := m.At.Step(toTent+turn, m.Radius+o.Radius+table.Touch/4)
		if g.Table.Free(table.Base{At: at, Radius: o.Radius}, others) {
			g.Place(o, at, rules.Standing)
			g.Set(o, rules.Dazed)
			return true
		}
	}
	g.soundAlarm(botched, m.At)
	g.Deploy(o, m.At, warband.Anywhere(&g.Table))
	g.Set(o, rules.Dazed)
	return false
}

func asleepIn(m *rules.Model, tent rules.ID) bool { return m.Status == rules.Asleep && m.Bed == tent }

// sleeper reports whether a model began the night in a tent.
func sleeper(m *rules.Model) bool { return m.Bed != rules.None }
