package snatch

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/table"
)

const maxHostages = 6

const hostageMove rules.Test = "hostage_move"

// The mission's own events.
const (
	seized     rules.EventType = "seize"
	handedOver rules.EventType = "hand_over"
	captured   rules.EventType = "capture"
	freed      rules.EventType = "hostage_freed"
	killed     rules.EventType = "hostage_killed"
	sacrificed rules.EventType = "sacrifice"
)

var hostageCards = [...]*rules.Card{hostageCard("Officer"), hostageCard("Navigator"), hostageCard("Psyker")}

func hostageCard(name string) *rules.Card {
	return &rules.Card{Name: name, Profile: rules.Profile{W: 1}, Tags: []string{hostageTag}, Radius: table.Inch / 2}
}

func loose(h *rules.Model) bool { return h.OnTable() && h.Holder == rules.None }

// TurnBegins has each hostage that nobody holds run 2D6 inches in a random direction.
func (g *game) TurnBegins() {
	var near squad.Nearby
	var room [rules.MaxModels]table.Base
	hostages := g.Extras()
	for k := range hostages {
		h := &hostages[k]
		if !loose(h) {
			continue
		}
		reach := table.Inches(g.TwoD6(hostageMove, h))
		bars := room[:0]
		for _, id := range g.Around(&near, h.Base(), reach) {
			if id != h.ID {
				bars = append(bars, g.Models[id].Base())
			}
		}
		// A little spare reach keeps rounding from cutting the run short.
		runner := table.Mover{Base: h.Base(), Reach: reach + table.Touch, Ignores: table.Difficult, Bars: bars}
		route := g.Table.Dash(&runner, h.At.Step(g.Direction(h), reach))
		g.Go(h, &route)
	}
}

// OfferMoves lets a unit make for any hostage that is loose or held by a friend.
func (g *game) OfferMoves(u *rules.Unit, reach table.Dist) {
	hostages := g.Extras()
	for k := range hostages {
		if h := &hostages[k]; loose(h) || h.OnTable() && g.Models[h.Holder].Seat == u.Seat && !g.Holds(u, h) {
			g.Offer(Seize, h.ID, reach)
		}
	}
}

// goFor moves a unit towards a hostage. Unlike a loose one, a friend's hostage is taken only on purpose.
func (g *game) goFor(u *rules.Unit, h *rules.Model, reach table.Dist) {
	g.MoveToTouch(u, h.Base(), reach)
	if gap, m := g.Gap(u, h.Base()); gap <= table.Touch && !g.Holds(u, h) {
		g.Say(handedOver, m, "is handed", h)
		g.hold(h, m)
	}
}

// Shifted brings a unit's hostages along, and seizes the loose ones that its own move has brought it up against.
func (g *game) Shifted(u *rules.Unit, s squad.Shift) {
	hostages := g.Extras()
	for k := range hostages {
		if h := &hostages[k]; g.Holds(u, h) {
			if !g.Follow(h, s) {
				g.slipAway(h)
			}
		} else if s.Willing && loose(h) && g.Reaches(u, h.Base(), table.Touch) {
			_, m := g.Gap(u, h.Base())
			g.Say(seized, m, "seizes", h)
			g.hold(h, m)
		}
	}
}

// slipAway frees a hostage who cannot stay with its unit.
func (g *game) slipAway(h *rules.Model) {
	g.Say(freed, h, "slips away in the press", nil)
	g.hold(h, nil)
	g.StepAside(h)
}

// hold gives a hostage to a model, or with nil to nobody.
func (g *game) hold(h, m *rules.Model) {
	holder, unit := rules.None, rules.None
	if m != nil {
		holder, unit = m.ID, m.Unit
	}
	g.SetHolder(h, holder)
	g.keeper[h.ID-g.Extras()[0].ID] = unit
}

// Removed passes a fallen model's hostages to the nearest of its unit. If none is left, they are loose where they stand.
func (g *game) Removed(m *rules.Model) {
	hostages := g.Extras()
	for k := range hostages {
		h := &hostages[k]
		if h.Holder != m.ID {
			continue
		}
		if _, heir := g.Gap(&g.Units[m.Unit], h.Base()); heir != nil {
			g.hold(h, heir)
		} else {
			g.Say(freed, h, "is free again", nil)
			g.SetHolder(h, rules.None)
		}
	}
}

// Won gives the nearest of the winners each hostage that was held by a loser, or by a unit that died in the combat.
func (g *game) Won(winners, others squad.Set) {
	hostages := g.Extras()
	for k := range hostages {
		if !others.Has(g.keeper[k]) {
			continue
		}
		h := &hostages[k]
		_, captor := g.Nearest(winners, h.Base())
		g.Say(captured, captor, "captures", h)
		g.hold(h, captor)
		if !g.Fetch(h) {
			g.slipAway(h)
		}
	}
}

// Marked dooms each hostage that a blast or template touches.
func (g *game) Marked(a squad.Area) {
	hostages := g.Extras()
	for k := len(hostages) - 1; k >= 0; k-- {
		if h := &hostages[k]; h.OnTable() && a.Touches(h) {
			g.Then(squad.Step{Op: opSacrifice, For: int8(k)})
		}
	}
}

func (g *game) askSacrifice(h *rules.Model) {
	if h.Holder == rules.None {
		g.kill(h)
		return
	}
	u := g.UnitOf(h.Holder)
	g.Ask(u.Seat, AskSacrifice, h.ID)
	g.Offer(rules.Hold, rules.None, 0)
	g.Offer(Sacrifice, g.Expendable(u).ID, 0)
}

func (g *game) sacrifice(h *rules.Model, a rules.Action) {
	if a.Kind == rules.Hold {
		g.kill(h)
		return
	}
	m := &g.Models[a.Target]
	g.Say(sacrificed, m, "is sacrificed to save", h)
	g.Remove(m, rules.OutOfAction)
	g.Regather()
}

func (g *game) kill(h *rules.Model) {
	g.Say(killed, h, "is caught in the fire and killed", nil)
	g.hold(h, nil)
	g.SetWounds(h, 0)
	g.SetStatus(h, rules.OutOfAction)
}
