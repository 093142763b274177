package warband

import (
	"math/bits"
	"reflect"

	"github.com/skirmish/skirmish/rules"
)

// sheet is a warrior's abilities, compiled to the numbers that the dice and the odds both read. It is a card's Compiled.
type sheet struct {
	// melee and missiles line up with the card's.
	melee    [2]arm
	missiles []arm
	// guards holds what applies when he is attacked, for each mode.
	guards [4]chart
	// own is what needs no opponent.
	own *numbers
	// extra holds the attacks that he makes beside those of his two hands.
	extra  []arm
	spells []spell
	hooks  uint64
	// shield is what his shield's part in his save is worse by in melee.
	shield int8
	// lastResorts counts the missile weapons before those that work once. He uses those first, since their chance is rare.
	lastResorts int
	// unusual is set if a turn has anything to do for him beyond the base rules.
	unusual bool
	// gifted is set if he has more than common weapons and armour to change the odds.
	gifted bool

	// An ability that comes and goes gives him another card. Forms has one for each set of the passing abilities. Form
	// is this card's set, and fresh the one that he begins with.
	passing     []*ability
	forms       []*rules.Card
	form, fresh uint8
}

// arm is a weapon or a spell in the hands of one warrior.
type arm struct {
	chart
	// weapon is for those that the card does not list. A spell's is what it hits like.
	weapon rules.Weapon
	*ability
	// spent is the bit of [rules.Model.Spent] that one use sets, or 0.
	spent uint16
}

// spell is one that a warrior knows.
type spell struct {
	arm
	mode       mode
	difficulty int
	// barred is set if his armour keeps him from casting it.
	barred bool
}

// The bits of [rules.Model.Spent]. The lowest are one for each weapon that works once.
const (
	maxOnceWeapons = 6

	spentLuck uint16 = 1 << (maxOnceWeapons + iota - 1)
	spentCharm
	spentRelic
	spentFinery
	spentHerbs
	// spentSpell is a caster's one spell that works once.
	spentSpell
	spentSummons
	// spentParry lasts a phase.
	spentParry
	// spentWill is a warrior whom a spell holds stupefied.
	spentWill
	// spentLife is one who has fallen since his side's last turn.
	spentLife
)

var (
	plainAbility ability
	plainArm     = arm{ability: &plainAbility}
	// plainSheet serves the cards that a scenario writes out for itself.
	plainSheet = sheet{melee: [2]arm{plainArm, plainArm}, own: &noNumbers}
)

func sheetOf(c *rules.Card) *sheet {
	if k, ok := c.Compiled.(*sheet); ok {
		return k
	}
	return &plainSheet
}

// Equal lets views be compared, though a sheet's fields are private.
func (k *sheet) Equal(o *sheet) bool { return k == o || reflect.DeepEqual(k, o) }

func (k *sheet) has(h hook) bool { return k.hooks>>h&1 != 0 }

func (k *sheet) guard(in mode) *chart { return &k.guards[bits.TrailingZeros8(uint8(in))&3] }

func (k *sheet) missile(i int) *arm {
	if i < len(k.missiles) {
		return &k.missiles[i]
	}
	return &plainArm
}

// spend uses up something that a hook gives m once, and reports whether he had it.
func spend(m *rules.Model, h hook, bit uint16) bool {
	had := sheetOf(m.Card).has(h) && m.Spent&bit == 0
	if had {
		m.Spent |= bit
	}
	return had
}

// Ordinary reports whether a warrior's profile, traits, armour and weapons' Strength tell all of his odds, but for
// parries, poison and critical hits.
func Ordinary(m *rules.Model) bool {
	return !sheetOf(m.Card).gifted && !m.Has(rules.Cursed|rules.Stupefied)
}

// Refresh gives a warrior the abilities that he began the game with, for a view that must not show what he has used.
func Refresh(m *rules.Model) {
	if k := sheetOf(m.Card); k.form != k.fresh {
		m.Card = k.forms[k.fresh]
	}
	m.Spent, m.Stride = 0, 0
}

// amended returns a copy of a card, with a change made to each of its forms.
func amended(c *rules.Card, change func(*rules.Card)) *rules.Card {
	forms := make([]*rules.Card, len(sheetOf(c).forms))
	for i, form := range sheetOf(c).forms {
		card, k := *form, *sheetOf(form)
		k.forms, card.Compiled, forms[i] = forms, &k, &card
		change(&card)
	}
	return forms[sheetOf(c).form]
}
