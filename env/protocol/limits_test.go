package protocol_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/env/protocol"
)

func TestHelloGivesTheProtocolVersionScenariosAndLimits(t *testing.T) {
	hello := connectTo(t, newService(protocol.Config{Version: "v1.2.3", Limits: protocol.Limits{Games: 99}})).call("hello", nil)
	limits := hello.at("limits")
	same(t, "hello",
		[]any{hello.int("protocol"), hello["version"], hello.strings("scenarios")[0], limits.int("games"), limits.int("connections")},
		[]any{1, "v1.2.3", "assassin", 99, 256})
}

func TestEveryLimitIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/server.md")
	if err != nil {
		t.Fatal(err)
	}
	for name := range maps.Keys(connect(t).call("hello", nil).at("limits")) {
		if !strings.Contains(string(page), "| `"+name+"` |") {
			t.Errorf("docs/server.md lacks %s", name)
		}
	}
}

// translation is the memory that a request may take merely to be read, which only JSON needs.
func translation(request []byte) uint64 {
	if !inJSON || len(request) > protocol.MaxRequest {
		return 0
	}
	return 2 * uint64(len(request))
}

func TestALimitIsAnsweredBeforeMemoryIsTaken(t *testing.T) {
	c := connectTo(t, newService(protocol.Config{Limits: protocol.Limits{Games: 60_000, PolicyBytes: 1 << 20}}))
	g := c.started(100, nil)
	for words, request := range map[string]m{
		"limit on games":          makeOne(m{"op": "make", "envs": 60_000}),
		"limit on recorded games": makeOne(m{"op": "make", "envs": 5000, "record": true}),
		"for a reply":             makeOne(m{"op": "make", "scenario": "snatch", "envs": 65_536, "max_steps": 1, "extras": []string{"all_obs", "full_obs"}}),
		"steps is 100000":         {"op": "rollout", "batch": g.id, "agent": "random", "steps": 100_000},
		"bytes of policies":       {"op": "load", "name": "big", "policy": make([]byte, 8<<20)},
		"config takes":            makeOne(m{"op": "make", "config": m{"forces": make([]any, 2<<20)}}),
		"replay takes":            {"op": "reset", "batch": g.id, "replay": strings.Repeat(" ", 33<<20)},
		"a request of":            {"op": "load", "name": "big", "policy": make([]byte, protocol.MaxRequest)},
	} {
		message := encode(request)
		if taken := allocated(func() { c.isRefusal(c.send(message), "limit", words) }); taken > 1<<20+translation(message) {
			t.Errorf("%s: the refusal took %d bytes", words, taken)
		}
	}
}

func TestALongListIsRefusedBeforeItIsRead(t *testing.T) {
	g := connect(t).started(1, nil)
	for _, field := range []string{"only", "seeds"} {
		message := encode(m{"op": "reset", "batch": g.id, field: make([]any, 1<<20)})
		if taken := allocated(func() { g.isRefusal(g.send(message), "bad_request", "1048576 items") }); taken > 1<<16+translation(message) {
			t.Errorf("%s: the refusal took %d bytes", field, taken)
		}
	}
}

func TestTruncationCountsTowardsARolloutsSize(t *testing.T) {
	longest := func(options m) (steps int) {
		refusal := connect(t).started(10, options).refuses("limit", "", "rollout", m{"agent": "random", "steps": 1 << 30})
		if _, err := fmt.Sscanf(refusal["message"].(string), "steps is 1073741824, over the limit of %d", &steps); err != nil {
			t.Fatal(refusal, err)
		}
		return steps
	}
	if plain, truncated := longest(nil), longest(m{"max_steps": 1}); truncated*2 > plain {
		t.Errorf("the longest rollout has %d steps, and %d if each ends a game", plain, truncated)
	}
}

func TestARolloutOfGamesTooShortToFitIsRefusedAndChangesNothing(t *testing.T) {
	const limit = 200_000
	options := m{"config": m{"turn_limit": 1}, "opponents": m{"defender": "random"}}
	g := connectTo(t, newService(protocol.Config{Limits: protocol.Limits{ReplyMemory: limit}})).started(2, options)
	untouched := connect(t).started(2, options)
	rollout := func(steps int) m { return m{"op": "rollout", "batch": g.id, "agent": "random", "steps": steps} }
	var longest int
	refusal := g.isRefusal(g.send(pack(rollout(1<<30))), "limit", "")
	if _, err := fmt.Sscanf(refusal["message"].(string), "steps is 1073741824, over the limit of %d", &longest); err != nil {
		t.Fatal(refusal, err)
	}
	g.isRefusal(g.send(pack(rollout(longest))), "limit", "so short")
	same(t, "the step", g.now(), untouched.now())
	same(t, "a shorter rollout", g.send(pack(rollout(longest/4))), untouched.send(pack(rollout(longest/4))))
}

func TestAStepThatEndsTooManyGamesToFitIsRefusedAndChangesNothing(t *testing.T) {
	if inJSON {
		t.Skip("the room allowed for JSON's numbers also holds these endings")
	}
	options := m{"config": m{"turn_limit": 1}, "opponents": m{"defender": "scripted"}}
	c := connectTo(t, newService(protocol.Config{Limits: protocol.Limits{ReplyMemory: 100_000}}))
	g, free := c.make(80, options), connect(t).make(80, options)
	alike := m{"seeds": make([]uint64, g.n)}
	same(t, "the first step", g.do("reset", alike), free.do("reset", alike))
	for range 100 {
		before, actions := free.now(), tensor[int32](free.do("act", m{"agent": "scripted"}), "actions")
		step := m{"op": "step", "batch": g.id, "actions": bin(actions)}
		reply := g.send(encode(step))
		if reply["error"] == nil {
			same(t, "a step", reply, free.send(encode(step)))
			continue
		}
		g.isRefusal(reply, "limit", "the reply would take")
		same(t, "the games", g.now(), before)
		step["actions"] = bin(append(actions[:2], g.all(-1)[2:]...))
		reply = g.send(encode(step))
		same(t, "a step of fewer games", reply, free.send(encode(step)))
		same(t, "the games that it ended", len(reply.maps("final")), 2)
		return
	}
	t.Fatal("no step was refused")
}

func TestAReplyThatOutgrowsTheSharedMemoryIsRefusedAndChangesNothing(t *testing.T) {
	service := newService(protocol.Config{Limits: protocol.Limits{ReplyMemory: 4 << 20}})
	options := m{"config": m{"turn_limit": 1}, "opponents": m{"defender": "random"}}
	hog, g := connectTo(t, service).started(1, nil), connectTo(t, service).started(2, options)
	rollout := func(steps int) []byte { return pack(m{"op": "rollout", "batch": 1, "agent": "random", "steps": steps}) }
	same(t, "the first client's refusal", hog.send(rollout(4500))["error"], nil)
	before := g.now()
	g.isRefusal(g.send(rollout(660)), "limit", "memory for replies") // expected to be too small to count
	same(t, "the games", g.now(), before)
}

func TestLongRecordingsCountAsSeveralGamesAndARefusalChangesNothing(t *testing.T) {
	service := newService(protocol.Config{Limits: protocol.Limits{RecordedGames: 3}})
	options := m{"scenario": "ratrace", "config": m{"turn_limit": 1000}, "record": true}
	c, hold := connectTo(t, service), m{"op": "step", "batch": 1, "actions": []int{0}}
	g, free := c.started(1, options), connect(t).started(1, options)
	var reply m
	for reply = g.send(encode(hold)); reply["error"] == nil; reply = g.send(encode(hold)) {
		if len(free.send(encode(hold)).maps("final")) > 0 {
			t.Fatal("the game ended before its recording was refused")
		}
	}
	g.isRefusal(reply, "limit", "recordings would grow")
	same(t, "the step", g.now(), free.now())
	same(t, "the replay", g.do("record", m{"env": 0}), free.do("record", m{"env": 0}))
	c.refused("limit", "recorded games", "make", makeOne(m{"record": true}))

	long := free.do("record", m{"env": 0})
	g.do("reset", nil)
	pair := c.started(2, options)
	before := pair.now()
	pair.refuses("limit", "recordings would grow", "reset", long)
	same(t, "the games that were not copied over", pair.now(), before)
}

func TestIdleBatchesKeepNothingOfTheirRollouts(t *testing.T) {
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	c, options := connect(t), m{"config": m{"turn_limit": 1}, "record": true}
	batches := []games{c.started(1, options), c.started(1, options), c.started(1, options)}
	batches[0].do("rollout", m{"agent": "random", "steps": 2000})
	before := live()
	for _, g := range batches[1:] {
		g.do("rollout", m{"agent": "random", "steps": 2000})
	}
	if kept := live() - before; kept > 200_000 {
		t.Errorf("two more batches keep %d bytes", kept)
	}
}

func TestSessionsShareTheMemoryForLargeRepliesAndGiveItBack(t *testing.T) {
	service := newService(protocol.Config{Limits: protocol.Limits{ReplyMemory: 3 << 20}})
	a, b := connectTo(t, service).started(1, nil), connectTo(t, service).started(1, nil)
	large, rows := m{"agent": "random"}, 2<<20/(a.spec.int("obs_size")*4/3+a.spec.int("actions"))
	if inJSON {
		rows /= 5
	}
	large["steps"] = rows
	crowd := b.make(rows, nil)

	a.refuses("bad_request", "neither", "rollout", large.and(m{"agent": m{}}))
	b.do("rollout", large)
	b.do("rollout", m{"agent": "random", "steps": 1})
	a.do("rollout", large)
	a.do("rollout", large)
	before := b.now()
	b.refuses("limit", "memory for replies", "rollout", large)
	crowd.refuses("limit", "memory for replies", "reset", nil)
	same(t, "a small step meanwhile", b.now(), before)

	a.do("close", nil)
	crowd.do("reset", nil)
	a = a.started(1, nil)
	a.refuses("limit", "memory for replies", "rollout", large)
	b.session.Close()
	a.do("rollout", large)
}

func TestSessionsShareTheLimitOnGamesAndGiveThemBack(t *testing.T) {
	service := newService(protocol.Config{Limits: protocol.Limits{Games: 10, RecordedGames: 4}})
	a, b := connectTo(t, service), connectTo(t, service)
	first := a.make(6, nil)
	b.refused("limit", "games is 10: 6 are in use", "make", makeOne(m{"envs": 5}))
	b.make(4, m{"record": true})
	first.do("close", nil)
	a.refused("limit", "recorded games", "make", makeOne(m{"record": true}))
	a.refused("bad_request", "", "make", makeOne(m{"envs": 6, "discount": 2}))
	b.session.Close()
	b.session.Close()
	a.make(4, m{"record": true})
	a.make(6, nil)
	a.refused("limit", "10 are in use", "make", makeOne(nil))
}

func TestSessionsShareTheLimitOnPoliciesAndGiveThemBack(t *testing.T) {
	load := m{"name": "mine", "policy": policyFile(t, "assassin", 1)}
	service := newService(protocol.Config{Limits: protocol.Limits{PolicyBytes: len(load.bytes("policy"))}})
	a, b := connectTo(t, service), connectTo(t, service)
	b.refused("bad_config", "", "load", load.and(m{"policy": []byte("broken")}))
	a.call("load", load)
	a.call("load", load)
	b.refused("limit", "policies", "load", load)
	a.session.Close()
	b.call("load", load)
}

func TestAConnectionHasALimitOnBatchesAndOnPolicies(t *testing.T) {
	c := connect(t)
	limits, file := c.call("hello", nil).at("limits"), policyFile(t, "assassin", 1, "attacker")
	for i := range limits.int("policies") {
		c.call("load", m{"name": fmt.Sprint("past", i), "policy": file})
	}
	c.refused("limit", "policies", "load", m{"name": "extra", "policy": file})
	c.call("load", m{"name": "past0", "policy": file})

	request := encode(makeOne(m{"op": "make"}))
	for range limits.int("batches") {
		c.session.Handle(t.Context(), nil, request)
	}
	c.refused("limit", "batches", "make", makeOne(nil))
	c.call("close", m{"batch": 1})
	c.make(1, nil)
}

func TestAServiceHasALimitOnSessions(t *testing.T) {
	service := newService(protocol.Config{Limits: protocol.Limits{Sessions: 1}})
	first := connectTo(t, service)
	_, err := service.Open()
	if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.Limit {
		t.Fatalf("a second session: %v", err)
	}
	first.isRefusal(first.decode(protocol.AppendRefusal(nil, err)), "limit", "connections")
	first.session.Close()
	connectTo(t, service)
}

func TestSessionsShareTheLimitOnConfigsAndGiveThemBack(t *testing.T) {
	service := newService(protocol.Config{Limits: protocol.Limits{Configs: 3}})
	c := connectTo(t, service)
	g := c.started(3, nil)
	own := func(game int) m { return m{"only": []int{game}, "config": m{"turn_limit": 2 + game}} }
	g.do("configure", own(0))
	g.do("configure", own(1))
	g.refuses("limit", "configs", "configure", own(2))
	g.refuses("limit", "configs", "reset", connect(t).started(1, m{"record": true}).do("record", m{"env": 0}))
	connectTo(t, service).refused("limit", "configs", "make", makeOne(nil))
	g.do("close", nil)
	c.refused("limit", "configs", "make", makeOne(m{"config": strings.Repeat("# a long file\n", 1000)}))
	c.started(3, nil).do("configure", own(2))
}
