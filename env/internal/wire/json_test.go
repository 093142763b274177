package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

// asJSONWould reads a value into the types that encoding/json gives.
func asJSONWould(v Value) any {
	switch v.Kind() {
	case Bool:
		return v.Bool()
	case Int, Float:
		return v.Number()
	case String:
		return string(v.Bytes())
	case List:
		items := []any{}
		for _, item := range v.Items() {
			items = append(items, asJSONWould(item))
		}
		return items
	case Map:
		entries := map[string]any{}
		for key, value := range v.Entries() {
			entries[string(key.Bytes())] = asJSONWould(value)
		}
		return entries
	default:
		return nil
	}
}

// FuzzScanJSON holds the translation to the standard library's reading of the same text.
func FuzzScanJSON(f *testing.F) {
	for _, text := range []string{
		`{"op": "step", "actions": [0, -1, -33, 127, 128, 2.50, 3.0, 1e3, -0, 18446744073709551615, 1e999]}`,
		`{"a":{"b":[[],{},null,true,false]},"a":"\"\\\u00e9\ud83c\udfb2\ud800\n"}`,
		"\ufeff 7 ", `""`, `["",""]`, `{"op":`, `[1,]`, "\"\xff\"", `{} {}`, strings.Repeat("[", 33) + strings.Repeat("]", 33),
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		value, err := ScanJSON(text)
		text = bytes.TrimPrefix(text, []byte("\ufeff"))
		if errors.Is(err, ErrTooDeep) && bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > MaxDepth {
			return
		}
		if valid := json.Valid(text) && utf8.Valid(text); valid != (err == nil) {
			t.Fatalf("valid is %v, and the error is %v", valid, err)
		}
		if err != nil {
			return
		}
		if _, err := Scan(value.Raw()); err != nil || len(value.Raw()) > 3*len(text) {
			t.Fatalf("%d bytes became %d: %v", len(text), len(value.Raw()), err)
		}
		var want any
		if json.Unmarshal(text, &want) == nil && !reflect.DeepEqual(asJSONWould(value), want) {
			t.Fatalf("got %v, want %v", asJSONWould(value), want)
		}
	})
}

func TestJSONNestsAsDeepAsMsgpackAndNoDeeper(t *testing.T) {
	for depth, want := range map[int]error{MaxDepth: nil, MaxDepth + 1: ErrTooDeep, 1 << 20: ErrTooDeep} {
		if _, err := ScanJSON([]byte(strings.Repeat("[", depth) + strings.Repeat("]", depth))); !errors.Is(err, want) {
			t.Errorf("depth %d: got %v, want %v", depth, err, want)
		}
	}
}

func TestAJSONNumberIsAnIntegerIfItIsExactlyWhole(t *testing.T) {
	for text, want := range map[string]Kind{
		"3": Int, "3.0": Int, "3e2": Int, "18446744073709551615": Int,
		"2.9": Float, "1e16": Float, "18446744073709551616": Float,
	} {
		if value, err := ScanJSON([]byte(text)); err != nil || value.Kind() != want {
			t.Errorf("%s is %v (%v), want %v", text, value.Kind(), err, want)
		}
	}
}

func TestATensorInJSONIsAFlatListOfItsNumbers(t *testing.T) {
	for want, got := range map[string][]byte{
		"[-128,0,127]":          AppendJSON(nil, []int8{-128, 0, 127}),
		"[0,255]":               AppendJSON(nil, []uint8{0, 255}),
		"[]":                    AppendJSON(nil, []int32{}),
		"[0.1,-1,1e-07,null,0]": AppendJSON(nil, []float32{0.1, -1, 1e-7, float32(math.Inf(1)), 0}),
	} {
		if string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
