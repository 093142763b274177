package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const consolidation = 3 * table.Inch

func (g *Game) beginAssaults() {
	g.locked, g.fought, g.routed, g.storms = 0, 0, 0, [2 * MaxUnits]Set{}
	for i := range g.Units {
		if g.Units[i].Foes != 0 {
			g.locked |= 1 << i
		}
	}
	g.beginPhase(rules.Combat, opCharge)
}

// beginCombats also ends the effect of earlier damage on the active side's vehicles, which have now missed their turn.
func (g *Game) beginCombats() {
	side := g.onTable(g.sides[g.Active])
	g.ThenEach(opFight, side)
	for side != 0 {
		g.Lead(&g.Units[side.Pop()]).Conditions &^= rules.Shaken | rules.Stalled
	}
}

func (g *Game) askCharge(u *rules.Unit) {
	if !u.OnTable() || g.Lead(u).Has(pinned|rules.Braced) || tank(g.Lead(u)) {
		return
	}
	targets := g.near(u, g.reachable(g.sides[1-u.Seat], u.Extent, pace), pace)
	if targets == 0 {
		return
	}
	g.Ask(u.Seat, rules.AskCharge, u.Lead)
	g.Offer(rules.Hold, rules.None, 0)
	for targets != 0 {
		g.OfferOption(rules.Option{Kind: rules.Charge, Target: g.Units[targets.Pop()].Lead, On: rules.OnUnit, Reach: pace})
	}
}

// charge makes an assault move. If nobody reaches base contact, nobody moves.
func (g *Game) charge(u, target *rules.Unit) {
	var p march
	lead := g.Lead(u)
	g.Say(chargeEvent, lead, "charges", g.Lead(target))
	g.survey(&p, u, pace, g.enemies(u), false)
	reach := pace
	arrived := g.closeIn(&p, g.only(target), reach)
	if !flies(lead) && p.difficult() {
		reach = g.rollDifficult(lead)
		arrived = g.closeIn(&p, g.only(target), reach)
	}
	if !arrived {
		g.Say(fallsShort, lead, "fails to reach", g.Lead(target))
		return
	}
	g.mark(u, rules.Charged, 0)
	g.join(&p, u, reach)
	g.storms[g.index(u)] = g.near(u, g.enemies(u), keepAway)
}

// pileIn moves those of a unit who are not in base contact towards its opponents.
func (g *Game) pileIn(u *rules.Unit, opponents Set) {
	if g.Lead(u).Has(rules.Immobilised | rules.Stalled) {
		return
	}
	var p march
	g.survey(&p, u, pace, g.enemies(u), false)
	if g.closeIn(&p, opponents, pace) {
		g.Say(pilesIn, g.Lead(u), "piles in", nil)
		g.join(&p, u, pace)
	}
}

func (g *Game) join(p *march, u *rules.Unit, reach table.Dist) {
	g.commit(p, u)
	g.mark(u, rules.Engaged, 0)
	g.faceEnemy(u)
	g.mission.Shifted(u, Shift{Reach: reach})
	g.relock()
}

// closeIn plans for each model, nearest first, to reach the nearest opponent, or else to keep up with those who
// do. It reports whether any ends in base contact, and the move does not split the unit.
func (g *Game) closeIn(p *march, opponents Set, reach table.Dist) bool {
	var gaps [maxUnitSize]table.Dist
	var marks [maxUnitSize]*rules.Model
	for i, m := range p.all() {
		gap, mark := g.Nearest(opponents, m.Base())
		j := i
		for ; j > 0 && gaps[j-1] > gap; j-- {
			gaps[j], marks[j], p.models[j] = gaps[j-1], marks[j-1], p.models[j-1]
		}
		gaps[j], marks[j], p.models[j] = gap, mark, m
	}
	p.stand()
	var free uint32
	for i := range p.n {
		if gaps[i] <= table.Touch {
			continue
		}
		free |= 1 << i
		mover := p.lift(i, reach)
		route := g.engage(&mover, marks[i])
		if p.settle(i, &route); i > 0 && (!linked(p.crowd[i], p.crowd[:i]) || route.End() == mover.At) {
			p.trail(i, reach)
		}
	}
	if p.closeUp(0, free, reach) != p.everyone() && p.whole() {
		return false
	}
	for _, b := range p.crowd[:p.n] {
		if gap, _ := g.Nearest(opponents, b); gap <= table.Touch {
			return true
		}
	}
	return false
}

// engage finds a way into contact with mark or, if he is surrounded, with another of his unit.
func (g *Game) engage(mover *table.Mover, mark *rules.Model) table.Route {
	first := g.Table.Approach(mover, mark.Base())
	others := g.Units[mark.Unit].Of(g.Models)
	for i := 0; i < len(others) && !first.Arrived; i++ {
		if o := &others[i]; o != mark && o.OnTable() && o.Base().Gap(mover.Base) <= mover.Reach {
			if route := g.Table.Approach(mover, o.Base()); route.Arrived {
				return route
			}
		}
	}
	return first
}

// relock works out who is locked in combat: enemies within an inch of each other, unless either is a tank.
func (g *Game) relock() {
	var able Set
	for i := range g.Units {
		u := &g.Units[i]
		if u.Foes = 0; u.OnTable() && !tank(g.Lead(u)) {
			able |= 1 << i
		}
	}
	for side := able & g.sides[0]; side != 0; {
		i := side.Pop()
		foes := g.near(&g.Units[i], able&g.sides[1], keepAway)
		for g.Units[i].Foes = uint32(foes); foes != 0; {
			g.Units[foes.Pop()].Foes |= 1 << i
		}
	}
	for able != 0 {
		if u := &g.Units[able.Pop()]; u.Foes != 0 {
			g.mark(u, rules.Engaged, 0)
		} else if g.Lead(u).Has(rules.Engaged) {
			g.mark(u, 0, rules.Engaged)
		}
	}
}

func (g *Game) askPursue(u *rules.Unit) {
	if !u.OnTable() || g.Lead(u).Has(pinned) || tank(g.Lead(u)) {
		return
	}
	g.Ask(u.Seat, rules.AskPursue, u.Lead)
	g.Offer(rules.Hold, rules.None, 0)
	g.Offer(rules.Move, rules.None, consolidation)
	for quarry := g.onTable(g.routed); quarry != 0; {
		g.OfferOption(rules.Option{Kind: rules.Advance, Target: g.Units[quarry.Pop()].Lead, On: rules.OnUnit, Reach: cruising})
	}
}

func (g *Game) consolidate(u *rules.Unit, to table.Point) {
	g.Say(consolidates, g.Lead(u), "consolidates", nil)
	g.shift(u, to, consolidation)
}

func (g *Game) advance(u, quarry *rules.Unit) {
	first, second, need := g.Dice.D6(), g.Dice.D6(), int(quarry.Retreat)+1
	g.TellRoll(pursuit, g.Lead(u), g.Lead(quarry), need, first+second >= need, first, second)
	to := quarry.Extent.At
	if first+second >= need {
		g.Say(cutsDown, g.Lead(u), "cuts down the unit of", g.Lead(quarry))
		g.removeAll(quarry, rules.OutOfAction)
		g.Regather()
	}
	g.shift(u, to, table.Inches(first+second))
}
