package warband

import (
	"github.com/skirmish/skirmish/rules"
)

// Limits of one attack.
const (
	// maxBlows is how many different weapons it is made with.
	maxBlows = 7
	// maxAttacks is how many dice the main weapon rolls.
	maxAttacks = 2 * maxStat
)

// never is the need of a roll that cannot be passed, and so is not made.
const never = 7

// test is a D6 that passes on need or more.
type test struct {
	need int8
	// again is 1 to re-roll a failure, and -1 to re-roll a success.
	again int8
}

// attack is all that one warrior's weapons or spell need to roll against one target. The dice and the odds both read
// it, and nothing else. It holds no pointer, so it is its own key in a cache.
type attack struct {
	blows [maxBlows]blow
	n     int8
	// lucky re-rolls the first die if it misses.
	lucky bool

	// together is set if the hits make one injury, and finishing if any wound is the end of the target.
	together, finishing bool
	parries             bool
	parryAgain          int8
	// charm is the roll that cancels the first hit.
	charm                     int8
	helmet, painless, springy bool
	wounds                    int8
	status                    rules.Status
}

// blow is the part of an attack that is made with one weapon.
type blow struct {
	count int8
	// hit needs 0 if it is automatic.
	hit                 test
	parriable           bool
	dodge               int8
	strength, toughness int8
	wound               test
	// poison is 1 if a 6 to hit wounds, and 2 if it then still rolls for a critical hit.
	poison int8
	// critical is the roll to wound that is a critical hit, and criticalBonus is added on that chart.
	critical, criticalBonus int8
	save                    test
	ward                    int8
	// damage is the wounds that each one counts as.
	damage int8
	// An injury die, with its bonus, stuns from stun and kills from kill.
	injury, stun, kill int8
}

// clash is the numbers of an attacker's weapon and of his target's guard, which add up.
type clash struct{ arm, guard *numbers }

func (c clash) ignored(at moment) bool { return (c.arm.ignores|c.guard.ignores)>>at&1 != 0 }
func (c clash) again(at moment) int8   { return int8((c.arm.rerolls | c.guard.rerolls) >> at & 1) }

func (c clash) added(at moment) int8 {
	if c.ignored(at) {
		return 0
	}
	return c.arm.add[at] + c.guard.add[at]
}

// roll returns the roll that effects have set, or never.
func (c clash) roll(at moment) int8 {
	if need := easier(c.arm.set[at], c.guard.set[at]); need != 0 && !c.ignored(at) {
		return need
	}
	return never
}

// SaveNeed returns the roll on which a warrior's armour saves a wound from a weapon at some Strength, before any skill
// or spell. Above 6 there is no save.
func SaveNeed(m *rules.Model, w *rules.Weapon, strength int8) int {
	return int(max(2, armourOf(m, w.Range == 0)+w.Pierce+max(0, strength-3)))
}

func armourOf(m *rules.Model, melee bool) int8 {
	need := m.Save
	if m.Has(rules.Unarmoured) {
		need = rules.NoSave - one(m.Is(rules.Shield))
	} else if need == 0 {
		need = rules.NoSave
	}
	if melee {
		need += sheetOf(m.Card).shield
	}
	return need
}

// begin starts an attack on a target that has a guard.
func (a *attack) begin(m, target *rules.Model, guard *numbers) {
	a.n, a.wounds, a.status = 0, target.Wounds, target.Status
	a.lucky = sheetOf(m.Card).has(luck) && m.Spent&spentLuck == 0
	if a.charm = guard.set[toCharm]; target.Spent&spentCharm != 0 {
		a.charm = 0
	}
	a.helmet, a.painless = target.Is(rules.Helmet) && !target.Has(rules.Unarmoured), target.Is(rules.NoPain)
	a.springy = guard.ignored(toKnockdown)
}

// with adds a weapon's blows. The caller says how many there are, and what they need to hit.
func (a *attack) with(w *rules.Weapon, c clash, m, target *rules.Model, own int8) *blow {
	b := &a.blows[a.n]
	a.n++
	b.strength = max(1, w.StrengthFor(own)+c.added(toStrength))
	b.toughness = max(1, target.T+c.added(toToughness))
	b.hit.again = c.again(toHit) - one(m.Has(rules.Cursed))
	b.dodge, b.ward = c.roll(toDodge), c.roll(toWard)

	need := int8(rules.WoundNeed(b.strength, b.toughness))
	if need < never {
		need = min(max(need-c.added(toWound), 2), never)
	}
	b.wound = test{min(need, c.roll(toWound)), c.again(toWound)}
	if b.critical = min(max(6-c.added(toCriticalRange), b.wound.need+1), never); c.ignored(toCritical) {
		b.critical = never
	}
	b.criticalBonus = c.added(toCritical)
	switch {
	case target.Is(rules.IgnoresPoison) || c.ignored(toPoison):
		b.poison = 0
	case c.added(toPoison) > 0:
		b.poison = 2
	default:
		b.poison = one(m.Is(rules.Poisoner))
	}

	armour := armourOf(target, w.Range == 0)
	if set := c.roll(toSave); set != never {
		armour = min(armour, set)
	}
	save := int(armour+w.Pierce) + int(max(0, b.strength-3)) - int(c.added(toSave))
	b.save = test{int8(min(max(2, save), never)), c.again(toSave) - one(target.Has(rules.Cursed))}
	if c.ignored(toSave) {
		b.save.need = never
	}
	b.damage = min(max(1+c.added(toDamage), 1), maxStat)
	b.injury, b.stun, b.kill = c.added(toInjury), 3-c.added(toStun), 5-c.added(toKill)
	return b
}

// melee makes a zero attack all of m's blows in one round.
func (g ground) melee(a *attack, m, target *rules.Model) {
	k, own, theirs := sheetOf(m.Card), m.Stats(), target.Stats()
	guard := g.read(sheetOf(target.Card).guard(inMelee), target, m, 0)
	a.begin(m, target, guard)
	a.together, a.finishing = true, target.Status != rules.Standing
	a.parries = guard.added(toParry) > 0 && target.Spent&spentParry == 0 && !a.finishing
	a.parryAgain = one(guard.rerolled(toParry))

	need := m.FixedHit + one(m.Has(rules.Afraid))
	if m.FixedHit == 0 {
		need = int8(rules.HitNeed(own.WS+g.read(k.guard(inMelee), m, target, 0).add[toWeaponSkill], theirs.WS+guard.add[toWeaponSkill]))
	}
	inHand := min(len(m.Melee), len(k.melee))
	for i := range inHand + len(k.extra) {
		var w *rules.Weapon
		var c clash
		if i < inHand {
			w, c = &m.Melee[i], clash{g.read(&k.melee[i].chart, m, target, 0), guard}
		} else {
			w, c = &k.extra[i-inHand].weapon, clash{g.read(&k.extra[i-inHand].chart, m, target, 0), guard}
		}
		b := a.with(w, c, m, target, own.S)
		b.parriable = b.strength < 2*theirs.S && !c.ignored(toParry)
		switch {
		case a.finishing:
			b.hit = test{}
		case m.Has(rules.Afraid) && m.FixedHit == 0:
			b.hit.need = 6
		default:
			b.hit.need = min(max(need-c.added(toHit), 2), 6)
		}
		switch {
		case c.arm.ignored(toAttacks):
		case i > 0:
			b.count = min(max(1+c.arm.add[toAttacks], 0), maxStat)
		default:
			attacks := easier(own.A, easier(c.arm.set[toAttacks], guard.set[toAttacks]))
			attacks <<= one(c.arm.doubled(toAttacks) || guard.doubled(toAttacks))
			b.count = min(max(attacks+c.arm.add[toAttacks]+one(m.Is(rules.Ferocious) && m.Has(rules.Charged)), 1), maxAttacks)
		}
	}
	if guard.add[toAttacks] != 0 {
		a.adjust(guard.add[toAttacks])
	}
}

// adjust gives an attack more blows of its main weapon, or takes them from its first weapons, leaving at least one.
func (a *attack) adjust(by int8) {
	total := 0
	for i := range a.blows[:a.n] {
		total += int(a.blows[i].count)
	}
	by = int8(max(int(by), 1-total))
	for i := 0; by != 0 && i < int(a.n); i++ {
		change := max(by, -a.blows[i].count)
		a.blows[i].count, by = min(a.blows[i].count+change, maxAttacks), by-change
	}
}

// volley makes a the hits of a missile weapon, a spell or a mutation, each of which is an injury of its own.
func (g ground) volley(a *attack, m, target *rules.Model, w *rules.Weapon, c *chart, in mode) *blow {
	guard := g.read(sheetOf(target.Card).guard(in), target, m, w.Range)
	*a = attack{}
	a.begin(m, target, guard)
	b := a.with(w, clash{g.read(c, m, target, w.Range), guard}, m, target, m.Stats().S)
	if b.count = 1; in != inShooting {
		b.critical, b.poison = never, 0
	}
	return b
}

func (g ground) shot(a *attack, m, target *rules.Model, s Shot) {
	b := g.volley(a, m, target, s.Weapon, &s.arm.chart, inShooting)
	b.count, b.hit.need = int8(s.Count), int8(s.Need)
}
