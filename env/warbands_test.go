package env_test

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/check"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func warbandsPage(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../docs/warbands.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

// warbandExamples loads the page's scenario files: a warband, a table, a posed scene and random forces.
func warbandExamples(t *testing.T) (examples []*env.Scenario) {
	t.Helper()
	for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(warbandsPage(t), -1) {
		doc, err := configs.Parse("example.yaml", []byte(block[1]))
		if err != nil {
			t.Fatal(err)
		}
		s, err := env.LoadDocument(doc)
		if err != nil {
			t.Fatal(err)
		}
		examples = append(examples, s)
	}
	if len(examples) < 4 {
		t.Fatalf("the page has %d examples, want at least 4", len(examples))
	}
	return examples
}

func TestEveryWarbandExamplePlaysWithTheStockObservationsAndActions(t *testing.T) {
	for i, s := range warbandExamples(t) {
		stock, err := env.Load(s.Rules().Name())
		if err != nil {
			t.Fatal(err)
		}
		got, want := s.Spec(), stock.Spec()
		if got.ObsSize != want.ObsSize || got.Actions != want.Actions ||
			!cmp.Equal(got.ObsLayout, want.ObsLayout) || !cmp.Equal(got.ActionNames, want.ActionNames) {
			t.Errorf("example %d has %d inputs and %d actions, or lays them out anew; want %d and %d",
				i, got.ObsSize, got.Actions, want.ObsSize, want.Actions)
		}
		o := check.Options{Games: 1, Seed: 1, Agents: slices.Collect(maps.Values(players(s))), Invariant: invariants[s.Rules().Name()]}
		if err := check.Scenario(s, o); err != nil {
			t.Errorf("example %d: %v", i, err)
		}
	}
}

func TestTheExampleWarbandHasTheWarriorsThatItLists(t *testing.T) {
	force := warbandExamples(t)[0].Rules().Forces()[0]
	if force.Name != "River Watch" || len(force.Cards) != 8 {
		t.Fatalf("%s has %d warriors", force.Name, len(force.Cards))
	}
	captain, veteran, troll := force.Cards[0], force.Cards[4], force.Cards[7]
	if captain.Save != 6 || captain.Melee[0].Name != "axe" || !captain.Is(rules.Leader) {
		t.Errorf("captain = %+v", captain)
	}
	if troll.Profile != (rules.Profile{M: 5, WS: 2, BS: 1, S: 5, T: 4, W: 3, I: 1, A: 3, Ld: 4}) ||
		troll.Traits != rules.CausesFear|rules.Large|rules.NoPain || troll.Cost != 160 {
		t.Errorf("troll = %+v", troll)
	}
	if veteran.Name != "Veteran" || veteran.WS != 4 || veteran.Ld != 7 || veteran.Experience != 6 {
		t.Errorf("veteran = %+v", veteran)
	}
}

func TestThePosedExampleStartsAsWrittenWhateverTheSeed(t *testing.T) {
	game := env.New(warbandExamples(t)[2])
	var want []table.Point
	for _, p := range [][2]int{{16, 11}, {18, 12}, {20, 12}, {16, 27}, {20, 27}, {18, 18}} {
		want = append(want, table.Point{X: table.Inches(p[0]), Y: table.Inches(p[1])})
	}
	for seed := range uint64(8) {
		var v rules.View
		game.Reset(seed)
		game.View(rules.Referee, &v)
		var got []table.Point
		for _, m := range v.Models {
			got = append(got, m.At)
		}
		if pieces := v.Table.Pieces(); !cmp.Equal(got, want) || len(pieces) != 1 || pieces[0].Kind != table.Barricade || v.Active != 0 {
			t.Errorf("seed %d: seat %d starts, with models at %v and terrain %v", seed, v.Active, got, pieces)
		}
	}
}

func TestTheWarbandsPageNamesAllTraitsAndTerrain(t *testing.T) {
	names := append(table.KindNames(), (rules.Shield - 1).Names()...)
	page := warbandsPage(t)
	for _, name := range names {
		if !strings.Contains(page, name) {
			t.Errorf("docs/warbands.md lacks %q", name)
		}
	}
}

func TestTheExampleRosterPlaysWithOneNameUnknown(t *testing.T) {
	block := regexp.MustCompile("(?s)```yml\n(.*?)```").FindStringSubmatch(warbandsPage(t))
	doc, notes, err := env.WithForces(must(configs.Named("ratrace")), env.ForceFile{Name: "mine.yml", Data: []byte(block[1])})
	if err != nil || len(notes) != 1 || !strings.Contains(notes[0], "Rabbit's Foot") {
		t.Fatalf("notes = %q (%v), want one of the Rabbit's Foot", notes, err)
	}
	if force := must(env.LoadDocument(doc)).Rules().Forces()[0]; force.Name != "Grey Lanterns" || len(force.Cards) != 12 {
		t.Errorf("%s has %d models, want 12 Grey Lanterns", force.Name, len(force.Cards))
	}
}
