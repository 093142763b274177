package protocol

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/skirmish/skirmish/env/internal/wire"
)

// A reply is a map being appended to the carrier's buffer, in the encoding of the request.
type reply struct {
	json    bool
	out     buffer
	encoder *msgpack.Encoder
	start   int // where the reply begins in out
	current openMap
	err     error // the first value that could not be encoded
}

// An openMap is a map whose size is not known yet.
type openMap struct {
	at     int
	fields uint16
}

// A buffer lets the encoder append to a slice.
type buffer []byte

func (b *buffer) Write(p []byte) (int, error) {
	*b = append(*b, p...)
	return len(p), nil
}

func (b *buffer) WriteByte(c byte) error {
	*b = append(*b, c)
	return nil
}

func newReply() *reply {
	w := new(reply)
	w.encoder = msgpack.NewEncoder(&w.out)
	w.encoder.SetCustomStructTag("json") // one set of tags serves replay files and every carrier
	w.encoder.SetSortMapKeys(true)
	w.encoder.UseCompactInts(true)
	return w
}

// begin starts the reply after dst.
func (w *reply) begin(dst []byte, asJSON bool) {
	w.out, w.start, w.json, w.err = dst, len(dst), asJSON, nil
	w.open()
}

// end finishes the reply, and gives the buffer back.
func (w *reply) end() []byte {
	w.close(openMap{})
	out := w.out
	w.out = nil
	return out
}

// open starts a map, whose size close fills in. It returns the map that was being written, for close to go back to.
func (w *reply) open() (outer openMap) {
	outer, w.current = w.current, openMap{at: len(w.out)}
	if w.json {
		w.out = append(w.out, '{')
	} else {
		w.out = append(w.out, msgpcode.Map16, 0, 0)
	}
	return outer
}

func (w *reply) close(outer openMap) {
	if w.json {
		w.out = append(w.out, '}')
	} else {
		binary.BigEndian.PutUint16(w.out[w.current.at+1:], w.current.fields)
	}
	w.current = outer
}

func (w *reply) size() int { return len(w.out) - w.start }

// growth bounds how many times larger than in msgpack a reply's tensors are.
func (w *reply) growth() int64 {
	if w.json {
		return wire.JSONGrowth
	}
	return 1
}

func (w *reply) check(err error) {
	if w.err == nil {
		w.err = err
	}
}

// key starts a field, whose value must follow.
func (w *reply) key(name string) {
	w.current.fields++
	if !w.json {
		w.check(w.encoder.EncodeString(name))
		return
	}
	if w.current.fields > 1 {
		w.out = append(w.out, ',')
	}
	w.out = append(strconv.AppendQuote(w.out, name), ':')
}

func (w *reply) put(name string, value any) {
	w.key(name)
	if w.json {
		w.check(json.NewEncoder(&w.out).Encode(value))
		w.out = bytes.TrimSuffix(w.out, []byte("\n"))
	} else {
		w.check(w.encoder.Encode(value))
	}
}

// putInt is put without the allocation that boxing a number costs.
func (w *reply) putInt(name string, n uint64) {
	w.key(name)
	if w.json {
		w.out = strconv.AppendUint(w.out, n, 10)
	} else {
		w.check(w.encoder.EncodeUint(n))
	}
}

// putSeed writes a string in JSON, whose readers would round a number of 64 bits.
func (w *reply) putSeed(name string, seed uint64) {
	if w.json {
		w.put(name, strconv.FormatUint(seed, 10))
	} else {
		w.putInt(name, seed)
	}
}

// putMaps writes a list of n maps. Fill puts the fields of each.
func (w *reply) putMaps(name string, n int, fill func(i int)) {
	w.key(name)
	if w.json {
		w.out = append(w.out, '[')
	} else {
		w.check(w.encoder.EncodeArrayLen(n))
	}
	for i := range n {
		if w.json && i > 0 {
			w.out = append(w.out, ',')
		}
		outer := w.open()
		fill(i)
		w.close(outer)
	}
	if w.json {
		w.out = append(w.out, ']')
	}
}

func putTensor[E wire.Element](w *reply, name string, tensor []E) {
	w.key(name)
	if w.json {
		w.out = wire.AppendJSON(w.out, tensor)
		return
	}
	w.check(w.encoder.EncodeBytesLen(wire.Size(tensor)))
	w.out = wire.Pack(w.out, tensor)
}

// putExtra leaves out a tensor that is empty because nobody asked for it.
func putExtra[E wire.Element](w *reply, name string, tensor []E) {
	if len(tensor) > 0 {
		putTensor(w, name, tensor)
	}
}

// putFields puts each field of a struct that a pointer leads to, as its json tag says.
func (w *reply) putFields(pointer any) {
	for field, value := range reflect.ValueOf(pointer).Elem().Fields() {
		if name, optional := strings.CutSuffix(field.Tag.Get("json"), ",omitempty"); !optional || !value.IsZero() {
			w.put(name, value.Interface())
		}
	}
}
