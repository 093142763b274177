package squad

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
)

// Army is a checked force. Its Cards are those of its Squads, in order.
type Army struct {
	rules.Force
	Squads []Squad
}

// Squad is a checked unit. At is nil unless the config fixes where it starts.
type Squad struct {
	Cards []*rules.Card
	At    *rules.Spot
}

// armoury is the stock data.
type armoury struct {
	Gear     []Gear      `yaml:"gear"`
	Warriors []stockType `yaml:"warriors"`
	Armies   []Force     `yaml:"armies"`
	Lists    []armyList  `yaml:"lists"`
}

// stock panics if the embedded file is broken, which no user can bring about.
var stock = sync.OnceValues(func() (*armoury, gearList) {
	a := new(armoury)
	must(configs.Stock("squad.yaml", a))
	gear, err := gearList(nil).with(a.Gear)
	must(err)
	return a, gear
})

func must(err error) {
	if err != nil {
		panic(fmt.Sprintf("squad.yaml: %v", err))
	}
}

func (a *armoury) typeNames() (names []string) {
	for _, w := range a.Warriors {
		names = append(names, w.Name)
	}
	return names
}

// Muster checks two forces, which may use gear of the config's own as well as the stock. It reports all their faults.
func Muster(forces []Force, own []Gear) (armies [2]Army, err error) {
	if len(forces) != len(armies) {
		return armies, configs.Errorf("forces", "there must be 2 armies, not %d", len(forces))
	}
	a, gear := stock()
	gear, err = gear.with(own)
	faults := []error{err}
	for i, f := range forces {
		armies[i], err = a.army(f, gear)
		faults = append(faults, configs.Under(fmt.Sprintf("forces[%d]", i), err))
		armies[i].Name = cmp.Or(armies[i].Name, fmt.Sprintf("Army %d", i))
	}
	return armies, configs.Join(faults...)
}

func (a *armoury) army(f Force, gear gearList) (army Army, err error) {
	if (f.Preset == "") == (len(f.Units) == 0) {
		return army, configs.Errorf("", "an army needs either a preset or a list of units")
	}
	if f.Preset != "" {
		var names []string
		for _, preset := range a.Armies {
			names = append(names, preset.Name)
		}
		i, err := configs.Choose("preset", "army", f.Preset, names)
		if err != nil {
			return army, err
		}
		f.Name, f.Units = cmp.Or(f.Name, names[i]), a.Armies[i].Units
	}
	army.Name = f.Name
	var faults []error
	for i, u := range f.Units {
		squad, err := a.squad(u, gear)
		faults = append(faults, configs.Under(fmt.Sprintf("units[%d]", i), err))
		army.Squads, army.Cards = append(army.Squads, squad), append(army.Cards, squad.Cards...)
	}
	if len(army.Squads) > MaxUnits || len(army.Cards) > maxArmyModels {
		faults = append(faults, configs.Errorf("units", "an army has at most %d units and %d models, not %d and %d",
			MaxUnits, maxArmyModels, len(army.Squads), len(army.Cards)))
	}
	for _, c := range army.Cards {
		army.Cost += c.Cost
	}
	return army, configs.Join(faults...)
}

func (a *armoury) squad(u Unit, gear gearList) (squad Squad, err error) {
	if len(u.Warriors) == 0 {
		return squad, configs.Errorf("", "a unit needs warriors, as in {warriors: [{type: chaos marine, count: 5}]}")
	}
	if u.At != nil {
		squad.At = new(*u.At) // the caller may go on to change its config
	}
	var faults []error
	for i, w := range u.Warriors {
		card, err := a.card(w, gear)
		if err == nil {
			err = squad.enlist(card, *cmp.Or(w.Count, new(1)), len(u.Warriors) == 1)
		}
		faults = append(faults, configs.Under(fmt.Sprintf("warriors[%d]", i), err))
	}
	return squad, configs.Join(faults...)
}

// enlist adds like models. Sole says that the unit lists no others.
func (s *Squad) enlist(card *rules.Card, count int, sole bool) error {
	const shared = rules.Infiltrator | rules.DeepStriker | rules.Fleet | rules.JumpPack
	switch {
	case count < 1 || len(s.Cards)+count > maxUnitSize:
		return configs.Errorf("", "a unit has 1 to %d models", maxUnitSize)
	case card.Is(rules.Vehicle|rules.Character) && (count > 1 || !sole):
		return configs.Errorf("", "a vehicle or independent character is a unit by itself")
	case len(s.Cards) > 0 && (card.Traits^s.Cards[0].Traits)&shared != 0:
		return configs.Errorf("", "all of a unit's models or none must have %s", ((card.Traits ^ s.Cards[0].Traits) & shared).Names()[0])
	}
	for range count {
		s.Cards = append(s.Cards, card)
	}
	return nil
}

// Armoury lists the stock warriors, gear and armies.
func Armoury() (all rules.Armoury) {
	a, gear := stock()
	for _, name := range a.typeNames() {
		card, err := a.card(Warrior{Type: name}, gear)
		must(err)
		all.Warriors = append(all.Warriors, card)
	}
	for _, it := range gear {
		entry := rules.Gear{Name: it.name, Cost: it.cost, Traits: it.traits}
		if weapons := append(append([]rules.Weapon(nil), it.guns...), it.melee...); len(weapons) > 0 {
			entry.Weapon = &weapons[0]
		}
		all.Gear = append(all.Gear, entry)
	}
	for _, f := range a.Armies {
		army, err := a.army(f, gear)
		must(err)
		all.Presets = append(all.Presets, army.Force)
	}
	return all
}
