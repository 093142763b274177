package rules

import (
	"math/bits"
	"slices"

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

// Card is what stays true of a model all game. Games share cards, so nobody may change one. A scenario
// may give a model another card for a while.
type Card struct {
	Name string
	Profile
	Traits Trait
	// Tags are traits that the base games ignore, for a scenario to give a meaning.
	Tags   []string
	Radius table.Dist
	// FixedHit, if not 0, is the roll that always hits in melee, or one more when afraid.
	FixedHit int8
	// Save is the armour save against shooting, shield included, or 0 for none.
	Save int8
	// Invulnerable and Cover are saves that a model of the squad game always has, or 0.
	Invulnerable, Cover int8
	// Armour is a vehicle's, in front, at the sides and behind.
	Armour [3]int8
	// Melee holds the main weapon and then any second one.
	Melee    []Weapon
	Missiles []Weapon
	// Gear names all that the model carries.
	Gear []string
	// Skills and Spells name a warrior's other abilities.
	Skills, Spells   []string
	Cost, Experience int
	// Rating, if not 0, is what a hired sword adds to a warband's rating before his experience.
	Rating int
	// Compiled is the base game's own form of the model's abilities, or nil if it has none.
	Compiled any
}

// Is reports whether the card has any of the traits.
func (c *Card) Is(t Trait) bool { return c.Traits&t != 0 }

// Tagged reports whether the card has a tag.
func (c *Card) Tagged(tag string) bool { return slices.Contains(c.Tags, tag) }

// Weapon is a melee or missile weapon.
type Weapon struct {
	Name  string
	Range table.Dist
	// Strength is 0 if the wielder's is used. Bonus is then added to it.
	Strength, Bonus int8
	// Pierce worsens a save in the warband game, beyond what Strength does. In the squad game it is the AP, or 0.
	Pierce int8
	// Shots is the rate of fire in the squad game.
	Shots int8
	Rules WeaponRule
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
	Shield
	Buckler
	Helmet
	// Encumbered is heavy armour with a shield, which costs an inch of M while the armour is worn.
	Encumbered
	// Token is a counter that may or may not hide a warrior. It moves, but is nobody's enemy.
	Token
	// Character is an independent character of the squad game.
	Character
	Infiltrator
	DeepStriker
	// Fleet may move a D6 instead of shooting.
	Fleet
	JumpPack
	FragGrenades
	// ShadowField loses its invulnerable save on first failing it.
	ShadowField
	Vehicle
	Walker
	Fast
	Skimmer
	OpenTopped
)

var traitNames = []string{
	"leader", "hero", "animal", "large", "fear", "sprint", "cannot_run", "ferocious", "no_pain", "ignores_psychology",
	"ignores_poison", "poison", "shield", "buckler", "helmet", "encumbered", "token",
	"independent_character", "infiltrate", "deep_strike", "fleet", "jump_pack", "frag_grenades", "shadow_field",
	"vehicle", "walker", "fast", "skimmer", "open_topped",
	// What a warrior is, for the abilities that ask. All of a warband are unholy if one is undead, possessed or skaven.
	"undead", "vampire", "possessed", "skaven", "unholy", "wizard", "priest",
}

// Names lists the traits in the set.
func (t Trait) Names() []string { return namesOf(uint64(t), traitNames) }

// WeaponRule is a set of special rules that a weapon has. The warband game keeps all but two of its own as effects.
type WeaponRule uint64

// The weapon rules. Names gives their spelling in configs and files.
const (
	StrikesLast WeaponRule = 1 << iota
	MoveOrFire
	// Reloads fires every other turn.
	Reloads
	// Pistol, RapidFire and Heavy are types of gun in the squad game. A gun with none of them is an assault weapon.
	Pistol
	RapidFire
	Heavy
	Blast
	Template
	// Melta adds a D6 to armour penetration within half range.
	Melta
	// Lance counts armour above 12 as 12.
	Lance
	// GetsHot wounds a firer on foot who rolls a 1 to hit.
	GetsHot
	// TwinLinked re-rolls misses.
	TwinLinked
	// Power allows no armour save in melee.
	Power
	// DoublesStrength does so up to 10.
	DoublesStrength
	WoundsOnFour
	// OtherMode marks another way to fire the weapon listed before it.
	OtherMode
)

var weaponRuleNames = []string{
	"strikes_last", "move_or_fire", "reloads",
	"pistol", "rapid_fire", "heavy", "blast", "template", "melta", "lance", "gets_hot", "twin_linked", "power",
	"doubles_strength", "wounds_on_four", "other_mode",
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
