package rules

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules/table"
)

// Force is a warband or an army.
type Force struct {
	Name string
	// Cards has one entry for each model.
	Cards []*Card
	// Cost is in gold crowns or points. Rating is 0 where the base game has none.
	Cost, Rating int
}

// Profile is a line of characteristics. M is in inches.
type Profile struct{ M, WS, BS, S, T, W, I, A, Ld int8 }

// Card is what stays true of a model all game. Games share cards, so nobody may change one.
type Card struct {
	Name string
	Profile
	Traits Trait
	Radius table.Dist
	// Save is the armour save against shooting, shield included, or 0 for none.
	Save int8
	// Melee holds the main weapon and then any second one.
	Melee    []Weapon
	Missiles []Weapon
	// Gear names all that the model carries.
	Gear             []string
	Cost, Experience int
}

// Is reports whether the card has any of the traits.
func (c *Card) Is(t Trait) bool { return c.Traits&t != 0 }

// Weapon is a melee or missile weapon.
type Weapon struct {
	Name  string
	Range table.Dist
	// Strength is 0 if the wielder's is used. Bonus is then added to it.
	Strength, Bonus int8
	// Pierce worsens a save in the warband game, beyond what Strength does. In the squad game it is the AP, or 0.
	Pierce int8
	Rules  WeaponRule
}

// Has reports whether the weapon has any of the rules.
func (w *Weapon) Has(r WeaponRule) bool { return w.Rules&r != 0 }

// StrengthFor returns the weapon's Strength in the hands of a model whose own is s.
func (w *Weapon) StrengthFor(s int8) int8 {
	if w.Strength != 0 {
		s = w.Strength
	}
	return s + w.Bonus
}

// Trait is a set of special rules that a model has.
type Trait uint64

// The traits. Names gives their spelling in configs and files.
const (
	Leader Trait = 1 << iota
	Hero
	Animal
	Large
	CausesFear
	Sprint
	CannotRun
	// Ferocious models have one more attack when they charge.
	Ferocious
	// NoPain treats stunned as knocked down.
	NoPain
	IgnoresPsychology
	IgnoresPoison
	// Poisoner makes all of a model's weapons poisoned.
	Poisoner
	// KnifeInTheDark lets an assassin raid tents.
	KnifeInTheDark
	Shield
	Buckler
	Helmet
	// Chit marks a counter that may or may not be a warrior.
	Chit
	// Rat marks the wild rats of a rat race.
	Rat
)

var traitNames = []string{
	"leader", "hero", "animal", "large", "fear", "sprint", "cannot_run", "ferocious", "no_pain", "ignores_psychology",
	"ignores_poison", "poison", "knife_in_the_dark", "shield", "buckler", "helmet", "chit", "rat",
}

// Names lists the traits in the set.
func (t Trait) Names() []string { return namesOf(uint64(t), traitNames) }

// WeaponRule is a set of special rules that a weapon has.
type WeaponRule uint64

// The weapon rules. Names gives their spelling in configs and files.
const (
	Parry WeaponRule = 1 << iota
	// Concussion stuns on an injury roll of 2 to 4.
	Concussion
	StrikesFirst
	StrikesLast
	TwoHands
	// Unwieldy leaves the other hand free only for a shield or buckler.
	Unwieldy
	Paired
	Poisoned
	// ShieldWall makes a shield save one better in melee.
	ShieldWall
	MoveOrFire
	// FiresTwice gives a model that stood still two shots within half range, at -1.
	FiresTwice
	// Reloads fires every other turn.
	Reloads
	// Thrown has no penalty for range or moving.
	Thrown
)

var weaponRuleNames = []string{
	"parry", "concussion", "strikes_first", "strikes_last", "two_hands", "unwieldy", "paired", "poisoned",
	"shield_wall", "move_or_fire", "fires_twice", "reloads", "thrown",
}

// Names lists the rules in the set.
func (r WeaponRule) Names() []string { return namesOf(uint64(r), weaponRuleNames) }

func namesOf(set uint64, names []string) []string {
	var list []string
	for ; set != 0; set &= set - 1 {
		if bit := bits.TrailingZeros64(set); bit < len(names) {
			list = append(list, names[bit])
		}
	}
	return list
}
