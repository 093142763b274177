package assassination

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

func TestBadConfigsAreRefusedWithTheirCause(t *testing.T) {
	const foes = "{warriors: [{type: captain, experience: 99}]}"
	for _, c := range []struct{ lines, cause string }{
		{"forces: [{warriors: [{type: captain}]}, {warriors: [{type: champion}]}]", "attacker's rating is 25 and the defender's is 13"},
		{"forces: [{preset: skaven}, {preset: skaven}]", "only the lower-rated warband"},
		{"forces: [{preset: skavn}, {preset: undead}]", `did you mean "skaven"`},
		{"forces: [{warriors: [{type: verminkin, count: 4, at: [[1, 1], [3, 1], [5, 1], [7, 1]]}]}, " + foes + "]", "at most 3"},
		{"forces: [{warriors: [{type: verminkin, at: [1, 1]}]}, " + foes + "]\nchits: [" + strings.Repeat("[9, 9], ", 12) + "]", "too few for 12 positions"},
		{"chits: [[1, 1], [1.5, 1]]", "too close"},
		{"chits: [[1, 60]]", "not wholly on the"},
		{"table: {width: 24}", "room for 0 of"},
		{"table: {terrain: [{kind: building, at: [24, 24], size: [30, 30]}]}", "room for 0 of"},
		{"table: {terrain: [{kind: wall, at: [24, 1], size: [48, 4]}, {kind: wall, at: [24, 47], size: [48, 4]}," +
			"{kind: wall, at: [1, 24], size: [4, 48]}, {kind: wall, at: [47, 24], size: [4, 48]}]}", "no room for 12 chits"},
	} {
		_, err := load(c.lines)
		if _, ok := errors.AsType[*configs.Error](err); !ok || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s\ngave %v, want an error with %q", c.lines, err, c.cause)
		}
	}
	for _, c := range []Config{{}, {TurnLimit: 1, Table: defaults().Table}} {
		if _, err := New(c); err == nil {
			t.Errorf("New accepted %+v", c)
		}
	}
}

func TestAbsenteesCountTowardsTheRating(t *testing.T) {
	const defender = ", {warriors: [{type: warrior, count: 5}]}]"
	if _, err := load("forces: [{warriors: [{type: verminkin, count: 4}]}" + defender); err != nil {
		t.Error(err)
	}
	if _, err := load("forces: [{warriors: [{type: verminkin, count: 5}]}" + defender); err == nil {
		t.Error("five attackers were let loose on five defenders, though only three take part")
	}
}

func TestDrawnForcesAlwaysPassTheRatingCheck(t *testing.T) {
	s := begin(t, "random_forces: true", 0)
	for seed := range uint64(500) {
		s.Reset(seed, nil)
		var ratings [2]int
		for _, m := range s.Models[:len(s.Models)-Chits] {
			ratings[m.Seat] += warband.Rating(m.Card)
		}
		if ratings[Attacker] >= ratings[Defender] {
			t.Fatalf("seed %d: the ratings are %v", seed, ratings)
		}
	}
}

func TestSetUpGoesPartyTargetDefendersChitsMarksAndThenTheAssassinsMove(t *testing.T) {
	s := begin(t, "", 1)
	var steps []string
	s.passUntil(func() bool {
		if s.Turn == 0 {
			steps = append(steps, seats[s.Decision.Seat]+" "+string(s.Decision.Question))
		}
		return s.Turn > 0
	})
	want(t, "steps", slices.Compact(steps),
		[]string{"attacker assassins", "attacker target", "defender deploy", "attacker deploy", "attacker chit"})
	want(t, "first turn", s.Active, Attacker)
}

func TestThePartyIsOneToThreeOfAnyRank(t *testing.T) {
	const forces = "forces: [{warriors: [{type: assassin adept}, {type: night runner}, {type: verminkin, count: 2}]}, {preset: undead}]"
	s := begin(t, forces, 1)
	want(t, "may go with nobody", s.offers(rules.Hold, rules.None), false)
	s.choose(2)
	want(t, "may pick a warrior twice", s.offers(rules.Choose, 2), false)
	s.act(rules.Hold, rules.None)
	want(t, "party", s.assassins(), []rules.ID{2})
	want(t, "question", s.Decision.Question, AskTarget)
	want(t, "targets", len(s.Decision.Options), len(s.defenders()))

	s = begin(t, forces, 1)
	for id := range rules.ID(3) {
		s.choose(id)
	}
	want(t, "question after three", s.Decision.Question, AskTarget)
	want(t, "the fourth warrior", s.Models[3].Status, rules.Absent)
}

func TestDefendersStartTwelveInchesInAndChitsWithinTwoOfAnEdge(t *testing.T) {
	roomy, cramped := begin(t, "", 0), begin(t, "table: {width: 30, depth: 30, scatter: 64}", 0)
	for seed := range uint64(100) {
		s := []*scene{roomy, cramped}[seed%2]
		s.Reset(seed, nil)
		s.choose(0)
		s.choose(1)
		s.passUntil(func() bool { return s.Turn > 0 })
		edge := func(m rules.Model) table.Dist { return s.Table.Bounds().Rim(m.At).To(m.At) }
		for _, m := range s.defenders() {
			if !m.OnTable() || edge(m)-m.Radius < 12*table.Inch {
				t.Errorf("seed %d: a defender is %v, %v from an edge", seed, m.Status, edge(m)-m.Radius)
			}
		}
		var marks []rules.ID
		for _, m := range s.chits() {
			if !m.OnTable() || edge(m)+m.Radius > 2*table.Inch {
				t.Errorf("seed %d: a chit is %v, and reaches %v from an edge", seed, m.Status, edge(m)+m.Radius)
			}
			if m.Hides != rules.None {
				marks = append(marks, m.Hides)
			}
		}
		want(t, "marks", marks, []rules.ID{0, 1})
	}
}

func TestAPlacementOutsideItsZoneIsRefused(t *testing.T) {
	s := begin(t, "", 1)
	for _, c := range []struct {
		seat rules.Seat
		to   table.Point
	}{{Defender, at(12, 24)}, {Attacker, at(2, 24)}} {
		s.passUntil(func() bool { return s.Decision.Question == rules.AskDeploy && s.Decision.Seat == c.seat })
		if err := s.Apply(rules.Action{Kind: rules.Place, To: c.to}, nil); !errors.Is(err, rules.ErrIllegal) {
			t.Errorf("the %s's placement at %v gave %v", seats[c.seat], c.to, err)
		}
	}
}

func TestDefendersMayStartInsideARuin(t *testing.T) {
	s := begin(t, "table: {terrain: [{kind: ruin, at: [24, 24], size: [6, 6]}]}", 1)
	s.passTo(rules.AskDeploy, &s.defenders()[0])
	s.do(rules.Place, rules.None, at(24, 24))
	want(t, "place", s.defenders()[0].At, at(24, 24))
}

func TestAPosedAssassinsChitHasNoFixedID(t *testing.T) {
	ids := map[rules.ID]bool{}
	for seed := range uint64(30) {
		s := begin(t, "chits: [[3, 1], [5, 1]]\nforces: [{warriors: [{type: verminkin, at: [1, 1]}, {type: verminkin}]}, {preset: undead}]", seed)
		want(t, "party", s.assassins(), []rules.ID{0})
		want(t, "his chit", s.chitOf(0).At, at(1, 1))
		ids[s.chitOf(0).ID] = true
	}
	want(t, "IDs", len(ids), 3)
}
