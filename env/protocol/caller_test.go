// The tests of this package are the protocol's compliance suite. They know only docs/protocol.md: each sends plain
// maps, as a client in another language would, and all run once in msgpack and once in JSON.
package protocol_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"log"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/protocol"
)

// m is a msgpack map.
type m map[string]any

func (x m) and(more m) m {
	all := m{}
	for _, part := range []m{x, more} {
		for key, value := range part {
			all[key] = value
		}
	}
	return all
}

func (x m) at(key string) m         { return x[key].(map[string]any) }
func (x m) int(key string) int      { return int(number(x[key])) }
func (x m) bytes(key string) []byte { return x[key].([]byte) }

func (x m) maps(key string) (list []m) {
	for _, item := range x[key].([]any) {
		list = append(list, item.(map[string]any))
	}
	return list
}

func (x m) strings(key string) (list []string) {
	for _, item := range x[key].([]any) {
		list = append(list, item.(string))
	}
	return list
}

func number(v any) (n float64) {
	if err := msgpack.Unmarshal(pack(v), &n); err != nil {
		panic(err)
	}
	return n
}

func tensor[E int32 | float32](x m, key string) []E { return unpack[E](x.bytes(key)) }

func bin(values any) []byte {
	b, err := binary.Append(nil, binary.LittleEndian, values)
	if err != nil {
		panic(err)
	}
	return b
}

// row returns one of the n equal rows of a tensor.
func row[E any](tensor []E, i, n int) []E { return tensor[i*len(tensor)/n : (i+1)*len(tensor)/n] }

func encode(request m) []byte {
	if inJSON {
		return encodeJSON(request)
	}
	return pack(request)
}

func pack(v any) []byte {
	b, err := msgpack.Marshal(v)
	if err != nil {
		panic(err)
	}
	return b
}

func newService(config protocol.Config) *protocol.Service {
	if config.Agent == nil {
		config.Agent, config.Guided = agents.Named, agents.Guided
	}
	if config.Policy == nil {
		config.Policy = agents.Decode
	}
	if config.Log == nil {
		config.Log = log.New(io.Discard, "", 0)
	}
	return protocol.NewService(config)
}

// A caller is one client.
type caller struct {
	testing.TB
	session *protocol.Session
}

func connect(t testing.TB) caller { return connectTo(t, newService(protocol.Config{})) }

func connectTo(t testing.TB, service *protocol.Service) caller {
	t.Helper()
	session, err := service.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return caller{t, session}
}

func (c caller) send(request []byte) m {
	c.Helper()
	reply := c.session.Handle(c.Context(), nil, request)
	if asJSON := len(request) > 0 && (request[0] < 0x80 || request[0] == "\ufeff"[0]); asJSON != (reply[0] == '{') {
		c.Fatalf("%.40q is answered in the other encoding: %.40q", request, reply)
	}
	return c.decode(reply)
}

func (c caller) decode(message []byte) m {
	c.Helper()
	if message[0] == '{' {
		reply, err := decodeJSON(message)
		if err != nil {
			c.Fatalf("the reply is not one JSON object: %v", err)
		}
		return reply
	}
	var reply map[string]any
	r := bytes.NewReader(message)
	if err := msgpack.NewDecoder(r).Decode(&reply); err != nil || r.Len() > 0 {
		c.Fatalf("the reply is not one msgpack map: %v, with %d bytes left", err, r.Len())
	}
	return reply
}

// call sends a request that must be carried out.
func (c caller) call(op string, fields m) m {
	c.Helper()
	reply := c.send(encode(fields.and(m{"op": op})))
	if reply["error"] != nil {
		c.Fatalf("%s: %v", op, reply["error"])
	}
	return reply
}

// refused sends a request that must be refused with a code, in a message that holds some words.
func (c caller) refused(code, words, op string, fields m) m {
	c.Helper()
	return c.isRefusal(c.send(encode(fields.and(m{"op": op}))), code, words)
}

func (c caller) isRefusal(reply m, code, words string) m {
	c.Helper()
	if reply["error"] == nil || len(reply) != 1 {
		c.Fatalf("got a reply of %d fields, want %s: %s", len(reply), code, words)
	}
	refusal := reply.at("error")
	if refusal["code"] != code || !strings.Contains(refusal["message"].(string), words) {
		c.Errorf("got %v, want %s: %s", refusal, code, words)
	}
	return refusal
}

// A games is a batch on the server.
type games struct {
	caller
	id, n int
	spec  m
	seats []string
}

// make makes a batch, of assassin unless the options name another scenario.
func (c caller) make(n int, options m) games {
	c.Helper()
	reply := c.call("make", m{"scenario": "assassin", "envs": n}.and(options))
	return games{c, reply.int("batch"), n, reply.at("spec"), reply.at("spec").strings("seats")}
}

// started makes a batch, and resets it with seed 1.
func (c caller) started(n int, options m) games {
	c.Helper()
	g := c.make(n, options)
	g.do("reset", m{"seed": 1})
	return g
}

func (g games) do(op string, fields m) m {
	g.Helper()
	return g.call(op, fields.and(m{"batch": g.id}))
}

func (g games) refuses(code, words, op string, fields m) m {
	g.Helper()
	return g.refused(code, words, op, fields.and(m{"batch": g.id}))
}

func (g games) all(action int32) []int32 {
	actions := make([]int32, g.n)
	for i := range actions {
		actions[i] = action
	}
	return actions
}

// now returns the Step as it stands.
func (g games) now() m {
	g.Helper()
	return g.do("step", m{"actions": bin(g.all(-1))})
}

// advance plays what an agent would, and returns every Step.
func (g games) advance(agent string, n int) (steps []m) {
	g.Helper()
	for range n {
		steps = append(steps, g.do("step", m{"actions": g.do("act", m{"agent": agent})["actions"]}))
	}
	return steps
}

// finish plays at random until a game ends, and returns that Step.
func (g games) finish() m {
	g.Helper()
	for {
		if step := g.advance("random", 1)[0]; len(step.maps("final")) > 0 {
			return step
		}
	}
}

func same(t testing.TB, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s differs (-want +got):\n%.2000s", what, cmp.Diff(want, got))
	}
}

func differs(t testing.TB, what string, a, b any) {
	t.Helper()
	if reflect.DeepEqual(a, b) {
		t.Errorf("%s: the two are the same", what)
	}
}

// eachScenario runs a test on all that hello lists, and on a game of four seats.
func eachScenario(t *testing.T, test func(c caller, scenario m)) {
	for _, name := range connect(t).call("hello", nil).strings("scenarios") {
		t.Run(name, func(t *testing.T) { test(connect(t), m{"scenario": name}) })
	}
	t.Run("four seats", func(t *testing.T) { test(connect(t), m{"scenario": "ratrace", "config": m{"warbands": 4}}) })
}

// allocated returns the bytes that f takes from the heap.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// policyFile returns a small policy with random weights, for some roles or for all.
func policyFile(t testing.TB, scenario string, seed uint64, roles ...string) []byte {
	t.Helper()
	s, err := env.Load(scenario)
	if err != nil {
		t.Fatal(err)
	}
	spec := s.Spec()
	if roles == nil {
		roles = spec.Roles
	}
	p := &policy.Policy{Scenario: spec.ID, Roles: map[string]network.Network{}}
	for _, role := range roles {
		p.Roles[role] = network.Design{Arch: network.MLP, Inputs: spec.ObsSize, Hidden: []int{8}, Actions: spec.Actions}.Random(seed)
	}
	file, err := p.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return file
}
