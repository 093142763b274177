package assassination

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const samples = 600

// tally counts the values of something over games resampled for the defender, each of which must keep his view.
func tally(s *scene, of func(g *game) rules.ID) map[rules.ID]int {
	s.t.Helper()
	counts, before := map[rules.ID]int{}, s.viewOf(Defender)
	sample := &scene{game: &game{}, t: s.t}
	for seed := range uint64(samples) {
		sample.CopyFrom(s.game)
		sample.Resample(Defender, seed)
		after := sample.viewOf(Defender)
		if !slices.Equal(before.Models, after.Models) || !slices.Equal(before.Clues, after.Clues) || !slices.Equal(before.Markers, after.Markers) {
			s.t.Fatalf("seed %d changed the defender's view:\n%s", seed, cmp.Diff(before.Models, after.Models))
		}
		counts[of(sample.game)]++
	}
	return counts
}

func chitOf(warrior rules.ID) func(*game) rules.ID {
	return func(g *game) rules.ID { return g.chitOf(warrior).ID }
}

// wantEven checks that exactly some values came up, and about equally often.
func wantEven(t *testing.T, counts map[rules.ID]int, ids ...rules.ID) {
	t.Helper()
	slices.Sort(ids)
	want(t, "values drawn", slices.Sorted(maps.Keys(counts)), ids)
	for id, n := range counts {
		if fair := samples / len(ids); 2*n < fair || 2*n > 3*fair {
			t.Errorf("%d was drawn %d times in %d, among %d", id, n, samples, len(ids))
		}
	}
}

func (s *scene) chitsBut(except ...*rules.Model) []rules.ID {
	var ids []rules.ID
	for i := range s.chits() {
		if chit := &s.chits()[i]; !slices.Contains(except, chit) {
			ids = append(ids, chit.ID)
		}
	}
	return ids
}

func TestResampleVariesTheTargetAndTheChitsEvenly(t *testing.T) {
	s := pose(t, stage{attackers: mixedParty, defenders: guard + ", {type: warrior, at: [50, 50]}"})
	wantEven(t, tally(s, func(g *game) rules.ID { return g.target }), 3, 4, 5)
	for warrior := range rules.ID(3) {
		wantEven(t, tally(s, chitOf(warrior)), s.chitsBut()...)
	}
}

func TestResampleNeverPutsAWarriorUnderAChitThatOutranHim(t *testing.T) {
	s := pose(t, stage{attackers: mixedParty, defenders: guard, decoys: []string{"[22, 1]", "[26, 1]", "[30, 1]"},
		terrain: "{kind: rubble, at: [30, 5], size: [2, 4]}"})
	swift, level, waded := s.chitAt(22, 1), s.chitAt(26, 1), s.chitAt(30, 1)
	s.move(swift, rules.Run, 22, 11.1)
	s.move(level, rules.Run, 26, 11)
	s.move(waded, rules.Run, 30, 8) // 7 inches, 4 of them at half speed
	s.passUntil(func() bool { return s.Turn == 6 })
	wantEven(t, tally(s, chitOf(0)), s.chitsBut(swift, waded)...)
	if sprinter := tally(s, chitOf(2)); sprinter[swift.ID] == 0 || sprinter[waded.ID] == 0 {
		t.Errorf("the sprinter was drawn under %v", sprinter)
	}
}

func TestAChitThatCannotRunIsJudgedByItsWalk(t *testing.T) {
	s := pose(t, stage{attackers: mixedParty, defenders: guard, decoys: []string{"[40, 32]"}})
	brisk := s.chitAt(40, 32)
	s.move(brisk, rules.Move, 40, 26)
	wantEven(t, tally(s, chitOf(0)), s.chitsBut(brisk)...)
}

func TestAMoveIsJudgedByWhereItEndedAndNotWhereItWasAimed(t *testing.T) {
	s := pose(t, stage{attackers: mixedParty, defenders: guard, decoys: []string{"[22, 1]", "[22, 11.5]"}})
	s.move(s.chitAt(22, 1), rules.Run, 22, 11.5) // there is no room on the other chit
	wantEven(t, tally(s, chitOf(0)), s.chitsBut()...)
}

func TestResampleKeepsAHiddenShotExplained(t *testing.T) {
	// Of the decoys, one could have made the shot, one is out of range, one lies another way, and one has run.
	s := pose(t, stage{
		attackers: archer + ", {type: warrior, at: [1, 1]}", defenders: guard,
		decoys: []string{"[42, 27]", "[40, 10]", "[29, 40]", "[32, 25]"},
	})
	s.passUntil(func() bool { return s.Turn == 2 })
	runner := s.chitAt(32, 25)
	s.move(runner, rules.Run, 38, 25)
	s.shoot(1, 1)
	wantEven(t, tally(s, chitOf(0)), s.chitOf(0).ID, s.chitAt(42, 27).ID)

	s.move(&s.defenders()[0], rules.Run, 43, 33)
	s.watch(6, 1)
	if s.chitOf(0).OnTable() {
		wantEven(t, tally(s, chitOf(0)), s.chitOf(0).ID)
	} else {
		want(t, "clues once the shooter is found", len(s.viewOf(Defender).Clues), 1)
	}
}

func TestResampleKeepsWhatHasBeenTurnedOver(t *testing.T) {
	s := pose(t, stage{attackers: "{type: verminkin, at: [40, 46]}, {type: verminkin, at: [1, 1]}", defenders: guard, decoys: []string{"[34, 40]"}})
	s.watch(6, 6)
	found, decoy := s.chitAt(40, 46), s.chitAt(34, 40)
	wantEven(t, tally(s, chitOf(0)), found.ID)
	wantEven(t, tally(s, chitOf(1)), s.chitsBut(found, decoy)...)
}

func TestResampleNeverMakesADeadBystanderTheTargetNorChangesASlainOne(t *testing.T) {
	s := pose(t, stage{attackers: archer, defenders: guard + ", {type: warrior, at: [40, 38]}"})
	target := func(g *game) rules.ID { return g.target }
	s.passTo(rules.AskShoot, s.chitOf(0))
	s.roll(1, 5, 5, 6)
	s.act(rules.Shoot, 2)
	wantEven(t, tally(s, target), 1, 3)
	s.slay()
	wantEven(t, tally(s, target), 1)
}

func TestResampleGivesAnOpenDecisionTheOptionsOfTheNewSecret(t *testing.T) {
	s := pose(t, stage{attackers: mixedParty, defenders: guard})
	s.passTo(rules.AskMove, s.chitOf(0))
	runs := tally(s, func(g *game) rules.ID {
		run, _ := g.Decision.Find(rules.Run)
		want(t, "run", run.Reach, g.paceUnder(&g.Models[g.Decision.Actor]).run)
		return rules.ID(run.Reach / table.Inch)
	})
	want(t, "runs", slices.Sorted(maps.Keys(runs)), []rules.ID{10, 18})
}

func TestResampleForTheAttackerChangesOnlyTheDice(t *testing.T) {
	s := pose(t, stage{attackers: mixedParty, defenders: guard})
	before, dice := s.viewOf(rules.Referee), s.Dice
	s.Resample(Attacker, 7)
	want(t, "models", s.viewOf(rules.Referee).Models, before.Models)
	want(t, "same dice", dice.Below(1<<30) == s.Dice.Below(1<<30), false)
}

func TestATargetWhoHidesDoesNotGiveHimselfAway(t *testing.T) {
	s := pose(t, stage{attackers: mixedParty, defenders: guard, terrain: "{kind: bushes, at: [40, 40], size: [3, 3]}"})
	s.move(&s.defenders()[0], rules.Hide, 40, 40)
	var told [2]rules.Condition
	for _, e := range s.log.Events {
		for seat := range told {
			if e.Type == rules.Changed && e.Audience.Has(rules.Seat(seat)) {
				told[seat] = e.Conditions
			}
		}
	}
	want(t, "conditions told", told, [2]rules.Condition{Attacker: rules.Hiding | Target, Defender: rules.Hiding})
}
