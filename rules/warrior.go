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
func (m *Model) WalkReach() table.Dist { return table.Inches(m.movement() + m.Stride) }

// ChargeReach returns how far a warrior charges, which is also how far he runs.
func (m *Model) ChargeReach() table.Dist {
	if m.Is(Sprint) {
		return table.Inches(3*m.movement() + m.Stride)
	}
	return table.Inches(2*m.movement() + m.Stride)
}
