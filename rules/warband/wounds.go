package warband

import "github.com/skirmish/skirmish/rules"

const (
	// helmetTest is the roll that turns a stun into a knock-down.
	helmetTest rules.Test = "helmet"
	// poisonCritical is the roll of a blow that is sure to wound, to see whether it is critical.
	poisonCritical rules.Test = "poison_critical"
)

// blow is a hit, with the die that made it, or 0 if it was automatic.
type blow struct {
	weapon *rules.Weapon
	roll   int
}

// harm is what a warrior's blows have done so far.
type harm struct {
	// wounds counts those that were not saved.
	wounds int
	// worst is the highest injury, or Standing if none was rolled.
	worst rules.Status
}

// wound rolls one hit through to its injury dice, and adds it to h.
func (g *Game) wound(m, target *rules.Model, b blow, h harm) harm {
	strength := b.weapon.StrengthFor(m.Stats().S)
	poisoned := b.roll == 6 && (m.Is(rules.Poisoner) || b.weapon.Has(rules.Poisoned)) && !target.Is(rules.IgnoresPoison)
	mayCrit := rules.WoundNeed(strength, target.T) < 6 && !g.critical.has(m.ID)
	roll := 0
	if !poisoned {
		var wounded bool
		if roll, wounded = g.ToWound(m, target, strength, target.T); !wounded {
			return h
		}
	} else if g.Say("poison", m, "poisons", target); mayCrit && b.weapon.Has(rules.Poisoned) {
		// A poisoned weapon still rolls, in hope of a critical hit. A poisoner's blow just wounds.
		roll, _ = g.AtLeast(poisonCritical, m, target, 6)
	}
	wounds, bonus, saveable := 1, 0, true
	if roll == 6 && mayCrit {
		g.critical.add(m.ID)
		critical := g.D6(rules.Critical, m)
		if wounds, saveable = 2, critical <= 2; critical >= 5 {
			bonus = 2
		}
	}
	if need := target.SaveNeed(b.weapon, strength); saveable && need <= 6 {
		if _, saved := g.AtLeast(rules.Save, target, nil, need); saved {
			return h
		}
	}
	finishing := target.Status != rules.Standing && b.weapon.Range == 0
	for range wounds {
		if h.wounds++; h.wounds >= int(target.Wounds) && !finishing {
			h.worst = max(h.worst, injury(g.D6(rules.Injury, target)+bonus, b.weapon))
		}
	}
	return h
}

// injury reads the injury chart.
func injury(roll int, w *rules.Weapon) rules.Status {
	switch {
	case roll >= 5:
		return rules.OutOfAction
	case roll >= 3, roll == 2 && w.Has(rules.Concussion):
		return rules.Stunned
	}
	return rules.KnockedDown
}

// injure applies harm. An injury never leaves a warrior better off than he was.
func (g *Game) injure(m, target *rules.Model, h harm) {
	g.SetWounds(target, max(0, int(target.Wounds)-h.wounds))
	if h.worst == rules.Stunned && g.shrugsOffStun(target) {
		h.worst = rules.KnockedDown
	}
	if h.worst == rules.OutOfAction {
		g.Remove(target, rules.OutOfAction, m)
	} else if h.worst > target.Status {
		g.SetStatus(target, h.worst)
	}
}

func (g *Game) shrugsOffStun(m *rules.Model) bool {
	if m.Is(rules.NoPain) {
		return true
	}
	if !m.Is(rules.Helmet) || m.Has(rules.Unarmoured) {
		return false
	}
	_, saved := g.AtLeast(helmetTest, m, nil, 4)
	return saved
}
