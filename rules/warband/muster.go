package warband

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// MaxWarriors is the size of the largest warband. Two of them and a dozen tokens fill the sets of a [rules.Clue].
const MaxWarriors = 26

// Roster is a checked warband. It has exactly one leader.
type Roster struct {
	rules.Force
	// Members lines up with Cards.
	Members []Member
	// pitched names the abilities that need a pitched battle.
	pitched []string
}

// Member is what a roster says of a model beyond its card.
type Member struct {
	// Group is the index of the model's entry in the config, and so of its henchman group.
	Group int
	// Posed says that the config starts the model At a fixed place. Path is the setting that does so.
	Posed bool
	At    table.Point
	Path  string
}

// MusterAll checks each warband of a config's forces. All may use what the config has under define.
func MusterAll(forces []rules.Warband, book Book, define ...rules.Ability) ([]*Roster, error) {
	a, err := stockData().with(define)
	if err != nil {
		return make([]*Roster, len(forces)), err
	}
	rosters, faults := make([]*Roster, len(forces)), make([]error, len(forces))
	for i, force := range forces {
		rosters[i], faults[i] = a.muster(fmt.Sprintf("forces[%d]", i), force, book)
	}
	return rosters, configs.Join(faults...)
}

// UnusedDefinitions refuses what the user gave under define if the forces are all drawn at random.
func UnusedDefinitions(given configs.Given, random bool, define []rules.Ability) error {
	return given.Refuse("define", random && len(define) > 0, "random forces have only stock gear and abilities (take out one or the other)")
}

// Muster checks the warband at path in a config, and builds its roster.
func Muster(path string, w rules.Warband, book Book) (*Roster, error) {
	return stockData().muster(path, w, book)
}

func (a *armoury) muster(path string, w rules.Warband, book Book) (*Roster, error) {
	a, err := a.with(w.Define)
	switch {
	case err != nil:
		return nil, configs.Under(path, err)
	case w.Preset != "" && len(w.Warriors) > 0:
		return nil, configs.Errorf(path, "give a preset or a list of warriors, not both (preset: null drops the preset)")
	case w.Preset != "":
		preset, err := a.preset(w.Preset)
		if err != nil {
			return nil, configs.Under(path, err)
		}
		if w.Warriors, book = preset.Warriors, preset.Book; w.Name == "" {
			w.Name = preset.Name
		}
	case len(w.Warriors) == 0:
		return nil, configs.Errorf(path, "a force needs a preset or a list of warriors")
	case w.Name == "":
		w.Name = "Warband"
	}
	r := &Roster{Force: rules.Force{Name: w.Name}}
	outfits, faults := make([]*outfit, len(w.Warriors)), make([]error, len(w.Warriors))
	for group, entry := range w.Warriors {
		outfits[group], faults[group] = a.outfit(entry, book)
	}
	shared := share(outfits)
	r.pitched = pitched(outfits)
	for group, entry := range w.Warriors {
		entryPath := fmt.Sprintf("%s.warriors[%d]", path, group)
		card, err := outfits[group].compile(shared)
		faults[group] = configs.Under(entryPath, configs.Join(faults[group], err, r.enrol(entryPath, group, entry, card)))
	}
	if err := configs.Join(faults...); err != nil {
		return nil, err
	}
	r.appointLeader()
	return r, nil
}

// share marks a warband that is unholy, and returns the abilities that one of it may bestow on the rest.
func share(outfits []*outfit) (shared []*ability) {
	var traits rules.Trait
	for _, o := range outfits {
		for _, b := range o.has {
			if traits |= b.traits; (b.Shared || b.boons != nil && b.Target != "self") && !slices.Contains(shared, b) {
				shared = append(shared, b)
			}
		}
	}
	for _, o := range outfits {
		if traits&unclean != 0 {
			o.card.Traits |= unholy
		}
	}
	return shared
}

func pitched(outfits []*outfit) (names []string) {
	for _, o := range outfits {
		for _, b := range o.abilities(nil) {
			if b.hook == oldWound || b.hook == summon || b.traits&rules.Infiltrator != 0 {
				names = append(names, b.Name)
			}
		}
	}
	return names
}

// Unpitched tells, once each, what the rosters have that does nothing in a scenario that calls neither [Game.Prepare]
// nor [Game.AskInfiltrate].
func Unpitched(rosters ...*Roster) (notes []string) {
	for _, r := range rosters {
		for _, name := range r.pitched {
			if note := fmt.Sprintf("%q has no effect here, since it needs a pitched battle", name); !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

func (r *Roster) enrol(path string, group int, entry rules.Warrior, card *rules.Card) error {
	count := 1
	if entry.Count != nil {
		count = *entry.Count
	}
	switch {
	case count < 1:
		return configs.Errorf("count", "must be at least 1, not %d", count)
	case count > MaxWarriors-len(r.Cards):
		return configs.Errorf("", "a warband has at most %d warriors, and these make %d", MaxWarriors, len(r.Cards)+count)
	case len(entry.At) > 0 && len(entry.At) != count:
		return configs.Errorf("at", "%d starting positions are given for %d warriors (give one [x, y] each)", len(entry.At), count)
	}
	for i := range count {
		member := Member{Group: group}
		if len(entry.At) > 0 {
			member.Posed, member.At, member.Path = true, entry.At[i].Point(), fmt.Sprintf("%s.at[%d]", path, i)
		}
		r.Cards, r.Members = append(r.Cards, card), append(r.Members, member)
		r.Cost += card.Cost
		r.Rating += Rating(card)
	}
	return nil
}

// Rating returns what one warrior adds to a warband's rating.
func Rating(c *rules.Card) int {
	if c.Is(rules.Large) {
		return cmp.Or(c.Rating, 20) + c.Experience
	}
	return cmp.Or(c.Rating, 5) + c.Experience
}

// appointLeader gives command to the first warrior born to it; failing one, to the hero, or else the warrior, with
// the best Leadership.
func (r *Roster) appointLeader() {
	claim := func(c *rules.Card) int {
		switch {
		case c.Is(rules.Leader):
			return 300
		case sheetOf(c).own.ignored(toCommand):
			return 50
		case c.Is(rules.Hero):
			return 200 + int(c.Ld)
		case !c.Is(rules.Animal):
			return 100 + int(c.Ld)
		}
		return int(c.Ld)
	}
	best := 0
	for i, c := range r.Cards {
		if claim(c) > claim(r.Cards[best]) {
			best = i
		}
	}
	for i, c := range r.Cards {
		if c.Is(rules.Leader) != (i == best) {
			r.Cards[i] = amended(c, func(form *rules.Card) { form.Traits ^= rules.Leader })
		}
	}
}

// Leader returns the index of the leader.
func (r *Roster) Leader() int {
	i := 0
	for !r.Cards[i].Is(rules.Leader) {
		i++
	}
	return i
}

// Forces lists rosters as the rules contract does.
func Forces(rosters ...*Roster) []rules.Force {
	forces := make([]rules.Force, len(rosters))
	for i, r := range rosters {
		forces[i] = r.Force
	}
	return forces
}
