package rules

import "github.com/skirmish/skirmish/rules/table"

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
