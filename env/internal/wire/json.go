package wire

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// MaxExact is the largest whole number that survives every JSON library: many read numbers as doubles.
const MaxExact = 1<<53 - 1

// byteOrderMark is put before UTF-8 by .NET's default encoder.
var byteOrderMark = []byte("\ufeff")

// IsJSON reports whether a message starts like text. No msgpack map does.
func IsJSON(message []byte) bool {
	return len(message) > 0 && message[0] < utf8.RuneSelf || bytes.HasPrefix(message, byteOrderMark)
}

// ScanJSON is Scan for a JSON text, which it translates to msgpack so that one reader serves both. Repeated keys are
// kept, for that reader to refuse. It does not recurse, and the translation is at most three times as long as the text.
func ScanJSON(text []byte) (Value, error) {
	text = bytes.TrimPrefix(text, byteOrderMark)
	if err := checkJSON(text); err != nil {
		return Value{}, err
	}
	type container struct {
		at     int
		values uint32
	}
	var open [MaxDepth + 1]container
	depth, out := 0, make([]byte, 0, len(text)+len(text)/8+16)
	for {
		if text = bytes.TrimLeft(text, " \t\r\n,:"); len(text) == 0 {
			return Value{out}, nil
		}
		length := 1
		switch first := text[0]; first {
		case ']', '}':
			c := open[depth]
			if first == '}' {
				c.values /= 2
			}
			binary.BigEndian.PutUint32(out[c.at+1:], c.values)
			depth--
		case '[', '{':
			if depth == MaxDepth {
				return Value{}, ErrTooDeep
			}
			open[depth].values++
			depth++
			open[depth] = container{at: len(out)}
			code := msgpcode.Array32
			if first == '{' {
				code = msgpcode.Map32
			}
			out = append(out, code, 0, 0, 0, 0)
		case '"':
			open[depth].values++
			length = quotedLength(text)
			out = appendString(out, text[:length])
		default:
			open[depth].values++
			if length = bytes.IndexAny(text, " \t\r\n,]}"); length < 0 {
				length = len(text)
			}
			out = appendLiteral(out, text[:length])
		}
		text = text[length:]
	}
}

// checkJSON leaves the grammar to the library, so that the translation can trust its input.
func checkJSON(text []byte) error {
	if !utf8.Valid(text) {
		return errors.New("the text is not UTF-8")
	}
	if json.Valid(text) {
		return nil
	}
	err := json.Unmarshal(text, new(struct{}))
	if strings.Contains(err.Error(), "exceeded max depth") {
		return ErrTooDeep
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%w, at byte %d", err, syntax.Offset)
	}
	return err
}

// quotedLength measures the string that text starts with, quotes included.
func quotedLength(text []byte) int {
	end := 1
	for ; text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return end + 1
}

func appendString(out, quoted []byte) []byte {
	text := quoted[1 : len(quoted)-1]
	if bytes.IndexByte(text, '\\') >= 0 {
		var unescaped string
		_ = json.Unmarshal(quoted, &unescaped) // checkJSON has passed it
		text = []byte(unescaped)
	}
	out = binary.BigEndian.AppendUint32(append(out, msgpcode.Str32), uint32(len(text)))
	return append(out, text...)
}

// appendLiteral takes 3.0 for an integer, since JSON has one kind of number and Godot writes them all so.
func appendLiteral(out, literal []byte) []byte {
	switch literal[0] {
	case 'n':
		return append(out, msgpcode.Nil)
	case 't':
		return append(out, msgpcode.True)
	case 'f':
		return append(out, msgpcode.False)
	}
	if n, err := strconv.ParseInt(string(literal), 10, 64); err == nil {
		return appendInt(out, n)
	}
	if n, err := strconv.ParseUint(string(literal), 10, 64); err == nil {
		return binary.BigEndian.AppendUint64(append(out, msgpcode.Uint64), n)
	}
	x, _ := strconv.ParseFloat(string(literal), 64) // one out of range becomes an infinity, which readers refuse
	if x == math.Trunc(x) && math.Abs(x) <= MaxExact {
		return appendInt(out, int64(x))
	}
	return binary.BigEndian.AppendUint64(append(out, msgpcode.Double), math.Float64bits(x))
}

func appendInt(out []byte, n int64) []byte {
	if -32 <= n && n <= math.MaxInt8 {
		return append(out, byte(n))
	}
	return binary.BigEndian.AppendUint64(append(out, msgpcode.Int64), uint64(n))
}

// JSONGrowth bounds a tensor's size in JSON, as a multiple of its Size. The worst case is "-128,".
const JSONGrowth = 5

// AppendJSON appends a tensor as one flat list. A float that is not finite becomes null.
func AppendJSON[E Element](dst []byte, tensor []E) []byte {
	_, floats := any(tensor).([]float32)
	dst = append(dst, '[')
	for i, element := range tensor {
		if i > 0 {
			dst = append(dst, ',')
		}
		switch x := float64(element); {
		case !floats && element < 0:
			dst = strconv.AppendInt(dst, int64(element), 10)
		case !floats:
			dst = strconv.AppendUint(dst, uint64(element), 10)
		case math.IsNaN(x) || math.IsInf(x, 0):
			dst = append(dst, "null"...)
		default:
			dst = strconv.AppendFloat(dst, x, 'g', -1, 32)
		}
	}
	return append(dst, ']')
}
