package replay_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/envtest"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// played returns a finished game of assassin, with a seed that a float cannot hold and a config of its own.
func played(t testing.TB) *env.Env {
	s := must(env.Load("assassin", "turn_limit=7"))
	e := env.NewRecorded(s)
	e.Reset(math.MaxUint64 - 1)
	must(0, e.Run(t.Context(), must(agents.Scripted(s)), agents.Random()))
	return e
}

func lineOf(e *env.Env) []byte { return must(replay.Record(must(e.Recording())).Line()) }

// reread returns the played game as read from a file.
func reread(t testing.TB) *replay.Game { return must(replay.Parse(lineOf(played(t)))) }

func TestAGameIsWrittenAgainByteForByte(t *testing.T) {
	line := lineOf(played(t))
	if again := must(must(replay.Parse(line)).Line()); !bytes.Equal(line, again) {
		t.Error(cmp.Diff(string(line), string(again)))
	}
	for _, want := range []string{`{"format":1,"scenario":"assassin",`, `"seed":"18446744073709551614"`, `"turn_limit":7`} {
		if !bytes.Contains(line, []byte(want)) {
			t.Errorf("the line lacks %s", want)
		}
	}
}

func TestEventsComeBackAsTheEngineToldThem(t *testing.T) {
	recording := must(played(t).Recording())
	_, events, err := reread(t).Start()
	if err != nil {
		t.Fatal(err)
	}
	seated := cmp.Comparer(func(a, b rules.Seats) bool { return a&3 == b&3 })
	if diff := cmp.Diff(recording.Events, events, seated, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func TestEveryDistanceAndAngleSurvivesAFile(t *testing.T) {
	g := reread(t)
	var want []rules.Event
	for i := range 4096 {
		at := table.Point{X: table.Dist(i - 2048), Y: table.Far - table.Dist(i)}
		want = append(want, rules.Event{Type: rules.Marked, Marker: "spot", Model: rules.None, Target: rules.None, At: at, Facing: table.Angle(i)})
	}
	g.Events = replay.EventsOf(want, rules.Referee, g.Seats, nil)
	line := must(g.Line())
	if long := regexp.MustCompile(`"at":\[[^\]]*\.\d{5}`).Find(line); long != nil {
		t.Errorf("%s has more digits than it needs", long)
	}
	_, got, err := must(replay.Parse(line)).Start()
	if err != nil {
		t.Fatal(err)
	}
	for i := range want {
		if got[i].At != want[i].At || got[i].Facing != want[i].Facing {
			t.Fatalf("%+v came back as %+v", want[i], got[i])
		}
	}
}

func TestASeatIsGivenOnlyItsOwnEventsAndView(t *testing.T) {
	s := envtest.Toy(2)
	e, seats := env.NewRecorded(s), s.Spec().Seats
	waiting := 1 - e.Seat()
	secret := 2 + int(e.Seat())
	for _, event := range replay.EventsOf(must(e.Recording()).Events, waiting, seats, nil) {
		if event.Model != nil && *event.Model == secret {
			t.Errorf("the rival's sleeper is in %+v", event)
		}
	}
	var v rules.View
	e.View(waiting, &v)
	view := replay.ViewOf(&v, seats)
	if m := view.Models[secret]; m.Status != "unknown" || m.At != nil || view.Models[2+int(waiting)].At == nil {
		t.Errorf("the sleepers are %+v", view.Models[2:])
	}
	if want := (&replay.Decision{Seat: seats[e.Seat()]}); !cmp.Equal(want, view.Decision) {
		t.Errorf("the waiting seat is told %+v", view.Decision)
	}
}

func TestAViewNamesItsDecision(t *testing.T) {
	e := env.New(must(env.Load("assassin")))
	for e.Decision().View().Decision.Question != rules.AskDeploy {
		must(0, e.Step(0))
	}
	view := replay.ViewOf(e.Decision().View(), e.Scenario().Spec().Seats)
	if d := view.Decision; d.Seat != view.Seat || d.Question != "deploy" || d.Options[0].Kind != "place" || d.Zone == nil {
		t.Errorf("the decision is %s", must(json.Marshal(d)))
	}
}

func TestAResumedGamePlaysOnAsTheFirstDid(t *testing.T) {
	g := reread(t)
	rest := g.Actions[len(g.Actions)/2:]
	g.Actions = g.Actions[:len(g.Actions)/2]
	e := must(g.Resume(t.Context()))
	for _, action := range rest {
		must(0, e.Play(must(action.Rules())))
	}
	if !bytes.Equal(lineOf(e), lineOf(played(t))) {
		t.Error("the games differ")
	}
}

func TestAnUnfinishedGameVerifies(t *testing.T) {
	e := env.NewRecorded(must(env.Load("assassin-patrol")))
	must(0, e.Step(0))
	g := must(replay.Parse(lineOf(e)))
	if err := g.Verify(t.Context()); err != nil || g.Outcome != nil {
		t.Errorf("got %v and outcome %v", err, g.Outcome)
	}
}

func TestVerifyNamesTheFirstDifference(t *testing.T) {
	if err := reread(t).Verify(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		want  string
		alter func(*replay.Game)
	}{
		{`^terrain: `, func(g *replay.Game) { g.Seed-- }},
		{`^models: .*"Bob"`, func(g *replay.Game) { g.Models[4].Name = "Bob" }},
		{`^events\[9\]: .*"turn":5.*"turn":0`, func(g *replay.Game) { g.Events[9].Turn = 5 }},
		{`^events\[20\]: the replay has nothing`, func(g *replay.Game) { g.Events = g.Events[:20] }},
		{`^events.* gives nothing`, func(g *replay.Game) { g.Actions = g.Actions[:3] }},
		{`^actions\[1\]: illegal action`, func(g *replay.Game) { g.Actions[1].Kind = "rout" }},
		{`^outcome: .*revision 0, and this is revision [1-9]`, func(g *replay.Game) { g.Outcome.Turns, g.RulesRevision = 99, 0 }},
	} {
		g := reread(t)
		c.alter(g)
		err := g.Verify(t.Context())
		if _, is := errors.AsType[*replay.Difference](err); !is || !regexp.MustCompile(c.want).MatchString(err.Error()) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestAGameThatPlaysOtherwiseTodayIsDrawnButNotResumed(t *testing.T) {
	g := reread(t)
	g.Seed, g.Config["no_such_key"] = 5, 1
	if _, _, err := must(replay.Parse(must(g.Line()))).Start(); err != nil {
		t.Error(err)
	}
	for _, want := range []string{"no_such_key", "cannot be played on"} {
		_, err := g.Resume(t.Context())
		if _, is := errors.AsType[*configs.Error](err); !is || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a config error about %q", err, want)
		}
		delete(g.Config, "no_such_key")
	}
}

// The file is of format 1, and must open for good. Never refresh it.
func TestAFileOfTheFirstFormatOpens(t *testing.T) {
	g := must(replay.Parse(must(os.ReadFile("testdata/format1.jsonl"))))
	v, events, err := g.Start()
	if err != nil {
		t.Fatal(err)
	}
	for i := range events {
		replay.Apply(v, &events[i])
	}
	m, rat := v.Models[0], v.Models[2]
	got := []any{m.At, m.Facing, m.Conditions, v.Models[1].Status, v.Models[1].Wounds, rat.Status, rat.Holder, len(v.Markers)}
	want := []any{table.Point{X: 6656, Y: 4096}, table.North, rules.Hiding, rules.Stunned, int8(1), rules.Carried, rules.ID(0), 1}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestADamagedGameIsRefusedWithItsPlaceAndCause(t *testing.T) {
	line := string(must(os.ReadFile("testdata/format1.jsonl")))
	for _, c := range []struct{ old, damaged, want string }{
		{line, "scenario: assassin", "not a game in a replay: invalid character 's' looking for beginning of value at byte 1"},
		{line, line[:300], "unexpected end"},
		{line, "[" + line + "]", "one whole game on each line"},
		{line, "12", "expected an object, found number"},
		{line, "null", "no format number"},
		{line, strings.TrimSpace(line) + "{}", "after top-level value"},
		{line, `{"a":` + strings.Repeat("[", 100_000), "exceeded max depth"},
		{`"format":1`, `"format":3,"novelty":1`, "format: is 3, but this version of Skirmish reads formats 1 to 2"},
		{`"format":1`, `"format":1,"reseeds":[{"after":0,"seed":"1"}]`, "reseeds: need format 2"},
		{`"format":1`, `"format":2,"reseeds":[{"after":1,"seed":"1"},{"after":0,"seed":"1"}]`, "reseeds[1].after: 0 is not from 1"},
		{`"format":1`, `"format":1,"format":1`, "format: is given twice"},
		{`"seed":"7",`, ``, "seed: is missing"},
		{`"seed":"7"`, `"seed":7`, "seed: expected a string of digits"},
		{`"seed":"7"`, `"seed":"18446744073709551616"`, "seed: expected a string of digits"},
		{`"agents"`, `"agnets"`, `did you mean "agents"`},
		{`["random","scripted"]`, `["random"]`, "agents: names 1 for 2 seats"},
		{`"seats":[`, `"seats":["attacker",`, "seats: each needs a name of its own"},
		{`"width":24`, `"width":1e9`, "table.width"},
		{`"width":24`, `"width":0`, "at least an inch"},
		{`"kind":"tent"`, `"kind":"tnt"`, `terrain[0].kind: unknown kind of terrain "tnt"`},
		{`"max":[12,12]`, `"max":[1,1]`, "terrain[0].max: lies west or south"},
		{`{"id":1,`, `{"id":5,`, "models[1].id"},
		{`"ws":4`, `"ws":400`, "models[0].profile.ws: expected a whole number below 128"},
		{`"radius":0.5`, `"radius":500`, "models[0].radius"},
		{`"actions":[`, `"actions":[{"kind":"move"},`, "actions[0].to: is missing"},
		{`"to":[6.5,4]`, `"to":[6.5,4,1]`, "actions[0]: a point is two numbers"},
		{`"to":[6.5,4]`, `"to":[6.5]`, "actions[0]: a point is two numbers"},
		{`"events":[`, `"events":[null,`, "events[0].type: is missing"},
		{`"events":[`, `"events":[{"type":"move","model":0,"audience":[]},`, "events[0].path"},
		{`"events":[`, `"events":[{"type":"status","status":"fled","audience":[]},`, "events[0].model: is missing"},
		{`"model":0,`, `"model":3,`, "events[0].model: 3 is not from 0 to 2"},
		{`"model":0,`, `"piece":0,`, `events[0]: unknown field "piece"`},
		{`"status":"stunned"`, `"status":"\u001b[2J"`, `unknown status "\x1b[2J"`},
		{`"need":4,"passed":true`, `"need":4`, "passed: is missing"},
		{`"winners":["attacker"]`, `"winners":["Bob"]`, `outcome.winners: unknown seat "Bob"`},
		{`"config":{`, `"config":{"a":"` + strings.Repeat("x", configs.MaxSize) + `",`, "config: is over 1 MiB"},
		{`"terrain":[`, `"terrain":[` + strings.Repeat("{},", 64), "terrain: has more than 64 entries"},
	} {
		if !strings.Contains(line, c.old) {
			t.Fatalf("the sample has no %s", c.old)
		}
		_, err := replay.Parse([]byte(strings.Replace(line, c.old, c.damaged, 1)))
		if _, is := errors.AsType[*configs.Error](err); !is || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %.300v, want %q", err, c.want)
		}
	}
}

func TestAReplayThatAShellSavedAsUTF16ReadsTheSame(t *testing.T) {
	file := must(os.ReadFile("testdata/format1.jsonl"))
	wide := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(file))
	line := func(file []byte) []byte { return must(must(replay.NewReader(bytes.NewReader(file), "").Read()).Line()) }
	if !bytes.Equal(line(wide), line(file)) {
		t.Error("the games differ")
	}
}

func TestAReaderCountsLinesAndGoesOnAfterADamagedOne(t *testing.T) {
	line := strings.TrimSpace(string(must(os.ReadFile("testdata/format1.jsonl"))))
	r := replay.NewReader(strings.NewReader("\ufeff"+line+"\r\n\r\n{\n"+line), "games.jsonl")
	must(r.Read())
	if _, err := r.Read(); err == nil || !strings.HasPrefix(err.Error(), "games.jsonl:3: ") {
		t.Errorf("the damaged line gave %v", err)
	}
	if must(r.Read()); r.Line() != 4 {
		t.Errorf("the last game is on line %d", r.Line())
	}
	if _, err := r.Read(); !errors.Is(err, io.EOF) {
		t.Errorf("the end gave %v", err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestAReaderStopsOnAnEndlessLine(t *testing.T) {
	if _, err := replay.NewReader(endless{}, "zeros").Read(); err == nil || !strings.Contains(err.Error(), "zeros:1: a game's line is limited") {
		t.Errorf("got %v", err)
	}
}

func TestNamesAreSafeToPrintInAFileAndComeBackWhole(t *testing.T) {
	const name = "a\x1b\u009b\u202e<b>"
	g := reread(t)
	g.Models[0].Name = name
	var file bytes.Buffer
	must(0, replay.Write(&file, g))
	if bytes.ContainsAny(file.Bytes(), "\x1b\u009b\u202e<") || bytes.Count(file.Bytes(), []byte("\n")) != 1 {
		t.Error("the file holds a control character or markup")
	}
	if got := must(replay.Parse(file.Bytes())).Models[0].Name; got != name {
		t.Errorf("the name came back as %q", got)
	}
}

func TestAGameOfAScenarioThatThisProgramLacksIsStillDrawn(t *testing.T) {
	line := strings.NewReplacer(`"scenario":"assassin"`, `"scenario":"heist"`, `"hiding"`, `"disguised"`,
		`"actions":[`, `"actions":[{"kind":"bribe"},`).Replace(string(must(os.ReadFile("testdata/format1.jsonl"))))
	g := must(replay.Parse([]byte(line)))
	v, events, _ := g.Start()
	for i := range events {
		replay.Apply(v, &events[i])
	}
	if got := v.Vocabulary.ConditionNames(v.Models[0].Conditions); !slices.Equal(got, []string{"disguised"}) {
		t.Errorf("the conditions are %q", got)
	}
	if err := g.Verify(t.Context()); err == nil || !strings.Contains(err.Error(), `unknown scenario "heist"`) {
		t.Errorf("verifying gave %v", err)
	}
}
