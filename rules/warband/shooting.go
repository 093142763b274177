package warband

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// victimTest is the test that picks whom a shot into a melee strikes. Its die counts the models in that melee from 1.
const victimTest rules.Test = "victim"

func (g *Game) offerShot() {
	if g.Cursor == 0 {
		g.critical = set{}
	}
	for m := g.Next(); m != nil; m = g.Next() {
		if !m.Is(rules.Token) && MayShoot(m) {
			if g.OfferShots(m); g.Decision.Seat != rules.Nobody {
				return
			}
		}
		m.Conditions &^= rules.Reloading
	}
}

// MayShoot reports whether m is armed and in a state to shoot.
func MayShoot(m *rules.Model) bool {
	return len(m.Missiles) > 0 && m.Status == rules.Standing &&
		!m.Has(rules.Engaged|rules.Ran|rules.Charged|rules.FailedCharge|rules.Rallied|rules.Fleeing)
}

// OfferShots opens a shooting decision for m if it has a target. It must be the closest enemy, unless it is easier
// to hit than every closer one that is standing its ground.
func (g *Game) OfferShots(m *rules.Model) {
	var longest table.Dist
	for i := range m.Missiles {
		longest = max(longest, m.Missiles[i].Range)
	}
	// Each key is a distance above an ID, kept in order.
	var keys [rules.MaxModels]int32
	n := 0
	for i := range g.within(m, longest, scan.OnTable().Without(rules.Hiding).Against(m.Seat)).All() {
		o := &g.Models[i]
		if o.Is(rules.Token) {
			continue
		}
		key, k := int32(m.Gap(o))<<8|int32(i), n
		for ; k > 0 && keys[k-1] > key; k-- {
			keys[k] = keys[k-1]
		}
		keys[k] = key
		n++
	}
	easiest, closer, lastGap := 7, 7, int32(-1)
	for _, key := range keys[:n] {
		if gap := key >> 8; gap != lastGap {
			closer, lastGap = easiest, gap
		}
		o := &g.Models[key&255]
		shot, ok := m.Aim(&g.Table, o)
		if !ok || shot.Need >= closer || o.Has(rules.Engaged) && g.holdsFriend(o, m.Seat) {
			continue
		}
		if g.Decision.Seat == rules.Nobody {
			g.Ask(m.Seat, rules.AskShoot, m.ID)
			g.Offer(rules.Hold, rules.None, 0)
		}
		g.Offer(rules.Shoot, o.ID, 0)
		if o.Status == rules.Standing && !o.Has(rules.Fleeing) {
			easiest = min(easiest, shot.Need)
		}
	}
}

// meleeOf lists everyone who is joined to m by a chain of combats, m first.
func (g *Game) meleeOf(m *rules.Model, into *[rules.MaxModels]rules.ID) []rules.ID {
	var seen set
	seen.add(m.ID)
	into[0] = m.ID
	members := into[:1]
	for k := 0; k < len(members); k++ {
		for i := range g.foes(&g.Models[members[k]]).All() {
			if o := &g.Models[i]; !seen.has(o.ID) {
				seen.add(o.ID)
				members = append(members, o.ID)
			}
		}
	}
	return members
}

func (g *Game) holdsFriend(m *rules.Model, seat rules.Seat) bool {
	var room [rules.MaxModels]rules.ID
	for _, id := range g.meleeOf(m, &room) {
		if g.Models[id].Seat == seat {
			return true
		}
	}
	return false
}

func (g *Game) answerShot(a Answer) {
	if a.Kind == rules.Shoot {
		g.Shoot(a.Actor, &g.Models[a.Target])
	} else {
		a.Actor.Conditions &^= rules.Reloading
	}
}

// Shoot resolves a shot that OfferShots allowed.
func (g *Game) Shoot(m, target *rules.Model) {
	shot, _ := m.Aim(&g.Table, target)
	if m.Conditions &^= rules.Reloading; shot.Weapon.Has(rules.Reloads) {
		m.Conditions |= rules.Reloading
	}
	g.Say("shoot", m, "shoots at", target)
	g.Clear(m, rules.Hiding)
	for range shot.Count {
		if !target.OnTable() {
			return
		}
		roll, hit := g.AtLeast(rules.ShootHit, m, target, shot.Need)
		if !hit {
			continue
		}
		victim := target
		if target.Has(rules.Engaged) {
			var room [rules.MaxModels]rules.ID
			members := g.meleeOf(target, &room)
			pick := g.Dice.Below(len(members))
			victim = &g.Models[members[pick]]
			g.TellRoll(victimTest, m, victim, 0, false, pick+1)
		}
		g.injure(m, victim, g.wound(m, victim, blow{shot.Weapon, roll}, harm{}))
	}
}
