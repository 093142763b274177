package warband

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// waryRange is how near an active enemy bars running.
	waryRange  = 8 * table.Inch
	crawlReach = 2 * table.Inch
)

// LookRound notes whether an enemy is near enough to stop m running this turn.
func (g *Game) LookRound(m *rules.Model) {
	for i := range g.within(m, waryRange, scan.Standing().Without(rules.Fleeing|rules.Hiding).Against(m.Seat)).All() {
		if o := &g.Models[i]; o.Seat != rules.Nobody && !o.Is(rules.Token) {
			m.Conditions |= rules.Wary
			return
		}
	}
}

// within returns the models that a filter admits and that are at most d from m, base to base.
func (g *Game) within(m *rules.Model, d table.Dist, f scan.Filter) scan.Set {
	return f.Near(g.Models, m.At, d+2*Radius)
}

func (g ground) within(m *rules.Model, d table.Dist, f scan.Filter) scan.Set {
	return f.Near(g.models, m.At, d+2*Radius)
}

func (g *Game) offerMove() {
	for m := g.Next(); m != nil; m = g.Next() {
		if m.Has(rules.Acted|rules.Fleeing|rules.Rallied|rules.Stupefied|rules.Snared) || m.Status == rules.Stunned ||
			m.Has(rules.Engaged) && !g.mayCrawlClear(m) {
			continue
		}
		m.Conditions |= rules.Acted
		g.Ask(m.Seat, rules.AskMove, m.ID)
		g.Offer(rules.Hold, rules.None, 0)
		reach := m.WalkReach()
		if m.Status == rules.KnockedDown {
			reach = crawlReach
		} else if m.Has(rules.StoodUp) {
			reach /= 2
		}
		g.Offer(rules.Move, rules.None, reach)
		if m.Status == rules.Standing {
			if g.Table.Beside(m.Base(), reach+rules.HidingGap, table.Cover) && !m.Is(rules.Token) {
				g.Offer(rules.Hide, rules.None, reach)
			}
			if !m.Has(rules.Wary|rules.StoodUp) && !m.Is(rules.CannotRun) {
				reach = m.ChargeReach()
				g.Offer(rules.Run, rules.None, reach)
			}
		}
		if g.scenario.MayLeave(m) {
			if _, ok := g.WayOff(m, reach); ok {
				g.Offer(rules.Leave, rules.None, reach)
			}
		}
		g.scenario.Extend(m)
		return
	}
}

// mayCrawlClear reports whether m is knocked down and every standing enemy on it has someone else to fight.
func (g *Game) mayCrawlClear(m *rules.Model) bool {
	if m.Status != rules.KnockedDown {
		return false
	}
	for i := range g.Models {
		if o := &g.Models[i]; o.Status == rules.Standing && m.Opposes(o) && m.Touches(o) && g.standingFoes(o) == 0 {
			return false
		}
	}
	return true
}

func (g *Game) move(a Answer) {
	m := a.Actor
	switch a.Kind {
	case rules.Hold:
		return
	case rules.Leave:
		route, _ := g.WayOff(m, a.Reach)
		g.Go(m, &route)
		g.Remove(m, rules.Escaped, nil)
		return
	case rules.Run:
		m.Conditions |= rules.Ran
	}
	if a.Kind != rules.Hide {
		g.Clear(m, rules.Hiding)
	}
	route := MoveRoute(&g.Table, g.Models, m, a.Option, a.To)
	g.Travel(m, &route)
	if a.Kind != rules.Hide {
		return
	}
	if g.Table.Beside(m.Base(), rules.HidingGap, table.Cover) && !g.exposed(m) {
		g.Set(m, rules.Hiding)
	} else {
		g.Clear(m, rules.Hiding)
	}
}

// Route returns the way that m would walk towards a goal.
func (g *Game) Route(m *rules.Model, goal table.Point, reach table.Dist) table.Route {
	return MoveRoute(&g.Table, g.Models, m, rules.Option{Reach: reach}, goal)
}

// Travel moves m along a route, and settles what that changes: contact that it leaves, and hiders whom it finds.
func (g *Game) Travel(m *rules.Model, route *table.Route) {
	if route.End() == m.At {
		return
	}
	g.Go(m, route)
	m.Conditions |= rules.Moved
	if m.Has(rules.Engaged) {
		g.disengage()
	}
	g.Search(m)
}

// Search has m find the hiding enemies that it can.
func (g *Game) Search(m *rules.Model) {
	for i := range scan.Anyone().With(rules.Hiding).Against(m.Seat).Among(g.Models).All() {
		if o := &g.Models[i]; g.finds(m, o) {
			g.Say("found", m, "finds", o)
			g.Clear(o, rules.Hiding)
		}
	}
}

// finds reports whether a seeker has a clear view of an enemy, or is within its own Initiative in inches.
func (g *Game) finds(seeker, hider *rules.Model) bool {
	if seeker.Status != rules.Standing || !hider.Opposes(seeker) || seeker.Seat == rules.Nobody || g.scenario.Unseen(hider) {
		return false
	}
	return seeker.Within(hider, Senses(seeker)) || g.Table.Sees(seeker.At, hider.At) && !g.Table.Covered(seeker.At, hider.Base())
}

// Senses returns how near a warrior finds a hider whom he cannot see.
func Senses(m *rules.Model) table.Dist {
	own := sheetOf(m.Card).own
	return table.Inches(m.Stats().I<<one(own.doubled(toSight)) + own.add[toSight])
}

func (g *Game) exposed(m *rules.Model) bool {
	for i := range scan.Standing().Against(m.Seat).Among(g.Models).All() {
		if g.finds(&g.Models[i], m) {
			return true
		}
	}
	return false
}

// WayOff returns a route within reach that takes m to a table edge, if it has one.
func (g *Game) WayOff(m *rules.Model, reach table.Dist) (table.Route, bool) {
	edge := g.Table.Bounds().Grow(-m.Radius)
	nearest := edge.Rim(m.At)
	for i, goal := range [...]table.Point{
		nearest, {X: edge.Min.X, Y: m.At.Y}, {X: edge.Max.X, Y: m.At.Y}, {X: m.At.X, Y: edge.Min.Y}, {X: m.At.X, Y: edge.Max.Y},
	} {
		if !m.At.Within(goal, reach) || i > 0 && goal == nearest {
			continue
		}
		var o Obstacles
		mover := o.Mover(g.Models, m, reach, nil)
		mover.Crowd = nil // it does not stop there
		route := g.Table.Walk(&mover, goal)
		if len(route.Points()) > 2 && !g.AtEdge(m, route.End()) {
			// Past an obstacle there is no need to come back to the point behind it.
			route = g.Table.Walk(&mover, edge.Rim(route.Points()[len(route.Points())-2]))
		}
		if g.AtEdge(m, route.End()) {
			return route, true
		}
	}
	return table.Route{}, false
}

// AtEdge reports whether m's base would touch a table edge at p.
func (g *Game) AtEdge(m *rules.Model, p table.Point) bool {
	return !g.Table.Bounds().Grow(-m.Radius - table.Touch).Holds(p)
}
