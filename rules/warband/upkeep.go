package warband

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// This file is what unusual warriors add to a turn: abilities that come and go, and those that act by themselves.

const (
	spinesStrength     = 1
	blackbloodStrength = 3
	// holdNeed is the roll that keeps up a spell that lasts until a failed roll.
	holdNeed        = 3
	snapShotPenalty = 2
)

// open reports whether a passing ability could start on m.
func open(m *rules.Model, b *ability) bool {
	k := sheetOf(m.Card)
	i := slices.Index(k.passing, b)
	return i >= 0 && k.form>>i&1 == 0
}

// bestow starts a passing ability on a model whose card has a form for it.
func (g *Game) bestow(m *rules.Model, b *ability) {
	k := sheetOf(m.Card)
	if i := slices.Index(k.passing, b); i >= 0 {
		g.become(m, k.forms[k.form|1<<i])
	}
}

// become gives m another of his forms. His wounds rise and fall with its W, though that never takes his last.
func (g *Game) become(m *rules.Model, form *rules.Card) {
	gain := form.W - m.W
	if m.Card = form; gain != 0 && m.OnTable() {
		g.SetWounds(m, int(max(m.Wounds+gain, min(m.Wounds, 1))))
	}
}

// expire ends those of m's passing abilities that are over.
func (g *Game) expire(m *rules.Model, over func(*ability) bool) {
	for i, b := range sheetOf(m.Card).passing {
		if k := sheetOf(m.Card); k.form>>i&1 != 0 && over(b) {
			if g.become(m, k.forms[k.form&^(1<<i)]); g.Log != nil && m.OnTable() {
				g.Say("lapse", m, "loses "+b.Name, nil)
			}
		}
	}
}

// lapse ends what lasts until a warrior is down or gone: states of his own, and his spells on others.
func (g *Game) lapse(m *rules.Model) {
	g.expire(m, func(b *ability) bool { return b.Until == "down" && !b.isCast() })
	for i := range sheetOf(m.Card).spells {
		s := &sheetOf(m.Card).spells[i]
		for k := range scan.OnTable().Of(m.Seat).Among(g.Models).All() {
			if o := &g.Models[k]; s.Until == "down" && (o == m || s.Target != "self") {
				g.expire(o, func(b *ability) bool { return b == s.ability })
			}
		}
	}
}

// openTurn follows recovery.
func (g *Game) openTurn() {
	g.Cursor = 0
	for m := g.Next(); m != nil; m = g.Next() {
		g.expire(m, func(b *ability) bool {
			return b.Until == "next_turn" || b.Until == "failed_leadership" && !g.TestLeadership(m) ||
				b.Until == "failed_roll" && !g.passes(upkeepTest, m, test{need: holdNeed})
		})
		k := sheetOf(m.Card)
		if m.W > 1 && m.Wounds < m.W && !m.Has(rules.Engaged) && spend(m, herbs, spentHerbs) {
			g.Say("herbs", m, "takes healing herbs", nil)
			g.SetWounds(m, int(m.W))
		}
		if spend(m, summon, spentSummons) {
			g.summon(m)
		}
		g.testWits(m)
		if k.has(leap) && MayCharge(m) {
			m.Stride = int8(g.D6("leap", m))
		}
	}
}

// testWits frees a warrior from a lure if it can, and takes any test for stupidity.
func (g *Game) testWits(m *rules.Model) {
	if m.Spent&spentWill != 0 && !g.TestLeadership(m) {
		return
	}
	m.Spent &^= spentWill
	m.Conditions &^= rules.Stupefied
	if sheetOf(m.Card).own.added(toStupidity) <= 0 || m.Status != rules.Standing || m.Has(rules.Fleeing) || g.handled(m) || g.testNerve(m, toStupidity) {
		return
	}
	g.Say("stupidity", m, "is lost in a stupor", nil)
	if m.Conditions |= rules.Stupefied; m.Has(rules.Engaged|rules.Snared) || g.D6("stupidity", m) > 3 {
		return
	}
	// A warrior has no facing, so straight ahead is towards the middle of the table.
	route := g.Route(m, g.Table.Bounds().Centre(), m.WalkReach()/2)
	g.Clear(m, rules.Hiding)
	g.Travel(m, &route)
}

// handled reports whether a hero is near enough to keep m from stupidity.
func (g *Game) handled(m *rules.Model) bool {
	reach := table.Inches(sheetOf(m.Card).own.add[toHandler])
	for i := range g.within(m, reach, scan.Standing().Without(rules.Fleeing).Of(m.Seat)).All() {
		if o := &g.Models[i]; reach > 0 && o != m && o.Is(rules.Hero) {
			return true
		}
	}
	return false
}

// summon brings on D3 of those whom [Game.Prepare] added.
func (g *Game) summon(m *rules.Model) {
	left := -1
	for i := range g.Models {
		if o := &g.Models[i]; o.Seat == m.Seat && o.Status == rules.Absent && o.Card == summonedCard() && left != 0 {
			if left < 0 {
				left = g.rollAll("summons", m, handful{dice: 1, sides: 3})
			}
			left--
			g.Say("summon", m, "summons", o)
			g.Deploy(o, m.At, Anywhere(&g.Table))
			g.LookRound(o)
		}
	}
}

// openCombat resolves what comes before any blows.
func (g *Game) openCombat() {
	for i := range g.engaged().All() {
		m := &g.Models[i]
		k := sheetOf(m.Card)
		if m.OnTable() && k.has(spines) && g.opponent(m) != nil {
			g.lashOut(m, "pricks", spinesStrength)
		}
		if !k.has(snapShot) || m.Status != rules.Standing || !m.Has(rules.FirstRound) || m.Has(rules.Stupefied|rules.Fleeing) {
			continue
		}
		bow := &k.missiles[slices.IndexFunc(k.missiles, func(a arm) bool { return a.hook == snapShot })]
		if foe, need := g.opponent(m), 7-int(m.Stats().BS)+snapShotPenalty; foe != nil && need <= 6 {
			var a attack
			g.Say("shoot", m, "shoots at", foe)
			g.ground().shot(&a, m, foe, Shot{Weapon: &bow.weapon, Need: max(need, 2), Count: 1, arm: bow})
			if roll, hit := g.rollToHit(rules.ShootHit, m, foe, &a, &a.blows[0]); hit {
				g.takeHit(m, foe, &a, roll)
			}
		}
	}
}

// lashOut hits everyone who touches m.
func (g *Game) lashOut(m *rules.Model, words string, strength int8) {
	for i := range g.within(m, table.Touch, scan.OnTable()).All() {
		if o := &g.Models[i]; o != m && o.OnTable() && !o.Is(rules.Token) {
			var a attack
			g.Say("mutation", m, words, o)
			g.ground().volley(&a, m, o, &rules.Weapon{Strength: strength}, &plainArm.chart, inMelee)
			g.takeHit(m, o, &a, 0)
		}
	}
}

// closeTurn follows the combat phase.
func (g *Game) closeTurn() {
	for i := range scan.Anyone().Of(g.Active).Among(g.Models).All() {
		m := &g.Models[i]
		m.Conditions &^= rules.Snared | rules.Cursed
		m.Stride, m.Spent = 0, m.Spent&^spentLife
		starved := false
		g.expire(m, func(b *ability) bool {
			starved = starved || b.hook == hunger
			return b.Until == "end_of_turn" || b.hook == hunger
		})
		if starved {
			var a attack
			g.ground().pangs(&a, m)
			for n := g.rollAll(hitsTest, m, hungerHits); n > 0 && m.OnTable(); n-- {
				g.takeHit(m, m, &a, 0)
			}
		}
	}
}

var hungerHits = handful{dice: 1, sides: 3}

// pangs makes a one of the hits that hunger costs a warrior.
func (g ground) pangs(a *attack, m *rules.Model) {
	g.volley(a, m, m, &rules.Weapon{Strength: 3}, &plainArm.chart, inPrayers).save.need = never
}
