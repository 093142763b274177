package guide_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/guide"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

func TestPlaybackStandsAsTheGameDidAtEveryDecision(t *testing.T) {
	for _, name := range shipped {
		s := must(env.Load(name))
		script, action, changes := must(agents.Scripted(s)), []rules.Action{{}}, 0
		for seed := range uint64(6) {
			e, seat := env.NewRecorded(s), rules.Seat(seed%2)
			live, scores := map[int]guide.Standing{}, map[int][rules.MaxSeats]int16{}
			for e.Reset(seed); ; must(0, e.Play(action[0])) {
				v, seen := viewOf(e, seat), len(replay.EventsOf(e.Events(), seat, s.Spec().Seats, s.Vocabulary()))
				v.Clues, v.PlayOn = nil, 0 // no event tells these
				if live[seen], scores[seen] = guide.StandingOf(s, v), v.Score; e.Over() {
					break
				}
				must(0, new(env.Interpreter).Ask(t.Context(), script, []*env.Decision{e.Decision()}, action))
			}
			var last [rules.MaxSeats]int16
			moments := must(guide.Standings(s, replay.Record(must(e.Recording())), seat, func(seen int) [rules.MaxSeats]int16 {
				if score, ok := scores[seen]; ok {
					last = score
				}
				return last
			}))
			changes += len(moments) - 1
			for seen, want := range live {
				next := slices.IndexFunc(moments, func(m guide.Moment) bool { return m.Seen > seen })
				if next < 0 {
					next = len(moments)
				}
				if got := moments[next-1].Standing; !reflect.DeepEqual(got, want) {
					t.Fatalf("%s, seed %d, after %d events (-live, +playback):\n%s", name, seed, seen, cmp.Diff(want, got))
				}
			}
		}
		if changes < 12 {
			t.Errorf("%s: the standing changed only %d times", name, changes)
		}
	}
}

func TestSidesGoByTheirForcesAndNeverShareAName(t *testing.T) {
	for _, c := range [][]string{
		{"ratrace", "warbands=2", "Mercenaries", "Skaven"},
		{"ratrace", "random_forces=true", "Random warband 1", "Random warband 2"},
		{"snatch", "forces=[{units: [{warriors: [{type: archon}]}]}, {units: [{warriors: [{type: archon}]}]}]", "Army 1", "Army 2"},
		{"assassination", "random_forces=true", "Random warband (attacker)", "Random warband (defender)"},
	} {
		if got := render.Sides(must(env.Load(c[0], c[1]))); !slices.Equal(got, c[2:]) {
			t.Errorf("%v: got %q", c, got)
		}
	}
	lost := &replay.Game{Scenario: "lost", Seats: []string{"warband_0", "night_watch"}}
	if got := render.SidesOf(lost); !slices.Equal(got, []string{"Warband 1", "Night watch"}) {
		t.Errorf("got %q", got)
	}
}

func TestAResultAgreesWithItself(t *testing.T) {
	seats, sides := []string{"warband_0", "warband_1", "warband_2"}, []string{"Orcs", "Elves", "Men"}
	for _, c := range []struct {
		winners     []string
		seat        rules.Seat
		words, want string
	}{
		{seats[1:2], 1, "warband_1 wins with 2 rats", "won|You win|Victory for Elves with 2 rats."},
		{seats[1:2], 0, "warband_1 minor victory", "lost|You lose|Minor victory for Elves."},
		{seats[:2], 2, "warband_0 and warband_1 draw with 1 rat each", "lost|You lose|Orcs and Elves share first place with 1 rat each."},
		{seats, 2, "warband_0, warband_1 and warband_2 draw with 0 rats each", "drew|You draw|Orcs, Elves and Men draw with 0 rats each."},
		{seats, rules.Referee, "draw, 2 all", "|A draw|Draw, 2 all."},
		{seats[2:], rules.Referee, "the bridge falls", "|Victory for Men|The bridge falls."},
	} {
		r := guide.ResultOf(&replay.Outcome{Winners: c.winners, Result: c.words}, c.seat, seats, sides)
		if got := r.Fate + "|" + r.Headline + "|" + r.Words; got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestEverythingInAShippedLegendIsExplained(t *testing.T) {
	for name, own := range map[string]string{"assassin": "Sentry", "assassination": "Shot bearing", "ratrace": "Rat", "snatch": "Hostage"} {
		s := must(env.Load(name))
		primer := guide.PrimerOf(s, viewOf(env.New(s), 0))
		if !slices.ContainsFunc(primer.Legend, func(e guide.Entry) bool { return e.Title == own }) || primer.Legend[len(primer.Legend)-1].Of != "terrain" {
			t.Errorf("%s: got %+v", name, primer.Legend)
		}
		for _, e := range primer.Legend {
			if !strings.HasSuffix(e.Words, ".") {
				t.Errorf("%s: %+v has no sentence", name, e)
			}
		}
	}
}
