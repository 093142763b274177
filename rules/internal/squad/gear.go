package squad

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/internal/board"
)

// What a config may name. The rest belongs to the warband game, or follows from other settings.
const (
	vehicleTraits = rules.Walker | rules.Fast | rules.Skimmer | rules.OpenTopped
	footTraits    = rules.Character | rules.Fleet | rules.JumpPack | rules.ShadowField
	knownTraits   = vehicleTraits | footTraits | rules.Infiltrator | rules.DeepStriker | rules.FragGrenades
	gunRules      = rules.Blast | rules.Template | rules.Melta | rules.Lance | rules.GetsHot | rules.TwinLinked | rules.WoundsOnFour
	meleeRules    = rules.Power | rules.DoublesStrength | rules.StrikesLast | rules.WoundsOnFour
)

// flags looks names up among the members of a set, whose own names are in the order of its bits.
func flags[S ~uint64](key, what string, given []string, known S, names []string) (set S, err error) {
	for i, name := range given {
		n, err := configs.Choose(fmt.Sprintf("%s[%d]", key, i), what, name, names)
		if err != nil {
			return 0, err
		}
		rest := known
		for range n {
			rest &= rest - 1
		}
		set |= rest & -rest
	}
	return set, nil
}

func traits(given []string) (rules.Trait, error) {
	return flags("traits", "trait", given, knownTraits, knownTraits.Names())
}

// item is checked gear.
type item struct {
	name         string
	cost         int
	guns, melee  []rules.Weapon
	traits       rules.Trait
	invulnerable int8
}

func newItem(g Gear) (it item, err error) {
	if g.Name == "" || g.Kind == "" {
		return it, configs.Errorf("", "gear needs a name and a kind, as in {name: lasgun, kind: rapid_fire, range: 24, strength: 3}")
	}
	it = item{name: g.Name, cost: g.Cost}
	if it.traits, err = traits(g.Traits); err != nil {
		return it, err
	}
	if it.invulnerable, err = board.SaveRoll("invulnerable", g.Invulnerable); err != nil {
		return it, err
	}
	switch isGun := g.Kind != "melee" && g.Kind != "wargear"; {
	case isGun:
		return it, it.addGun(g)
	case g.Range != 0 || g.AP != 0 || g.Shots != 0 || g.Or != nil:
		return it, configs.Errorf("kind", "only a gun has range, ap, shots or a second mode, and this is %s", g.Kind)
	case g.Kind == "melee":
		w := rules.Weapon{Name: g.Name, Strength: int8(g.Strength)}
		w.Rules, err = flags("rules", "rule for a melee weapon", g.Rules, meleeRules, meleeRules.Names())
		it.melee = append(it.melee, w)
	case g.Strength != 0 || len(g.Rules) > 0:
		return it, configs.Errorf("kind", "only a weapon has strength or rules, and this is wargear")
	}
	return it, err
}

func (it *item) addGun(g Gear) error {
	w, err := newGun(g.Name, g.Mode)
	if err != nil {
		return err
	}
	if it.guns = append(it.guns, w); w.Has(rules.Pistol) {
		it.melee = append(it.melee, rules.Weapon{Name: g.Name})
	}
	if g.Or != nil {
		if w, err = newGun(g.Name, *g.Or); err != nil {
			return configs.Under("or", err)
		}
		w.Rules |= rules.OtherMode
		it.guns = append(it.guns, w)
	}
	return nil
}

func newGun(name string, m Mode) (w rules.Weapon, err error) {
	w = rules.Weapon{Name: name, Range: m.Range, Strength: int8(m.Strength), Pierce: int8(m.AP), Shots: int8(max(m.Shots, 1))}
	if w.Rules, err = flags("rules", "rule for a gun", m.Rules, gunRules, gunRules.Names()); err != nil {
		return w, err
	}
	kind, err := configs.Choose("kind", "kind of gun", m.Kind, []string{"assault", "pistol", "rapid_fire", "heavy"})
	if err != nil {
		return w, err
	}
	w.Rules |= [...]rules.WeaponRule{0, rules.Pistol, rules.RapidFire, rules.Heavy}[kind]
	switch {
	case w.Has(rules.Template) && (w.Range != 0 || w.Has(rules.Blast)):
		return w, configs.Errorf("rules", "a template weapon has no range of its own, and no blast")
	case w.Has(rules.Template):
		w.Range = templateLength
	}
	if w.Range == 0 || w.Strength == 0 {
		return w, configs.Errorf("", "a gun needs a range and a strength")
	}
	return w, nil
}

// rack is all the gear that a config can name.
type rack []item

// with returns the rack and some more gear.
func (r rack) with(more []Gear) (rack, error) {
	r = slices.Clone(r)
	for i, g := range more {
		path := fmt.Sprintf("gear[%d]", i)
		it, err := newItem(g)
		if err != nil {
			return nil, configs.Under(path, err)
		}
		if slices.ContainsFunc(r, func(o item) bool { return configs.Fold(o.name) == configs.Fold(g.Name) }) {
			return nil, configs.Errorf(path+".name", "there is already gear called %q", g.Name)
		}
		r = append(r, it)
	}
	return r, nil
}

func (r rack) pick(given []string) ([]item, error) {
	names := make([]string, len(r))
	for i := range r {
		names[i] = r[i].name
	}
	var items []item
	for i, name := range given {
		n, err := configs.Choose(fmt.Sprintf("gear[%d]", i), "gear", name, names)
		if err != nil {
			return nil, err
		}
		items = append(items, r[n])
	}
	return items, nil
}
