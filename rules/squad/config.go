package squad

import (
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Force is an army as a config gives it: a stock one by Preset, or a list of Units.
type Force struct {
	Name   string `yaml:"name,omitempty" max:"60"`
	Preset string `yaml:"preset,omitempty" doc:"A stock army."`
	Units  []Unit `yaml:"units,omitempty" max:"12"`
}

// Unit is a squad, an independent character or a vehicle.
type Unit struct {
	Warriors []Warrior   `yaml:"warriors" max:"20"`
	At       *rules.Spot `yaml:"at,omitempty" doc:"Where the unit forms up, in place of being deployed."`
}

// Warrior is one model, or several like ones: a stock Type, a Profile of its own, or a type with some changes.
type Warrior struct {
	Type    string                 `yaml:"type,omitempty"`
	Name    string                 `yaml:"name,omitempty" max:"60"`
	Count   *int                   `yaml:"count,omitempty" min:"1" max:"20"`
	Profile *rules.Characteristics `yaml:"profile,omitempty"`
	Traits  []string               `yaml:"traits,omitempty" max:"20"`
	// Gear is added to the type's, except that each gun takes the place of one of the type's guns.
	Gear         []string      `yaml:"gear,omitempty" max:"8"`
	Save         *configs.Roll `yaml:"save,omitempty"`
	Invulnerable *configs.Roll `yaml:"invulnerable,omitempty"`
	Cover        *configs.Roll `yaml:"cover,omitempty" doc:"A cover save that it always has."`
	Armour       *[3]int       `yaml:"armour,omitempty" min:"1" max:"14" doc:"Front, side and rear. It makes the model a vehicle."`
	Base         *table.Dist   `yaml:"base,omitempty" min:"0.5" max:"6" doc:"The width of its round base."`
	Cost         *int          `yaml:"cost,omitempty" min:"0" max:"10000" doc:"Points, without gear."`
}

// Gear is a weapon or other equipment.
type Gear struct {
	Name string `yaml:"name" max:"60"`
	Cost int    `yaml:"cost,omitempty" min:"0" max:"10000"`
	Mode `yaml:",inline"`
	Or   *Mode `yaml:"or,omitempty" doc:"Another way to fire it."`

	Traits       []string     `yaml:"traits,omitempty" max:"20" doc:"Traits that it gives its bearer."`
	Invulnerable configs.Roll `yaml:"invulnerable,omitempty"`
}

// Mode is the profile of a weapon.
type Mode struct {
	Kind     string     `yaml:"kind,omitempty" oneof:"melee|pistol|rapid_fire|assault|heavy|wargear"`
	Range    table.Dist `yaml:"range,omitempty" min:"0" max:"144"`
	Strength int        `yaml:"strength,omitempty" min:"0" max:"10"`
	AP       int        `yaml:"ap,omitempty" min:"0" max:"6"`
	Shots    int        `yaml:"shots,omitempty" min:"1" max:"10" doc:"The rate of fire, if more than 1."`
	Rules    []string   `yaml:"rules,omitempty" max:"10"`
}
