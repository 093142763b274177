package replay

import (
	"math"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Size is a table's, in inches.
type Size struct {
	Width float64 `json:"width"`
	Depth float64 `json:"depth"`
}

func sizeOf(t *table.Table) Size {
	size := t.Bounds().Size()
	return Size{inches(size.X), inches(size.Y)}
}

// Piece is a rectangle of terrain.
type Piece struct {
	Kind    string   `json:"kind"`
	Min     Point    `json:"min"`
	Max     Point    `json:"max"`
	Effects []string `json:"effects"`
	// Save is the cover save that it gives in a squad game.
	Save int `json:"save,omitempty"`
}

func pieceOf(p table.Piece) Piece {
	out := Piece{p.Kind.String(), PointOf(p.Min), PointOf(p.Max), []string{}, int(p.Save)}
	for bit, name := range effectNames {
		if p.Effects&(1<<bit) != 0 {
			out.Effects = append(out.Effects, name)
		}
	}
	return out
}

func (d *decoder) piece(p *Piece) table.Piece {
	out := table.Piece{
		Box:     table.Box{Min: d.point("min", &p.Min), Max: d.point("max", &p.Max)},
		Kind:    table.Kind(d.name("kind", "kind of terrain", p.Kind, pieceNames)),
		Effects: table.Effect(d.set("effects", "effect", p.Effects, effectNames)),
		Save:    int8(d.between("save", p.Save, 0, 7)),
	}
	if size := out.Size(); size.X < 0 || size.Y < 0 {
		d.fail("max", "lies west or south of min")
	}
	return out
}

// Card is what stays true of a model all game.
type Card struct {
	ID int `json:"id"`
	// Seat is empty for a model that nobody owns.
	Seat    string   `json:"seat,omitempty"`
	Name    string   `json:"name"`
	Profile Profile  `json:"profile"`
	Traits  []string `json:"traits,omitempty"`
	Gear    []string `json:"gear,omitempty"`
	Skills  []string `json:"skills,omitempty"`
	Spells  []string `json:"spells,omitempty"`
	// Save is the armour save, and Armour a vehicle's in front, at the sides and behind.
	Save   int     `json:"save,omitempty"`
	Armour []int   `json:"armour,omitempty"`
	Radius float64 `json:"radius"`
	// Unit is the model's squad or henchman group.
	Unit *int `json:"unit,omitempty"`
}

// Profile is a line of characteristics, as a config gives it.
type Profile struct {
	M  int8 `json:"m"`
	WS int8 `json:"ws"`
	BS int8 `json:"bs"`
	S  int8 `json:"s"`
	T  int8 `json:"t"`
	W  int8 `json:"w"`
	I  int8 `json:"i"`
	A  int8 `json:"a"`
	Ld int8 `json:"ld"`
}

func cardOf(m *rules.Model, seats []string) Card {
	c := Card{
		ID: int(m.ID), Seat: seatName(m.Seat, seats), Name: m.Name, Profile: Profile(m.Profile),
		Gear: append([]string(nil), m.Gear...), Save: int(m.Save), Radius: inches(m.Radius), Unit: idOf(m.Unit),
	}
	c.Skills, c.Spells = slices.Clone(m.Skills), slices.Clone(m.Spells)
	c.Traits = slices.Concat(convert(m.Traits.Names(), spell), m.Tags)
	if m.Is(rules.Vehicle) {
		c.Armour = convert(m.Armour[:], func(side int8) int { return int(side) })
	}
	return c
}

// maxRadius is several times a tank's. It bounds the work of drawing a model.
const maxRadius = 12 * table.Inch

// model converts the card at an index to a model in reserve.
func (d *decoder) model(c *Card, index int) rules.Model {
	if c.ID != index {
		d.fail("id", "is %d, but models are listed in order from 0", c.ID)
	}
	card := &rules.Card{
		Name: c.Name, Profile: rules.Profile(c.Profile), Gear: c.Gear, Skills: c.Skills, Spells: c.Spells,
		Save:   int8(d.between("save", c.Save, 0, 7)),
		Radius: d.length("radius", c.Radius, maxRadius),
	}
	for _, trait := range c.Traits {
		if bit := slices.Index(traitNames, trait); bit >= 0 {
			card.Traits |= 1 << bit
		} else {
			card.Tags = append(card.Tags, trait)
		}
	}
	if len(c.Armour) == len(card.Armour) {
		for side, armour := range c.Armour {
			card.Armour[side] = int8(d.between("armour", armour, 0, math.MaxInt8))
		}
	} else if len(c.Armour) != 0 {
		d.fail("armour", "needs three numbers: front, side and rear")
	}
	return rules.NewModel(card, rules.ID(index), d.seat("seat", c.Seat), d.id("unit", c.Unit, math.MaxInt8+1))
}
