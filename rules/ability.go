package rules

import (
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules/table"
)

// Ability is anything that a warrior can have, as a config defines it: a weapon, armour, an item, a skill or a spell.
// docs/warband-rules.md describes the vocabulary.
type Ability struct {
	Name string   `yaml:"name" max:"60"`
	Also []string `yaml:"also,omitempty" max:"20" doc:"Its other names."`
	Kind string   `yaml:"kind,omitempty" oneof:"melee|missile|armour|item|material|skill|spell|prayer"`
	List string   `yaml:"list,omitempty" max:"60" doc:"The skill list or lore that it belongs to."`
	// Needs, if not empty, says that the ability has no effect.
	Needs string `yaml:"needs,omitempty" oneof:"height|campaign|mounts" doc:"What the game lacks for it to have an effect."`
	Cost  int    `yaml:"cost,omitempty" min:"0" max:"10000"`

	Is       []string     `yaml:"is,omitempty" max:"10" doc:"The weapons or classes that it counts as."`
	Range    table.Dist   `yaml:"range,omitempty" min:"0" max:"72"`
	Strength int          `yaml:"strength,omitempty" min:"0" max:"10" doc:"Its own Strength. Left out, it is the wielder's."`
	Bonus    int          `yaml:"bonus" min:"-5" max:"5" doc:"Added to Strength."`
	Pierce   int          `yaml:"pierce" min:"-6" max:"6" doc:"Taken off the enemy's armour save."`
	Grip     string       `yaml:"grip,omitempty" oneof:"two_hands|unwieldy|paired|shield|none" doc:"How it is held, if not in one hand."`
	Once     bool         `yaml:"once,omitempty" doc:"A missile weapon or spell that works once a battle."`
	Save     configs.Roll `yaml:"save,omitempty"`
	Heavy    bool         `yaml:"heavy,omitempty" doc:"Armour that costs an inch of M with a shield."`

	Difficulty int      `yaml:"difficulty,omitempty" min:"0" max:"12"`
	Target     string   `yaml:"target,omitempty" oneof:"self|friend|friends|enemy|closest_enemy|first_in_line|enemies|everyone"`
	Only       []string `yaml:"only,omitempty" max:"10" doc:"Traits, of which a spell's or a shot's target must have one."`
	Unless     []string `yaml:"unless,omitempty" max:"10" doc:"Traits that keep it from working on its target, or else for its bearer."`
	Hits       string   `yaml:"hits,omitempty" max:"8" doc:"How often a spell hits, such as 1, D3 or D6+2."`
	Until      string   `yaml:"until,omitempty" oneof:"battle|down|end_of_turn|next_turn|next_shooting|failed_casting|failed_roll|failed_leadership"`

	Traits  []string       `yaml:"traits,omitempty" max:"10"`
	Profile map[string]int `yaml:"profile,omitempty" doc:"Added to characteristics, as {s: 1}."`
	Grants  []string       `yaml:"grants,omitempty" max:"10" doc:"Skills that come with it."`
	Shared  bool           `yaml:"shared,omitempty" doc:"It works for the bearer's whole warband."`
	Effects []Effect       `yaml:"effects,omitempty" max:"12"`
	Hook    string         `yaml:"hook,omitempty" max:"60" doc:"A rule that is written in Go."`
}

// Effect is a change to a roll or a number at some moment, under some conditions.
type Effect struct {
	Moment string `yaml:"moment" max:"60"`
	Theirs bool   `yaml:"theirs,omitempty" doc:"It changes the opponent's roll, and not the bearer's."`

	In   []string `yaml:"in,omitempty" max:"4" oneof:"melee|shooting|spells|prayers"`
	With []string `yaml:"with,omitempty" max:"10" doc:"Weapons or classes, of which the bearer must use one."`
	When []string `yaml:"when,omitempty" max:"8" doc:"Circumstances, all of which must hold."`
	Foe  []string `yaml:"foe,omitempty" max:"10" doc:"Traits, of which the opponent must have one."`

	Add    int  `yaml:"add" min:"-12" max:"12"`
	Set    int  `yaml:"set,omitempty" min:"0" max:"12"`
	Reroll bool `yaml:"reroll,omitempty"`
	Double bool `yaml:"double,omitempty"`
	Ignore bool `yaml:"ignore,omitempty"`
}
