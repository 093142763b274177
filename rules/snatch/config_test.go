package snatch

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/table"
)

// army returns settings in which army_0 is one unit.
func army(warriors string) string {
	return "forces: [{units: [{warriors: [" + warriors + "]}]}, {preset: chaos}]"
}

func TestBadConfigsAreRefusedWithTheCause(t *testing.T) {
	const twenty = "{warriors: [{type: warrior, count: 20}]},"
	for _, c := range [][2]string{
		{army("{type: chaos marnie}"), `forces[0].units[0].warriors[0].type: unknown type of warrior "chaos marnie" (did you mean "Chaos Marine"?)`},
		{army("{type: warrior, gear: [dark lanse]}"), `gear[0]: unknown gear "dark lanse" (did you mean "dark lance"?)`},
		{army("{type: warrior, traits: [sprint]}"), `unknown trait "sprint"`},
		{army("{count: 3}"), "needs a stock type, or else a name and a profile"},
		{army("{name: Ork, profile: {ws: 4, bs: 2, s: 3, t: 4, w: 1, a: 2}}"), "the profile lacks i, ld"},
		{army("{type: warrior, profile: {m: 5}}"), "no Movement characteristic"},
		{army("{type: warrior, save: 1+}"), "a save is 2+ to 6+"},
		{army("{type: warrior, traits: [skimmer]}"), "skimmer is for vehicles"},
		{army("{type: ravager, traits: [fleet]}"), "a vehicle cannot have fleet"},
		{army("{type: ravager, save: 3+}"), "armour in place of"},
		{army("{type: ravager, count: 2}"), "a unit by itself"},
		{army("{type: warrior}, {type: archon}"), "a unit by itself"},
		{army("{type: warrior}, {type: mandrake}"), "or none must have infiltrate"},
		{army("{type: warrior, count: 20}, {type: warrior}"), "1 to 20 models"},
		{army(""), "a unit needs warriors"},
		{"forces: [{units: [" + strings.Repeat(twenty, 4) + "]}, {preset: chaos}]", "at most 12 units and 60 models"},
		{"forces: [{preset: orks}, {preset: chaos}]", `unknown army "orks" (choose from: Chaos, Dark Eldar)`},
		{"forces: [{name: Nobody}, {preset: chaos}]", "either a preset or a list of units"},
		{"forces: [{units: [{warriors: [{type: archon}], at: [80, 2]}]}, {preset: chaos}]", `at: (80", 2") is off the 72" by 48" table`},
		{"gear: [{name: bolter, kind: melee}]", "already gear called"},
		{"gear: [{name: lasgun, kind: rapid_fire, range: 24}]", "needs a range and a strength"},
		{"gear: [{name: axe, kind: melee, range: 2}]", "only a gun has range"},
		{"gear: [{name: axe, kind: melee, rules: [blast]}]", `unknown rule for a melee weapon "blast"`},
		{"table: {terrain: [{kind: building, at: [36, 24], size: [72, 48]}]}", "the terrain leaves no room to deploy forces[0].units[0]"},
		{"table: {terrain: [{kind: building, at: [36, 24], size: [40, 48]}]}", "no room for a hostage"},
		{army("{type: warrior, base: 0.5}, {type: warrior, base: 6, count: 19}"), "20 bases this wide cannot form up"},
		{"table: {width: 36, depth: 36}\nforces: [{units: [" + strings.Repeat("{warriors: [{type: warrior, base: 6, count: 10}]},", 4) +
			"]}, {preset: chaos}]", "the armies do not fit"},
		{"gear: [{name: axe}]", "gear needs a name and a kind"},
		{"gear: [{name: lasgun, kind: heavy, range: 24, strength: 3, shots: 0}]", "gear[0].shots"},
		{"forces: [{preset: chaos}, {preset: chaos}, {preset: chaos}]", "forces"},
		{"forces: [{units: [{warriors: [{type: archon}], at: [8, 2, 3]}]}, {preset: chaos}]", "a list of 2 values"},
		{"forces: [{units: [{warriors: [{type: warrior, count: 2}], at: [[8, 2], [9, 9]]}]}, {preset: chaos}]", "expected a single value"},
		{"forces: [{preset: chaos, units: [{warriors: [{type: archon}]}]}, {preset: chaos}]", "either a preset or a list of units"},
		{"play_on: [7+]", "a D6 can show"},
		{"table: {depth: 30}", `at least 36"`},
		{"hostages: 2\nhostages_at: [[30, 20]]", "fixed hostages leave nothing"},
		{"table: {terrain: [{kind: building, at: [30, 20], size: [4, 4]}]}\nhostages_at: [[30, 20]]", "inside terrain"},
	} {
		_, err := load(c[0])
		if e, ok := errors.AsType[*configs.Error](err); !ok || e.Line == 0 || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s\n got %v\nwant a line number and %s", c[0], err, c[1])
		}
	}
}

func TestEveryMistakeInTheForcesIsReportedInOneRun(t *testing.T) {
	_, err := load(`gear: [{name: lasgun, kind: rapid_fire, range: 24}]
forces:
  - units:
      - warriors: [{type: chaos marnie, gear: [boltr, lasgun]}]
      - warriors: [{type: warrior, traits: [sprint], save: 1+}]
        at: [80, 2]
  - preset: orks
play_on: [7+]`)
	var lines []string
	for line := range strings.Lines(fmt.Sprint(err)) {
		lines = append(lines, strings.Fields(line)[0])
	}
	want(t, fmt.Sprint(err), strings.ReplaceAll(strings.Join(lines, ""), "test.yaml:", ""), "2:5:5:6:6:7:8:9:")
}

func TestTheOrderOfGearMakesNoDifference(t *testing.T) {
	card := func(gear string) string {
		s, err := load(army("{type: chaos lord, gear: [" + gear + "]}"))
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(*s.Forces()[0].Cards[0])
	}
	want(t, "the card", card("bolt pistol, bolter, power weapon, power fist"), card("power fist, bolter, power weapon, bolt pistol"))
}

func TestEveryPartOfAWeaponCounts(t *testing.T) {
	s, err := load(`gear:
  - {name: claw, kind: melee, strength: 3, rules: [doubles_strength]}
  - {name: carbine, kind: heavy, range: 24, strength: 4, or: {kind: pistol, range: 12, strength: 4}}
` + army("{type: warrior, profile: {s: 1}, gear: [claw, carbine]}"))
	if err != nil {
		t.Fatal(err)
	}
	melee := s.Forces()[0].Cards[0].Melee
	want(t, "melee weapons", len(melee), 2)
	want(t, "the claw's Strength", melee[0].MeleeStrength(1), 6)
}

func TestAUserCanWriteNewWarriorsAndGear(t *testing.T) {
	s, err := load("gear: [{name: big shoota, cost: 8, kind: assault, shots: 3, range: 36, strength: 5, ap: 5}]\n" +
		army("{name: Ork, count: 9, cost: 9, profile: {ws: 4, bs: 2, s: 3, t: 4, w: 1, i: 2, a: 2, ld: 7}, save: 6+, gear: [big shoota]}"))
	if err != nil {
		t.Fatal(err)
	}
	force := s.Forces()[0]
	want(t, "cost", force.Cost, 9*17)
	want(t, "profile", force.Cards[8].Profile, rules.Profile{M: 6, WS: 4, BS: 2, S: 3, T: 4, W: 1, I: 2, A: 2, Ld: 7})
	want(t, "shots", force.Cards[8].Missiles[0].Shots, 3)
}

func TestABoughtGunTakesThePlaceOfOneOfTheTypesOwn(t *testing.T) {
	for warrior, card := range map[string]string{
		"{type: warrior, gear: [splinter cannon]}": "18 [splinter cannon]",
		"{type: scourge, gear: [splinter cannon]}": "36 [splinter cannon]",
		"{type: ravager, gear: [disintegrator]}":   "110 [disintegrator dark lance dark lance]",
		"{type: veteran, gear: [power fist]}":      "43 [power fist bolter]",
	} {
		s, err := load(army(warrior))
		if err != nil {
			t.Fatal(err)
		}
		want(t, warrior, fmt.Sprint(s.Forces()[0].Cost, s.Forces()[0].Cards[0].Gear), card)
	}
}

func TestEachStockArmyHasOneOfEverything(t *testing.T) {
	for _, force := range squad.Armoury().Presets {
		for _, trait := range []rules.Trait{rules.Character, rules.Infiltrator, rules.DeepStriker, rules.Vehicle} {
			want(t, force.Name+" has "+trait.Names()[0], slices.ContainsFunc(force.Cards, func(c *rules.Card) bool { return c.Is(trait) }), true)
		}
		want(t, force.Name+" costs about 600 points", force.Cost > 550 && force.Cost < 650, true)
	}
}

func TestAUnitOfMixedBasesFormsUp(t *testing.T) {
	const small = "{type: warrior, count: 9}"
	for _, warriors := range []string{
		small + ", {type: warrior, base: 3}", "{type: warrior, base: 6}, " + small, small + ", {type: warrior, base: 6, count: 2}, " + small,
	} {
		s := begin(t, army(warriors), 1)
		s.until(rules.AskMove)
		models := s.Units[0].Of(s.Models)
		for i := range models {
			m := &models[i]
			want(t, warriors+": on the table", m.OnTable(), true)
			want(t, warriors+": overlaps", slices.ContainsFunc(models[:i], func(o rules.Model) bool { return o.Base().Overlaps(m.Base()) }), false)
			want(t, warriors+": linked", i == 0 || slices.ContainsFunc(models[:i], func(o rules.Model) bool { return m.Within(&o, squad.Leash) }), true)
		}
	}
}

func TestAUnitThatDrawnTerrainLeavesNoRoomForIsLeftOutAndTheGameStillEnds(t *testing.T) {
	s := begin(t, "", 1)
	s.Table.Add(table.Piece{Box: s.Table.Bounds(), Effects: table.BlocksMove})
	s.until(rules.AskDeploy)
	s.do(place(s.Decision.Zone.Area.Centre()))
	want(t, "told", s.said("left_out"), true)
	s.until("")
	want(t, "words", s.Outcome().Words, "draw, 0 all")
}
