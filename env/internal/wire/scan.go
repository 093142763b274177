package wire

import (
	"errors"
	"fmt"

	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// MaxDepth is how deep lists and maps may nest. The deepest real message, a config, needs a quarter of it.
const MaxDepth = 32

// ErrTooDeep is Scan's refusal of a message that nests beyond MaxDepth.
var ErrTooDeep = fmt.Errorf("lists and maps nest more than %d deep", MaxDepth)

var errCutShort = errors.New("the message ends before its last value does")

// Kind is the type of a msgpack value.
type Kind uint8

// The kinds of value. Extension types have none, since Scan refuses them.
const (
	Nil Kind = iota
	Bool
	Int
	Float
	String
	Bin
	List
	Map
)

func (k Kind) String() string {
	return [...]string{"nil", "a boolean", "an integer", "a float", "a string", "bin", "a list", "a map"}[k]
}

// A head is the start of a value: its code, and the length that follows some codes.
type head struct {
	kind     Kind
	size     int    // of the head itself
	payload  uint64 // bytes that follow it
	children uint64 // values that follow it, a map's keys included
}

func readHead(b []byte) (head, error) {
	if len(b) == 0 {
		return head{}, errCutShort
	}
	switch c := b[0]; {
	case msgpcode.IsFixedNum(c):
		return head{kind: Int, size: 1}, nil
	case msgpcode.IsFixedMap(c):
		return head{kind: Map, size: 1, children: 2 * uint64(c&msgpcode.FixedMapMask)}, nil
	case msgpcode.IsFixedArray(c):
		return head{kind: List, size: 1, children: uint64(c & msgpcode.FixedArrayMask)}, nil
	case msgpcode.IsFixedString(c):
		return head{kind: String, size: 1, payload: uint64(c & msgpcode.FixedStrMask)}, nil
	case c == msgpcode.Nil:
		return head{kind: Nil, size: 1}, nil
	case c == msgpcode.False, c == msgpcode.True:
		return head{kind: Bool, size: 1}, nil
	case c == msgpcode.Float, c == msgpcode.Double:
		return head{kind: Float, size: 1, payload: 4 << (c - msgpcode.Float)}, nil
	case msgpcode.Uint8 <= c && c <= msgpcode.Uint64:
		return head{kind: Int, size: 1, payload: 1 << (c - msgpcode.Uint8)}, nil
	case msgpcode.Int8 <= c && c <= msgpcode.Int64:
		return head{kind: Int, size: 1, payload: 1 << (c - msgpcode.Int8)}, nil
	case msgpcode.Str8 <= c && c <= msgpcode.Str32:
		return readLength(b, String, 1<<(c-msgpcode.Str8))
	case msgpcode.IsBin(c):
		return readLength(b, Bin, 1<<(c-msgpcode.Bin8))
	case c == msgpcode.Array16, c == msgpcode.Array32:
		return readLength(b, List, 2<<(c-msgpcode.Array16))
	case c == msgpcode.Map16, c == msgpcode.Map32:
		return readLength(b, Map, 2<<(c-msgpcode.Map16))
	case msgpcode.IsExt(c):
		return head{}, errors.New("msgpack extension types are not accepted")
	default:
		return head{}, fmt.Errorf("byte %#x starts no msgpack value", c)
	}
}

// readLength reads a head whose code is followed by a length of so many bytes.
func readLength(b []byte, kind Kind, width int) (head, error) {
	h := head{kind: kind, size: 1 + width}
	if len(b) < h.size {
		return head{}, errCutShort
	}
	switch n := bigEndian(b[1:h.size]); kind {
	case List:
		h.children = n
	case Map:
		h.children = 2 * n
	default:
		h.payload = n
	}
	return h, nil
}

func bigEndian(b []byte) (n uint64) {
	for _, digit := range b {
		n = n<<8 | uint64(digit)
	}
	return n
}

// Scan checks that message is exactly one msgpack value, that every length in it is backed by bytes, and that it
// nests no deeper than MaxDepth. It neither recurses nor, unless it refuses, allocates.
func Scan(message []byte) (Value, error) {
	size, err := measure(message)
	if err != nil {
		return Value{}, err
	}
	if size < len(message) {
		return Value{}, fmt.Errorf("%d bytes follow the end of the message", len(message)-size)
	}
	return Value{message}, nil
}

// measure returns the length of the value that b starts with.
func measure(b []byte) (int, error) {
	owed := [MaxDepth + 1]uint32{1} // values still to come at each open level
	at := 0
	for depth := 0; depth >= 0; {
		if owed[depth] == 0 {
			depth--
			continue
		}
		owed[depth]--
		h, err := readHead(b[at:])
		if err != nil {
			return 0, err
		}
		at += h.size
		if h.payload+h.children > uint64(len(b)-at) { // a child takes a byte at least
			return 0, errCutShort
		}
		at += int(h.payload)
		if h.kind == List || h.kind == Map {
			if depth == MaxDepth {
				return 0, ErrTooDeep
			}
			depth++
			owed[depth] = uint32(h.children)
		}
	}
	return at, nil
}
