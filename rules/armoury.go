package rules

// Armoury is all that the configs of one base game can name.
type Armoury struct {
	// Warriors holds a card for each stock type, under the name that a config calls it by.
	Warriors []*Card
	Gear     []Gear
	// Abilities holds the skills and spells.
	Abilities []Ability
	// Presets holds each stock force, under the name that a config calls it by.
	Presets []Force
}

// Gear is a weapon or a piece of armour.
type Gear struct {
	Name string
	Cost int
	// Weapon is nil for armour. Its Range is 0 in melee.
	Weapon *Weapon
	// Save is the armour save that it gives, or 0.
	Save int8
	// Traits are those that it gives its bearer.
	Traits Trait
	// Notes says in words what else it does.
	Notes []string
}
