package assassin

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// cause is what raised the alarm, as the outcome names it.
type cause string

const (
	spotted         cause = "spotted"
	generalAttacked cause = "general_attacked"
	botched         cause = "botched_kill"
	chanted         cause = "spell"
	forced          cause = "forced"
)

func (c cause) words() string {
	switch c {
	case spotted:
		return "Alarm! A sentry has spotted the Assassin"
	case generalAttacked:
		return "Alarm! The General is attacked"
	case chanted:
		return "Alarm! An incantation wakes the camp"
	case botched:
		return "Alarm! The Assassin's victim lives to cry out"
	}
	return "Alarm! The camp has been warned"
}

// soundAlarm raises the alarm, if it is not up already.
func (g *game) soundAlarm(why cause, at table.Point) {
	if !g.quiet() {
		return
	}
	g.reveal()
	g.cause = why
	g.Say(alarmSounds, nil, why.words(), nil)
	g.Lay(Alarm, rules.None, at, 0)
	for i := range g.Models {
		if m := &g.Models[i]; m.Has(Sentry) {
			g.Clear(m, Sentry)
			g.Search(m)
		}
	}
}

// offerEntry lets each trainee who is still waiting come on at any edge.
func (g *game) offerEntry() {
	if g.quiet() {
		return
	}
	g.called = true
	for g.Cursor < len(g.Models) {
		m := &g.Models[g.Cursor]
		g.Cursor++
		if m.Status == rules.Reserve {
			g.Enter(rules.Movement)
			g.Ask(Attacker, AskEnter, m.ID)
			g.Offer(rules.Hold, rules.None, 0)
			g.Offer(rules.Place, rules.None, 0)
			g.Decision.Zone = warband.ByEdge(&g.Table, edgeDepth)
			return
		}
	}
}

// enter stands a trainee against the very edge, since his move is measured from there.
func (g *game) enter(a warband.Answer) {
	if a.Kind == rules.Place {
		g.Deploy(a.Actor, a.Zone.Area.Rim(a.To), a.Zone)
		g.LookRound(a.Actor)
		g.Search(a.Actor)
	}
}

// endAttack closes the attacker's turn. If the alarm went up too late for his movement phase, the trainees have a
// move of their own now, so that they still act before the sentries.
func (g *game) endAttack() {
	if g.surprised {
		g.surprised = false
		g.Clear(g.general(), rules.Dazed)
	}
	if !g.quiet() && !g.called {
		g.Queue(enterTrainees, warband.Charges, warband.Moves)
	}
}

// wake turns out the sleepers, dazed: the troops on the side of their tents that faces the alarm, and the General
// on the side away from it.
func (g *game) wake() {
	for i := range g.Models {
		m := &g.Models[i]
		if m.Status != rules.Asleep {
			continue
		}
		tent := g.tent(m.Bed)
		side := g.alarm().At
		if m.ID == g.generalID {
			side = tent.Centre().Add(tent.Centre().Sub(side))
		}
		g.Deploy(m, tent.Grow(m.Radius).Rim(side), warband.Anywhere(&g.Table))
		g.Set(m, rules.Dazed)
		g.LookRound(m)
		g.Search(m)
	}
}
