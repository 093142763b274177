package rules

import (
	"iter"
	"math/bits"

	"github.com/skirmish/skirmish/rules/table"
)

// Unit is a squad, character or vehicle of the squad game. Its models share their conditions. Most of its fields follow
// from them, and the squad game keeps those up to date.
type Unit struct {
	// Extent is a circle round the models that are on the table.
	Extent table.Base
	// Foes has a bit for each unit that this one is locked in combat with.
	Foes uint32
	// Worth, Wounds and Range sum up the models that are left: their points, counting at least LeastWorth each, their
	// wounds, and the range of their longest gun.
	Worth, Wounds int32
	Range         table.Dist
	// Present has a bit for each of those, counting from First, and GroupEnds one for the last of each of the [Unit.Groups].
	Present, GroupEnds uint32
	// LostGuns has a bit for each of a vehicle's Missiles that is destroyed.
	LostGuns uint16
	Seat     Seat
	// Its models are the Size from First on. Left of them are still in the game, and Lead, which stands for the
	// unit as an actor or target, is the first of those, or None.
	First, Lead ID
	Size, Left  int8
	// Quarter is where most of its models stand, or -1 if none is on the table.
	Quarter int8
	// Retreat is the roll of its last fall back, which a pursuer must beat.
	Retreat int8
}

// LeastWorth makes a model that was given no cost still worth killing.
const LeastWorth = 5

// Tally works out Worth, Wounds, Range, Present and GroupEnds from a game's models.
func (u *Unit) Tally(models []Model) {
	u.Worth, u.Wounds, u.Range, u.Present, u.GroupEnds = 0, 0, 0, 0, 0
	var card *Card
	models = u.Of(models)
	for i := len(models) - 1; i >= 0; i-- {
		m := &models[i]
		if !m.OnTable() && m.Status != Reserve {
			continue
		}
		u.Worth, u.Wounds, u.Present = u.Worth+int32(max(m.Cost, LeastWorth)), u.Wounds+int32(m.Wounds), u.Present|1<<i
		if m.Card != card {
			card, u.GroupEnds = m.Card, u.GroupEnds|1<<i
			for j := range m.Missiles {
				u.Range = max(u.Range, m.Missiles[j].Range)
			}
		}
	}
}

// Groups yields each run of like models that the unit has left: the last of them, and how many there are.
func (u *Unit) Groups() iter.Seq2[ID, int] {
	return func(yield func(ID, int) bool) {
		for ends, rest := u.GroupEnds, u.Present; ends != 0; ends &= ends - 1 {
			run := rest & (ends ^ (ends - 1))
			if rest ^= run; !yield(u.First+ID(bits.TrailingZeros32(ends)), bits.OnesCount32(run)) {
				return
			}
		}
	}
}

// Of returns the unit's part of a game's models, the fallen included.
func (u *Unit) Of(models []Model) []Model { return models[u.First:][:u.Size] }

// OnTable reports whether the unit is neither in reserve nor gone.
func (u *Unit) OnTable() bool { return u.Quarter >= 0 }

// UnderHalf reports whether the unit has lost more than half of its models.
func (u *Unit) UnderHalf() bool { return 2*u.Left < u.Size }

// Controls reports whether the unit counts towards holding its table quarter.
func (u *Unit) Controls(models []Model) bool {
	return u.OnTable() && !u.UnderHalf() && !models[u.Lead].Is(Character) && !models[u.Lead].Has(Immobilised|Fleeing)
}

// Quarter numbers the part of the table that p is in: 0 is south-west, 1 south-east, 2 north-west and 3 north-east.
func Quarter(t *table.Table, p table.Point) int8 {
	centre, q := t.Bounds().Centre(), int8(0)
	if p.X >= centre.X {
		q |= 1
	}
	if p.Y >= centre.Y {
		q |= 2
	}
	return q
}

// ShotsAt returns how many shots a gun of the squad game fires at a target that is gap away. Moved counts only
// for infantry.
func (w *Weapon) ShotsAt(gap table.Dist, moved bool) int {
	const short = 12 * table.Inch
	switch {
	case gap > w.Range, moved && w.Has(Heavy), moved && w.Has(RapidFire) && gap > short:
		return 0
	case !moved && w.Has(RapidFire) && gap <= short:
		return 2 * int(w.Shots)
	}
	return int(w.Shots)
}

// ShootNeed returns the roll that a shot needs in the squad game.
func ShootNeed(bs int8) int { return max(7-int(bs), 2) }

// MeleeStrength returns the Strength of a blow in the squad game.
func (w *Weapon) MeleeStrength(wielder int8) int8 {
	if w.Has(DoublesStrength) {
		wielder *= 2
	}
	return min(w.StrengthFor(wielder), 10)
}

// SaveAgainst returns the best of a model's armour, invulnerable and cover saves in the squad game, or 7 for none.
func (m *Model) SaveAgainst(w *Weapon, cover int8) int {
	// These are ints because the compiler chooses between 8-bit values only by branching.
	best, armour, pierce, field := 7, int(m.Save), int(w.Pierce), int(m.Invulnerable)
	if uint(pierce-1) >= uint(armour) && armour != 0 && !w.Has(Power) { // an AP of 0 is none, and wraps round
		best = armour
	}
	if field != 0 && !m.Has(FieldDown) {
		best = min(best, field)
	}
	if cover != 0 && !w.Has(Template) {
		best = min(best, int(cover))
	}
	return best
}

// Certain is the Harm of a hit that always takes one wound.
const Certain = 36

// Harm estimates what one hit of the given Strength does to a model in the squad game: the wounds that it loses
// or, for a vehicle hit in front, the chance of its destruction.
func (m *Model) Harm(w *Weapon, strength, cover int8) int {
	if m.Is(Vehicle) {
		armour := m.Armour[0]
		if w.Has(Lance) {
			armour = min(armour, 12)
		}
		need := int(armour - strength)
		if w.Has(Melta) {
			need -= 2
		}
		glances, penetrates := 0, min(max(6-need, 0), 6)
		if need >= 1 && need <= 6 {
			glances = 1
		}
		if m.Is(OpenTopped) {
			return 2*glances + 4*penetrates
		}
		return glances + 3*penetrates
	}
	need := WoundNeed(strength, m.T)
	if w.Has(WoundsOnFour) {
		need = 4
	}
	harm := (7 - need) * (m.SaveAgainst(w, cover) - 1)
	if strength >= 2*m.T {
		harm *= int(m.Wounds)
	}
	return harm
}
