package warband

import "github.com/skirmish/skirmish/rules"

const (
	// helmetTest is the roll that turns a stun into a knock-down.
	helmetTest rules.Test = "helmet"
	helmetNeed int8       = 4
	// poisonCritical is the roll of a blow that is sure to wound, to see whether it is critical.
	poisonCritical rules.Test = "poison_critical"
	dodgeTest      rules.Test = "dodge"
	charmTest      rules.Test = "charm"
	wardTest       rules.Test = "ward"
)

// harm is what a warrior's blows have done so far.
type harm struct {
	// wounds counts those that were not saved.
	wounds int
	// worst is the highest injury, or Standing if none was rolled.
	worst rules.Status
}

// try rolls a test, and again if it says so.
func (g *Game) try(name rules.Test, m, target *rules.Model, t test) (roll int8, passed bool) {
	if t.need >= never {
		return 0, false
	}
	die, passed := g.AtLeast(name, m, target, int(t.need))
	if t.again != 0 && passed == (t.again < 0) {
		die, passed = g.AtLeast(name, m, target, int(t.need))
	}
	return int8(die), passed
}

func (g *Game) passes(name rules.Test, m *rules.Model, t test) bool {
	_, passed := g.try(name, m, nil, t)
	return passed
}

// rollToHit rolls the next die of an attack.
func (g *Game) rollToHit(name rules.Test, m, target *rules.Model, a *attack, b *blow) (roll int8, hit bool) {
	lucky := a.lucky && b.hit.again == 0
	if a.lucky = false; b.hit.need == 0 {
		return 0, true
	}
	if roll, hit = g.try(name, m, target, b.hit); hit || !lucky {
		return roll, hit
	}
	m.Spent |= spentLuck
	return g.try(name, m, target, b.hit)
}

// takeHit resolves one hit of a volley.
func (g *Game) takeHit(m, target *rules.Model, a *attack, roll int8) {
	g.injure(m, target, a, g.wound(m, target, a, &a.blows[0], roll, harm{}))
}

// wound rolls one hit through to its injury dice, and adds it to h.
func (g *Game) wound(m, target *rules.Model, a *attack, b *blow, hitRoll int8, h harm) harm {
	if g.passes(dodgeTest, target, test{need: b.dodge}) {
		return h
	}
	if a.charm != 0 && target.Spent&spentCharm == 0 {
		if target.Spent |= spentCharm; g.passes(charmTest, target, test{need: a.charm}) {
			return h
		}
	}
	mayCrit := b.critical < never && !g.critical.has(m.ID)
	var roll int8
	if hitRoll != 6 || b.poison == 0 {
		var wounded bool
		if roll, wounded = g.rollToWound(m, target, b); !wounded {
			return h
		}
	} else if g.Say("poison", m, "poisons", target); mayCrit && b.poison > 1 {
		roll, _ = g.try(poisonCritical, m, target, test{need: b.critical})
	}
	wounds, bonus, saveable := b.damage, b.injury, true
	if mayCrit && roll >= b.critical {
		g.critical.add(m.ID)
		wounds, bonus, saveable = b.criticalHit(int8(g.D6(rules.Critical, m)))
	}
	if saveable && g.passes(rules.Save, target, b.save) || g.passes(wardTest, target, test{need: b.ward}) {
		return h
	}
	for range wounds {
		if h.wounds++; h.wounds >= int(target.Wounds) && !a.finishing {
			h.worst = max(h.worst, b.injuryOf(int8(g.D6(rules.Injury, target))+bonus))
		}
	}
	return h
}

func (g *Game) rollToWound(m, target *rules.Model, b *blow) (roll int8, wounded bool) {
	if g.Log == nil {
		return g.try(rules.Wound, m, target, b.wound)
	}
	told := len(g.Log.Events)
	roll, wounded = g.try(rules.Wound, m, target, b.wound)
	for i := range g.Log.Events[told:] {
		e := &g.Log.Events[told+i]
		e.Strength, e.Toughness = int(b.strength), int(b.toughness)
	}
	return roll, wounded
}

// criticalHit reads the critical hit chart.
func (b *blow) criticalHit(die int8) (wounds, injuryBonus int8, saveable bool) {
	die += b.criticalBonus
	return 2 * b.damage, b.injury + 2*one(die >= 5), die <= 2
}

// injuryOf reads the injury chart.
func (b *blow) injuryOf(roll int8) rules.Status {
	switch {
	case roll >= b.kill:
		return rules.OutOfAction
	case roll >= b.stun:
		return rules.Stunned
	}
	return rules.KnockedDown
}

// injure applies harm. An injury never leaves a warrior better off than he was.
func (g *Game) injure(m, target *rules.Model, a *attack, h harm) {
	g.SetWounds(target, max(0, int(target.Wounds)-h.wounds))
	switch {
	case h.worst == rules.KnockedDown && a.springy:
		g.Say("jump_up", target, "jumps straight up", nil)
		return
	case h.worst == rules.Stunned && (a.painless || a.helmet && g.passes(helmetTest, target, test{need: helmetNeed})):
		h.worst = rules.KnockedDown
	}
	if h.worst == rules.OutOfAction {
		g.Remove(target, rules.OutOfAction, m)
	} else if h.worst > target.Status {
		if g.SetStatus(target, h.worst); g.unusual {
			g.lapse(target)
		}
	}
}
