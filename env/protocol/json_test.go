package protocol_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"strconv"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/skirmish/skirmish/env/protocol"
)

// inJSON is the encoding that callers use. It changes only between runs of the suite.
var inJSON bool

// TestMain runs the whole suite in msgpack, and then again in JSON.
func TestMain(suite *testing.M) {
	if status := suite.Run(); status != 0 {
		os.Exit(status)
	}
	for _, once := range []string{"test.list", "test.bench", "test.fuzz"} {
		if flag.Lookup(once).Value.String() != "" {
			return
		}
	}
	inJSON = true
	fmt.Println("again, in JSON:")
	os.Exit(suite.Run())
}

// encodeJSON writes a request in the forms that docs/protocol.md gives for JSON.
func encodeJSON(request m) []byte {
	text, err := json.Marshal(jsonForm("", request))
	if err != nil {
		panic(err)
	}
	return text
}

func jsonForm(name string, v any) any {
	switch v := v.(type) {
	case m:
		fields := m{}
		for name, value := range v {
			fields[name] = jsonForm(name, value)
		}
		return fields
	case []byte:
		switch name {
		case "actions", "waiting", "remote":
			return unpack[int32](v)
		case "seeds":
			return jsonForm(name, unpack[uint64](v))
		}
	case uint64:
		if name == "seed" || name == "seeds" {
			return strconv.FormatUint(v, 10)
		}
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return json.Number("1e999")
		}
	case []uint64, []float64, []any:
		list := reflect.ValueOf(v)
		items := make([]any, list.Len())
		for i := range items {
			items[i] = jsonForm(name, list.Index(i).Interface())
		}
		return items
	}
	return v
}

// decodeJSON reads a reply into the types that msgpack gives, so that one test serves both.
func decodeJSON(text []byte) (m, error) {
	var raw map[string]json.RawMessage
	if err := json.Unmarshal(text, &raw); err != nil {
		return nil, err
	}
	reply := m{}
	for name, value := range raw {
		var err error
		if reply[name], err = decodeField(name, value); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return reply, nil
}

func decodeField(name string, text []byte) (value any, err error) {
	switch name {
	case "obs", "all_obs", "full_obs", "last_obs", "seat":
		return packList(text, func(word string) (int8, error) { n, err := strconv.ParseInt(word, 10, 8); return int8(n), err })
	case "mask", "terminated", "truncated", "illegal", "first":
		return packList(text, func(word string) (uint8, error) { n, err := strconv.ParseUint(word, 10, 8); return uint8(n), err })
	case "reward", "logp", "value", "last_value":
		if text[0] == '[' { // advice has one value
			return packList(text, func(word string) (float32, error) { x, err := strconv.ParseFloat(word, 32); return float32(x), err })
		}
	case "actions", "waiting", "remote":
		if !bytes.ContainsAny(text, "{n") { // not structured
			return packList(text, func(word string) (int32, error) { n, err := strconv.ParseInt(word, 10, 32); return int32(n), err })
		}
	case "seed", "data":
		var word string
		if err := json.Unmarshal(text, &word); err != nil {
			return nil, err
		} else if name == "seed" {
			return strconv.ParseUint(word, 10, 64)
		}
		return base64.StdEncoding.DecodeString(word)
	case "image":
		image, err := decodeJSON(text)
		return map[string]any(image), err
	case "final":
		var games []json.RawMessage
		finals, err := []any{}, json.Unmarshal(text, &games)
		for _, game := range games {
			final, err := decodeJSON(game)
			if err != nil {
				return nil, err
			}
			finals = append(finals, map[string]any(final))
		}
		return finals, err
	}
	if err := json.Unmarshal(text, &value); err != nil {
		return nil, err
	}
	return narrow(value), nil
}

func packList[E any](text []byte, parse func(string) (E, error)) ([]byte, error) {
	var values []E
	for word := range bytes.SplitSeq(text[1:len(text)-1], []byte(",")) {
		value, err := parse(string(word))
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return bin(values), nil
}

func unpack[E any](tensor []byte) []E {
	values := make([]E, len(tensor)/binary.Size(*new(E)))
	if _, err := binary.Decode(tensor, binary.LittleEndian, values); err != nil {
		panic(err)
	}
	return values
}

// narrow gives each whole number the smallest type that holds it, as msgpack does.
func narrow(value any) (narrowed any) {
	var packed bytes.Buffer
	encoder := msgpack.NewEncoder(&packed)
	encoder.UseCompactInts(true)
	encoder.UseCompactFloats(true)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	if err := msgpack.Unmarshal(packed.Bytes(), &narrowed); err != nil {
		panic(err)
	}
	return narrowed
}

func TestBothEncodingsGiveTheSameRepliesEvenInTurnsOnOneConnection(t *testing.T) {
	eachScenario(t, func(c caller, scenario m) {
		other := connect(c)
		both := func(op string, fields m) m {
			request := fields.and(m{"op": op})
			want, got := c.send(pack(request)), other.send(encodeJSON(request))
			c, other = other, c
			if want["error"] != nil {
				c.Fatal(want)
			}
			if op == "make" { // a float32, which JSON writes in the fewest digits
				got.at("spec")["obs_scale"] = float32(got.at("spec")["obs_scale"].(float64))
			}
			same(c, op, narrow(got), narrow(want))
			return want
		}
		game := m{"batch": 1, "env": 0}
		both("hello", nil)
		both("load", m{"name": "mine", "policy": policyFile(c, scenario["scenario"].(string), 1)})
		both("make", scenario.and(m{"envs": 1, "record": true, "on_illegal": "hold", "shaping": 0.3, "extras": []string{"all_obs"}}))
		both("reset", m{"batch": 1, "seed": uint64(math.MaxUint64)})
		for ended := false; !ended; {
			both("view", game.and(m{"seat": "all"}))
			both("play", game.and(m{"action": both("act", m{"batch": 1, "agent": "mine", "structured": true}).maps("actions")[0]}))
			ended = len(both("rollout", m{"batch": 1, "agent": "mine", "steps": 90}).maps("final")) > 0
		}
		both("record", game)
	})
}

func TestJSONHasTensorsAsFlatListsAndSeedsAsStrings(t *testing.T) {
	c := connect(t)
	c.make(2, m{"max_steps": 1})
	c.send([]byte(`{"op": "reset", "batch": 1, "seeds": ["18446744073709551615", 7]}`))
	reply := c.session.Handle(t.Context(), nil, []byte(`{"op": "step", "batch": 1, "actions": [0, -1]}`))
	for _, want := range []string{`"reward":[0,0,0,0],`, `"truncated":[1,0],`, `"final":[{"env":0,"seed":"18446744073709551615","obs":[`} {
		if !bytes.Contains(reply, []byte(want)) {
			t.Errorf("the reply lacks %s", want)
		}
	}
}

func TestJSONMayBeWrittenAsGameEnginesWriteIt(t *testing.T) {
	g := connect(t).started(1, nil)
	same(t, "the step", g.send([]byte("\ufeff\r\n\t{\"op\": \"st\\u0065p\", \"batch\": 1.0, \"actions\": [-1.0]}\n")), g.now())
}

var brokenJSON = map[string]string{
	"one JSON object: unexpected end": `{"op": "hello"`,
	"at byte 17":                      `{"op": "hello"} {}`,
	"not UTF-8":                       "{\"op\": \"\xff\"}",
	"not a list":                      `["hello"]`,
	"not nil":                         `null`,
	"given twice":                     `{"op": "hello", "\u006fp": "hello"}`,
	`gives "tents" twice`:             `{"op": "make", "scenario": "assassin", "envs": 1, "config": {"tents": 4, "tents": 5}}`,
	"not a float":                     `{"op": "close", "batch": 1.5}`,
	"seed must be a string":           `{"op": "reset", "batch": 1, "seed": 9007199254740992}`,
	"actions must be a list":          `{"op": "step", "batch": 1, "actions": "AAAAAA=="}`,
	"in base64":                       `{"op": "load", "name": "mine", "policy": "policy.safetensors"}`,
	"policy must be a string":         `{"op": "load", "name": "mine", "policy": [1, 2]}`,
}

func TestFaultsOfJSONsOwnAreRefusedInJSON(t *testing.T) {
	g := connect(t).started(1, nil)
	for words, text := range brokenJSON {
		g.isRefusal(g.send([]byte(text)), "bad_request", words)
	}
	g.isRefusal(g.send(bytes.Repeat([]byte("["), 1<<20)), "limit", "nest")
}

func TestAStepTooLargeForJSONIsRefusedBeforeAnyGameMoves(t *testing.T) {
	c := connect(t)
	large := m{"op": "make", "scenario": "ratrace", "config": m{"warbands": 4}, "max_steps": 1, "extras": []string{"all_obs"}}
	const observations = 1 + 4 + 4 // obs, all_obs and final
	large["envs"] = protocol.MaxReply / 5 / observations / c.make(1, large.and(m{"envs": 1})).spec.int("obs_size")
	c.isRefusal(c.send(encodeJSON(large)), "limit", "for a reply")
	same(t, "the batch made in msgpack", c.send(pack(large)).int("batch"), 2)
	c.isRefusal(c.send([]byte(`{"op": "reset", "batch": 2}`)), "limit", "for a reply")
	c.refused("bad_request", "reset first", "act", m{"batch": 2, "agent": "random"})
}
