package warband

import (
	"fmt"
	"slices"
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
	Tags     []string       `yaml:"tags"`
	Gear     []stockGear    `yaml:"gear"`
	Warriors []stockWarrior `yaml:"warriors"`
	Warbands []stockWarband `yaml:"warbands"`
}

// stockGear is a weapon or a piece of armour.
type stockGear struct {
	Name     string       `yaml:"name"`
	Kind     string       `yaml:"kind" oneof:"melee|missile|armour"`
	Cost     int          `yaml:"cost"`
	Range    table.Dist   `yaml:"range"`
	Strength int          `yaml:"strength"`
	Bonus    int          `yaml:"bonus"`
	Pierce   int          `yaml:"pierce"`
	Rules    []string     `yaml:"rules"`
	Save     configs.Roll `yaml:"save"`
	Heavy    bool         `yaml:"heavy"`
	Traits   []string     `yaml:"traits"`
}

// stockWarrior is a stock warrior.
type stockWarrior struct {
	Name       string   `yaml:"name"`
	Book       Book     `yaml:"game"`
	Cost       int      `yaml:"cost"`
	Experience int      `yaml:"experience"`
	Profile    [9]int   `yaml:"profile"`
	Traits     []string `yaml:"traits"`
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
	for _, file := range []string{"gear", "warriors", "presets"} {
		if err := configs.Stock("warband/"+file+".yaml", a); err != nil {
			panic(err) // the files are embedded, and tests load them
		}
	}
	return a
})

func (a *armoury) gear(path, name string) (*stockGear, error) {
	i, err := configs.Choose(path, "gear", name, namesOf(a.Gear, func(g stockGear) string { return g.Name }))
	if err != nil {
		return nil, err
	}
	return &a.Gear[i], nil
}

func (a *armoury) warrior(name string, book Book) (*stockWarrior, error) {
	names := namesOf(a.Warriors, func(t stockWarrior) string { return t.Name })
	i, err := configs.Choose("type", "warrior", name, names)
	if err != nil {
		return nil, err
	}
	if own := slices.IndexFunc(a.Warriors, func(t stockWarrior) bool { return t.Name == names[i] && t.Book == book }); own >= 0 {
		i = own
	}
	return &a.Warriors[i], nil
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
