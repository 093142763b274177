package ratrace

import "github.com/skirmish/skirmish/rules"

// pickUp ends a warband's turn. Each dead rat goes to the nearest of its warriors who is free to stoop for it.
func (g *game) pickUp() {
	for i := range g.rats() {
		if rat := &g.rats()[i]; rat.Status == rules.Fallen {
			g.hand(rat, g.nearest(rat, func(m *rules.Model) bool { return m.Seat == g.Active && mayPickUp(m) && m.Touches(rat) }))
		}
	}
}

// sweep has the last warband take every dead rat off the table, each carcass by the nearest warrior who can carry.
// It has all the time that it needs, so those who are down or fleeing count too.
func (g *game) sweep(seat rules.Seat) {
	g.swept = true
	g.Say("last_warband", nil, "The last warband has the ruins to itself", nil)
	for i := range g.rats() {
		if rat := &g.rats()[i]; rat.Status == rules.Fallen {
			g.hand(rat, g.nearest(rat, func(m *rules.Model) bool { return m.Seat == seat && m.OnTable() && !m.Is(rules.Animal) }))
		}
	}
	for i := range g.warriors() {
		if m := &g.Models[i]; m.OnTable() && g.holds(m) {
			g.Remove(m, rules.Escaped, nil)
		}
	}
}

// nearest returns the nearest to a rat of the warriors who qualify, or nil.
func (g *game) nearest(rat *rules.Model, qualifies func(*rules.Model) bool) (found *rules.Model) {
	for i := range g.warriors() {
		if m := &g.Models[i]; qualifies(m) && (found == nil || m.Gap(rat) < found.Gap(rat)) {
			found = m
		}
	}
	return found
}

func (g *game) hand(rat, taker *rules.Model) {
	if taker != nil {
		g.SetHolder(rat, taker.ID)
		g.SetStatus(rat, rules.Carried)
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
		if g.rats()[i].Holder == m.ID {
			return true
		}
	}
	return false
}

// Removed leaves a slain rat lying, and settles what becomes of those that a warrior carried.
func (g *game) Removed(m, _ *rules.Model) {
	if m.Seat == rules.Nobody {
		m.Card = &giantRat
		g.SetStatus(m, rules.Fallen)
		return
	}
	g.muster(m.Seat)
	for i := range g.rats() {
		switch rat := &g.rats()[i]; {
		case rat.Holder != m.ID:
		case m.Status == rules.OutOfAction || g.routing:
			g.SetHolder(rat, rules.None)
			g.Place(rat, m.At, rules.Fallen)
		default:
			g.SetStatus(rat, rules.Escaped)
			g.ratsLeft--
		}
	}
}

// score counts each warband's dead rats, whether carried or already off the table.
func (g *game) score() (rats [rules.MaxSeats]int16) {
	for _, rat := range g.rats() {
		if carrier := rat.Holder; carrier != rules.None {
			rats[g.Models[carrier].Seat]++
		}
	}
	return rats
}
