package render_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

// eachLog plays scripted games, and shows each from both sides.
func eachLog(t *testing.T, name string, settings []string, visit func(e *env.Env, g *replay.Game, seat rules.Seat)) {
	s := must(env.Load(name, settings...))
	script := must(agents.Scripted(s))
	for seed := range uint64(4) {
		e := env.NewRecorded(s)
		if e.Reset(seed); seed%2 == 1 { // as after a take-back
			e.Reseed(^seed, true)
		}
		must(0, e.Run(t.Context(), script, script))
		g := replay.Record(must(e.Recording()))
		visit(e, g, 0)
		visit(e, g, 1)
	}
}

func TestALogHasNoKeysAndEndsOnTheTrueScore(t *testing.T) {
	unsaid := regexp.MustCompile(`[_{}]|%!|\bmodel \d|  \.|moves 0"|(?:passes|fails) a roll for`)
	for _, name := range []string{"assassin", "assassination", "ratrace", "snatch"} {
		eachLog(t, name, nil, func(e *env.Env, g *replay.Game, seat rules.Seat) {
			account := must(render.Account(g, seat))
			if found := unsaid.FindString(account); found != "" {
				t.Errorf("%s: %q is in:\n%s", name, found, account)
			}
			var v rules.View
			e.View(seat, &v)
			for i, side := range render.Sides(e.Scenario()) {
				told := regexp.MustCompile(side+` [+-]\d[^;.]*making (\d+)`).FindAllStringSubmatch(account, -1)
				if last := append([][]string{{"", "0"}}, told...)[len(told)][1]; last != fmt.Sprint(v.Score[i]) {
					t.Errorf("%s: %s has %d points, but the log says %s:\n%s", name, side, v.Score[i], last, account)
				}
			}
		})
	}
}

func TestTheAlarmIsLoggedUnderItsOwnTurnEvenForTheSideInTheDark(t *testing.T) {
	alarms := map[string]bool{}
	for _, setting := range []string{"alarm_turn=2", "sentries=2"} {
		eachLog(t, "assassin", []string{setting}, func(e *env.Env, g *replay.Game, seat rules.Seat) {
			sentences, sides := must(render.Sentences(g, seat)), render.Sides(e.Scenario())
			alarm := sentences[slices.IndexFunc(sentences, func(s render.Sentence) bool { return strings.HasPrefix(s.Text, "Alarm!") })]
			want, cause := fmt.Sprint("Turn ", g.Outcome.Details["alarm_turn"]), g.Outcome.Details["alarm"].(string)
			if alarms[cause] = true; cause == "spotted" {
				want += ", " + sides[1]
			} else if cause != "forced" {
				want += ", " + sides[0]
			}
			if alarm.Heading != want {
				t.Errorf("seat %d: %+v should be under %q", seat, alarm, want)
			}
		})
	}
	if !alarms["forced"] || !alarms["general_attacked"] {
		t.Errorf("the only alarms were %v", alarms)
	}
}
