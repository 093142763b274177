package warband

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// supportRange is how near a leader lends his Leadership, and a friend keeps a warrior from being all alone.
const supportRange = 6 * table.Inch

// Fears reports whether m must test to charge o, or when charged by it.
func Fears(m, o *rules.Model) bool {
	return o.Is(rules.CausesFear) && !m.Is(rules.CausesFear|rules.IgnoresPsychology) && !sheetOf(m.Card).own.ignored(toFear)
}

// TestInitiative passes on the model's Initiative or less, but never on a 6.
func (g *Game) TestInitiative(m *rules.Model) bool {
	return g.TestInitiativeFor(rules.Initiative, m, nil)
}

// TestInitiativeFor is TestInitiative under a scenario's own name for it. Target may be nil.
func (g *Game) TestInitiativeFor(test rules.Test, m, target *rules.Model) bool {
	return g.testAgainst(m.Stats().I, test, m, target)
}

// testAgainst passes on a characteristic or less, but never on a 6.
func (g *Game) testAgainst(stat int8, test rules.Test, m, target *rules.Model) bool {
	for range 1 + one(sheetOf(m.Card).own.rerolled(toTest)) {
		need, roll := min(int(stat), 5), g.Dice.D6()
		if g.TellRoll(test, m, target, need, roll <= need, roll); roll <= need {
			return true
		}
	}
	return false
}

// TestLeadership tests on the model's Leadership, or on its leader's if he is near and steady.
func (g *Game) TestLeadership(m *rules.Model) bool { return g.testNerve(m, toLeadership) }

// testNerve is TestLeadership for a reason that abilities may care about.
func (g *Game) testNerve(m *rules.Model, why moment) bool {
	return g.leadership(m, g.ground().nerve(m), why)
}

// nerve returns the Leadership that m tests on.
func (g ground) nerve(m *rules.Model) int8 {
	ld := m.Stats().Ld
	for i := range g.models {
		o := &g.models[i]
		if o.Seat == m.Seat && o.Is(rules.Leader) && o.Status == rules.Standing && !o.Has(rules.Fleeing) &&
			m.Within(o, supportRange+table.Inches(sheetOf(o.Card).own.added(toCommand))) {
			ld = max(ld, o.Stats().Ld)
		}
	}
	return ld
}

// leadership rolls a test. What a warrior has for his own tests is no help in his warband's rout test.
func (g *Game) leadership(m *rules.Model, ld int8, why moment) bool {
	own, personal := sheetOf(m.Card).own, why != toRout
	if own.ignored(why) || personal && own.ignored(toLeadership) {
		return true
	}
	if spend(m, relic, spentRelic) {
		g.Say("relic", m, "takes heart from a relic", nil)
		return true
	}
	roll := func() bool {
		first, second := g.Dice.D6(), g.Dice.D6()
		passed := first+second <= int(ld)
		g.TellRoll(rules.Leadership, m, nil, int(ld), passed, first, second)
		return passed
	}
	return roll() || (own.rerolled(why) || personal && own.rerolled(toLeadership) || !personal && spend(m, finery, spentFinery)) && roll()
}

// offerRout lets a warband that has lost a quarter of its warriors give up, rather than test.
func (g *Game) offerRout() {
	if g.Cursor > 0 {
		return
	}
	g.Cursor++
	size, lost := 0, 0
	for i := range g.Models {
		if m := &g.Models[i]; m.Seat == g.Active && m.Status != rules.Absent {
			if size++; m.Status == rules.OutOfAction {
				lost++
			}
		}
	}
	if 4*lost >= size && g.commander() != nil {
		g.Ask(g.Active, rules.AskRout, rules.None)
		g.Offer(rules.Hold, rules.None, 0)
		g.Offer(rules.Rout, rules.None, 0)
	}
}

// commander returns on whose Leadership the active warband tests: its leader unless he is stunned or gone, and
// then the best that is left.
func (g *Game) commander() *rules.Model {
	var best *rules.Model
	bestClaim := 0
	for i := range g.Models {
		m := &g.Models[i]
		if m.Seat != g.Active || !m.OnTable() {
			continue
		}
		claim := int(m.Stats().Ld)
		if m.Status != rules.Stunned && (m.Is(rules.Leader) || !sheetOf(m.Card).own.ignored(toCommand)) {
			if claim += 100; m.Is(rules.Leader) {
				claim += 100
			}
		}
		if claim > bestClaim {
			best, bestClaim = m, claim
		}
	}
	return best
}

func (g *Game) testRout(voluntary bool) {
	commander := g.commander()
	var heart int8
	for i := range scan.OnTable().Of(g.Active).Among(g.Models).All() {
		heart = max(heart, sheetOf(g.Models[i].Card).own.add[toRout])
	}
	heart += min(sheetOf(commander.Card).own.add[toRout], 0)
	if !voluntary && g.leadership(commander, max(commander.Stats().Ld+heart, 1), toRout) {
		return
	}
	g.Say("rout", commander, "quits the field with the whole warband", nil)
	for i := range g.Models {
		if m := &g.Models[i]; m.Seat == g.Active && m.OnTable() {
			g.Remove(m, rules.Fled, nil)
		}
	}
}

func (g *Game) recover() {
	for m := g.Next(); m != nil; m = g.Next() {
		switch m.Status {
		case rules.Stunned:
			g.SetStatus(m, rules.KnockedDown)
		case rules.KnockedDown:
			g.SetStatus(m, rules.Standing)
			m.Conditions |= rules.StoodUp
			g.Search(m)
		}
	}
	g.Cursor = 0
	for m := g.Next(); m != nil; m = g.Next() {
		if m.Has(rules.Fleeing) && m.Status == rules.Standing && !g.enemyIsNearest(m) && g.TestLeadership(m) {
			g.Clear(m, rules.Fleeing)
			m.Conditions |= rules.Rallied
		}
	}
	if g.unusual {
		g.openTurn()
	}
}

// enemyIsNearest reports whether the active model nearest to m is an enemy.
func (g *Game) enemyIsNearest(m *rules.Model) bool {
	nearest, enemy := table.Far, false
	for i := range g.Models {
		if o := &g.Models[i]; o != m && o.Active() && !o.Is(rules.Token) && m.Gap(o) < nearest {
			nearest, enemy = m.Gap(o), o.Seat != m.Seat
		}
	}
	return enemy
}

func (g *Game) flights() {
	for m := g.Next(); m != nil; m = g.Next() {
		if m.Has(rules.Fleeing) && m.Status == rules.Standing && !m.Has(rules.Acted) {
			m.Conditions |= rules.Acted
			g.fleeToEdge(m)
		}
	}
}

func (g *Game) fleeToEdge(m *rules.Model) {
	g.flee(m, g.Table.Bounds().Rim(m.At), table.Inches(g.TwoD6(rules.Flee, m)))
}

// flee runs m towards a goal, and off the table if it gets to an edge. A neutral model stops there.
func (g *Game) flee(m *rules.Model, goal table.Point, reach table.Dist) {
	route := g.Route(m, goal, reach)
	g.Travel(m, &route)
	if g.AtEdge(m, m.At) && !g.Table.Bounds().Grow(-m.Radius).Encloses(goal) && m.Seat != rules.Nobody {
		g.Remove(m, rules.Fled, nil)
	}
}

func (g *Game) allAlone() {
	for m := g.Next(); m != nil; m = g.Next() {
		if m.Has(rules.Engaged) && m.Status == rules.Standing && !m.Has(rules.Fleeing) && !m.Is(rules.IgnoresPsychology) &&
			g.standingFoes(m) >= 2 && !g.supported(m) && !g.testNerve(m, toAllAlone) {
			g.breakOff(m)
		}
	}
	g.endCombat()
	if g.unusual {
		g.closeTurn()
	}
}

func (g *Game) supported(m *rules.Model) bool {
	for i := range g.Models {
		if o := &g.Models[i]; o != m && o.Seat == m.Seat && o.Active() && !o.Is(rules.Token) && m.Within(o, supportRange) {
			return true
		}
	}
	return false
}

// breakOff gives each enemy a free hit on a warrior whose nerve has gone. If he is still on his feet he runs.
func (g *Game) breakOff(m *rules.Model) {
	g.Say("all_alone", m, "is all alone, and breaks off", nil)
	var away table.Point
	for i := range g.Models {
		if o := &g.Models[i]; m.OnTable() && o.Status == rules.Standing && fighting(m, o) {
			away = away.Add(m.At.Sub(o.At))
			g.freeHit(o, m)
		}
	}
	g.bolt(m, away)
}

// bolt has a warrior who is still on his feet flee in a direction.
func (g *Game) bolt(m *rules.Model, away table.Point) {
	if m.Status != rules.Standing {
		return
	}
	g.Set(m, rules.Fleeing)
	reach := table.Inches(g.TwoD6(rules.Flee, m))
	g.flee(m, m.At.Toward(m.At.Add(away), reach), reach)
}
