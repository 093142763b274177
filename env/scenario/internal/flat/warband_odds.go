package flat

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/warband"
)

// The flat encodings show these rough sums, and so they are frozen. Package warband has the true odds.

// OneWound is the unit of the rough sums: three dice fall in 216 ways.
const OneWound = 216

// RoughMelee returns the unsaved wounds that a warrior may expect from one round against a standing target. It leaves
// out parries, poison, critical hits, skills and spells.
func RoughMelee(m, target *rules.Model) int {
	if len(m.Melee) == 0 {
		return 0
	}
	own := m.Stats()
	attacks := int(own.A)
	if m.Is(rules.Ferocious) && m.Has(rules.Charged) {
		attacks++
	}
	wounds := attacks * roughWound(&m.Melee[0], own.S, target)
	if len(m.Melee) > 1 {
		wounds += roughWound(&m.Melee[1], own.S, target)
	}
	return (7 - RoughNeed(m, target)) * wounds
}

// RoughNeed returns the roll that hits a standing target in melee.
func RoughNeed(m, target *rules.Model) int {
	switch {
	case m.FixedHit != 0 && m.Has(rules.Afraid):
		return int(m.FixedHit) + 1
	case m.FixedHit != 0:
		return int(m.FixedHit)
	case m.Has(rules.Afraid):
		return 6
	}
	return rules.HitNeed(m.Stats().WS, target.Stats().WS)
}

// RoughShot returns the unsaved wounds to expect from a warrior's shot at a target, which may be nil.
func RoughShot(v *rules.View, m, target *rules.Model) int {
	if target == nil {
		return 0
	}
	shot, ok := warband.Aim(v.Table, m, target)
	if !ok {
		return 0
	}
	return shot.Count * min(7-shot.Need, 6) * roughWound(shot.Weapon, m.Stats().S, target)
}

// roughWound is the chance, in 36ths, that a hit wounds and is not saved.
func roughWound(w *rules.Weapon, s int8, target *rules.Model) int {
	s = w.StrengthFor(s)
	return (7 - rules.WoundNeed(s, target.T)) * (min(warband.SaveNeed(target, w, s), rules.NoSave) - 1)
}
