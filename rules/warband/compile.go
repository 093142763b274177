package warband

import (
	"cmp"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Limits on one warrior, far beyond any veteran.
const (
	maxPassing = 8
	maxExtra   = maxBlows - 2
	// maxRows bounds the memory of his charts, in all his forms, to a few megabytes.
	maxRows = 1 << 15
)

// compile makes an outfit's cards, and returns the one that he begins with. Shared is what the rest of his warband may
// give him.
func (o *outfit) compile(shared []*ability) (*rules.Card, error) {
	var steady, passing, spells []*ability
	var fresh uint8
	for _, b := range o.abilities(shared) {
		switch {
		case b.isCast():
			if slices.Contains(o.has, b) {
				spells = append(spells, b)
			}
			passing = append(passing, b.boons...)
		case b.Until != "":
			fresh |= 1 << len(passing)
			passing = append(passing, b)
		default:
			steady = append(steady, b)
		}
	}
	if len(passing) > maxPassing {
		return &o.card, configs.Errorf("", "he could be under %d lasting spells and states, and the most is %d", len(passing), maxPassing)
	}
	forms, rows := make([]*rules.Card, 1<<len(passing)), 0
	for form := range forms {
		c := compiler{outfit: o, card: o.card, rows: &rows, active: slices.Clip(steady)}
		for i, b := range passing {
			if form>>i&1 != 0 {
				c.active = append(c.active, b)
			}
		}
		c.sheet = sheet{passing: passing, forms: forms, form: uint8(form), fresh: fresh}
		if err := c.build(spells); err != nil {
			return &o.card, err
		}
		forms[form] = new(c.card)
		forms[form].Compiled = new(c.sheet)
	}
	return forms[fresh], nil
}

// abilities lists all that works for him, with what it grants, and each only once unless it stacks.
func (o *outfit) abilities(shared []*ability) (all []*ability) {
	nature := o.card
	for _, b := range o.has {
		if len(b.Unless) == 0 && !b.isCast() {
			nature.Traits |= b.traits
		}
	}
	works := func(b *ability) bool {
		return b.Needs == "" && (b.isCast() || b.Kind == "missile" || b.suits(&nature))
	}
	for _, b := range slices.Concat(o.has, shared) {
		for _, each := range append([]*ability{b}, b.grants...) {
			if works(b) && works(each) && (each.stacks() && !each.isCast() || !slices.Contains(all, each)) {
				all = append(all, each)
			}
		}
	}
	return all
}

// compiler builds one form of a warrior.
type compiler struct {
	*outfit
	card  rules.Card
	sheet sheet
	// active is all that works for him in this form, and held the melee weapons of it that he uses.
	active []*ability
	held   []holding
	// handFree is whether he can use a shield or buckler in melee.
	handFree bool
	// rows counts those of all his charts so far.
	rows *int
}

// holding is a weapon in use in melee.
type holding struct {
	*ability
	attacks int8
	// opening is used only in a combat's first round, and displaced only after it.
	opening, displaced bool
}

func (c *compiler) build(spells []*ability) error {
	for _, b := range c.active {
		c.card.Traits |= b.traits
		c.sheet.hooks |= 1 << b.hook
		for i, stat := range statsOf(&c.card.Profile) {
			if b.Kind != "skill" || b.Until != "" || c.written>>i&1 == 0 {
				*stat = min(max(*stat+b.profile[i], leastStat(i)), maxStat)
			}
		}
	}
	c.takeUp()
	if len(c.held) > len(c.card.Melee)+maxExtra {
		return configs.Errorf("", "he has more than %d kinds of extra attack", maxExtra)
	}
	c.wear()
	c.armHands()
	err := cmp.Or(c.armMissiles(), c.learn(spells))
	for i := range c.sheet.guards {
		c.sheet.guards[i] = c.chart(c.personal(func(e *effect) bool {
			return e.moment < firstOwn && e.modes>>i&1 != 0 && (e.guards || e.moment == toWeaponSkill)
		}))
	}
	const everyTurn = 1<<berserk | 1<<herbs | 1<<leap | 1<<spines | 1<<snapShot | 1<<snare
	c.sheet.unusual = len(spells)+len(c.sheet.passing) > 0 || c.sheet.hooks&everyTurn != 0 || c.sheet.own.add[toStupidity] > 0
	c.sheet.gifted = len(c.sheet.extra) > 0 || slices.ContainsFunc(c.active, (*ability).isGift)
	if *c.rows > maxRows {
		return configs.Errorf("", "his abilities depend on too many circumstances, foes and lasting spells at once (take some out)")
	}
	return err
}

// isGift reports whether an ability has an effect that the commonest weapons and armour lack.
func (b *ability) isGift() bool {
	const common uint64 = 1<<toParry | 1<<toStun | 1<<toPoison | 1<<toStrikeFirst | 1<<toStrikeLast | 1<<toShield |
		1<<toReload | 1<<toMoveOrFire | 1<<toRapidFire | 1<<toLongRange | 1<<toMoving
	arms := b.isWeapon() || b.Kind == "armour"
	return b.hook == luck || b.hook == snare || slices.ContainsFunc(b.effects, func(e effect) bool { return !arms || common>>e.moment&1 == 0 })
}

func (c *compiler) chart(effects []effect) chart {
	if *c.rows += min(rowsFor(effects), 2*maxRows); *c.rows > maxRows {
		return chart{}
	}
	return chartOf(effects)
}

func weaponOf(b *ability) rules.Weapon {
	return rules.Weapon{Name: b.Name, Range: b.Range, Strength: int8(b.Strength), Bonus: int8(b.Bonus), Pierce: int8(b.Pierce)}
}

// countsAs reports whether an effect's with admits a weapon that also has a class by the way it is carried.
func countsAs(b *ability, carriedAs string, with []string) bool {
	return len(with) == 0 || slices.ContainsFunc(with, func(class string) bool {
		return class == b.Name || class == carriedAs || slices.ContainsFunc(b.Is, func(is string) bool { return stem(is) == stem(class) })
	})
}

// personal gathers the wanted effects on the warrior himself, from all that he has in use.
func (c *compiler) personal(wanted func(*effect) bool) (effects []effect) {
	gather := func(b *ability, when, unless situation) {
		for i, e := range b.effects {
			if wanted(&b.effects[i]) && slices.ContainsFunc(c.held, func(h holding) bool {
				return countsAs(h.ability, map[bool]string{true: mainWeapon}[h.ability == c.held[0].ability], e.with)
			}) {
				e.when, e.unless = e.when|when, unless
				effects = append(effects, e)
			}
		}
	}
	for i, h := range c.held {
		if !h.opening && (i != 1 || h.ability != c.held[0].ability) {
			gather(h.ability, 0, firstRound.on(h.displaced))
		}
	}
	for _, b := range c.active {
		if b.Kind == "missile" || !b.isWeapon() && (b.Grip != "shield" || c.handFree) {
			gather(b, 0, 0)
		}
	}
	return effects
}

// wear works out what needs no opponent, and his armour save.
func (c *compiler) wear() {
	own := c.personal(func(e *effect) bool { return e.moment >= firstOwn })
	for i := range own {
		own[i].unless = 0
	}
	ownChart := c.chart(own)
	c.sheet.own = ownChart.plain()
	armour, heavy := rules.NoSave, false
	for _, b := range c.active {
		if b.Save != 0 && int(b.Save) < armour {
			armour, heavy = int(b.Save), b.Heavy
		}
	}
	if c.save != 0 {
		armour, heavy = c.save, false
	}
	if c.card.Is(rules.Shield) {
		armour--
		if heavy {
			c.card.Traits |= rules.Encumbered
		}
		if c.sheet.shield = 1; c.handFree {
			c.sheet.shield = -c.sheet.own.add[toShield]
		}
	}
	if armour < rules.NoSave {
		c.card.Save = int8(armour)
	}
}

// attacking gathers the effects on attacks with a weapon or spell: its own, and then those of his other abilities.
func (c *compiler) attacking(w *ability, in mode, carriedAs string) (effects []effect) {
	for i, b := range append([]*ability{w}, c.active...) {
		for _, e := range b.effects {
			switch {
			case e.guards, e.moment >= firstOwn, e.modes&in == 0, !countsAs(w, carriedAs, e.with):
			case e.moment == toWeaponSkill: // it is kept with his guard, since it counts both ways
			case i == 0 && b.boons != nil, i > 0 && b.isWeapon() && in&inMagic == 0:
			case i > 0 && e.moment == toAttacks && carriedAs != mainWeapon:
			case i > 0 && e.moment == toStrength && w.Strength != 0 && in == inMelee && len(e.with) == 0: // it is not his own Strength
			default:
				effects = append(effects, e)
			}
		}
	}
	return effects
}

func (c *compiler) armHands() {
	c.sheet.melee = plainSheet.melee
	for i, h := range c.held {
		effects := c.attacking(h.ability, inMelee, map[bool]string{true: mainWeapon}[i == 0])
		switch {
		case i == 1 && h.ability == c.held[0].ability: // a second whip cracks no more than the first
			effects = slices.DeleteFunc(effects, func(e effect) bool { return e.moment == toAttacks })
		case h.attacks > 1:
			effects = append(effects, effect{moment: toAttacks, add: h.attacks - 1})
		}
		if h.opening || h.displaced {
			effects = append(effects, effect{moment: toAttacks, changes: ignore, when: firstRound.on(h.displaced), unless: firstRound.on(h.opening)})
		}
		a := arm{chart: c.chart(effects), weapon: weaponOf(h.ability), ability: h.ability}
		if a.weapon.Range = 0; i < len(c.card.Melee) {
			c.sheet.melee[i] = a
		} else {
			c.sheet.extra = append(c.sheet.extra, a)
		}
	}
}

func (c *compiler) armMissiles() error {
	var kinds []*ability
	count := map[*ability]int{}
	for _, b := range c.active {
		if count[b]++; b.Kind == "missile" && count[b] == 1 {
			kinds = append(kinds, b)
		}
	}
	rank := func(b *ability) int { return 100*int(one(b.Once)) - cmp.Or(b.Strength, int(c.card.S)) - b.Bonus }
	slices.SortStableFunc(kinds, func(a, b *ability) int { return rank(a) - rank(b) })
	for i, b := range kinds {
		braced := count[b] > 1 && (b.hook == pointBlank || b.hook == snapShot)
		a := arm{chart: c.chart(c.attacking(b, inShooting, map[bool]string{true: brace}[braced])), weapon: weaponOf(b), ability: b}
		if b.hook == hurled {
			a.weapon.Range = min(a.weapon.Range*table.Dist(c.card.S), table.MaxSide)
		}
		n := a.plain()
		a.weapon.Range = max(a.weapon.Range+table.Inches(n.added(toRange)), 1)
		a.weapon.Rules = rules.MoveOrFire*rules.WeaponRule(one(n.added(toMoveOrFire) > 0)) | rules.Reloads*rules.WeaponRule(one(n.added(toReload) > 0))
		if !b.Once {
			c.sheet.lastResorts++
		} else if a.spent = 1 << (i - c.sheet.lastResorts); a.spent >= 1<<maxOnceWeapons || a.spent == 0 {
			return configs.Errorf("gear", "he has more than %d weapons that work once", maxOnceWeapons)
		}
		c.card.Missiles, c.sheet.missiles = append(c.card.Missiles, a.weapon), append(c.sheet.missiles, a)
	}
	return nil
}

func (c *compiler) learn(spells []*ability) error {
	armoured := c.card.Save != 0 || slices.ContainsFunc(c.active, func(b *ability) bool { return b.Kind == "armour" })
	for i, b := range spells {
		if b.Once && slices.ContainsFunc(spells[:i], func(o *ability) bool { return o.Once }) {
			return configs.Errorf("spells", "he has more than one spell that works once")
		}
		s := spell{mode: inPrayers, difficulty: b.Difficulty + 1}
		if b.Kind == "spell" {
			s.mode, s.barred = inSpells, armoured && !c.sheet.own.ignored(toCastingArmour)
			c.card.Traits |= wizard
		}
		s.arm = arm{chart: c.chart(c.attacking(b, s.mode, "")), weapon: weaponOf(b), ability: b, spent: spentSpell * uint16(one(b.Once))}
		s.weapon.Range = max(b.Range, table.Touch)
		for _, listed := range c.has {
			s.difficulty -= int(one(listed == b))
		}
		s.difficulty -= int(s.plain().added(toCasting))
		c.card.Spells, c.sheet.spells = append(c.card.Spells, b.Name), append(c.sheet.spells, s)
		c.sheet.hooks |= uint64(one(b.hook == summon)) << summon
	}
	return nil
}
