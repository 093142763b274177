package ratrace

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// pickUp ends a warband's turn. Each dead rat goes to the nearest of its warriors who is free to stoop for it.
func (g *game) pickUp() {
	for i := range g.rats() {
		rat := &g.rats()[i]
		if rat.Status != rules.Carcass {
			continue
		}
		var taker *rules.Model
		nearest := table.Far
		for k := range g.warriors() {
			if m := &g.Models[k]; m.Seat == g.Active && mayPickUp(m) && m.Touches(rat) && m.Gap(rat) < nearest {
				taker, nearest = m, m.Gap(rat)
			}
		}
		if taker != nil {
			g.SetLink(rat, taker.ID)
			g.SetStatus(rat, rules.Carried)
		}
	}
}

func mayPickUp(m *rules.Model) bool {
	return m.Status == rules.Standing && !m.Has(rules.Engaged) && !m.Is(rules.Animal)
}

// MayLeave lets only carriers off the table.
func (g *game) MayLeave(m *rules.Model) bool { return g.holds(m) }

// holds reports whether a warrior has a dead rat, on the table or off it.
func (g *game) holds(m *rules.Model) bool {
	for i := range g.rats() {
		if g.rats()[i].Link == m.ID {
			return true
		}
	}
	return false
}

// Removed leaves a slain rat lying, and settles what becomes of those that a warrior carried.
func (g *game) Removed(m, _ *rules.Model) {
	if m.Is(rules.Rat) {
		m.Card = &giantRat
		g.SetStatus(m, rules.Carcass)
		return
	}
	g.present[m.Seat]--
	for i := range g.rats() {
		switch rat := &g.rats()[i]; {
		case rat.Link != m.ID:
		case m.Status == rules.OutOfAction || g.routing:
			g.SetLink(rat, rules.None)
			g.Place(rat, m.At, rules.Carcass)
		default:
			g.SetStatus(rat, rules.Escaped)
			g.ratsLeft--
		}
	}
}

// score counts each warband's dead rats, whether carried or already off the table.
func (g *game) score() (rats [rules.MaxSeats]int16) {
	for i := range g.rats() {
		if carrier := g.rats()[i].Link; carrier != rules.None {
			rats[g.Models[carrier].Seat]++
		}
	}
	return rats
}
