package warband

import (
	"cmp"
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

// maxStat bounds every characteristic.
const maxStat = 12

// outfit is one entry of a warband, with its names looked up.
type outfit struct {
	// card lacks all that his abilities give.
	card rules.Card
	has  []*ability
	// wields is what the entry says that he fights with, if it does. Sidearm is his weapon when he has no other.
	wields  []*ability
	sidearm *ability
	// written has a bit for each characteristic that the entry gives. No skill or injury changes those.
	written uint16
	// save stands in place of worn armour's, if it is not 0.
	save int
}

// newCard builds the card of a warrior who has only stock gear, and no warband. Errors have paths below his entry.
func newCard(w rules.Warrior, book Book) (*rules.Card, error) {
	o, fault := stockData().outfit(w, book)
	c, err := o.compile(nil)
	return c, configs.Join(fault, err)
}

// outfit reads an entry. The outfit can be compiled even if there are errors, which have paths below the entry.
func (a *armoury) outfit(w rules.Warrior, book Book) (*outfit, error) {
	stock := &stockWarrior{}
	var fault error
	if w.Type != "" {
		if stock, fault = a.warrior(w.Type, book); fault != nil {
			stock = &a.Warriors[0] // any type will do, to check the rest of the entry
		}
	} else if w.Name == "" || w.Profile == nil {
		stock, fault = &a.Warriors[0], configs.Errorf("", "a warrior needs a type, or a name and a profile")
	}
	o := &outfit{card: rules.Card{Name: cmp.Or(w.Name, stock.Name), Radius: Radius, Cost: stock.Cost, Experience: stock.Experience, Rating: stock.Rating}}
	c := &o.card
	if w.Cost != nil {
		c.Cost = *w.Cost
	}
	if w.Experience != nil {
		c.Experience = *w.Experience
	}
	known := innate.Names()
	traits, err := bitsOf("traits", "trait", slices.Concat(w.Traits, stock.Traits), slices.Concat(known, a.Tags))
	c.Traits = rules.Trait(traits) & innate
	for i, tag := range a.Tags {
		if traits>>(len(known)+i)&1 != 0 {
			c.Tags = append(c.Tags, tag)
		}
	}
	return o, configs.Join(fault, err, o.setProfile(stock, w.Profile), a.equip(o, w, stock), a.teach(o, w, stock))
}

func statsOf(p *rules.Profile) [len(statNames)]*int8 {
	return [...]*int8{&p.M, &p.WS, &p.BS, &p.S, &p.T, &p.W, &p.I, &p.A, &p.Ld}
}

func leastStat(i int) int8 { return one(statNames[i] != "ws" && statNames[i] != "bs") }

func (o *outfit) setProfile(stock *stockWarrior, p *rules.Characteristics) error {
	p = cmp.Or(p, &rules.Characteristics{})
	var faults []error
	var missing []string
	for i, given := range [...]*int{p.M, p.WS, p.BS, p.S, p.T, p.W, p.I, p.A, p.Ld} {
		value := stock.Profile[i]
		if given != nil {
			value, o.written = *given, o.written|1<<i
		} else if stock.Name == "" {
			missing = append(missing, statNames[i])
			continue
		}
		if value < int(leastStat(i)) || value > maxStat {
			faults = append(faults, configs.Errorf("profile."+statNames[i], "%d is not from %d to %d", value, leastStat(i), maxStat))
		}
		*statsOf(&o.card.Profile)[i] = int8(value)
	}
	if len(missing) > 0 {
		faults = append(faults, configs.Errorf("profile", "it lacks %s (a new profile needs m, ws, bs, s, t, w, i, a and ld)", strings.Join(missing, ", ")))
	}
	return configs.Join(faults...)
}

// equip gives the listed gear and then the type's kit, so that a listed weapon is the main one.
func (a *armoury) equip(o *outfit, w rules.Warrior, stock *stockWarrior) error {
	var faults []error
	c, freeDagger := &o.card, true
	for i, name := range slices.Concat(w.Gear, stock.Kit) {
		items, err := a.items(fmt.Sprintf("gear[%d]", i), name)
		faults = append(faults, err)
		for _, g := range items {
			if g.Name == "dagger" && freeDagger {
				freeDagger = false
			} else if i < len(w.Gear) {
				c.Cost += g.Cost
			}
			o.has, c.Gear = append(o.has, g), append(c.Gear, g.Name)
		}
	}
	// It is a beast's claws, a stock warrior's free dagger, or else a plain weapon.
	sidearm := "dagger"
	if slices.Contains(c.Gear, "claws") {
		sidearm = "claws"
	} else if stock.Name == "" {
		sidearm = handWeapon
	}
	o.sidearm = must(a.gear("", sidearm))
	if !slices.ContainsFunc(o.has, func(g *ability) bool { return g.Kind == "melee" && g.Grip != "none" }) {
		o.has, c.Gear = append(o.has, o.sidearm), append(c.Gear, o.sidearm.Name)
	}
	if w.Save != nil {
		save, err := board.SaveRoll("save", *w.Save)
		o.save, faults = cmp.Or(int(save), rules.NoSave), append(faults, err)
	}
	return configs.Join(append(faults, a.wield(o, w.Wields))...)
}

func (a *armoury) wield(o *outfit, names []string) error {
	spare := slices.Clone(o.has)
	for i, name := range names {
		path := fmt.Sprintf("wields[%d]", i)
		g, err := a.gear(path, name)
		if err != nil {
			return err
		}
		at := slices.Index(spare, g)
		switch {
		case at < 0 || g.Kind != "melee" || g.Grip == "none":
			return configs.Errorf(path, "he has no %s to hold as a melee weapon (list it under gear)", g.Name)
		case i > 0 && (g.Grip != "shield" && g.Grip+o.wields[0].Grip != "" || o.wields[0].Grip == "two_hands" || o.wields[0].Grip == "paired"):
			return configs.Errorf(path, "%s and %s cannot be held together", o.wields[0].Name, g.Name)
		}
		o.wields, spare = append(o.wields, g), slices.Delete(spare, at, at+1)
	}
	return nil
}

// teach gives the skills and spells. Each mutation after the first costs double.
func (a *armoury) teach(o *outfit, w rules.Warrior, stock *stockWarrior) error {
	var faults []error
	c, mutated := &o.card, false
	for i, name := range slices.Concat(w.Skills, stock.Skills) {
		skill, err := a.skill(fmt.Sprintf("skills[%d]", i), name)
		if faults = append(faults, err); err != nil || slices.Contains(o.has, skill) && !skill.stacks() {
			continue
		}
		o.has, c.Skills = append(o.has, skill), append(c.Skills, skill.Name)
		c.Cost += skill.Cost << one(mutated && skill.List == "mutation")
		mutated = mutated || skill.List == "mutation"
	}
	for i, name := range slices.Concat(w.Spells, stock.Spells) {
		spell, err := a.spell(fmt.Sprintf("spells[%d]", i), name)
		if faults = append(faults, err); err == nil {
			o.has = append(o.has, spell)
		}
	}
	return configs.Join(faults...)
}
