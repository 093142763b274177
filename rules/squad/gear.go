package squad

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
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
	picked, err := choose(key, what, given, names)
	for _, n := range picked {
		rest := known
		for range n {
			rest &= rest - 1
		}
		set |= rest & -rest
	}
	return set, err
}

// choose returns the index among names of each given name that is there, and a fault for each that is not.
func choose(key, what string, given, names []string) (picked []int, err error) {
	var faults []error
	for i, name := range given {
		if n, err := configs.Choose(fmt.Sprintf("%s[%d]", key, i), what, name, names); err != nil {
			faults = append(faults, err)
		} else {
			picked = append(picked, n)
		}
	}
	return picked, configs.Join(faults...)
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

func newItem(g Gear) (item, error) {
	it := item{name: g.Name, cost: g.Cost}
	if g.Name == "" || g.Kind == "" {
		return it, configs.Errorf("", "gear needs a name and a kind, as in {name: lasgun, kind: rapid_fire, range: 24, strength: 3}")
	}
	var badTraits, badSave error
	it.traits, badTraits = traits(g.Traits)
	it.invulnerable, badSave = board.SaveRoll("invulnerable", g.Invulnerable)
	badWeapon := it.arm(g)
	return it, configs.Join(badTraits, badSave, badWeapon)
}

func (it *item) arm(g Gear) error {
	switch isGun := g.Kind != "melee" && g.Kind != "wargear"; {
	case isGun:
		return it.addGun(g)
	case g.Range != 0 || g.AP != 0 || g.Shots != 0 || g.Or != nil:
		return configs.Errorf("kind", "only a gun has range, ap, shots or a second mode, and this is %s", g.Kind)
	case g.Kind == "melee":
		set, err := flags("rules", "rule for a melee weapon", g.Rules, meleeRules, meleeRules.Names())
		w := rules.Weapon{Name: g.Name, Strength: int8(g.Strength), Rules: set}
		if w.Has(rules.DoublesStrength) {
			w.Strength = min(2*w.Strength, 10)
		}
		it.melee = append(it.melee, w)
		return err
	case g.Strength != 0 || len(g.Rules) > 0:
		return configs.Errorf("kind", "only a weapon has strength or rules, and this is wargear")
	}
	return nil
}

func (it *item) addGun(g Gear) error {
	w, err := newGun(g.Name, g.Mode)
	it.guns = append(it.guns, w)
	if g.Or != nil {
		other, badMode := newGun(g.Name, *g.Or)
		other.Rules |= rules.OtherMode
		it.guns, err = append(it.guns, other), configs.Join(err, configs.Under("or", badMode))
	}
	if slices.ContainsFunc(it.guns, func(w rules.Weapon) bool { return w.Has(rules.Pistol) }) {
		it.melee = append(it.melee, rules.Weapon{Name: g.Name})
	}
	return err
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

// gearList is all the gear that a config can name.
type gearList []item

// with returns the rack and some more gear. Faulty gear is kept, so that those who carry it are not blamed too.
func (r gearList) with(more []Gear) (gearList, error) {
	r = slices.Clone(r)
	var faults []error
	for i, g := range more {
		it, err := newItem(g)
		if g.Name != "" && slices.ContainsFunc(r, func(o item) bool { return configs.Fold(o.name) == configs.Fold(g.Name) }) {
			err = configs.Join(err, configs.Errorf("name", "there is already gear called %q", g.Name))
		}
		r, faults = append(r, it), append(faults, configs.Under(fmt.Sprintf("gear[%d]", i), err))
	}
	return r, configs.Join(faults...)
}

func (r gearList) pick(given []string) (items []item, err error) {
	names := make([]string, len(r))
	for i := range r {
		names[i] = r[i].name
	}
	picked, err := choose("gear", "gear", given, names)
	for _, n := range picked {
		items = append(items, r[n])
	}
	return items, err
}
