package assassination

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

const (
	// hiddenFireTest is the free roll to spot a chit that shoots.
	hiddenFireTest rules.Test = "hidden_fire"
	hiddenFireNeed int        = 4
	// assassinated is the event of the target's death.
	assassinated rules.EventType = "assassinated"
)

// offerAmbush asks whether the next hidden assassin charges, casts or shoots. He is asked whenever he could for all that
// the defender knows, so that the number of decisions does not depend on where he really is.
func (g *game) offerAmbush(question rules.Question) {
	for g.Cursor < g.partySize {
		i := g.Cursor
		g.Cursor++
		warrior := &g.Models[g.party[i]]
		if warrior.Status != rules.Reserve {
			continue
		}
		reach, chits := warrior.ChargeReach(), g.suspects[i]
		if question == rules.AskShoot {
			reach, chits = longestRange(warrior), chits&g.walkers(warrior)
		}
		if question == rules.AskCast && len(warrior.Spells) > 0 || question != rules.AskCast && reach > 0 && g.anyWithin(chits, reach) {
			g.askAmbush(question, g.chitOf(warrior.ID))
			return
		}
		if question == rules.AskShoot {
			warrior.Conditions &^= rules.Reloading
		}
	}
}

func longestRange(m *rules.Model) table.Dist {
	var longest table.Dist
	for i := range m.Missiles {
		longest = max(longest, m.Missiles[i].Range)
	}
	return longest
}

// anyWithin reports whether one of a set of chits has a defender within reach.
func (g *game) anyWithin(chits uint64, reach table.Dist) bool {
	defenders := g.defenders()
	for chits != 0 {
		chit := &g.Models[pop(&chits)]
		for i := range defenders {
			if o := &defenders[i]; o.OnTable() && chit.Within(o, reach) {
				return true
			}
		}
	}
	return false
}

// askAmbush offers a chit its warrior's charges, spells or shots. A hiding defender whom the warrior would find is a target
// for him, but stays hidden from the rest: to say that he was found would show which chit is real.
func (g *game) askAmbush(question rules.Question, chit *rules.Model) {
	warrior, defenders := g.impersonate(chit), g.defenders()
	var hiding uint64
	for i := range defenders {
		if defenders[i].Has(rules.Hiding) {
			hiding |= 1 << defenders[i].ID
		}
	}
	log := g.Log
	g.Log = nil
	g.Search(warrior)
	g.Log = log

	g.Ask(Attacker, question, chit.ID)
	g.Offer(rules.Hold, rules.None, 0)
	g.Decision.Insisted = true
	switch {
	case question == rules.AskCharge:
		g.OfferCharges(warrior, warrior.ChargeReach())
	case question == rules.AskCast:
		g.OfferSpells(warrior)
	case warband.MayShoot(warrior):
		g.OfferShots(warrior)
	}
	for hiding != 0 {
		g.Models[pop(&hiding)].Conditions |= rules.Hiding
	}
}

func (g *game) impersonate(chit *rules.Model) *rules.Model {
	g.standIn = (&rules.View{Models: g.Models}).Unmasked(chit)
	return &g.standIn
}

// fire resolves a hidden assassin's answer in the shooting phase. The defender rolls as the shot is loosed, so a
// shooter who is spotted shoots in the open.
func (g *game) fire(a warband.Answer) {
	chit, warrior := a.Actor, &g.Models[a.Actor.Hides]
	if a.Kind != rules.Shoot {
		warrior.Conditions &^= rules.Reloading
		return
	}
	target := &g.Models[a.Target]
	if shot, _ := warband.Aim(&g.Table, g.impersonate(chit), target); g.givenAway(chit, shot.Count) {
		spent := warrior.Spent
		warrior.Spent = g.standIn.Spent // he has already loosed the shot that he had in hiding
		g.Shoot(g.turnOver(chit), target)
		warrior.Spent = spent
		g.standClear(warrior)
		return
	}
	g.Say("hidden_shot", nil, "A shot comes out of the dark", nil)
	g.noteShot(g.Mark(ShotBearing, target.ID, target.At, compassPoint(target.At.Bearing(chit.At))))
	told := g.eventCount()
	g.Shoot(&g.standIn, target)
	g.hideEventsSince(told)
	warrior.Conditions = g.standIn.Conditions & rules.Reloading
}

// givenAway makes the free rolls, one a shot, if a standing defender can see the chit.
func (g *game) givenAway(chit *rules.Model, shots int) bool {
	defenders := g.defenders()
	for i := range defenders {
		if o := &defenders[i]; o.Status != rules.Standing || !g.Table.Sees(o.At, chit.At) {
			continue
		}
		for range shots {
			told := g.eventCount()
			if _, spotted := g.AtLeast(hiddenFireTest, nil, chit, hiddenFireNeed); spotted {
				return true
			}
			g.hideEventsSince(told)
		}
		break
	}
	return false
}

// compassPoint rounds a direction to the nearest of eight.
func compassPoint(a table.Angle) table.Angle { return (a + 16) &^ 31 }

// eventCount counts the events so far.
func (g *game) eventCount() int {
	if g.Log == nil {
		return 0
	}
	return len(g.Log.Events)
}

// hideEventsSince keeps the events since a count of told from the defender, all but their effects on his warriors.
func (g *game) hideEventsSince(since int) {
	for i := since; i < g.eventCount(); i++ {
		if e := &g.Log.Events[i]; e.Type != rules.Wounded && e.Type != rules.Became && e.Type != rules.Changed && e.Type != assassinated {
			e.Audience &= rules.Only(Attacker)
		}
	}
}
