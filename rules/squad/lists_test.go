package squad

import (
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/draft"
)

func TestDrawnArmiesAreLegalAndUseTheWholeStock(t *testing.T) {
	roles := map[string]map[string]string{
		"Chaos":      {"Chaos Lord": "hq", "Chaos Marine": "troops", "Veteran": "elites", "Terminator": "elites", "Dreadnought": "heavy"},
		"Dark Eldar": {"Archon": "hq", "Warrior": "troops", "Mandrake": "elites", "Scourge": "heavy", "Ravager": "heavy"},
	}
	const points = 2000
	seat := draft.Seat{Pool: NewPool(func([]*rules.Card) int { return 0 }), LeastBudget: 400, Budget: points}
	dealer, err := draft.Settings{}.Dealer([]draft.Seat{seat})
	must(err)
	d, seen := dice.Seeded(1), map[string]bool{}
	for range 2000 {
		var f [1]draft.Force
		dealer.Deal(&d, f[:])
		units, models, cost := map[string]int{}, 0, 0
		for i := range f[0].Groups() {
			unit, count := f[0].Group(i)
			units[roles[f[0].Name][unit[0].Name]] += count
			if alone := unit[0].Is(rules.Character | rules.Vehicle); alone != (len(unit) == 1) || len(unit) > maxUnitSize || count != 1 {
				t.Fatalf("%d units of %d %s", count, len(unit), unit[0].Name)
			}
			for _, c := range unit {
				models, cost, seen[c.Name] = models+1, cost+c.Cost, true
				for _, name := range c.Gear {
					seen[name] = true
				}
			}
		}
		if units[""] > 0 || units["hq"] != 1 || units["troops"] < 2 || units["troops"] > 6 || units["elites"] > 3 || units["heavy"] > 3 ||
			f[0].Groups() > MaxUnits || models > maxArmyModels || cost > points {
			t.Fatalf("%s has %v, with %d models for %d points", f[0].Name, units, models, cost)
		}
	}
	a, _ := stock()
	wanted := a.typeNames()
	for _, g := range a.Gear {
		wanted = append(wanted, g.Name)
	}
	if missing := slices.DeleteFunc(wanted, func(name string) bool { return seen[name] }); len(missing) > 0 {
		t.Errorf("never drawn: %q", missing)
	}
}
