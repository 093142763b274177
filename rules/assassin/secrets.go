package assassin

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// witnesses returns who sees what the Assassin does.
func (g *game) witnesses() rules.Seats {
	if g.secret {
		return rules.Only(Attacker)
	}
	return rules.Everyone
}

func (g *game) tellDefender(m *rules.Model) {
	audience := g.Audience
	g.Audience = rules.Only(Defender)
	g.Announce(m)
	g.Audience = audience
}

// reveal ends the secret, and shows the defender what he has missed.
func (g *game) reveal() {
	g.Audience = rules.Everyone
	if !g.secret {
		return
	}
	g.secret = false
	for i := range g.Models {
		m := &g.Models[i]
		if believed := g.asBelieved(*m); m.ID == g.assassinID || m.Status != believed.Status || m.Wounds != believed.Wounds {
			g.tellDefender(m)
		}
	}
}

// asBelieved returns a model of the camp as the defender thinks it to be while all is quiet.
func (g *game) asBelieved(m rules.Model) rules.Model {
	switch warband.Refresh(&m); {
	case m.Seat != Defender:
	case sleeper(&m):
		m.At, m.Status, m.Wounds, m.Conditions = g.tent(m.Bed).Centre(), rules.Asleep, m.W, rules.Unarmoured
	case m.OnTable():
		m.Status, m.Wounds, m.Conditions = rules.Standing, m.W, m.Conditions&Sentry
	}
	return m
}

func (g *game) View(seat rules.Seat, v *rules.View) {
	g.Game.View(seat, v)
	if !g.secret || seat != Defender || g.Turn == 0 {
		return
	}
	for i := range v.Models {
		v.Models[i] = g.asBelieved(v.Models[i])
	}
	board.Conceal(&v.Models[g.assassinID])
	if g.Active == Attacker {
		v.Phase = rules.Movement // a later phase would show that he has someone to attack
	}
}

// Resample redraws, for a defender who is still in the dark, where the Assassin is and which tents he has emptied.
func (g *game) Resample(seat rules.Seat, seed uint64) {
	g.Dice = dice.Seeded(seed)
	if !g.secret || seat != Defender || g.Turn == 0 {
		return
	}
	m := g.assassin()
	moves := g.Turn
	if g.Active == Attacker {
		moves--
	}
	// Nobody knows how often assassins stop at a troop tent. Now and then is enough for a search to allow for it.
	const raidOneIn = 6
	raided := rules.None
	var list tentList
	if tents := list.of(&g.Table)[1:]; moves > 1 && len(tents) > 0 && m.Tagged(KnifeInTheDark) && g.Dice.Below(raidOneIn) == 0 {
		raided = tents[g.Dice.Below(len(tents))]
	}
	for i := range g.Models {
		o := &g.Models[i]
		if *o = g.asBelieved(*o); raided != rules.None && asleepIn(o, raided) {
			o.Status, o.Wounds, o.Conditions = rules.OutOfAction, 0, 0
		}
	}
	m.Status, m.Wounds, m.Conditions = rules.Standing, m.W, 0
	g.Deploy(m, g.lurkingPlace(moves), warband.Anywhere(&g.Table))
	if moves > 0 && g.Table.Beside(m.Base(), rules.HidingGap, table.Cover) && g.Dice.Below(2) == 0 {
		m.Conditions |= rules.Hiding
	}
	if g.Active == Attacker {
		// He is about to move. From any earlier, stupidity or frenzy could play his turn out before the defender's eyes.
		g.Abandon()
		g.planAttack()
		g.Advance()
	}
}

// lurkingPlace draws a point that the Assassin could have reached from where he starts in so many moves.
func (g *game) lurkingPlace(moves int) table.Point {
	area := warband.Anywhere(&g.Table).Area
	p := table.Point{X: g.Between(area.Min.X, area.Max.X), Y: g.Between(area.Min.Y, area.Max.Y)}
	start := area.Rim(p)
	if at, posed := g.s.assassinsPose(); posed {
		start = at
	}
	if reach := table.Dist(moves) * g.assassin().ChargeReach(); !start.Within(p, reach) {
		return start.Toward(p, g.Between(0, reach))
	}
	return p
}
