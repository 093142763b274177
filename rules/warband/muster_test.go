package warband

import (
	"strings"
	"testing"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func muster(warriors ...rules.Warrior) (*Roster, error) {
	return Muster("forces[0]", rules.Warband{Warriors: warriors}, Mordheim)
}

func TestAllStockDataLoads(t *testing.T) {
	list := Armoury()
	if len(list.Warriors) != len(stockData().Warriors) || len(list.Gear) != len(stockData().Gear) || len(list.Presets) == 0 {
		t.Errorf("listed %d warriors, %d items and %d presets", len(list.Warriors), len(list.Gear), len(list.Presets))
	}
}

func TestCostAndRatingAddUp(t *testing.T) {
	r, err := muster(
		rules.Warrior{Type: "captain", Gear: kit("sword", "dagger", "light armour")},
		rules.Warrior{Type: "warrior", Count: new(2), Gear: kit("dagger", "dagger")},
		rules.Warrior{Type: "warrior", Traits: kit("large"), Experience: new(3)},
	)
	if err != nil {
		t.Fatal(err)
	}
	if r.Cost != 90+2*27+25 || r.Rating != 25+2*5+23 {
		t.Errorf("cost %d and rating %d", r.Cost, r.Rating)
	}
}

func TestAFreeWeaponListedFirstDoesNotDisplaceOneThatWasPaidFor(t *testing.T) {
	for gear, want := range map[string]string{
		"dagger,halberd": "halberd", "dagger,two-handed": "two-handed", "dagger,spear": "spear",
		"dagger,weeping blades": "weeping blades,weeping blades", "dagger,sword": "sword,dagger",
		"sword,dagger,club": "sword,club", "hand weapon,halberd": "halberd", "club,sword": "club,sword",
	} {
		c, err := newCard(rules.Warrior{Type: "champion", Gear: strings.Split(gear, ",")}, Mordheim)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(namesOf(c.Melee, func(w rules.Weapon) string { return w.Name }), ","); got != want {
			t.Errorf("with %s he fights with %s, want %s", gear, got, want)
		}
	}
}

func TestEveryWarbandHasOneLeader(t *testing.T) {
	for want, warriors := range map[int][]rules.Warrior{
		0: {{Type: "captain", Count: new(2)}},
		1: {{Type: "warrior"}, {Type: "youngblood"}},
		2: {{Type: "warhound", Count: new(2)}, {Type: "verminkin", Count: new(2)}},
	} {
		r, err := muster(warriors...)
		if err != nil {
			t.Fatal(err)
		}
		for i, c := range r.Cards {
			if c.Is(rules.Leader) != (i == want) {
				t.Errorf("%s %d: leader = %v", c.Name, i, c.Is(rules.Leader))
			}
		}
	}
}

func TestEachGameHasItsOwnNightRunner(t *testing.T) {
	for book, want := range map[Book]int8{Mordheim: 2, Skirmish: 3} {
		if c, err := newCard(rules.Warrior{Type: "night_runner"}, book); err != nil || c.WS != want {
			t.Errorf("book %q: %+v, %v", book, c, err)
		}
	}
}

func TestABadWarbandIsRefusedWithItsCause(t *testing.T) {
	spot := []rules.Spot{{5 * table.Inch, 5 * table.Inch}}
	for want, w := range map[string]rules.Warrior{
		`forces[0].warriors[0].gear[1]: unknown gear "swrod" (did you mean "sword"?)`: {Type: "captain", Gear: kit("bow", "swrod")},
		`did you mean "Captain"`:             {Type: "captian"},
		`unknown trait "chit"`:               {Type: "captain", Traits: kit("chit")},
		"needs a type, or a name and a":      {Name: "Ogre"},
		"it lacks ws, bs,":                   {Name: "Ogre", Profile: &rules.Characteristics{M: new(6)}},
		"profile.w: 0 is not from 1":         {Type: "captain", Profile: &rules.Characteristics{W: new(0)}},
		"a save is 2+ to 6+":                 {Type: "captain", Save: new(configs.Roll(1))},
		"at most 26 warriors":                {Type: "warrior", Count: new(27)},
		"1 starting positions are given for": {Type: "warrior", Count: new(2), At: spot},
	} {
		if _, err := muster(w); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
