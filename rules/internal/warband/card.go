package warband

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/internal/board"
	"github.com/skirmish/skirmish/rules/table"
)

// Radius is that of every warrior's base.
const Radius = table.Inch / 2

// innate are the traits that a config may name. Gear and scenarios give the rest.
const innate = rules.Shield - 1

// NewCard builds the card of one entry in a warband. Errors have paths below that entry.
func NewCard(w rules.Warrior, book Book) (*rules.Card, error) {
	stock := &Type{}
	if w.Type != "" {
		var err error
		if stock, err = Stock().warrior(w.Type, book); err != nil {
			return nil, err
		}
	} else if w.Name == "" || w.Profile == nil {
		return nil, configs.Errorf("", "a warrior needs a type, or a name and a profile")
	}
	c := &rules.Card{Name: stock.Name, Radius: Radius, Cost: stock.Cost, Experience: stock.Experience}
	if w.Name != "" {
		c.Name = w.Name
	}
	if w.Cost != nil {
		c.Cost = *w.Cost
	}
	if w.Experience != nil {
		c.Experience = *w.Experience
	}
	if err := setProfile(c, stock, w.Profile); err != nil {
		return nil, err
	}
	for _, names := range [][]string{stock.Traits, w.Traits} {
		traits, err := bitsOf("traits", "trait", names, innate.Names())
		if err != nil {
			return nil, err
		}
		c.Traits |= rules.Trait(traits)
	}
	return c, equip(c, w, stock)
}

func setProfile(c *rules.Card, stock *Type, given *rules.Characteristics) error {
	if given == nil {
		given = &rules.Characteristics{}
	}
	for i, field := range []struct {
		key   string
		given *int
		value *int8
		least int
	}{
		{"m", given.M, &c.M, 1}, {"ws", given.WS, &c.WS, 0}, {"bs", given.BS, &c.BS, 0}, {"s", given.S, &c.S, 1},
		{"t", given.T, &c.T, 1}, {"w", given.W, &c.W, 1}, {"i", given.I, &c.I, 1}, {"a", given.A, &c.A, 1},
		{"ld", given.Ld, &c.Ld, 1},
	} {
		value := stock.Profile[i]
		if field.given != nil {
			value = *field.given
		} else if stock.Name == "" {
			return configs.Errorf("profile", "%s is missing (a new profile needs m, ws, bs, s, t, w, i, a and ld)", field.key)
		}
		if value < field.least || value > maxStat {
			return configs.Errorf("profile."+field.key, "%d is not from %d to %d", value, field.least, maxStat)
		}
		*field.value = int8(value)
	}
	return nil
}

// maxStat bounds every characteristic, and so the dice that one warrior rolls at once.
const maxStat = 12

// equip gives a card the listed gear and then its type's kit, so that a listed weapon is the main one.
func equip(c *rules.Card, w rules.Warrior, stock *Type) error {
	armour, heavy, freeDagger := rules.NoSave, false, true
	for i, name := range slices.Concat(w.Gear, stock.Kit) {
		g, err := Stock().gear(fmt.Sprintf("gear[%d]", i), name)
		if err != nil {
			return err
		}
		if g.Name == "dagger" && freeDagger {
			freeDagger = false
		} else if i < len(w.Gear) {
			c.Cost += g.Cost
		}
		if g.Save != 0 && int(g.Save) < armour {
			armour, heavy = int(g.Save), g.Heavy
		}
		if err := carry(c, g); err != nil {
			return err
		}
	}
	if len(c.Melee) == 0 {
		if err := carry(c, sidearm(stock)); err != nil {
			return err
		}
	}
	if w.Save != nil {
		save, err := board.SaveRoll("save", *w.Save)
		if err != nil {
			return err
		}
		if armour, heavy = int(save), false; armour == 0 {
			armour = rules.NoSave
		}
	}
	if c.Is(rules.Shield) {
		armour--
		if heavy {
			c.Traits |= rules.Encumbered
		}
	}
	if armour < rules.NoSave {
		c.Save = int8(armour)
	}
	c.Melee = inHand(c.Melee)
	slices.SortStableFunc(c.Missiles, func(a, b rules.Weapon) int { return int(b.StrengthFor(c.S) - a.StrengthFor(c.S)) })
	return nil
}

// sidearm is the weapon of a warrior who was given none: a stock warrior's free dagger, or else a plain one.
func sidearm(stock *Type) *Gear {
	name := "dagger"
	if stock.Name == "" {
		name = "hand weapon"
	}
	gear := Stock().Gear
	return &gear[slices.IndexFunc(gear, func(g Gear) bool { return g.Name == name })]
}

// carry adds one item to a card.
func carry(c *rules.Card, g *Gear) error {
	traits, err := bitsOf("traits", "trait", g.Traits, (^rules.Trait(0)).Names())
	if err != nil {
		return err
	}
	special, err := bitsOf("rules", "weapon rule", g.Rules, (^rules.WeaponRule(0)).Names())
	if err != nil {
		return err
	}
	c.Traits |= rules.Trait(traits)
	c.Gear = append(c.Gear, g.Name)
	weapon := rules.Weapon{
		Name: g.Name, Range: g.Range, Strength: int8(g.Strength), Bonus: int8(g.Bonus), Pierce: int8(g.Pierce),
		Rules: rules.WeaponRule(special),
	}
	switch g.Kind {
	case "melee":
		c.Melee = append(c.Melee, weapon)
	case "missile":
		c.Missiles = append(c.Missiles, weapon)
	}
	return nil
}

// inHand picks what a warrior fights with: his first weapon, and the next that his other hand can hold.
func inHand(carried []rules.Weapon) []rules.Weapon {
	const fillsBothHands = rules.TwoHands | rules.Unwieldy | rules.Paired
	main := carried[0]
	if main.Has(rules.Paired) {
		return []rules.Weapon{main, main}
	}
	for _, second := range carried[1:] {
		if !main.Has(fillsBothHands) && !second.Has(fillsBothHands) {
			return []rules.Weapon{main, second}
		}
	}
	return []rules.Weapon{main}
}
