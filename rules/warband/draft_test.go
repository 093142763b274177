package warband

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
)

// checkLegal holds a roster to the limits of a starting warband.
func checkLegal(t *testing.T, r *Roster, budget int) {
	t.Helper()
	largest := 15
	if r.Name == "Skaven" {
		largest = 20
	}
	if n := len(r.Cards); r.Cost > budget || n < 3 || n > largest {
		t.Errorf("%s: %d warriors for %d gc, want 3 to %d for at most %d", r.Name, n, r.Cost, largest, budget)
	}
	count := map[string]int{}
	for _, c := range r.Cards {
		count[c.Name]++
	}
	for name, most := range map[string]int{
		"Champion": 2, "Youngblood": 2, "Marksman": 7, "Swordsman": 5, "Black Skaven": 2, "Night Runner": 2,
		"Necromancer": 1, "Dreg": 3, "Dire Wolf": 5,
	} {
		if count[name] > most {
			t.Errorf("%s has %d of %s, want at most %d", r.Name, count[name], name, most)
		}
	}
	if leaders := count["Captain"] + count["Assassin Adept"] + count["Vampire"]; leaders != 1 {
		t.Errorf("%s has %d leaders", r.Name, leaders)
	}
}

func TestStockMordheimWarbandsAreLegalAndKeepAnimals(t *testing.T) {
	for _, name := range []string{"mercenaries", "skaven", "undead"} {
		r := must(Muster("", rules.Warband{Preset: name}, Mordheim))
		checkLegal(t, r, 500)
		var traits rules.Trait
		for _, c := range r.Cards {
			traits |= c.Traits
		}
		if traits&rules.Animal == 0 {
			t.Errorf("%s has no animal", name)
		}
	}
}

func TestDraftedWarbandsAreLegalOnAnyBudget(t *testing.T) {
	for _, budget := range []int{leastBudget, 275, 500, 5000} {
		for _, r := range NewPool(budget) {
			checkLegal(t, r, budget)
		}
	}
}

func TestDraftedWarbandsVaryAndSpendTheirMoney(t *testing.T) {
	pool := NewPool(500)
	distinct, kinds, spent := map[string]bool{}, map[string]int{}, 0
	for _, r := range pool {
		key := ""
		for _, c := range r.Cards {
			key += fmt.Sprint(c.Name, c.Gear)
		}
		distinct[key] = true
		kinds[r.Name]++
		spent += r.Cost
	}
	if len(distinct) < len(pool)*95/100 || len(kinds) != 3 || spent/len(pool) < 475 {
		t.Errorf("%d of %d warbands differ, kinds %v, mean cost %d", len(distinct), len(pool), kinds, spent/len(pool))
	}
}

func TestABudgetAlwaysGivesTheSamePool(t *testing.T) {
	first, second := NewPool(200), NewPool(200)
	if !reflect.DeepEqual(first, second) {
		t.Error("two pools of one budget differ")
	}
}

func TestDrawingBelowARatingKeepsToItAndAllocatesNothing(t *testing.T) {
	pool, d := NewPool(300), dice.Seeded(1)
	limit := pool[len(pool)/2].Rating
	allocs := testing.AllocsPerRun(200, func() {
		if r := pool.RatedBelow(limit).Draw(&d); r.Rating >= limit {
			t.Errorf("drew a rating of %d, want under %d", r.Rating, limit)
		}
	})
	if rest := pool[len(pool.RatedBelow(limit))]; allocs != 0 || rest.Rating != limit {
		t.Errorf("%v allocations; the first warband left out is rated %d, want %d", allocs, rest.Rating, limit)
	}
}
