package warband

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/table"
)

// Radius is that of every warrior's base.
const Radius = table.Inch / 2

// innate are the traits that a config may name. Gear and scenarios give the rest.
const innate = rules.Shield - 1

// newCard builds the card of one entry in a warband. Errors have paths below that entry.
func newCard(w rules.Warrior, book Book) (*rules.Card, error) {
	stock := &stockWarrior{}
	var fault error
	if w.Type != "" {
		if stock, fault = stockData().warrior(w.Type, book); fault != nil {
			stock = &stockData().Warriors[0] // any type will do, to check the rest of the entry
		}
	} else if w.Name == "" || w.Profile == nil {
		stock, fault = &stockData().Warriors[0], configs.Errorf("", "a warrior needs a type, or a name and a profile")
	}
	c := &rules.Card{Name: stock.Name, Radius: Radius, Cost: stock.Cost, Experience: stock.Experience, Rating: stock.Rating}
	if w.Name != "" {
		c.Name = w.Name
	}
	if w.Cost != nil {
		c.Cost = *w.Cost
	}
	if w.Experience != nil {
		c.Experience = *w.Experience
	}
	known := innate.Names()
	traits, err := bitsOf("traits", "trait", slices.Concat(w.Traits, stock.Traits), slices.Concat(known, stockData().Tags))
	c.Traits = rules.Trait(traits) & innate
	for i, tag := range stockData().Tags {
		if traits>>(len(known)+i)&1 != 0 {
			c.Tags = append(c.Tags, tag)
		}
	}
	return c, configs.Join(fault, err, setProfile(c, stock, w.Profile), equip(c, w, stock), teach(c, w, stock))
}

// teach gives a card its skills and spells.
func teach(c *rules.Card, w rules.Warrior, stock *stockWarrior) error {
	var faults []error
	for i, name := range slices.Concat(w.Skills, stock.Skills) {
		skill, err := stockData().skill(fmt.Sprintf("skills[%d]", i), name)
		if faults = append(faults, err); err == nil {
			c.Skills, c.Cost = append(c.Skills, skill.Name), c.Cost+skill.Cost
		}
	}
	for i, name := range slices.Concat(w.Spells, stock.Spells) {
		spell, err := stockData().spell(fmt.Sprintf("spells[%d]", i), name)
		if faults = append(faults, err); err == nil {
			c.Spells = append(c.Spells, spell.Name)
		}
	}
	return configs.Join(faults...)
}

func setProfile(c *rules.Card, stock *stockWarrior, given *rules.Characteristics) error {
	if given == nil {
		given = &rules.Characteristics{}
	}
	var faults []error
	var missing []string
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
			missing = append(missing, field.key)
			continue
		}
		if value < field.least || value > maxStat {
			faults = append(faults, configs.Errorf("profile."+field.key, "%d is not from %d to %d", value, field.least, maxStat))
		}
		*field.value = int8(value)
	}
	if len(missing) > 0 {
		faults = append(faults, configs.Errorf("profile", "it lacks %s (a new profile needs m, ws, bs, s, t, w, i, a and ld)", strings.Join(missing, ", ")))
	}
	return configs.Join(faults...)
}

// maxStat bounds every characteristic, and so the dice that one warrior rolls at once.
const maxStat = 12

// equip gives a card the listed gear and then its type's kit, so that a listed weapon is the main one.
func equip(c *rules.Card, w rules.Warrior, stock *stockWarrior) error {
	armour, heavy, freeDagger := rules.NoSave, false, true
	var faults []error
	for i, name := range slices.Concat(w.Gear, stock.Kit) {
		items, err := stockData().items(fmt.Sprintf("gear[%d]", i), name)
		faults = append(faults, err)
		for _, g := range items {
			if g.Name == "dagger" && freeDagger {
				freeDagger = false
			} else if i < len(w.Gear) {
				c.Cost += g.Cost
			}
			if g.Save != 0 && int(g.Save) < armour {
				armour, heavy = int(g.Save), g.Heavy
			}
			faults = append(faults, carry(c, g))
		}
	}
	if len(c.Melee) == 0 {
		faults = append(faults, carry(c, sidearm(stock)))
	}
	if w.Save != nil {
		save, err := board.SaveRoll("save", *w.Save)
		faults = append(faults, err)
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
	return configs.Join(faults...)
}

// sidearm is the weapon of a warrior who was given none: a stock warrior's free dagger, or else a plain one.
func sidearm(stock *stockWarrior) *ability {
	name := "dagger"
	if stock.Name == "" {
		name = "hand weapon"
	}
	gear := stockData().Gear
	return &gear[slices.IndexFunc(gear, func(g ability) bool { return g.Name == name })]
}

// carry adds one item to a card.
func carry(c *rules.Card, g *ability) error {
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

// fallbacks are the weapons that come free, from the best to the worst. Players often list them first, but nobody
// fights with one in place of a weapon that he has paid for.
var fallbacks = []string{"hand weapon", "claws", "dagger"}

// inHand picks what a warrior fights with: his first weapon, and the next that his other hand can hold.
func inHand(carried []rules.Weapon) []rules.Weapon {
	const fillsBothHands = rules.TwoHands | rules.Unwieldy | rules.Paired
	slices.SortStableFunc(carried, func(a, b rules.Weapon) int {
		return slices.Index(fallbacks, a.Name) - slices.Index(fallbacks, b.Name)
	})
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
