package squad

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/draft"
)

// armyList is what one kind of army may field.
type armyList struct {
	Name  string     `yaml:"name"`
	Slots []armySlot `yaml:"slots"`
}

type armySlot struct {
	Type  string `yaml:"type"`
	Least int    `yaml:"least"`
	Most  int    `yaml:"most"`
	// Size is the least and the most models of a squad. It is zero for a model that is a unit by itself.
	Size    [2]int     `yaml:"size"`
	Options [][]string `yaml:"options"`
}

// NewPool returns every unit of the stock lists, weighed by worth. Make it once.
func NewPool(worth func(unit []*rules.Card) int) *draft.Pool {
	a, _ := stock()
	var lists []draft.List
	for _, l := range a.Lists {
		list := draft.List{Name: l.Name, Most: maxArmyModels}
		for _, s := range l.Slots {
			list.Slots = append(list.Slots, draft.Slot{Units: s.units(), Least: s.Least, Most: s.Most, Group: 1, Odds: 1})
		}
		lists = append(lists, list)
	}
	return draft.NewPool(lists, Armoury().Presets, worth)
}

// units lists every way to fill the slot.
func (s armySlot) units() (units []draft.Unit) {
	a, gear := stock()
	made := map[string]*rules.Card{}
	card := func(items ...string) *rules.Card {
		key := fmt.Sprint(items)
		if made[key] == nil {
			c, err := a.card(Warrior{Type: s.Type, Gear: items}, gear)
			must(err)
			made[key] = c
		}
		return made[key]
	}
	for _, items := range combinations(s.Options) {
		if s.Size[1] == 0 {
			units = append(units, draft.Unit{Cards: []*rules.Card{card(items...)}})
			continue
		}
		for size := s.Size[0]; size <= s.Size[1]; size++ {
			cards := slices.Repeat([]*rules.Card{card()}, size-len(items))
			for _, item := range items {
				cards = append(cards, card(item))
			}
			units = append(units, draft.Unit{Cards: cards})
		}
	}
	return units
}

// combinations lists every way to take one item of each option. The item "none" is left out.
func combinations(options [][]string) [][]string {
	if len(options) == 0 {
		return [][]string{nil}
	}
	var all [][]string
	for _, rest := range combinations(options[1:]) {
		for _, item := range options[0] {
			all = append(all, slices.DeleteFunc(append([]string{item}, rest...), func(s string) bool { return s == "none" }))
		}
	}
	return all
}

// Deal adds two random armies, in reserve, to a game that was started with empty ones.
func (g *Game) Deal(dealer *draft.Dealer) {
	var forces [2]draft.Force
	dealer.Deal(&g.Dice, forces[:])
	for seat := range forces {
		for i := range forces[seat].Groups() {
			unit, _ := forces[seat].Group(i)
			g.enlist(rules.Seat(seat), unit)
		}
	}
}
