package rules

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules/table"
)

// Spot is a place as a config gives it: inches east and north of the south-west corner.
type Spot [2]table.Dist

// Point converts s for the engine.
func (s Spot) Point() table.Point { return table.Point{X: s[0], Y: s[1]} }

// Terrain is the part of a config that describes the table.
type Terrain struct {
	Width   table.Dist `yaml:"width" min:"12" max:"144" doc:"Inches from west to east."`
	Depth   table.Dist `yaml:"depth" min:"12" max:"144" doc:"Inches from south to north."`
	Scatter int        `yaml:"scatter" min:"0" max:"64" doc:"The most pieces of terrain drawn at random for each game."`
	Pieces  []Piece    `yaml:"terrain" max:"64" doc:"Fixed terrain, as {kind: ruin, at: [12, 20], size: [6, 4]}. If any is listed, none is drawn."`
}

// Unused refuses what the user gave of a table that would have no effect. With saves, pieces may have a cover save.
func (t *Terrain) Unused(given configs.Given, saves bool) error {
	faults := []error{given.Refuse("table.scatter", t.Scatter > 0 && len(t.Pieces) > 0, "no terrain is drawn when some is listed (take out one or the other)")}
	for i, piece := range t.Pieces {
		path := fmt.Sprintf("table.terrain[%d]", i)
		faults = append(faults,
			given.Refuse(path+".save", piece.Save != nil && !saves, "only the squad game has cover saves (take it out)"),
			given.Refuse(path+".effects", len(piece.Effects) > 1 && slices.Contains(piece.Effects, "none"), "none cannot go with other effects (take it out)"))
	}
	return configs.Join(faults...)
}

// Piece is a piece of terrain that a config fixes.
type Piece struct {
	Kind    string        `yaml:"kind" doc:"What it is, which sets its usual effects."`
	At      *Spot         `yaml:"at" doc:"Its centre."`
	Size    *Spot         `yaml:"size" doc:"Its width and depth."`
	Effects []string      `yaml:"effects,omitempty" oneof:"blocks_move|blocks_sight|cover|difficult|none" doc:"Replaces the usual effects."`
	Save    *configs.Roll `yaml:"save,omitempty" doc:"Replaces the cover save that it gives in a squad game."`
}

// Warband is a force for the warband game as a config gives it: a stock one by Preset, or a list of Warriors.
type Warband struct {
	Name     string    `yaml:"name,omitempty" max:"60"`
	Preset   string    `yaml:"preset,omitempty" doc:"A stock warband."`
	Warriors []Warrior `yaml:"warriors,omitempty" max:"26"`
	Define   []Ability `yaml:"define,omitempty" max:"100" doc:"Gear, skills and spells of its own."`
}

// Warrior is one model, or a group of like ones: a stock Type, a Profile of its own, or a type with some
// characteristics changed.
type Warrior struct {
	Type       string           `yaml:"type,omitempty"`
	Name       string           `yaml:"name,omitempty" max:"60"`
	Count      *int             `yaml:"count,omitempty" min:"1" max:"26"`
	Profile    *Characteristics `yaml:"profile,omitempty"`
	Traits     []string         `yaml:"traits,omitempty" max:"20"`
	Gear       []string         `yaml:"gear,omitempty" max:"40"`
	Wields     []string         `yaml:"wields,omitempty" max:"2" doc:"The melee weapons that he fights with, of those that he carries."`
	Skills     []string         `yaml:"skills,omitempty" max:"40" doc:"Skills, special rules, mutations and injuries."`
	Spells     []string         `yaml:"spells,omitempty" max:"20" doc:"Spells and prayers. One listed twice is easier by 1."`
	Save       *configs.Roll    `yaml:"save,omitempty" doc:"An armour save, in place of worn armour's. A shield still adds to it."`
	Experience *int             `yaml:"experience,omitempty" min:"0" max:"1000"`
	Cost       *int             `yaml:"cost,omitempty" min:"0" max:"10000" doc:"The price without gear."`
	At         []Spot           `yaml:"at,omitempty" max:"26" doc:"Starting positions, one [x, y] for each model."`
}

// Characteristics is a profile as a config gives it. A nil field keeps the stock type's value.
type Characteristics struct {
	M  *int `yaml:"m,omitempty" min:"1" max:"12" unit:"inches"`
	WS *int `yaml:"ws,omitempty" min:"0" max:"10"`
	BS *int `yaml:"bs,omitempty" min:"0" max:"10"`
	S  *int `yaml:"s,omitempty" min:"1" max:"10"`
	T  *int `yaml:"t,omitempty" min:"1" max:"10"`
	W  *int `yaml:"w,omitempty" min:"1" max:"10"`
	I  *int `yaml:"i,omitempty" min:"1" max:"10"`
	A  *int `yaml:"a,omitempty" min:"1" max:"10"`
	Ld *int `yaml:"ld,omitempty" min:"1" max:"10"`
}
