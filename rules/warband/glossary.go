package warband

import (
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
)

// A Glossary explains the names in a player's roster, where gear, skills and spells are mixed.
type Glossary struct {
	armoury *armoury
	names   []string
	byStem  map[string][]*ability
}

// A Term is an item of gear, a skill or a spell.
type Term struct {
	// Name is what a config calls it.
	Name string
	// Kind is melee, missile, armour, item, skill, spell or prayer.
	Kind string
	// Count is how many were written, as in "2x Sword".
	Count int
	// Stacks says that a warrior can have it more than once.
	Stacks bool
	// Needs, if not empty, is what the game lacks for it to have an effect.
	Needs string
}

// A Type is one of Mordheim's stock warriors.
type Type struct {
	Name    string
	Cost    int
	Profile [9]int
	// An entry of this type has Traits, Skills and Kit unasked. The rulebook gives it Extras too.
	Traits, Skills, Kit, Extras []string
	// Shared says that the name is another warrior's in the other [Book].
	Shared bool
}

// NewGlossary knows the stock, and what a config defines. Errors have paths such as define[0].
func NewGlossary(define ...rules.Ability) (*Glossary, error) {
	a, err := stockData().with(define)
	if err != nil {
		return nil, err
	}
	g := &Glossary{armoury: a, byStem: map[string][]*ability{}}
	for _, list := range [][]ability{g.armoury.Gear, g.armoury.Abilities} {
		for i := range list {
			for _, name := range append([]string{list[i].Name}, list[i].Also...) {
				g.names, g.byStem[stem(name)] = append(g.names, name), append(g.byStem[stem(name)], &list[i])
			}
		}
	}
	return g, nil
}

// Term returns what a name stands for. A typo stands for nothing.
func (g *Glossary) Term(written string) (Term, bool) {
	name, count := written, 1
	if g.byStem[stem(name)] == nil {
		name, count = counted(written)
	}
	found := g.byStem[stem(name)]
	if found == nil {
		return Term{}, false
	}
	a := found[max(0, slices.IndexFunc(found, func(a *ability) bool { return configs.Fold(a.Name) == configs.Fold(name) }))]
	return Term{Name: a.Name, Kind: a.Kind, Count: a.bought(count), Stacks: a.Kind != "skill" || a.stacks(), Needs: a.Needs}, true
}

// Suggest returns the name that may have been meant.
func (g *Glossary) Suggest(written string) (string, bool) {
	name, _ := counted(written)
	return configs.Nearest(name, g.names)
}

// Type returns the warrior that goes by a name. If there is none, it returns the name that may have been meant, or "".
func (g *Glossary) Type(name string) (t *Type, suggestion string) {
	stock, err := g.armoury.warrior(name, Mordheim)
	if err != nil || stock.Book != Mordheim {
		own := slices.DeleteFunc(slices.Clone(g.armoury.Warriors), func(w stockWarrior) bool { return w.Book != Mordheim })
		suggestion, _ = configs.Nearest(name, namesOf(own, func(w stockWarrior) string { return w.Name }))
		return nil, suggestion
	}
	other, _ := g.armoury.warrior(stock.Name, Skirmish)
	return &Type{
		Name: stock.Name, Cost: stock.Cost, Profile: stock.Profile, Shared: other != stock,
		Traits: stock.Traits, Skills: stock.Skills, Kit: stock.Kit, Extras: stock.Rulebook,
	}, ""
}

// foes are the traits that can be hated, each with its other names.
var foes = [][]string{
	{"undead"}, {"vampire"}, {"possessed", "cult of the possessed"}, {"skaven", "clan eshin"}, {"priest"},
	{"wizard", "spellcaster", "caster", "magic user", "witch", "witches"}, {"leader", "enemy leader"},
}

// Hatred defines hatred of one kind of foe, such as the Undead, if the rules can tell that kind.
func (g *Glossary) Hatred(foe string) (rules.Ability, bool) {
	i := slices.IndexFunc(foes, func(names []string) bool { return slices.Contains(namesOf(names, stem), stem(foe)) })
	if i < 0 {
		return rules.Ability{}, false
	}
	stock := must(stockData().skill("", "hatred"))
	hatred := rules.Ability{Name: "hatred of " + foes[i][0], Kind: stock.Kind, Unless: stock.Unless, Effects: slices.Clone(stock.Effects)}
	for e := range hatred.Effects {
		hatred.Effects[e].Foe = []string{foes[i][0]}
	}
	return hatred, true
}

// Barred reports whether a warrior's armour keeps him from casting a spell that he knows.
func (g *Glossary) Barred(c *rules.Card) bool {
	return slices.ContainsFunc(sheetOf(c).spells, func(s spell) bool { return s.barred })
}

// Muster is [Muster] with what the glossary knows.
func (g *Glossary) Muster(w rules.Warband) (*Roster, error) { return g.armoury.muster("", w, Mordheim) }
