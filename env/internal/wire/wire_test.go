package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/vmihailenco/msgpack/v5"
)

func framed(body []byte) []byte { return Seal(append(Begin(nil), body...)) }

func scanned(t *testing.T, v any) Value {
	t.Helper()
	message, err := msgpack.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	value, err := Scan(message)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func nested(depth int) []byte { return append(bytes.Repeat([]byte{0x91}, depth), 0xc0) }

func TestFramesComeBackWholeHoweverTheBytesArrive(t *testing.T) {
	bodies := [][]byte{{}, []byte("a"), bytes.Repeat([]byte("skirmish"), 9000), []byte("after")}
	var stream []byte
	for _, body := range bodies {
		stream = append(stream, framed(body)...)
	}
	r := iotest.OneByteReader(bytes.NewReader(stream))
	var buf []byte
	for i, want := range bodies {
		var err error
		if buf, err = ReadFrame(r, buf, 1<<20); err != nil || !bytes.Equal(buf, want) {
			t.Fatalf("frame %d: %d bytes, %v; want %d", i, len(buf), err, len(want))
		}
	}
	if _, err := ReadFrame(r, buf, 1<<20); !errors.Is(err, io.EOF) {
		t.Errorf("after the last frame: %v, want EOF", err)
	}
}

func TestAStreamThatEndsInsideAFrameIsNotACleanEnd(t *testing.T) {
	frame := framed([]byte("hello"))
	for n := 1; n < len(frame); n++ {
		if _, err := ReadFrame(bytes.NewReader(frame[:n]), nil, 100); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("after %d bytes: %v", n, err)
		}
	}
}

func TestTheLimitOnAFrameIsExact(t *testing.T) {
	frame := framed(make([]byte, 100))
	if _, err := ReadFrame(bytes.NewReader(frame), nil, 100); err != nil {
		t.Error(err)
	}
	var tooLong *TooLongError
	if _, err := ReadFrame(bytes.NewReader(frame), nil, 99); !errors.As(err, &tooLong) {
		t.Errorf("got %v, want a TooLongError", err)
	}
}

func TestAHeaderTakesNoMemoryForBytesThatHaveNotArrived(t *testing.T) {
	stream := append(binary.BigEndian.AppendUint32(nil, 64<<20), make([]byte, 10_000)...)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := ReadFrame(bytes.NewReader(stream), nil, 64<<20)
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, io.ErrUnexpectedEOF) || taken > 100_000 {
		t.Errorf("took %d bytes, and returned %v", taken, err)
	}
}

var broken = map[string][]byte{
	"nothing":                   {},
	"bin that claims 4 GiB":     {0x81, 0xa1, 'a', 0xc6, 0xff, 0xff, 0xff, 0xff, 0, 0},
	"a string that claims 4GiB": {0xdb, 0xff, 0xff, 0xff, 0xff},
	"a list of 4 billion":       {0xdd, 0xff, 0xff, 0xff, 0xff, 1},
	"a map of 2 billion":        {0xdf, 0x80, 0, 0, 0},
	"a key with no value":       {0x81, 0xa1, 'a'},
	"half a length":             {0xc5, 1},
	"half an integer":           {0xce, 1, 2},
	"the unused code":           {0xc1},
	"an extension":              {0xd4, 1, 1},
	"two values":                {0x80, 0x80},
	"deep nesting":              nested(1000),
}

func TestScanRefusesWhatWouldHarmTheDecoder(t *testing.T) {
	for name, message := range broken {
		if _, err := Scan(message); err == nil {
			t.Errorf("%s passed", name)
		}
	}
}

func TestTheLimitOnNestingIsExact(t *testing.T) {
	if _, err := Scan(nested(MaxDepth)); err != nil {
		t.Error(err)
	}
	if _, err := Scan(nested(MaxDepth + 1)); !errors.Is(err, ErrTooDeep) {
		t.Errorf("got %v, want ErrTooDeep", err)
	}
}

func TestIntegersOfEveryWidthKeepTheirValue(t *testing.T) {
	for _, n := range []int64{0, 127, 128, 300, 1 << 16, 1 << 32, math.MaxInt64, -1, -32, -33, -129, -1 << 20, math.MinInt64} {
		for _, written := range []any{int(n), n} { // the shortest form, and the widest
			v := scanned(t, written)
			if bits, negative := v.Int(); int64(bits) != n || negative != (n < 0) || v.Number() != float64(n) {
				t.Errorf("%d read as %d, negative %v, number %v", n, int64(bits), negative, v.Number())
			}
		}
	}
	if bits, negative := scanned(t, uint64(math.MaxUint64)).Int(); bits != math.MaxUint64 || negative {
		t.Errorf("the largest integer read as %d, negative %v", bits, negative)
	}
}

func TestValuesAreReadWhereTheyLie(t *testing.T) {
	long := strings.Repeat("x", 70_000)
	var items []Value
	for _, item := range scanned(t, []any{nil, true, float32(1.5), 2.25, long, []byte{7}, map[string]int{"k": 3}}).Items() {
		items = append(items, item)
	}
	if items[0].Kind() != Nil || !items[1].Bool() || items[2].Number() != 1.5 || items[3].Number() != 2.25 ||
		string(items[4].Bytes()) != long || items[5].Kind() != Bin || items[6].Len() != 1 {
		t.Fatal("a value read wrongly")
	}
	for key, value := range items[6].Entries() {
		if string(key.Bytes()) != "k" || value.Number() != 3 {
			t.Errorf("entry = %q: %v", key.Bytes(), value.Number())
		}
	}
}

func TestTensorsAreLittleEndian(t *testing.T) {
	tensor := []int32{1, -2}
	packed := Pack(nil, tensor)
	if !bytes.Equal(packed, []byte{1, 0, 0, 0, 0xfe, 0xff, 0xff, 0xff}) {
		t.Errorf("packed = %x", packed)
	}
	back := make([]int32, 2)
	if Unpack(back, packed); !slices.Equal(back, tensor) {
		t.Errorf("unpacked = %v", back)
	}
}

// FuzzFrame holds the frame reader to the bytes that it was given, and Scan to the msgpack library: what one passes,
// the other must read to the same end.
func FuzzFrame(f *testing.F) {
	for _, message := range broken {
		f.Add(framed(message))
	}
	whole, _ := msgpack.Marshal([]any{map[string]any{"op": "step"}, -5, 1 << 40, 2.5, []byte{1}, nil, true})
	f.Add(append(framed(whole), framed(nested(MaxDepth))...))
	f.Add([]byte("GET / HTTP/1.1\r\n"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		r := bytes.NewReader(stream)
		for {
			at := len(stream) - r.Len()
			body, err := ReadFrame(r, nil, 1<<20)
			if err != nil {
				return
			}
			if !bytes.HasPrefix(stream[at:], framed(body)) {
				t.Fatalf("the frame at %d read as %x", at, body)
			}
			if v, err := Scan(body); err == nil {
				agree(t, v)
			}
		}
	})
}

func agree(t *testing.T, v Value) {
	r := bytes.NewReader(v.Raw())
	if err := msgpack.NewDecoder(r).Skip(); err != nil || r.Len() != 0 {
		t.Fatalf("the library leaves %d bytes of %x: %v", r.Len(), v.Raw(), err)
	}
	switch v.Kind() {
	case Int:
		var want uint64
		if bits, _ := v.Int(); msgpack.Unmarshal(v.Raw(), &want) != nil || bits != want {
			t.Fatalf("%x read as %d, want %d", v.Raw(), bits, want)
		}
	case String, Bin:
		var want []byte
		if msgpack.Unmarshal(v.Raw(), &want) != nil || !bytes.Equal(v.Bytes(), want) {
			t.Fatalf("%x read as %x, want %x", v.Raw(), v.Bytes(), want)
		}
	case List:
		for _, item := range v.Items() {
			agree(t, item)
		}
	case Map:
		for key, value := range v.Entries() {
			agree(t, key)
			agree(t, value)
		}
	}
}
