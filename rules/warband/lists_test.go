package warband

import (
	"fmt"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/draft"
)

func groupsOf(r *Roster) (groups [][]*rules.Card) {
	for i, member := range r.Members {
		if member.Group == len(groups) {
			groups = append(groups, nil)
		}
		groups[member.Group] = append(groups[member.Group], r.Cards[i])
	}
	return groups
}

func TestEachRulebookWarbandHasALegalPreset(t *testing.T) {
	for preset, kind := range map[string]string{
		"reiklanders": "Reiklanders", "middenheimers": "Middenheimers", "marienburgers": "Marienburgers", "possessed": "Cult of the Possessed",
		"witch_hunters": "Witch Hunters", "sisters": "Sisters of Sigmar", "restless_dead": "Undead", "clan_eshin": "Skaven",
	} {
		r := must(Muster("", rules.Warband{Preset: preset}, Mordheim))
		if gold, err := legal(kind, groupsOf(r), true); err != nil || gold != r.Cost {
			t.Errorf("%s costs %d, and by the rulebook %d: %v", preset, r.Cost, gold, err)
		}
	}
}

func TestTheLegalityCheckFindsEachKindOfBreach(t *testing.T) {
	for _, w := range []rules.Warrior{
		{Type: "warhound"}, {Type: "captain"}, {Type: "champion", Count: new(3)}, {Type: "warrior", Count: new(6)},
		{Type: "warrior", Gear: []string{"flail"}}, {Type: "warrior", Gear: []string{"club", "axe", "sword"}},
		{Type: "warrior", Count: new(5), Gear: []string{"heavy armour", "crossbow"}}, {Type: "champion", Gear: []string{"lucky charm"}},
		{Type: "champion", Skills: []string{"step aside"}}, {Type: "champion", Spells: []string{"warpfire"}},
		{Type: "champion", Profile: &rules.Characteristics{A: new(2)}}, {Type: "warlock"}, {Type: "swordsman"},
	} {
		warriors := []rules.Warrior{{Type: "captain", Skills: []string{"reikland discipline"}}, {Type: "warrior", Count: new(2)}, w}
		groups := groupsOf(must(Muster("", rules.Warband{Warriors: warriors}, Mordheim)))
		if _, err := legal("Reiklanders", groups[:2], true); err != nil {
			t.Fatal(err)
		}
		if _, err := legal("Reiklanders", groups, true); err == nil {
			t.Errorf("%+v passed", w)
		}
	}
}

// eachDrawn visits so many warbands of an age.
func eachDrawn(age Age, budget, n int, visit func(f *draft.Force, groups [][]*rules.Card)) {
	seat := draft.Seat{Pool: NewPool(Rulebook, age, Rating), LeastBudget: budget / 3, Budget: budget}
	dealer, d := must(draft.Settings{}.Dealer([]draft.Seat{seat})), dice.Seeded(1)
	for range n {
		var f [1]draft.Force
		dealer.Deal(&d, f[:])
		var groups [][]*rules.Card
		for i := range f[0].Groups() {
			groups = append(groups, slices.Repeat(f[0].Group(i)))
		}
		visit(&f[0], groups)
	}
}

func TestDrawnWarbandsKeepToTheRulebook(t *testing.T) {
	for age, budget := range map[Age]int{Fresh: 500, Seasoned: 900, Veteran: 3000} {
		eachDrawn(age, budget, 3000, func(f *draft.Force, groups [][]*rules.Card) {
			if gold, err := legal(f.Name, groups, age == Fresh); err != nil || gold != f.Cost {
				t.Fatalf("%s of age %d cost %d, and by the rulebook %d: %v", f.Name, age, f.Cost, gold, err)
			}
		})
	}
}

func TestDrawnWarbandsUseEveryWarriorSkillAndSpell(t *testing.T) {
	seen := map[string]bool{}
	for age := range Veteran + 1 {
		eachDrawn(age, 1000, 3000, func(f *draft.Force, groups [][]*rules.Card) {
			for _, group := range groups {
				for _, name := range slices.Concat(group[0].Skills, group[0].Spells, []string{fmt.Sprint(f.Name, ": ", group[0].Name)}) {
					seen[name] = true
				}
			}
		})
	}
	var wanted []string
	for kind, book := range bookWarbands {
		for _, w := range slices.Concat(book.warriors, bookHiredSwords) {
			if slices.Contains(book.warriors, w) || listed(book.hiredSwords, w.name) {
				wanted = append(wanted, fmt.Sprint(kind, ": ", w.name))
			}
		}
	}
	for _, a := range stockData().Abilities {
		if a.Needs == "" && !listed("special,psychology,injury", a.List) && a.Name != "hunter" { // no hero's list has a handgun
			wanted = append(wanted, a.Name)
		}
	}
	if missing := slices.DeleteFunc(wanted, func(name string) bool { return seen[name] }); len(missing) > 0 {
		t.Errorf("never drawn: %q", missing)
	}
}

func TestTheListsNameOnlyWhatIsInStock(t *testing.T) {
	b, known := stockLists(), newRecruiter(stockLists(), Fresh, dice.Seeded(0))
	names := slices.Concat(b.Injuries, b.NoSpare, b.Shields, b.Braces, b.Helmets, b.RareArmour, b.TradingPost)
	for _, e := range b.EquipmentLists {
		names = slices.Concat(names, e.Melee, e.Spare, e.Missiles, e.Armour, e.Items)
	}
	for _, limit := range b.Limits {
		names = slices.Concat(names, limit.Of, limit.With, limit.Without)
	}
	for _, name := range names {
		if _, ok := known.prices[name]; !ok && !slices.ContainsFunc(stockData().Warriors, func(w stockWarrior) bool { return w.Name == name }) {
			t.Errorf("%q is not the stock name of anything", name)
		}
	}
}

func TestAHiredSwordIsRatedByHisOwnFigure(t *testing.T) {
	for name, want := range map[string]int{
		"pit fighter": 22, "ogre bodyguard": 25, "halfling scout": 5, "warlock": 16, "freelancer": 21, "elf ranger": 12, "troll slayer": 12, "rat ogre": 20,
	} {
		if got := Rating(must(newCard(rules.Warrior{Type: name, Experience: new(3)}, Mordheim))); got != want+3 {
			t.Errorf("%s with 3 experience is rated %d, want %d", name, got, want+3)
		}
	}
}

func BenchmarkDeal(b *testing.B) {
	seat := draft.Seat{Pool: NewPool(Rulebook, Fresh, Rating), LeastBudget: 400, Budget: 500}
	dealer, d := must(draft.Settings{}.Dealer([]draft.Seat{seat, seat})), dice.Seeded(1)
	var forces [2]draft.Force
	for b.Loop() {
		dealer.Deal(&d, forces[:])
	}
}

func TestAHiredSwordSharesInHisWarbandsNatureAndPrayers(t *testing.T) {
	seen := 0
	eachDrawn(Fresh, 500, 500, func(f *draft.Force, groups [][]*rules.Card) {
		leader := groups[0][0]
		for _, group := range groups {
			if c := group[0]; c.Name == "Ogre Bodyguard" {
				if seen++; c.Is(unholy) != leader.Is(unholy) || f.Name == "Sisters of Sigmar" && len(sheetOf(c).passing) == 0 {
					t.Fatalf("among %s he has the traits %q, and can be under %d prayers", f.Name, c.Traits.Names(), len(sheetOf(c).passing))
				}
			}
		}
	})
	if seen == 0 {
		t.Error("no Ogre was hired")
	}
}
