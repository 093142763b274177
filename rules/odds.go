package rules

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
