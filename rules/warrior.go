package rules

import "github.com/skirmish/skirmish/rules/table"

// This file answers what a player may work out about warriors in the warband game. The engine asks the same
// functions, so an agent's sums never differ from the rules.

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

// Opposes reports whether o is an enemy on the table. A chit is nobody's enemy until it is revealed.
func (m *Model) Opposes(o *Model) bool { return o.Seat != m.Seat && o.OnTable() && !o.Is(Chit) }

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
	case m.Is(Rat) && m.Has(Afraid):
		return 5
	case m.Is(Rat):
		return 4
	case m.Has(Afraid):
		return 6
	}
	return HitNeed(m.now(m.WS), target.now(target.WS))
}

// Shot is how a warrior would shoot at a target.
type Shot struct {
	Weapon *Weapon
	// Need is the roll that hits, and Count the number of shots.
	Need, Count int
}

// Aim returns the shot that a warrior has from where he stands, with the first of his weapons that can hit. It
// leaves aside whether he may shoot at all, and at whom.
func (m *Model) Aim(t *table.Table, target *Model) (Shot, bool) {
	base := 0
	for i := range m.Missiles {
		w := &m.Missiles[i]
		if !m.Within(target, w.Range) || w.Has(MoveOrFire) && m.Has(Moved) || w.Has(Reloads) && m.Has(Reloading) {
			continue
		}
		if base == 0 {
			if !t.Sees(m.At, target.At) {
				break
			}
			// Offset by 10, so that a worked-out need is never 0.
			base = 17 - int(m.now(m.BS)) + one(t.Covered(m.At, target.Base())) - one(target.Is(Large))
		}
		need, near := base-10, m.Within(target, w.Range/2)
		if !w.Has(Thrown) {
			need += one(!near) + one(m.Has(Moved))
		}
		switch {
		case w.Has(FiresTwice) && near && !m.Has(Moved) && need < 6:
			return Shot{w, max(2, need+1), 2}, true
		case need <= 6:
			return Shot{w, max(2, need), 1}, true
		}
	}
	return Shot{}, false
}

// OneWound is the unit of MeleeOdds and Shot.Odds: three dice fall in 216 ways.
const OneWound = 216

// MeleeOdds returns the unsaved wounds that a warrior may expect from one round against a standing target, in
// 216ths. It leaves out parries, poison and critical hits.
func (m *Model) MeleeOdds(target *Model) int {
	if len(m.Melee) == 0 {
		return 0
	}
	s := m.now(m.S)
	wounds := m.Attacks() * woundOdds(&m.Melee[0], s, target)
	if len(m.Melee) > 1 {
		wounds += woundOdds(&m.Melee[1], s, target)
	}
	return (7 - m.MeleeNeed(target)) * wounds
}

// Odds returns the unsaved wounds to expect from the shot, in 216ths.
func (s Shot) Odds(shooter, target *Model) int {
	return s.Count * (7 - s.Need) * woundOdds(s.Weapon, shooter.now(shooter.S), target)
}

// woundOdds is the chance, in 36ths, that a hit wounds and is not saved.
func woundOdds(w *Weapon, s int8, target *Model) int {
	s = w.StrengthFor(s)
	return (7 - WoundNeed(s, target.T)) * (min(target.SaveNeed(w, s), NoSave) - 1)
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Obstacles is room for the bases that stand in a warrior's way, which are all the size of his own. Declare one on the stack.
type Obstacles [MaxModels]table.Base

// Mover returns m as the table moves it: enemies bar its way, and it may cross other bases but not end on them. It
// may come into contact with target, which is nil unless it charges.
func (o *Obstacles) Mover(models []Model, m *Model, reach table.Dist, target *Model) table.Mover {
	bars, crowd := 0, len(o)
	var near [MaxModels + 1]uint8
	for _, i := range near[:within(models, m.At, reach+table.Inch+2*m.Radius, &near)] {
		other := &models[i]
		if other.At == m.At || !other.OnTable() { // m may be a copy, or stand in for a chit
			continue
		}
		base := other.Base()
		if !m.Opposes(other) {
			crowd--
			o[crowd] = base
			continue
		}
		if other != target {
			base.Radius += Clearance
		}
		o[bars] = base
		bars++
	}
	return table.Mover{Base: m.Base(), Reach: reach, Bars: o[:bars], Crowd: o[crowd:]}
}

// within lists the models whose centres are at most d from p, and counts them. It has no branch to mispredict, and
// is kept apart so that its loop has the registers to itself.
//
//go:noinline
func within(models []Model, p table.Point, d table.Dist, list *[MaxModels + 1]uint8) (n int) {
	beyond := int64(d)*int64(d) + 1
	for i := range models {
		step := models[i].At.Sub(p)
		list[n&MaxModels] = uint8(i)
		n -= int((step.Dot(step) - beyond) >> 63)
	}
	return n
}

// ChargeRoute returns a warrior's way into contact with a target, round terrain and his enemies among models. It
// means nothing unless it has Arrived.
func ChargeRoute(t *table.Table, models []Model, m, target *Model) table.Route {
	var room Obstacles
	mover := room.charger(models, m, target)
	return t.Arrive(&mover, target.Base())
}

// CanCharge reports whether a warrior's charge would reach a target, if nothing stands in the way that is not in view.
func (v *View) CanCharge(m, target *Model) bool {
	var room Obstacles
	mover := room.charger(v.Models, m, target)
	return v.Table.CanArrive(&mover, target.Base())
}

func (o *Obstacles) charger(models []Model, m, target *Model) table.Mover {
	// The slack keeps a target at exactly charge range within it, whatever the rounding.
	return o.Mover(models, m, m.ChargeReach()+table.Touch/2, target)
}
