package squad

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/table"
)

// stockType is a stock warrior, whose Gear is its kit.
type stockType struct {
	Warrior `yaml:",inline"`
	// Prices holds what this type pays for gear, where that is not the usual cost.
	Prices map[string]int `yaml:"prices"`
}

// card builds the card for an entry of a unit.
func (a *armoury) card(w Warrior, gear gearList) (*rules.Card, error) {
	base, badType := a.typeOf(w)
	c := &rules.Card{Radius: table.Inch / 2}
	must(describe(c, base.Warrior))
	kit, err := gear.pick(base.Gear)
	must(err)
	bought, err := gear.pick(w.Gear)
	faults := []error{badType, err, describe(c, w)}
	for _, it := range bought {
		c.Cost += cmp.Or(base.Prices[it.name], it.cost)
		if i := slices.IndexFunc(kit, func(o item) bool { return len(o.guns) > 0 }); i >= 0 && len(it.guns) > 0 {
			kit = slices.Delete(kit, i, i+1)
		}
	}
	// The order in which gear is listed must not break a tie between weapons.
	slices.SortFunc(bought, func(x, y item) int { return cmp.Or(y.cost-x.cost, strings.Compare(x.name, y.name)) })
	equip(c, append(bought, kit...))
	if badType == nil {
		faults = append(faults, complete(c, base.Profile, w.Profile), checkKind(c))
	}
	return c, configs.Join(faults...)
}

func (a *armoury) typeOf(w Warrior) (base stockType, err error) {
	if w.Type == "" {
		if w.Name == "" || w.Profile == nil {
			err = configs.Errorf("", "a warrior needs a stock type, or else a name and a profile")
		}
		return base, err
	}
	i, err := configs.Choose("type", "type of warrior", w.Type, a.typeNames())
	if err != nil {
		return base, err
	}
	return a.Warriors[i], nil
}

// describe overwrites a card with all that w says, gear aside.
func describe(c *rules.Card, w Warrior) error {
	c.Name = cmp.Or(w.Name, c.Name)
	set, err := traits(w.Traits)
	faults := []error{err}
	c.Traits |= set
	for _, save := range []struct {
		key   string
		given *configs.Roll
		into  *int8
	}{{"save", w.Save, &c.Save}, {"invulnerable", w.Invulnerable, &c.Invulnerable}, {"cover", w.Cover, &c.Cover}} {
		if save.given != nil {
			*save.into, err = board.SaveRoll(save.key, *save.given)
			faults = append(faults, err)
		}
	}
	if w.Armour != nil {
		c.Traits |= rules.Vehicle
		c.Armour = [3]int8{int8(w.Armour[0]), int8(w.Armour[1]), int8(w.Armour[2])}
	}
	if w.Base != nil {
		c.Radius = *w.Base / 2
	}
	if w.Cost != nil {
		c.Cost = *w.Cost
	}
	return configs.Join(faults...)
}

func equip(c *rules.Card, items []item) {
	for _, it := range items {
		c.Gear, c.Traits = append(c.Gear, it.name), c.Traits|it.traits
		c.Missiles, c.Melee = append(c.Missiles, it.guns...), append(c.Melee, it.melee...)
		if it.invulnerable != 0 {
			c.Invulnerable = min(cmp.Or(c.Invulnerable, 6), it.invulnerable)
		}
	}
	// The main weapon, by which agents judge a model, is its first special one.
	if i := slices.IndexFunc(c.Melee, func(w rules.Weapon) bool { return w.Rules != 0 || w.Strength != 0 }); i > 0 {
		c.Melee[0], c.Melee[i] = c.Melee[i], c.Melee[0]
	}
}

// complete fills in the profile, later layers over earlier ones.
func complete(c *rules.Card, layers ...*rules.Characteristics) error {
	missing := []string{"ws", "bs", "s", "t", "w", "i", "a", "ld"}
	switch {
	case c.Is(rules.Walker) && c.Is(rules.Vehicle):
		missing = []string{"ws", "bs", "s", "i", "a"}
	case c.Is(rules.Vehicle):
		missing = []string{"bs"}
	}
	var faults []error
	for _, p := range layers {
		if p == nil {
			continue
		}
		if p.M != nil {
			faults = append(faults, configs.Errorf("profile.m", "the squad game has no Movement characteristic (speed follows from traits)"))
		}
		for _, stat := range []struct {
			key   string
			given *int
			into  *int8
		}{
			{"ws", p.WS, &c.WS}, {"bs", p.BS, &c.BS}, {"s", p.S, &c.S}, {"t", p.T, &c.T},
			{"w", p.W, &c.W}, {"i", p.I, &c.I}, {"a", p.A, &c.A}, {"ld", p.Ld, &c.Ld},
		} {
			if stat.given != nil {
				*stat.into = int8(*stat.given)
				missing = slices.DeleteFunc(missing, func(key string) bool { return key == stat.key })
			}
		}
	}
	if len(missing) > 0 {
		faults = append(faults, configs.Errorf("profile", "the profile lacks %s", strings.Join(missing, ", ")))
	}
	return configs.Join(faults...)
}

// checkKind refuses a mix of vehicle and infantry, and sets the speed that follows from the traits.
func checkKind(c *rules.Card) error {
	switch vehicle := c.Is(rules.Vehicle); {
	case !vehicle && c.Is(vehicleTraits):
		return configs.Errorf("traits", "%s is for vehicles, so give the model armour: [front, side, rear]", (c.Traits & vehicleTraits).Names()[0])
	case vehicle && c.Is(footTraits):
		return configs.Errorf("traits", "a vehicle cannot have %s", (c.Traits & footTraits).Names()[0])
	case vehicle && (c.Save != 0 || c.Invulnerable != 0 || c.Cover != 0 || c.T != 0 || c.W != 0):
		return configs.Errorf("armour", "a vehicle has armour in place of t, w and saves")
	case c.Is(rules.Walker) && c.Is(rules.Fast|rules.Skimmer):
		return configs.Errorf("traits", "a walker cannot be fast or a skimmer")
	}
	switch c.W = max(c.W, 1); {
	case c.Is(rules.Fast):
		c.M = int8(flatOut / table.Inch)
	case c.Is(rules.JumpPack), c.Is(rules.Vehicle) && !c.Is(rules.Walker):
		c.M = int8(cruising / table.Inch)
	default:
		c.M = int8(pace / table.Inch)
	}
	return nil
}
