package env_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/check"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/training/arena"
)

// crowdedSnatch packs big units, a tank and a walker onto the smallest table, so that models get in each other's way.
var crowdedSnatch = []string{
	"table.width=36", "table.depth=36", "hostage_placement=random", "hostages=3",
	`forces=[{units: [
		{warriors: [{type: mandrake, count: 20}]},
		{warriors: [{type: terminator, count: 10, base: 1.6, traits: [infiltrate]}]},
		{warriors: [{name: Tank, profile: {bs: 3}, armour: [13, 11, 10], base: 5, gear: [flamer, plasma cannon]}]},
		{warriors: [{type: chaos lord, traits: [jump_pack], gear: [power fist]}]}]},
	 {units: [
		{warriors: [{type: warrior, count: 17, gear: [splinter pistol]}, {type: warrior, count: 3, gear: [flamer]}]},
		{warriors: [{type: scourge, count: 12, gear: [shredder]}]},
		{warriors: [{type: dreadnought, traits: [deep_strike]}]},
		{warriors: [{type: ravager}]}]}]`,
}

// snatchInvariant checks every path, coherency, the inch between enemies and the hostages' leash.
func snatchInvariant(before, after *rules.View, action rules.Action, events []rules.Event) error {
	if err := measured(before, action, events); err != nil {
		return err
	}
	for i, u := range after.Units {
		// Only losses may split a unit.
		if was := before.Units[i]; was.Left == u.Left && inCoherency(was.Of(before.Models)) == nil {
			if err := inCoherency(u.Of(after.Models)); err != nil {
				return err
			}
		}
	}
	for i := range after.Models {
		m := &after.Models[i]
		if !m.OnTable() {
			continue
		}
		if m.Holder != rules.None && (!after.Models[m.Holder].OnTable() || !m.Within(&after.Models[m.Holder], 2*table.Inch)) {
			return fmt.Errorf("hostage %d is not within 2 inches of its holder", m.ID)
		}
		if err := keepsAway(after, m); err != nil {
			return err
		}
	}
	// Anything may follow the last move of a phase, so only the others can be checked.
	if before.Decision.Question == rules.AskMove && after.Decision.Question == rules.AskMove && after.Active == before.Active {
		for _, m := range before.Units[before.Actor().Unit].Of(before.Models) {
			if err := stoppedShort(after, &m); err != nil {
				return err
			}
		}
	}
	return nil
}

func stoppedShort(after *rules.View, was *rules.Model) error {
	m := &after.Models[was.ID]
	for _, o := range after.Models {
		if m.At != was.At && o.Seat == 1-m.Seat && o.OnTable() && m.Within(&o, table.Inch) {
			return fmt.Errorf("model %d moved to within an inch of enemy %d", m.ID, o.ID)
		}
	}
	return nil
}

func inCoherency(unit []rules.Model) error {
	rest := slices.DeleteFunc(slices.Clone(unit), func(m rules.Model) bool { return !m.OnTable() })
	for linked := 1; linked < len(rest); linked++ {
		next := slices.IndexFunc(rest[linked:], func(m rules.Model) bool {
			return slices.ContainsFunc(rest[:linked], func(o rules.Model) bool { return m.Within(&o, 2*table.Inch) })
		})
		if next < 0 {
			return fmt.Errorf("model %d is out of coherency", rest[linked].ID)
		}
		rest[linked], rest[linked+next] = rest[linked+next], rest[linked]
	}
	return nil
}

// keepsAway excuses enemies in close combat, and those left beside a tank after assaulting it.
func keepsAway(v *rules.View, m *rules.Model) error {
	tank := func(m *rules.Model) bool { return m.Is(rules.Vehicle) && !m.Is(rules.Walker) }
	for i := range v.Models {
		o := &v.Models[i]
		if m.Seat == 0 && o.Seat == 1 && o.OnTable() && m.Within(o, table.Inch) && tank(m) == tank(o) &&
			m.Conditions&o.Conditions&rules.Engaged == 0 {
			return fmt.Errorf("enemies %d and %d are within an inch, and not fighting", m.ID, o.ID)
		}
	}
	return nil
}

func scriptedSnatch(t *testing.T, settings ...string) (*env.Scenario, env.Agent) {
	t.Helper()
	s, err := env.Load("snatch", settings...)
	if err != nil {
		t.Fatal(err)
	}
	script, err := agents.Scripted(s)
	if err != nil {
		t.Fatal(err)
	}
	return s, script
}

func TestSnatchKeepsTheContractOnACrowdedTable(t *testing.T) {
	s, script := scriptedSnatch(t, crowdedSnatch...)
	o := check.Options{Games: (*games + 2) / 3, Seed: *firstSeed, Agents: []env.Agent{script, agents.Random()}, Invariant: snatchInvariant}
	if err := check.Scenario(s, o); err != nil {
		t.Error(err)
	}
}

func TestEveryRuleOfSnatchOccursInAThousandScriptedGames(t *testing.T) {
	s, script := scriptedSnatch(t, "hostage_placement=random")
	seen, e := map[string]int{}, env.NewRecorded(s)
	for game := range 1000 {
		e.Reset(env.GameSeed(1, game))
		if err := e.Run(t.Context(), script, script); err != nil {
			t.Fatal(err)
		}
		record, err := e.Recording()
		if err != nil {
			t.Fatal(err)
		}
		var v rules.View
		e.View(rules.Referee, &v)
		countSnatch(seen, record.Events, &v)
	}
	for _, rule := range []string{
		"roll_off", "home", "hostages", "infiltrator", "reserve", "deep_strike", "lost_on_landing", "hostage_move", "seize",
		"hand_over", "hostage_freed", "blast", "template", "hostage_killed", "sacrifice", "capture", "combat_drawn",
		"close_ranks", "pile_in",
		"fall_back", "regroup", "cut_down", "consolidate", "fleet", "immobilised", "game_length", "4 turns", "9 turns",
		"character holds a hostage", "unit under half strength holds a hostage", "immobilised vehicle holds a hostage",
		"won on points", "drawn on points",
	} {
		if t.Logf("%6d %s", seen[rule], rule); seen[rule] == 0 {
			t.Errorf("%s never occurred", rule)
		}
	}
}

// countSnatch tallies a game's events, and who held hostages at its end.
func countSnatch(seen map[string]int, events []rules.Event, end *rules.View) {
	for _, e := range events {
		switch {
		case e.Type == rules.Rolled:
			seen[string(e.Test)]++
		case e.Type == rules.Marked:
			seen[string(e.Marker)]++
		case e.Type == rules.Changed && e.Conditions&rules.Immobilised != 0:
			seen["immobilised"]++
		case e.Type == rules.Placed && end.Models[e.Model].Is(rules.Infiltrator):
			seen["infiltrator"]++
		default:
			seen[string(e.Type)]++
		}
	}
	for _, h := range end.Models {
		switch {
		case h.Holder == rules.None:
		case end.Models[h.Holder].Is(rules.Character):
			seen["character holds a hostage"]++
		case end.Models[h.Holder].Has(rules.Immobilised):
			seen["immobilised vehicle holds a hostage"]++
		case end.Units[end.Models[h.Holder].Unit].UnderHalf():
			seen["unit under half strength holds a hostage"]++
		}
	}
	seen[fmt.Sprintf("%d turns", end.Turn)]++
	if end.Score[0] == end.Score[1] {
		seen["drawn on points"]++
	} else {
		seen["won on points"]++
	}
}

func TestTheSnatchScriptBeatsRandomWithBalancedArmies(t *testing.T) {
	s, script := scriptedSnatch(t)
	match, err := arena.Play(t.Context(), s, script, agents.Random(), arena.Options{Games: 200, Seed: 1})
	if err != nil || match.Score < 0.85 {
		t.Errorf("against random: score %.3f, error %v; want at least 0.85", match.Score, err)
	}
	if match, err = arena.Play(t.Context(), s, script, script, arena.Options{Games: 600, Seed: 1}); err != nil {
		t.Fatal(err)
	}
	for _, seat := range match.BySeat {
		if seat.Score < 0.35 || seat.Score > 0.65 {
			t.Errorf("%s scores %.3f against the same script, want 0.35 to 0.65", seat.Force, seat.Score)
		}
	}
}
