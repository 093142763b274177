package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/warband"
)

const (
	hiredSword = "hired sword"
	// These are the most that a config takes.
	maxExperience, maxCost = 1000, 10000
	maxListed, maxSpells   = 40, 20
)

var particularHatreds = []string{"burn the witch", "righteous fury", "bitter enmity"}

// muster turns the author's words into a config's.
func (s *sheet) muster(glossary *warband.Glossary) (force rules.Warband, err error) {
	force.Name = cmp.Or(tidy(s.name), tidy(s.faction), "Warband")
	models := 0
	for i := 0; i < len(s.warriors) && models <= maxCounted; i++ { // a hero's wardog joins the list
		w := s.warriors[i]
		count, ok := whole(cmp.Or(w.count, "1"))
		if !ok {
			return force, faultAt(w.line, "%q is not a number of warriors", tidy(w.count))
		} else if count == 0 {
			s.note(w.line, "%q has no warriors left in it", w.title())
			continue
		}
		if models += count; models > warband.MaxWarriors {
			continue
		}
		entry, err := s.enlist(&w, glossary)
		if err != nil {
			return force, err
		}
		if count > 1 {
			entry.Count = &count
		}
		force.Warriors = append(force.Warriors, entry)
	}
	switch {
	case models == 0:
		return force, faultAt(0, "this roster has no warriors")
	case models > maxCounted:
		return force, faultAt(0, "a warband has at most %d warriors, and this roster has over %d", warband.MaxWarriors, maxCounted)
	case models > warband.MaxWarriors:
		return force, faultAt(0, "a warband has at most %d warriors, and this roster has %d (leave some at home)", warband.MaxWarriors, models)
	}
	force.Define = s.defined
	_, err = glossary.Muster(force)
	if fault, ok := errors.AsType[*configs.Error](err); ok {
		var i int
		_, _ = fmt.Sscanf(strings.TrimPrefix(fault.Path, "."), "warriors[%d]", &i) // nothing else can be at fault
		err = faultAt(0, "%q: %s", cmp.Or(force.Warriors[i].Name, force.Warriors[i].Type), fault.Cause)
	}
	return force, err
}

func (s *sheet) enlist(w *warrior, glossary *warband.Glossary) (rules.Warrior, error) {
	r := &recruit{sheet: s, glossary: glossary, warrior: w, listed: map[string]string{}}
	stock := r.findType()
	for _, listed := range w.has {
		if err := r.readList(listed); err != nil {
			return r.entry, err
		}
	}
	if xp, ok := whole(w.experience); ok {
		r.entry.Experience = new(min(xp, maxExperience))
	}
	var usual *[len(statNames)]int
	if stock != nil {
		usual = &stock.Profile
		r.takeType(stock)
	} else if cost, ok := whole(w.cost); ok {
		r.entry.Cost = new(min(cost, maxCost))
	}
	r.finish(stock)
	var err error
	if r.entry.Profile, err = s.profile(w, usual); err != nil {
		return r.entry, err
	}
	if e := r.entry; max(len(e.Gear), len(e.Skills)) > maxListed || len(e.Spells) > maxSpells {
		return e, faultAt(w.line, "%q has more than the limit of %d items, %[2]d skills or %d spells", w.title(), maxListed, maxSpells)
	}
	s.settleSave(w, &r.entry, func(entry rules.Warrior) int { return int(r.cardOf(entry).Save) })
	r.inspect(r.cardOf(r.entry))
	return r.entry, nil
}

// cardOf returns a blank card for a faulty entry, which is reported when the whole warband is checked.
func (r *recruit) cardOf(entry rules.Warrior) *rules.Card {
	alone, err := r.glossary.Muster(rules.Warband{Warriors: []rules.Warrior{entry}, Define: r.sheet.defined})
	if err != nil {
		return new(rules.Card)
	}
	return alone.Cards[0]
}

// inspect sees to what is known, but would do nothing for this warrior.
func (r *recruit) inspect(c *rules.Card) {
	// Rosters list the free dagger, which must not keep a shield or buckler that he paid for out of his hand.
	if c.Is(rules.Shield|rules.Buckler) && len(c.Melee) == 2 && c.Melee[0].Name != "dagger" && c.Melee[1].Name == "dagger" {
		r.entry.Wields = []string{c.Melee[0].Name}
	}
	if r.glossary.Barred(c) {
		r.sheet.note(r.line, "%q casts no spells, since he has armour or a save (take it off, or add Warrior Wizard)", r.title())
	}
	if r.mad && !slices.Contains(c.Skills, "frenzy") && !slices.Contains(c.Skills, "stupidity") {
		r.sheet.note(r.line, `"Madness" does not say which kind (write Frenzy or Stupidity)`)
	}
}

// A recruit is a warrior on his way to being an entry.
type recruit struct {
	sheet    *sheet
	glossary *warband.Glossary
	*warrior
	entry rules.Warrior
	// armed, prays and casts say that he has a melee weapon, a prayer, and any spell or prayer that was listed.
	armed, prays, casts bool
	// mad says that Madness was listed by itself.
	mad bool
	// listed holds the list in which each name was first found.
	listed map[string]string
}

func (r *recruit) findType() *warband.Type {
	kind := tidy(r.kind)
	bare, _ := splitTitle(kind)
	if strings.EqualFold(kind, hiredSword) { // as in "Troll Slayer (hired sword)"
		r.learn(hiredSword)
		kind, bare = tidy(r.name), tidy(r.name)
	}
	// A type may carry its warband's name or its rank, as in "Reikland Captain" or "Hero Flagellant".
	for _, name := range []string{kind, bare, prefix.ReplaceAllString(bare, "")} {
		if stock, _ := r.glossary.Type(name); stock != nil {
			return stock
		}
	}
	if _, suggestion := r.glossary.Type(kind); kind != "" {
		r.sheet.note(r.line, "the type %q is unknown, so adds nothing to what is written%s", kind, didYouMean(suggestion, "see skirmish list warriors"))
	}
	return nil
}

func didYouMean(suggestion, otherwise string) string {
	if suggestion == "" {
		return " (" + otherwise + ")"
	}
	return fmt.Sprintf(" (did you mean %q?)", suggestion)
}

// takeType gives him his type's rules, which rosters often leave out. The entry names the type only if that brings
// nothing that the roster denies: a Pit Fighter may be a plain henchman, and an Ogre have other weapons.
func (r *recruit) takeType(stock *warband.Type) {
	e := &r.entry
	gear, fits := slices.Clone(e.Gear), !stock.Shared && (!r.henchman || !slices.Contains(stock.Traits, "hero"))
	for _, name := range stock.Kit {
		if i := slices.Index(gear, name); i >= 0 {
			gear = slices.Delete(gear, i, i+1)
		} else if name != "claws" && len(e.Gear) > 0 {
			fits = false
		}
	}
	hired := slices.Contains(e.Skills, hiredSword)
	known := slices.Concat(stock.Skills, stock.Extras)
	e.Skills = slices.DeleteFunc(e.Skills, func(name string) bool { return slices.Contains(known, name) })
	if stock.Name == "Captain" && strings.Contains(configs.Fold(r.sheet.faction+r.kind), "reikland") {
		r.learn("reikland discipline")
	}
	if fits {
		e.Type, e.Gear, e.Skills = stock.Name, gear, slices.Concat(stock.Extras, e.Skills)
		return
	}
	e.Cost, e.Skills = &stock.Cost, slices.Concat(known, e.Skills)
	e.Skills = slices.DeleteFunc(e.Skills, func(name string) bool { return name == hiredSword && !hired })
	e.Traits = slices.DeleteFunc(slices.Clone(stock.Traits), func(name string) bool { return r.henchman && (name == "hero" || name == "leader") })
}

// finish settles what follows from the rest of the entry.
func (r *recruit) finish(stock *warband.Type) {
	e := &r.entry
	traits, skills := e.Traits, slices.Clone(e.Skills)
	if e.Name = r.title(); e.Type != "" {
		traits, skills = stock.Traits, slices.Concat(stock.Skills, skills)
		if r.name == "" {
			e.Name = ""
		}
	}
	if r.hero && !slices.Contains(traits, "hero") && !slices.Contains(skills, hiredSword) {
		e.Traits = append(e.Traits, "hero")
	}
	// Players write "Wizard (...)" for priests too, who are no such thing.
	if r.prays || slices.Contains(skills, "prayers") {
		e.Skills = slices.DeleteFunc(e.Skills, func(name string) bool { return name == "wizard" })
	}
	// A roster may quote the rule for hatred beside the one that says whom he hates.
	if slices.ContainsFunc(skills, func(name string) bool { return slices.Contains(particularHatreds, name) }) {
		e.Skills = slices.DeleteFunc(e.Skills, func(name string) bool { return name == "hatred" })
	}
	if !r.casts && (slices.Contains(skills, "wizard") || slices.Contains(skills, "prayers")) {
		r.sheet.note(r.line, "%q casts nothing, since the roster lists no spell for this warrior (add one)", r.title())
	}
	// Only a type comes with the free dagger. One who carries nothing at all is taken for a beast.
	if e.Type == "" && !r.armed {
		if len(e.Gear) == 0 && !r.hero {
			e.Gear = append(e.Gear, "claws")
		} else {
			e.Gear = append(e.Gear, "dagger")
		}
	}
}
