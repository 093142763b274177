package warband

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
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
	Tags []string  `yaml:"tags"`
	Gear []ability `yaml:"gear"`
	// Abilities holds the skills and spells.
	Abilities []ability      `yaml:"abilities"`
	Warriors  []stockWarrior `yaml:"warriors"`
	Warbands  []stockWarband `yaml:"warbands"`
}

// ability is anything that a warrior can have: an item of gear, a skill or a spell.
type ability struct {
	Name string `yaml:"name"`
	// Also holds its other names.
	Also []string `yaml:"also"`
	Kind string   `yaml:"kind" oneof:"melee|missile|armour|item|material|skill|spell|prayer"`
	// List is the skill list or lore that it belongs to.
	List string `yaml:"list"`
	// Needs, if not empty, is what the game lacks for it to have an effect.
	Needs      string       `yaml:"needs" oneof:"height|campaign|mounts"`
	Cost       int          `yaml:"cost"`
	Difficulty int          `yaml:"difficulty"`
	Range      table.Dist   `yaml:"range"`
	Strength   int          `yaml:"strength"`
	Bonus      int          `yaml:"bonus"`
	Pierce     int          `yaml:"pierce"`
	Rules      []string     `yaml:"rules"`
	Save       configs.Roll `yaml:"save"`
	Heavy      bool         `yaml:"heavy"`
	Traits     []string     `yaml:"traits"`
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
	a.forge()
	return a
})

// forge replaces the materials with every priced melee weapon made of each, such as a gromril axe.
func (a *armoury) forge() {
	isMaterial := func(g ability) bool { return g.Kind == "material" }
	plain := slices.DeleteFunc(slices.Clone(a.Gear), isMaterial)
	all := slices.Clone(plain)
	for _, material := range a.Gear {
		for _, g := range plain {
			if isMaterial(material) && g.Kind == "melee" && g.Cost > 0 {
				prefixed := func(name string) string { return material.Name + " " + name }
				g.Name, g.Also, g.Cost = prefixed(g.Name), namesOf(g.Also, prefixed), g.Cost*material.Cost
				all = append(all, g)
			}
		}
	}
	a.Gear = all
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

// Armoury lists the stock warriors, gear and warbands.
func Armoury() rules.Armoury {
	a := stockData()
	var list rules.Armoury
	for _, t := range a.Warriors {
		list.Warriors = append(list.Warriors, must(newCard(rules.Warrior{Type: t.Name}, t.Book)))
	}
	for i, g := range a.Gear {
		var bearer rules.Card
		if err := carry(&bearer, &a.Gear[i]); err != nil {
			panic(err)
		}
		item := rules.Gear{Name: g.Name, Cost: g.Cost, Save: int8(g.Save), Traits: bearer.Traits}
		if weapons := slices.Concat(bearer.Melee, bearer.Missiles); len(weapons) > 0 {
			item.Weapon = &weapons[0]
		}
		list.Gear = append(list.Gear, item)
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
