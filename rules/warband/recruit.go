package warband

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/draft"
)

// A recruiter rolls up warriors of one age: their gear, spells, advances and injuries.
type recruiter struct {
	*listBook
	age  Age
	dice dice.Dice
	// prices has all gear and skills by name, and taught the skills and spells that have an effect, by list.
	prices map[string]int
	taught map[string][]string
	limits map[string]limit
	learnt map[string]int
	// nature and shared are what the list in hand gives each of its warriors.
	nature rules.Trait
	shared []*ability
}

func newRecruiter(b *listBook, age Age, d dice.Dice) *recruiter {
	r := &recruiter{listBook: b, age: age, dice: d, prices: map[string]int{}, taught: map[string][]string{}, learnt: map[string]int{}, limits: map[string]limit{}}
	for _, l := range b.Limits {
		for _, name := range l.Of {
			r.limits[name] = l
		}
	}
	for i := range stockData().Gear {
		r.prices[stockData().Gear[i].Name] = stockData().Gear[i].Cost
	}
	for _, a := range stockData().Abilities {
		if r.prices[a.Name] = a.Cost; a.Needs == "" && a.List != "" {
			r.taught[a.List] = append(r.taught[a.List], a.Name)
		}
	}
	return r
}

// join turns to a list, whose warriors must be ready for any spell that its casters could put on a friend.
func (r *recruiter) join(hires []hire, book Book) {
	outfits := make([]*outfit, len(hires))
	for i, h := range hires {
		h.Spells = r.taught[h.Lore]
		outfits[i] = must(stockData().outfit(h.Warrior, book))
	}
	r.shared = share(outfits)
	r.nature = outfits[0].card.Traits & unholy
}

// A recruit is a warrior who is being rolled up.
type recruit struct {
	*recruiter
	hire
	// bare is his card as he is hired, and stats his profile as it grows.
	bare         *rules.Card
	stats        [len(statNames)]int
	purse, spent int
}

// units rolls up the variants of a hire. Those who come out alike share a card.
func (r *recruiter) units(h hire, book Book) []draft.Unit {
	if h.Type != "" {
		stock := must(stockData().warrior(h.Type, book))
		h.Skills = slices.Concat(h.Skills, stock.Rulebook)
	}
	h.Gear, h.Skills = slices.Clip(h.Gear), slices.Clip(h.Skills)
	c := must(newCard(h.Warrior, book))
	stats := [...]int{int(c.M), int(c.WS), int(c.BS), int(c.S), int(c.T), int(c.W), int(c.I), int(c.A), int(c.Ld)}
	variants := henchmanVariants
	if c.Is(rules.Hero) {
		variants = heroVariants
	} else if len(h.Learns) > 0 {
		variants = hiredVariants
	}
	units, made := make([]draft.Unit, variants), map[string]draft.Unit{}
	for i := range units {
		w := recruit{recruiter: r, hire: h, bare: c, stats: stats}
		w.rollUp()
		key := fmt.Sprint(w.stats, *w.Experience, w.Gear, w.Skills, w.Spells)
		if made[key].Cards == nil {
			o := must(stockData().outfit(w.Warrior, book))
			o.card.Traits |= r.nature
			o.written = 0                  // his profile is as it was before any injury or mutation
			o.card.Cost = c.Cost + w.spent // a list has prices of its own
			card := must(o.compile(r.shared))
			made[key] = draft.Unit{Cards: []*rules.Card{card}, Rating: Rating(card)}
		}
		units[i] = made[key]
	}
	return units
}

func (w *recruit) rollUp() {
	age, hero := w.Ages[w.age], w.bare.Is(rules.Hero)
	means, due, chart := age.Henchman, w.Henchmen.Due, w.Henchmen.Chart
	if hero {
		due = w.Heroes.Due
	}
	if len(w.Learns) > 0 {
		means, chart = age.Hero, w.Heroes.Chart
	}
	w.equip(means.Purse)
	w.mutate()
	for i := 0; i < cmp.Or(w.Known, 1) && w.Lore != ""; i++ {
		w.learn(&w.Spells, w.taught[w.Lore])
	}
	w.Experience = new(w.bare.Experience)
	if i := slices.IndexFunc(w.Races, func(r race) bool { return r.Name == w.Race }); i >= 0 {
		*w.Experience += w.dice.Below(means.Experience + 1)
		highest := w.Races[i].Highest
		for k := range highest {
			if len(w.Learns) == 0 { // a henchman gains each characteristic once
				highest[k] = min(highest[k], w.stats[k]+1)
			}
		}
		for _, at := range due {
			if at > w.bare.Experience && at <= *w.Experience {
				w.advance(chart, highest)
			}
		}
	}
	if hero && w.Race != "" && w.dice.Below(100) < age.Injured {
		w.learn(&w.Skills, w.Injuries)
	}
	s := &w.stats
	w.Profile = &rules.Characteristics{M: &s[0], WS: &s[1], BS: &s[2], S: &s[3], T: &s[4], W: &s[5], I: &s[6], A: &s[7], Ld: &s[8]}
}

func (w *recruit) oneIn(n int) bool { return w.dice.Below(n) == 0 }

// equip spends up to about so much gold on the hire's equipment list.
func (w *recruit) equip(most int) {
	i := slices.IndexFunc(w.EquipmentLists, func(e equipment) bool { return e.Name == w.Equipment })
	if i < 0 {
		return
	}
	list, trades := &w.EquipmentLists[i], w.age != Fresh && w.bare.Is(rules.Hero)
	if w.purse = most/4 + w.dice.Below(most*3/4+1); w.Shooter {
		w.purse += most
	}
	if w.oneIn(12) { // or the dearest things would never be seen
		w.purse *= 5
	}
	if w.Shooter || w.oneIn(2) {
		if gun := w.buy(list, list.Missiles); slices.Contains(w.Braces, gun) && w.oneIn(2) {
			w.buy(list, []string{gun})
		}
	}
	w.arm(list, trades)
	if !w.Unarmoured && len(list.Armour) > 0 {
		if armour := list.Armour; w.oneIn(3) {
			if trades && len(armour) > 1 {
				armour = slices.Concat(armour, w.RareArmour)
			}
			w.buy(list, armour)
		}
		if w.oneIn(3) {
			w.buy(list, w.Helmets)
		}
	}
	if trades {
		for range w.dice.Below(3) {
			w.buy(list, w.fit(w.TradingPost))
		}
	} else if w.bare.Is(rules.Hero) && w.oneIn(3) {
		w.buy(list, w.fit(list.Items))
	}
}

// arm fills both hands.
func (w *recruit) arm(list *equipment, trades bool) {
	if len(list.Melee) == 0 {
		return
	}
	// Nobody goes without a weapon from his list.
	cheapest := slices.MinFunc(list.Melee, func(a, b string) int { return w.prices[a] - w.prices[b] })
	w.purse = max(w.purse, w.prices[cheapest])
	main := w.buy(list, list.Melee)
	if fine := w.Materials[w.dice.Below(len(w.Materials))] + " " + main; trades && w.oneIn(4) && w.prices[fine] <= w.purse+w.prices[main] {
		w.Gear[len(w.Gear)-1] = fine
		w.pay(w.prices[fine] - w.prices[main])
	}
	noSpare := slices.Contains(w.NoSpare, main)
	spares := slices.DeleteFunc(slices.Clone(list.Spare), func(name string) bool {
		if slices.Contains(w.Shields, name) {
			return w.Unarmoured || noSpare && w.oneIn(2)
		}
		return noSpare
	})
	w.buy(list, spares)
}

// buy adds one of the items that he can afford, and returns it. It returns "" if there is none.
func (w *recruit) buy(list *equipment, items []string) string {
	price := func(name string) int {
		if name == "dagger" { // the first is free
			return 0
		}
		return cmp.Or(list.Prices[name], w.prices[name])
	}
	items = slices.DeleteFunc(slices.Clone(items), func(name string) bool { return price(name) > w.purse })
	if len(items) == 0 {
		return ""
	}
	item := items[w.dice.Below(len(items))]
	w.Gear = append(w.Gear, item)
	w.pay(price(item))
	return item
}

func (w *recruit) pay(gold int) { w.purse, w.spent = w.purse-gold, w.spent+gold }

// mutate buys mutations, of which each after the first costs double.
func (w *recruit) mutate() {
	count := w.Mutations[0] + w.dice.Below(w.Mutations[1]-w.Mutations[0]+1)
	for i := range count {
		w.learn(&w.Skills, w.taught["mutation"])
		w.pay(w.prices[w.Skills[len(w.Skills)-1]] * min(i+1, 2))
	}
}

// advance rolls on a chart until it gives something that he can take. One who can take nothing goes without.
func (w *recruit) advance(chart [][]string, highest [len(statNames)]int) {
	const tries = 12
	for range tries {
		roll := w.dice.D6() + w.dice.D6() - 2
		if roll >= len(chart) {
			continue
		}
		gain := chart[roll][w.dice.Below(len(chart[roll]))]
		switch k := slices.Index(statNames[:], gain); {
		case k >= 0 && w.stats[k] < highest[k]:
			w.stats[k]++
			return
		case k >= 0:
		case w.Lore != "" && w.oneIn(2):
			if w.learn(&w.Spells, w.taught[w.Lore]) {
				return
			}
		case w.learn(&w.Skills, w.skillLists()):
			return
		}
	}
}

func (w *recruit) skillLists() (skills []string) {
	for _, list := range w.Learns {
		skills = append(skills, w.taught[list]...)
	}
	return skills
}

// learn adds one of some skills or spells, and reports whether any was fit for him. It is among those that have been
// learnt least, so that few warriors show them all.
func (w *recruit) learn(known *[]string, choices []string) bool {
	if choices = w.fit(choices); len(choices) == 0 {
		return false
	}
	first := w.dice.Below(len(choices))
	name := slices.MinFunc(slices.Concat(choices[first:], choices[:first]), func(a, b string) int { return w.learnt[a] - w.learnt[b] })
	*known = append(*known, name)
	w.learnt[name]++
	return true
}

// fit returns those of some items or skills that he lacks, and that the limits allow him.
func (w *recruit) fit(names []string) []string {
	all := slices.Concat([]string{w.bare.Name}, w.bare.Gear, w.bare.Skills, w.Gear, w.Skills, w.Spells)
	has := func(name string) bool { return slices.Contains(all, name) }
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		limit := w.limits[name]
		return has(name) || limit.With != nil && !slices.ContainsFunc(limit.With, has) || slices.ContainsFunc(limit.Without, has)
	})
}
