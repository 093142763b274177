package wire

import (
	"iter"
	"math"

	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// A Value is one msgpack value that Scan has passed, read where it lies in the message. The zero Value is nil.
// Each method but Kind and Raw is for the kinds that it names, so check Kind first.
type Value struct{ raw []byte }

func (v Value) head() head {
	h, _ := readHead(v.raw) // fails only for the zero Value, and then gives nil's head
	return h
}

// Kind returns the value's type.
func (v Value) Kind() Kind { return v.head().kind }

// Raw returns the value's encoding, which is safe to give to the msgpack library.
func (v Value) Raw() []byte { return v.raw }

// Bool reads a Bool.
func (v Value) Bool() bool { return v.raw[0] == msgpcode.True }

// Bytes returns the contents of a String or Bin, without copying them.
func (v Value) Bytes() []byte { return v.raw[v.head().size:] }

// Int reads an Int as its 64 bits and its sign, since msgpack's integers span both int64 and uint64.
func (v Value) Int() (bits uint64, negative bool) {
	code, digits := v.raw[0], v.raw[1:]
	switch {
	case msgpcode.IsFixedNum(code):
		return uint64(int8(code)), int8(code) < 0
	case code <= msgpcode.Uint64:
		return bigEndian(digits), false
	}
	spare := 64 - 8*len(digits)
	n := int64(bigEndian(digits)<<spare) >> spare
	return uint64(n), n < 0
}

// Number reads a Float or an Int.
func (v Value) Number() float64 {
	switch v.raw[0] {
	case msgpcode.Float:
		return float64(math.Float32frombits(uint32(bigEndian(v.raw[1:]))))
	case msgpcode.Double:
		return math.Float64frombits(bigEndian(v.raw[1:]))
	}
	bits, negative := v.Int()
	if negative {
		return float64(int64(bits))
	}
	return float64(bits)
}

// Len returns the number of items in a List, or of entries in a Map.
func (v Value) Len() int {
	h := v.head()
	if h.kind == Map {
		return int(h.children / 2)
	}
	return int(h.children)
}

// Items yields the items of a List, with their indices.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i, rest := 0, v.Bytes(); len(rest) > 0; i++ {
			var item Value
			if item, rest = cut(rest); !yield(i, item) {
				return
			}
		}
	}
}

// Entries yields the keys and values of a Map, in the order written.
func (v Value) Entries() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for rest := v.Bytes(); len(rest) > 0; {
			var key, value Value
			key, rest = cut(rest)
			if value, rest = cut(rest); !yield(key, value) {
				return
			}
		}
	}
}

func cut(scanned []byte) (first Value, rest []byte) {
	size, _ := measure(scanned)
	return Value{scanned[:size]}, scanned[size:]
}
