package protocol

import (
	"encoding/binary"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/skirmish/skirmish/env/internal/wire"
)

// A reply is a msgpack map being appended to the carrier's buffer.
type reply struct {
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
func (w *reply) begin(dst []byte) {
	w.out, w.start, w.err = dst, len(dst), nil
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
	w.out = append(w.out, msgpcode.Map16, 0, 0)
	return outer
}

func (w *reply) close(outer openMap) {
	binary.BigEndian.PutUint16(w.out[w.current.at+1:], w.current.fields)
	w.current = outer
}

func (w *reply) size() int { return len(w.out) - w.start }

func (w *reply) check(err error) {
	if w.err == nil {
		w.err = err
	}
}

// key starts a field, whose value must follow.
func (w *reply) key(name string) {
	w.current.fields++
	w.check(w.encoder.EncodeString(name))
}

func (w *reply) put(name string, value any) {
	w.key(name)
	w.check(w.encoder.Encode(value))
}

// putInt is put without the allocation that boxing a number costs.
func (w *reply) putInt(name string, n uint64) {
	w.key(name)
	w.check(w.encoder.EncodeUint(n))
}

func putTensor[E wire.Element](w *reply, name string, tensor []E) {
	w.key(name)
	w.check(w.encoder.EncodeBytesLen(wire.Size(tensor)))
	w.out = wire.Pack(w.out, tensor)
}

// putExtra leaves out a tensor that is empty because nobody asked for it.
func putExtra[E wire.Element](w *reply, name string, tensor []E) {
	if len(tensor) > 0 {
		putTensor(w, name, tensor)
	}
}
