package warband

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	// senseRange is how near an enemy out of sight must be to be charged.
	senseRange     = 4 * table.Inch
	interceptRange = 2 * table.Inch
)

func (g *Game) offerCharge() {
	for m := g.Next(); m != nil; m = g.Next() {
		if g.unusual && g.pauseToCast(m) {
			return
		}
		if m.Is(rules.Token) || !MayCharge(m) {
			continue
		}
		if g.OfferCharges(m, m.ChargeReach()); g.Decision.Seat != rules.Nobody {
			return
		}
	}
}

// MayCharge reports whether m is in a state to charge.
func MayCharge(m *rules.Model) bool {
	return m.Status == rules.Standing && !m.Has(rules.Acted|rules.Engaged|rules.Fleeing|rules.StoodUp|rules.Rallied|rules.Stupefied|rules.Snared)
}

// OfferCharges opens a charge decision for m if it has a target. Reach is measured straight, as a player would
// before declaring, so a charge may still fall short by the way it has to go.
func (g *Game) OfferCharges(m *rules.Model, reach table.Dist) {
	for i := range g.within(m, reach, scan.OnTable().Without(rules.Hiding).Against(m.Seat)).All() {
		o := &g.Models[i]
		if o.Is(rules.Token) || !m.Within(o, senseRange) && !g.Table.Sees(m.At, o.At) {
			continue
		}
		if g.Decision.Seat == rules.Nobody {
			if g.Ask(m.Seat, rules.AskCharge, m.ID); !sheetOf(m.Card).has(berserk) {
				g.Offer(rules.Hold, rules.None, 0)
			}
		}
		g.Offer(rules.Charge, o.ID, reach)
	}
}

// Charge resolves a declared charge. It may leave a decision open, to intercept.
func (g *Game) Charge(m, target *rules.Model) {
	g.Say("charge", m, "charges", target)
	if !g.Table.Sees(m.At, target.At) && !g.TestInitiative(m) {
		return
	}
	m.Conditions |= rules.Acted
	dreads := g.ground().read(sheetOf(target.Card).guard(inMelee), target, m, 0).added(toDread) > 0
	if Fears(m, target) && !g.testNerve(m, toFear) || dreads && !g.TestLeadership(m) {
		g.failCharge(m)
		return
	}
	g.Clear(m, rules.Hiding)
	g.quarry = target.ID
	g.offerIntercept(m, 0)
}

// chargeRoute returns the way to contact, or the walk that is left of a charge that falls short.
func (g *Game) chargeRoute(m, target *rules.Model) table.Route {
	if route := ChargeRoute(&g.Table, g.Models, m, target); route.Arrived {
		return route
	}
	route := g.Route(m, target.At, m.WalkReach())
	route.Arrived = false
	return route
}

// offerIntercept asks the first seat from the given one that can step into the charge. If none can, it goes home.
func (g *Game) offerIntercept(m *rules.Model, from rules.Seat) {
	target := &g.Models[g.quarry]
	route := g.chargeRoute(m, target)
	farthest := m.ChargeReach() + interceptRange + table.Inch // with ample room for rounding
	for seat := from; int(seat) < g.Seats && !g.scenario.Unseen(m); seat++ {
		if seat == m.Seat {
			continue
		}
		for i := range g.within(m, farthest, scan.Standing().Without(rules.Engaged|rules.Fleeing|rules.Stupefied|rules.Snared).Of(seat)).All() {
			o := &g.Models[i]
			if o.Is(rules.Token) || o == target {
				continue
			}
			if _, _, ok := g.interception(m, o, &route); !ok {
				continue
			}
			if g.Decision.Seat == rules.Nobody {
				g.Ask(seat, rules.AskIntercept, m.ID)
				g.Offer(rules.Hold, rules.None, 0)
				g.Decision.Subject = target.ID
			}
			g.Offer(rules.Intercept, o.ID, 0)
		}
		if g.Decision.Seat != rules.Nobody {
			return
		}
	}
	g.Travel(m, &route)
	if !route.Arrived || !g.scenario.Catches(m, target) {
		g.failCharge(m)
		return
	}
	g.StrikeHome(m, target)
}

// interception returns how far a charger gets before o steps in, and the way that o steps.
func (g *Game) interception(m, o *rules.Model, route *table.Route) (charge, step table.Route, ok bool) {
	charge = route.Until(o.At)
	stop := table.Base{At: charge.End(), Radius: m.Radius}
	if stop.Gap(o.Base()) > interceptRange {
		return charge, step, false
	}
	// Back off from friends that the charger was only passing through.
	var obstacles Obstacles
	mover := obstacles.Mover(g.Models, m, m.ChargeReach()+table.Touch, nil)
	g.Table.Settle(&mover, &charge)

	start := m.At
	m.At = charge.End()
	mover = obstacles.Mover(g.Models, o, interceptRange+2*o.Radius, m)
	mover.Ignores = table.Difficult
	step = g.Table.Arrive(&mover, m.Base())
	m.At = start
	return charge, step, step.Arrived
}

func (g *Game) answerIntercept(a Answer) {
	m := a.Actor
	if a.Kind == rules.Hold {
		g.offerIntercept(m, a.Seat+1)
		return
	}
	o := &g.Models[a.Target]
	route := g.chargeRoute(m, &g.Models[g.quarry])
	charge, step, _ := g.interception(m, o, &route)
	g.Say("intercept", o, "intercepts", m)
	g.Travel(m, &charge)
	g.Clear(o, rules.Hiding)
	g.Go(o, &step)
	g.StrikeHome(m, o)
}

func (g *Game) failCharge(m *rules.Model) {
	m.Conditions |= rules.FailedCharge
	g.Say("failed_charge", m, "fails the charge", nil)
}

// StrikeHome settles a charge whose charger is now in contact with its target.
func (g *Game) StrikeHome(m, target *rules.Model) {
	m.Conditions |= rules.Charged
	g.Engage(m, target)
	switch {
	case target.Status != rules.Standing:
	case target.Has(rules.Fleeing):
		g.fleeToEdge(target)
	case Fears(target, m) && !g.testNerve(target, toFear):
		target.Conditions |= rules.Afraid
	}
}

// Engage locks two models that touch in combat.
func (g *Game) Engage(a, b *rules.Model) {
	for _, m := range [...]*rules.Model{a, b} {
		g.Clear(m, rules.Hiding)
		if !m.Has(rules.Engaged) {
			m.Conditions |= rules.Engaged | rules.FirstRound
		}
	}
}

// disengage frees every model that no longer touches an enemy.
func (g *Game) disengage() {
	for i := range g.engaged().All() {
		if m := &g.Models[i]; g.foes(m).Len() == 0 {
			m.Conditions &^= rules.Engaged | rules.FirstRound
		}
	}
}

func (g *Game) engaged() scan.Set { return scan.Anyone().With(rules.Engaged).Among(g.Models) }

// fighting reports whether o is an enemy in combat with m.
func fighting(m, o *rules.Model) bool { return o.Has(rules.Engaged) && m.Opposes(o) && m.Touches(o) }

// foes returns everyone whom m is fighting.
func (g *Game) foes(m *rules.Model) scan.Set {
	return g.within(m, table.Touch, scan.OnTable().With(rules.Engaged).Against(m.Seat))
}

// standingFoes returns the standing enemies in combat with m.
func (g ground) standingFoes(m *rules.Model) scan.Set {
	return g.within(m, table.Touch, scan.Standing().With(rules.Engaged).Against(m.Seat))
}

func (g *Game) standingFoes(m *rules.Model) int { return g.ground().standingFoes(m).Len() }
