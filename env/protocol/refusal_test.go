package protocol_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
)

type refusal struct {
	code, words, op string
	fields          m
}

// refusals are sent to a connection whose batch 1 holds two recorded games of assassin, just reset.
var refusals = []refusal{
	{"bad_request", `unknown op "stpe" (did you mean "step"?)`, "stpe", nil},
	{"bad_request", `unknown field "action" (did you mean "actions"?)`, "step", m{"batch": 1, "action": []int{0, 0}}},
	{"bad_request", `unknown field "Batch" (did you mean "batch"?)`, "close", m{"Batch": 1}},
	{"bad_request", "batch is missing", "close", nil},
	{"bad_request", "batch must be an integer, not a string", "close", m{"batch": "1"}},
	{"not_found", "no batch 4294967297", "close", m{"batch": 1<<32 + 1}},
	{"not_found", "no batch 0", "step", m{"batch": 0, "actions": []int{0, 0}}},

	{"bad_request", "scenario is missing", "make", m{"envs": 1}},
	{"bad_request", "envs is missing", "make", m{"scenario": "assassin"}},
	{"bad_request", "envs must be at least 1, not 0", "make", m{"scenario": "assassin", "envs": 0}},
	{"bad_request", "envs must be at least 1, not -3", "make", m{"scenario": "assassin", "envs": -3}},
	{"bad_request", "envs must be an integer, not a boolean", "make", m{"scenario": "assassin", "envs": true}},
	{"limit", "envs is 65537", "make", m{"scenario": "assassin", "envs": 65537}},
	{"limit", "envs is 18446744073709551615", "make", m{"scenario": "assassin", "envs": uint64(math.MaxUint64)}},
	{"not_found", `did you mean "assassin"`, "make", m{"scenario": "asassin", "envs": 1}},
	{"bad_config", "no assassin-v9", "make", m{"scenario": "assassin-v9", "envs": 1}},
	{"bad_request", `unknown autoreset "sometimes"`, "make", makeOne(m{"autoreset": "sometimes"})},
	{"bad_request", `unknown on_illegal "lose"`, "make", makeOne(m{"on_illegal": "lose"})},
	{"bad_request", "max_steps must be at least 0", "make", makeOne(m{"max_steps": -1})},
	{"bad_request", "record must be a boolean", "make", makeOne(m{"record": 1})},
	{"bad_request", `"secrets"`, "make", makeOne(m{"extras": []string{"secrets"}})},
	{"bad_request", "shaping must be a finite number", "make", makeOne(m{"shaping": math.NaN()})},
	{"bad_request", "discount must be above 0", "make", makeOne(m{"discount": 0})},
	{"bad_request", "the discount is 2", "make", makeOne(m{"discount": 2})},
	{"bad_request", `unknown seat "defendr"`, "make", makeOne(m{"opponents": m{"defendr": "random"}})},
	{"bad_request", "opponents.defender is missing", "make", makeOne(m{"opponents": m{"defender": nil}})},
	{"bad_request", "leave one", "make", makeOne(m{"opponents": m{"attacker": "random", "defender": "random"}})},
	{"not_found", `unknown agent "nobody"`, "make", makeOne(m{"opponents": m{"defender": "nobody"}})},
	{"bad_config", `config:2: unknown`, "make", makeOne(m{"config": "turn_limit: 4\nsentrys: 2"})},
	{"bad_config", "2.9", "make", makeOne(m{"config": m{"turn_limit": 2.9}})},
	{"bad_config", "turn_limit", "make", makeOne(m{"config": m{"turn_limit": 1<<32 + 4}})},
	{"bad_request", "config must be YAML text or a map", "make", makeOne(m{"config": 7})},
	{"limit", "config takes", "make", makeOne(m{"config": strings.Repeat("#", 1<<20+1)})},

	{"bad_request", "seed must be from 0 to 2^64-1, not -1", "reset", m{"batch": 1, "seed": -1}},
	{"bad_request", "seed must be from 0 to 2^64-1", "reset", m{"batch": 1, "seed": "18446744073709551616"}},
	{"bad_request", "one of seed, seeds and replay", "reset", m{"batch": 1, "seed": 1, "seeds": []int{1, 2}}},
	{"bad_request", "seeds has 1 items, and needs 2", "reset", m{"batch": 1, "seeds": []int{1}}},
	{"bad_request", "seeds has nil at index 1", "reset", m{"batch": 1, "seeds": []any{1, nil}}},
	{"bad_request", "each of only must be from 0 to 1, not 2", "reset", m{"batch": 1, "only": []int{0, 2}}},
	{"bad_request", "listed twice", "reset", m{"batch": 1, "only": []int{1, 1}}},
	{"bad_request", "only has 3 items", "reset", m{"batch": 1, "only": []int{0, 1, 0}}},
	{"bad_config", "not a game", "reset", m{"batch": 1, "replay": `{"format":`}},
	{"bad_request", "replay must be a string", "reset", m{"batch": 1, "replay": 1}},

	{"bad_request", "actions is missing", "step", m{"batch": 1}},
	{"bad_request", "not 4294967296", "step", m{"batch": 1, "actions": []int{0, 1 << 32}}},
	{"illegal_action", "game 1", "step", m{"batch": 1, "actions": []int{0, 256}}},
	{"illegal_action", "game 1", "step", m{"batch": 1, "actions": []int{0, -2}}},

	{"bad_request", "env must be from 0 to 1, not 256", "play", m{"batch": 1, "env": 256, "action": m{"kind": "hold"}}},
	{"bad_request", `"fly"`, "play", playing(m{"kind": "fly"})},
	{"bad_request", "action.kind is missing", "play", playing(m{})},
	{"bad_request", `unknown action field "where"`, "play", playing(m{"kind": "move", "where": []int{1, 1}})},
	{"bad_request", "action.target must be from 0 to 127, not 300", "play", playing(m{"kind": "charge", "target": 300})},
	{"bad_request", "action.to: is missing", "play", playing(m{"kind": "move"})},
	{"bad_request", "action.to must be two numbers", "play", playing(m{"kind": "move", "to": []int{1}})},
	{"bad_request", "finite", "play", playing(m{"kind": "move", "to": []float64{1, math.Inf(1)}})},
	{"bad_request", "action.to", "play", playing(m{"kind": "move", "to": []float64{1, 1e30}})},
	{"illegal_action", "rout is not an option", "play", playing(m{"kind": "rout"})},

	{"not_found", "unknown agent", "act", m{"batch": 1, "agent": "oracle"}},
	{"bad_request", "steps must be at least 1", "rollout", m{"batch": 1, "agent": "random", "steps": 0}},
	{"limit", "steps is 1000000000", "rollout", m{"batch": 1, "agent": "random", "steps": 1_000_000_000}},
	{"bad_request", "agent must be a name, or a map", "rollout", m{"batch": 1, "agent": 1, "steps": 1}},
	{"bad_request", "defender has neither", "rollout", m{"batch": 1, "agent": m{"attacker": "random"}, "steps": 1}},
	{"bad_request", "seat is missing", "view", m{"batch": 1, "env": 0}},
	{"bad_request", `unknown seat "umpire"`, "view", m{"batch": 1, "env": 0, "seat": "umpire"}},
	{"bad_request", "since must be at least 0", "view", m{"batch": 1, "env": 0, "seat": "all", "since": -1}},
	{"bad_request", "env is missing", "record", m{"batch": 1}},
	{"bad_request", "from.env is missing", "clone", m{"batch": 1, "from": m{"batch": 1}}},
	{"not_found", "no batch 9", "clone", m{"batch": 1, "from": m{"batch": 9, "env": 0}}},
	{"bad_request", "go together", "clone", m{"batch": 1, "from": m{"batch": 1, "env": 0}, "as_seat": "attacker"}},
	{"bad_request", "go together", "clone", m{"batch": 1, "from": m{"batch": 1, "env": 0}, "seed": 1}},
	{"bad_config", "turn_limit", "configure", m{"batch": 1, "config": m{"turn_limit": -1}}},
	{"not_found", "unknown agent", "configure", m{"batch": 1, "config": m{"turn_limit": 1}, "opponents": m{"defender": "x"}}},
	{"bad_request", "name must be", "load", m{"name": "a/b", "policy": []byte{1}}},
	{"bad_config", "", "load", m{"name": "mine", "policy": []byte("not a policy")}},
}

// msgpackRefusals are of values that JSON cannot hold, or has another form for.
var msgpackRefusals = []refusal{
	{"bad_request", "batch must be an integer, not a float", "close", m{"batch": 1.0}},
	{"bad_request", "scenario is not UTF-8", "make", m{"scenario": "\xff", "envs": 1}},
	{"bad_request", "a key in config must be a string", "make", makeOne(m{"config": map[int]int{1: 2}})},
	{"bad_request", "actions has 16 bytes, and int32[2] takes 8", "step", m{"batch": 1, "actions": bin([]int64{0, 0})}},
	{"bad_request", "actions must be bin or a list", "step", m{"batch": 1, "actions": 0}},
	{"bad_request", "policy must be bin", "load", m{"name": "mine", "policy": "text"}},
}

func makeOne(options m) m { return m{"scenario": "assassin", "envs": 1}.and(options) }
func playing(action m) m  { return m{"batch": 1, "env": 0, "action": action} }

func TestARefusalNamesItsCauseAndChangesNothing(t *testing.T) {
	g, untouched := connect(t).started(2, m{"record": true}), connect(t).started(2, m{"record": true})
	for i, r := range refusals {
		t.Run(fmt.Sprint(i, "_", r.op), func(t *testing.T) { caller{t, g.session}.refused(r.code, r.words, r.op, r.fields) })
	}
	for _, r := range msgpackRefusals {
		g.isRefusal(g.send(pack(r.fields.and(m{"op": r.op}))), r.code, r.words)
	}
	same(t, "play after the refusals", g.advance("random", 200), untouched.advance("random", 200))
}

var brokenMessages = map[string][]byte{
	"ends before":     {0x81, 0xa2, 'o', 'p', 0xc6, 0xff, 0xff, 0xff, 0xff, 0},
	"one msgpack map": {},
	"follow the end":  append(pack(m{"op": "hello"}), 0),
	"not a list":      pack([]string{"hello"}),
	"not nil":         {0xc0},
	"extension":       pack(m{"op": "hello", "token": time.Unix(1, 0)}),
	"strings for":     pack(map[int]string{1: "hello"}),
	"op is missing":   {0x80},
	"op must be":      pack(m{"op": []byte("hello")}),
	"given twice":     []byte("\x82\xa2op\xa5hello\xa2op\xa5hello"),
	"has 65535 field": append([]byte{0xde, 0xff, 0xff}, bytes.Repeat([]byte{0xa0, 0xc0}, 0xffff)...),
}

func TestAMessageThatIsNotOneMapOfFieldsIsRefused(t *testing.T) {
	c := connect(t)
	for words, message := range brokenMessages {
		c.isRefusal(c.send(message), "bad_request", words)
	}
	c.isRefusal(c.send(append(bytes.Repeat([]byte{0x91}, 1<<20), 0)), "limit", "nest")
	c.call("hello", nil)
}

func TestAnOptionalFieldMayBeNil(t *testing.T) {
	g := connect(t).make(1, m{"config": nil, "opponents": nil, "autoreset": nil, "max_steps": nil, "extras": nil})
	same(t, "the step", g.do("reset", m{"seed": 1, "seeds": nil, "only": nil}), connect(t).started(1, nil).now())
}

func TestAMessageRepeatsAClientsTextOnlyShortAndEscaped(t *testing.T) {
	g := connect(t).started(1, nil)
	for _, text := range []string{"\x1b[2J\n\u202e", strings.Repeat("long", 250)} {
		for _, request := range []m{
			{"op": text},
			{"op": "hello", text: 1},
			{"op": "make", "scenario": text, "envs": 1},
			{"op": "act", "batch": g.id, "agent": text},
			{"op": "load", "name": text, "policy": []byte{}},
			{"op": "configure", "batch": g.id, "config": m{text: text}},
			{"op": "configure", "batch": g.id, "opponents": m{text: 1}},
			{"op": "play", "batch": g.id, "env": 0, "action": m{"kind": text}},
		} {
			message := g.send(encode(request)).at("error")["message"].(string)
			if len(message) > 400 || strings.ContainsFunc(message, func(r rune) bool { return !unicode.IsPrint(r) }) {
				t.Errorf("%.20q: %q", request["op"], message)
			}
		}
	}
}

func TestNoRequestCanNameAFile(t *testing.T) {
	g := connect(t).started(1, m{"record": true})
	write := func(name string, content []byte) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	config, policy := write("my.yaml", []byte("scenario: assassin\n")), write("my.safetensors", policyFile(t, "assassin", 1))
	replay := write("my.jsonl", []byte(g.do("record", m{"env": 0})["replay"].(string)))

	g.refused("not_found", "", "make", m{"scenario": config, "envs": 1})
	g.refused("bad_config", "", "make", makeOne(m{"config": config}))
	g.refused("bad_config", "", "make", makeOne(m{"config": m{"scenario": config}}))
	g.refused("not_found", "never by its path", "make", makeOne(m{"opponents": m{"defender": policy}}))
	g.refuses("not_found", "never by its path", "act", m{"agent": policy})
	g.refuses("not_found", "never by its path", "rollout", m{"agent": policy, "steps": 1})
	g.refuses("bad_config", "", "reset", m{"replay": replay})
	g.refused("bad_request", "", "load", m{"name": "mine", "policy": policy})
}

func TestWithATokenNothingIsAnsweredUntilHelloGivesIt(t *testing.T) {
	c := connectTo(t, newService(protocol.Config{Token: "open sesame"}))
	c.refused("unauthorized", "token", "make", makeOne(nil))
	c.refused("unauthorized", "token", "no such op", nil)
	c.refused("unauthorized", "token", "hello", nil)
	for _, guess := range []string{"open", "open sesame ", "Open sesame", strings.Repeat("x", 5000)} {
		c.refused("unauthorized", "token", "hello", m{"token": guess})
	}
	if c.session.Admitted() {
		t.Fatal("admitted without the token")
	}
	c.call("hello", m{"token": "open sesame"})
	c.make(1, nil)
	c.call("hello", nil)
}

func TestAServerWithoutATokenIgnoresOne(t *testing.T) {
	same(t, "protocol", connect(t).call("hello", m{"token": "any"}).int("protocol"), 1)
}

// withAgent adds a built-in agent named "odd".
func withAgent(odd env.AgentFunc) func(string, *env.Scenario) (env.Agent, error) {
	return func(name string, s *env.Scenario) (env.Agent, error) {
		if name == "odd" {
			return odd, nil
		}
		return agents.Named(name, s)
	}
}

func TestAPanicInAGameFailsThatRequestAlone(t *testing.T) {
	var logged strings.Builder
	c := connectTo(t, newService(protocol.Config{
		Agent: withAgent(func(*env.Decision) int { panic("dropped the dice") }), Log: log.New(&logged, "", 0),
	}))
	struck, spared, alone := c.started(64, nil), c.started(2, nil), connect(t).started(2, nil)
	struck.refuses("internal", "dropped the dice", "rollout", m{"agent": "odd", "steps": 5})
	if !strings.Contains(logged.String(), "refusal_test.go") {
		t.Errorf("the log has no stack: %s", &logged)
	}
	same(t, "another batch", spared.advance("random", 20), alone.advance("random", 20))
	struck.refuses("bad_request", "reset first", "step", m{"actions": struck.all(0)})
	same(t, "the batch after a reset", struck.do("reset", m{"seed": 1}), connect(t).started(64, nil).now())
}

func TestAPanicOutsideTheGamesLeaksNoQuota(t *testing.T) {
	c := connectTo(t, newService(protocol.Config{
		Policy: func([]byte) (env.Critic, *env.Scenario, error) { panic("torn page") },
		Limits: protocol.Limits{PolicyBytes: 10},
	}))
	for range 3 {
		c.refused("internal", "torn page", "load", m{"name": "mine", "policy": make([]byte, 10)})
	}
}

func TestWorkStopsWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	decisions := 0
	g := connectTo(t, newService(protocol.Config{Agent: withAgent(func(*env.Decision) int {
		if decisions++; decisions == 10 {
			cancel()
		}
		return 0
	})})).started(1, nil)
	reply := g.session.Handle(ctx, nil, encode(m{"op": "rollout", "batch": g.id, "agent": "odd", "steps": 10_000}))
	g.isRefusal(g.decode(reply), "cancelled", "")
	same(t, "decisions taken", decisions, 10)
}

func TestAClosedSessionRefusesEverything(t *testing.T) {
	c := connect(t)
	c.session.Close()
	c.refused("bad_request", "closed", "hello", nil)
}

// FuzzRequest sends one request to a session in mid-game. Whatever it holds, the reply is well formed and is no fault
// of the server's, and a refusal leaves the games as they were.
func FuzzRequest(f *testing.F) {
	for _, r := range refusals {
		if request := r.fields.and(m{"op": r.op}); len(pack(request)) < 1000 {
			f.Add(pack(request))
			f.Add(encodeJSON(request))
		}
	}
	for _, r := range msgpackRefusals {
		f.Add(pack(r.fields.and(m{"op": r.op})))
	}
	for _, text := range brokenJSON {
		f.Add([]byte(text))
	}
	for _, request := range []m{
		{"op": "hello", "token": "t"},
		{"op": "make", "scenario": "assassin", "envs": 2, "config": "turn_limit: 3", "extras": []string{"all_obs"}, "max_steps": 2},
		{"op": "reset", "batch": 1, "seeds": []any{"7"}, "only": []int{1}},
		{"op": "reset", "batch": 1, "replay": connect(f).started(1, m{"record": true}).do("record", m{"env": 0})["replay"]},
		{"op": "step", "batch": 1, "actions": bin([]int32{0, -1})},
		{"op": "play", "batch": 1, "env": 0, "action": m{"kind": "place", "to": []float64{9, 9.5}}},
		{"op": "act", "batch": 1, "agent": "scripted", "structured": true},
		{"op": "rollout", "batch": 1, "agent": m{"attacker": "random", "defender": "scripted"}, "steps": 3},
		{"op": "view", "batch": 1, "env": 1, "seat": "attacker", "since": 2},
		{"op": "load", "name": "mine", "policy": []byte("\x02\x00\x00\x00\x00\x00\x00\x00{}")},
		{"op": "record", "batch": 1, "env": 0},
		{"op": "clone", "batch": 1, "from": m{"batch": 1, "env": 0}, "as_seat": "defender", "seed": 3, "only": []int{1}},
		{"op": "configure", "batch": 1, "config": m{"table": m{"width": 30.5}}, "opponents": m{"defender": "random"}},
		{"op": "close", "batch": 1},
	} {
		f.Add(pack(request))
		f.Add(encodeJSON(request))
	}
	f.Add([]byte{0x81, 0xa2, 'o', 'p', 0xc6, 0xff, 0xff, 0xff, 0xff, 0})
	f.Fuzz(func(t *testing.T, request []byte) {
		g := connectTo(t, newService(protocol.Config{Limits: protocol.Limits{Games: 64}})).started(2, m{"record": true})
		before := g.now()
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond) // a rollout may rightly take minutes
		defer cancel()
		reply := g.decode(g.session.Handle(ctx, nil, request))
		if reply["error"] == nil {
			return
		}
		switch refusal := reply.at("error"); {
		case refusal["code"] == "internal" || !utf8.ValidString(refusal["message"].(string)):
			t.Fatalf("%q", refusal)
		case refusal["code"] != "cancelled":
			same(t, "the games after a refusal", g.now(), before)
		}
	})
}
