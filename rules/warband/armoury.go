package warband

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
)

// Book is the published game whose warriors a scenario uses. It matters only where both have one of the same name.
type Book string

// The two games that share this engine.
const (
	Mordheim Book = ""
	Skirmish Book = "skirmish"
)

// armoury is the stock data.
type armoury struct {
	// Tags are the traits that only a scenario gives a meaning.
	Tags     []string      `yaml:"tags"`
	Gear     []ability     `yaml:"gear"`
	Summoned rules.Warrior `yaml:"summoned"`
	// Abilities holds the skills and spells.
	Abilities []ability      `yaml:"abilities"`
	Warriors  []stockWarrior `yaml:"warriors"`
	Warbands  []stockWarband `yaml:"warbands"`
}

// stockWarrior is a stock warrior.
type stockWarrior struct {
	Name       string   `yaml:"name"`
	Also       []string `yaml:"also"`
	Book       Book     `yaml:"game"`
	Rating     int      `yaml:"rating"`
	Cost       int      `yaml:"cost"`
	Experience int      `yaml:"experience"`
	Profile    [9]int   `yaml:"profile"`
	Traits     []string `yaml:"traits"`
	Skills     []string `yaml:"skills"`
	Spells     []string `yaml:"spells"`
	// Rulebook holds the special rules that the rulebook gives the type beyond its Skills. A bare type lacks them.
	Rulebook []string `yaml:"rulebook"`
	// Kit comes with the warrior, at no cost.
	Kit []string `yaml:"kit"`
}

// stockWarband is a stock warband.
type stockWarband struct {
	rules.Warband `yaml:",inline"`
	Book          Book `yaml:"game"`
}

// stockData returns the embedded armoury, which nobody may change.
var stockData = sync.OnceValue(func() *armoury {
	a := new(armoury)
	for _, file := range []string{"gear", "abilities", "warriors", "presets"} {
		if err := configs.Stock("warband/"+file+".yaml", a); err != nil {
			panic(err) // the files are embedded, and tests load them
		}
	}
	a.Gear = forged(a.Gear)
	for _, list := range [][]ability{a.Gear, a.Abilities} {
		for i := range list {
			must(0, configs.Under(list[i].Name, a.check(&list[i])))
		}
	}
	return a
})

// with returns the armoury with a config's definitions, which stand before any of the same names. Errors have paths
// such as define[0].
func (a *armoury) with(defined []rules.Ability) (*armoury, error) {
	if len(defined) == 0 {
		return a, nil
	}
	var gear, abilities []ability
	var faults []error
	for i, d := range defined {
		b := ability{Ability: d}
		if b.Kind == "material" {
			faults = append(faults, configs.Errorf(fmt.Sprintf("define[%d].kind", i), "only gromril and ithilmar are materials (define each weapon)"))
		}
		if slices.ContainsFunc(defined[:i], func(o rules.Ability) bool { return stem(o.Name) == stem(d.Name) }) {
			faults = append(faults, configs.Errorf(fmt.Sprintf("define[%d].name", i), "%q is defined twice", d.Name))
		}
		if b.isGear() {
			gear = append(gear, b)
		} else {
			abilities = append(abilities, b)
		}
	}
	own := *a
	own.Gear, own.Abilities = redefined(gear, a.Gear), redefined(abilities, a.Abilities)
	gear, abilities = own.Gear, own.Abilities
	for i, d := range defined {
		list := &abilities
		if (&ability{Ability: d}).isGear() {
			list = &gear
		}
		faults = append(faults, configs.Under(fmt.Sprintf("define[%d]", i), own.check(&(*list)[0])))
		*list = (*list)[1:]
	}
	// The known ones are copies now, and must point among themselves.
	for _, list := range [][]ability{gear, abilities} {
		for i := range list {
			if b := &list[i]; b.boons != nil || b.grants != nil {
				faults = append(faults, configs.Under("define", own.check(b)))
			}
		}
	}
	return &own, configs.Join(faults...)
}

// redefined lists some abilities, and then the known ones. One that takes a known one's name takes its other names too.
func redefined(own, known []ability) []ability {
	all := slices.Clone(own)
	for _, k := range known {
		if i := slices.IndexFunc(own, func(o ability) bool { return stem(o.Name) == stem(k.Name) }); i < 0 {
			all = append(all, k)
		} else {
			all[i].Name, all[i].Also = k.Name, slices.Concat(all[i].Also, k.Also)
		}
	}
	return all
}

// forged replaces the materials with every priced melee weapon, and the plain one, made of each, such as a gromril axe.
func forged(gear []ability) []ability {
	isMaterial := func(g ability) bool { return g.Kind == "material" }
	plain := slices.DeleteFunc(slices.Clone(gear), isMaterial)
	all := slices.Clone(plain)
	for _, material := range gear {
		for _, g := range plain {
			if unnamed := g.Name == handWeapon; isMaterial(material) && g.Kind == "melee" && (g.Cost > 0 || unnamed) {
				prefixed := func(name string) string { return material.Name + " " + name }
				g.Is, g.Effects = slices.Concat(g.Is, []string{g.Name}), slices.Concat(g.Effects, material.Effects)
				g.Name, g.Also, g.Cost = prefixed(g.Name), namesOf(g.Also, prefixed), g.Cost*material.Cost
				if g.Pierce += material.Pierce; unnamed {
					g.Also = material.Also
				}
				all = append(all, g)
			}
		}
	}
	return all
}

func (a *armoury) gear(path, name string) (*ability, error) {
	return find(path, "gear", name, a.Gear, func(*ability) bool { return true })
}

func (a *armoury) skill(path, name string) (*ability, error) {
	return find(path, "skill", name, a.Abilities, func(s *ability) bool { return s.Kind == "skill" })
}

func (a *armoury) spell(path, name string) (*ability, error) {
	return find(path, "spell", name, a.Abilities, func(s *ability) bool { return s.Kind != "skill" })
}

func (a *armoury) warrior(name string, book Book) (*stockWarrior, error) {
	if i := slices.IndexFunc(a.Warriors, func(t stockWarrior) bool { return t.Book == book && strings.EqualFold(t.Name, name) }); i >= 0 {
		return &a.Warriors[i], nil
	}
	var names []string
	var owners []*stockWarrior
	for _, own := range []bool{true, false} { // where both books have the name, the first is found
		for i := range a.Warriors {
			if t := &a.Warriors[i]; (t.Book == book) == own {
				names, owners = append(append(names, t.Name), t.Also...), append(owners, slices.Repeat([]*stockWarrior{t}, 1+len(t.Also))...)
			}
		}
	}
	i, err := choose("type", "warrior", name, names)
	if err != nil {
		return nil, err
	}
	return owners[i], nil
}

func (a *armoury) preset(name string) (*stockWarband, error) {
	i, err := configs.Choose("preset", "warband", name, namesOf(a.Warbands, func(p stockWarband) string { return p.Preset }))
	if err != nil {
		return nil, err
	}
	return &a.Warbands[i], nil
}

func namesOf[T any](list []T, name func(T) string) []string {
	names := make([]string, len(list))
	for i, item := range list {
		names[i] = name(item)
	}
	return names
}

// bitsOf turns a list of names into a set, where known lists the names of the bits from the lowest up.
func bitsOf(path, what string, names, known []string) (uint64, error) {
	var set uint64
	var faults []error
	for i, name := range names {
		bit, err := configs.Choose(fmt.Sprintf("%s[%d]", path, i), what, name, known)
		if faults = append(faults, err); err == nil {
			set |= 1 << bit
		}
	}
	return set, configs.Join(faults...)
}

// Armoury lists the stock warriors, gear, abilities and warbands. The caller must not change them.
func Armoury() rules.Armoury {
	a := stockData()
	var list rules.Armoury
	for _, t := range a.Warriors {
		list.Warriors = append(list.Warriors, must(newCard(rules.Warrior{Type: t.Name}, t.Book)))
	}
	for i, g := range a.Gear {
		item := rules.Gear{Name: g.Name, Cost: g.Cost, Save: int8(g.Save), Notes: Describe(&g.Ability)}
		if g.isWeapon() {
			item.Weapon = new(weaponOf(&a.Gear[i]))
		}
		list.Gear = append(list.Gear, item)
	}
	for _, b := range a.Abilities {
		list.Abilities = append(list.Abilities, b.Ability)
	}
	for _, p := range a.Warbands {
		list.Presets = append(list.Presets, must(Muster("", rules.Warband{Name: p.Preset, Preset: p.Preset}, p.Book)).Force)
	}
	return list
}

// must is for the embedded data, all of which a test loads.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
