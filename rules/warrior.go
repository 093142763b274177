package rules

import "github.com/skirmish/skirmish/rules/table"

// The engine asks the same functions about a warrior as a player does, so an agent's sums never differ from the rules.

const (
	// Clearance is the gap that a move keeps from enemies, since only a charge makes contact.
	Clearance = table.Inch / 8
	// HidingGap is how near to cover a warrior must be to hide.
	HidingGap = table.Inch
	// NoSave is the roll needed by a model without a save.
	NoSave = 7
)

// Stats returns a warrior's characteristics as they stand now.
func (m *Model) Stats() Profile {
	return Profile{
		M: m.movement(), WS: m.now(m.WS), BS: m.now(m.BS), S: m.now(m.S), T: m.T, W: m.W,
		I: m.now(m.I), A: m.now(m.A), Ld: m.now(m.Ld),
	}
}

// now halves a characteristic if the warrior is dazed, rounding up. Hot code asks for the one that it needs, which
// is several times cheaper than Stats.
func (m *Model) now(n int8) int8 {
	if m.Has(Dazed) {
		return (n + 1) >> 1
	}
	return n
}

func (m *Model) movement() int8 {
	if m.Is(Encumbered) && !m.Has(Unarmoured) {
		return m.now(max(m.M-1, 1))
	}
	return m.now(m.M)
}

// Active reports whether a warrior is standing, and neither fleeing nor hiding.
func (m *Model) Active() bool { return m.Status == Standing && !m.Has(Fleeing|Hiding) }

// Opposes reports whether o is an enemy on the table. A token is nobody's enemy until it is revealed.
func (m *Model) Opposes(o *Model) bool { return o.Seat != m.Seat && o.OnTable() && !o.Is(Token) }

// WalkReach returns how far a standing warrior walks.
func (m *Model) WalkReach() table.Dist { return table.Inches(m.movement()) }

// ChargeReach returns how far a warrior charges, which is also how far he runs.
func (m *Model) ChargeReach() table.Dist {
	if m.Is(Sprint) {
		return 3 * m.WalkReach()
	}
	return 2 * m.WalkReach()
}

// HandFree reports whether a warrior can hold a shield or buckler in melee.
func (c *Card) HandFree() bool { return len(c.Melee) == 1 && !c.Melee[0].Has(TwoHands) }

// SaveNeed returns the roll that saves a wound from a weapon at the given Strength. Above 6 there is no save.
func (m *Model) SaveNeed(w *Weapon, strength int8) int {
	need := NoSave
	if m.Save != 0 {
		need = int(m.Save)
	}
	shield := m.Is(Shield)
	if m.Has(Unarmoured) {
		if need = NoSave; shield {
			need--
		}
	}
	if melee := w.Range == 0; melee && shield {
		switch {
		case !m.HandFree():
			need++
		case m.Melee[0].Has(ShieldWall):
			need--
		}
	}
	return max(2, need+int(w.Pierce+max(0, strength-3)))
}

// Attacks returns how many blows a warrior strikes with his main weapon. A second weapon adds one of its own.
func (m *Model) Attacks() int {
	if m.Is(Ferocious) && m.Has(Charged) {
		return int(m.now(m.A)) + 1
	}
	return int(m.now(m.A))
}

// MeleeNeed returns the roll that hits a standing target.
func (m *Model) MeleeNeed(target *Model) int {
	switch {
	case m.FixedHit != 0:
		return int(m.FixedHit) + one(m.Has(Afraid))
	case m.Has(Afraid):
		return 6
	}
	return HitNeed(m.now(m.WS), target.now(target.WS))
}
