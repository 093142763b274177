package protocol

import (
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env/internal/wire"
)

const (
	// maxFields is more than any op takes, so that finding a field stays cheap whatever is sent.
	maxFields = 32
	// maxName bounds a field's key, and any name or token.
	maxName = 1024
)

// A request is a message being read. It keeps the first fault that it meets, and its getters then return harmless
// values, so an op reads all its fields and checks err once, before it changes anything.
type request struct {
	fields
	json bool // it was translated from JSON
	err  error
}

// fields is a map in a request.
type fields struct {
	of      *request
	prefix  string // leads each name in messages, as in "from."
	entries []entry
}

type entry struct {
	key   []byte
	value wire.Value
}

// A field is a value in a request, with the name by which a refusal calls it.
type field struct {
	wire.Value
	of   *request
	name string
}

// start makes r read message, reusing its memory.
func (r *request) start(message wire.Value, fromJSON bool) {
	r.json, r.err = fromJSON, nil
	r.fields = fields{of: r, entries: r.entries[:0]}
	if message.Kind() == wire.Nil {
		r.refuse(BadRequest, "a request must be a map, not nil")
	}
	r.add(field{message, r, "a request"})
}

// forget lets go of the message, which belongs to the carrier.
func (r *request) forget() { clear(r.entries) }

func (r *request) refuse(code Code, format string, args ...any) {
	if r.err == nil {
		r.err = refuse(code, format, args...)
	}
}

func (m *fields) add(source field) {
	if !source.is(wire.Map) {
		return
	}
	if source.Len() > maxFields {
		source.invalid("has %d fields, and no map in a request needs more than %d", source.Len(), maxFields)
		return
	}
	for key, value := range source.Entries() {
		if key.Kind() != wire.String || len(key.Bytes()) > maxName {
			source.invalid("must have short strings for keys")
			return
		}
		if slices.ContainsFunc(m.entries, func(e entry) bool { return string(e.key) == string(key.Bytes()) }) {
			m.of.refuse(BadRequest, "%s is given twice", quote(m.prefix+string(key.Bytes())))
		}
		m.entries = append(m.entries, entry{key.Bytes(), value})
	}
}

// allow refuses any field but those named.
func (m *fields) allow(names ...string) {
	for _, e := range m.entries {
		if !slices.ContainsFunc(names, func(name string) bool { return name == string(e.key) }) {
			m.of.refuse(BadRequest, "%s", unknown(m.prefix+"field", string(e.key), names))
		}
	}
}

// get returns an optional field, which is nil if it was left out.
func (m *fields) get(name string) field {
	f := field{of: m.of, name: m.prefix + name}
	for _, e := range m.entries {
		if string(e.key) == name {
			f.Value = e.value
		}
	}
	return f
}

// need returns a field that must be given.
func (m *fields) need(name string) field {
	f := m.get(name)
	if !f.given() {
		f.invalid("is missing")
	}
	return f
}

func (f field) given() bool { return f.Kind() != wire.Nil }

func (f field) invalid(format string, args ...any) {
	f.of.refuse(BadRequest, "%s %s", f.name, fmt.Sprintf(format, args...))
}

// is reports whether the field has a kind, and refuses it if it is given with another.
func (f field) is(kind wire.Kind) bool {
	if f.given() && f.Kind() != kind {
		f.invalid("must be %v, not %v", kind, f.Kind())
	}
	return f.Kind() == kind
}

// within refuses a field whose encoding takes more than limit bytes.
func (f field) within(limit int) bool {
	size := len(f.Raw())
	if f.Kind() == wire.String || f.Kind() == wire.Bin {
		size = len(f.Bytes())
	}
	if size > limit {
		f.of.refuse(Limit, "%s takes %d bytes, over the limit of %d", f.name, size, limit)
	}
	return size <= limit
}

// fields reads a map that is nested in the request.
func (f field) fields() *fields {
	m := &fields{of: f.of, prefix: f.name + "."}
	m.add(f)
	return m
}

func (f field) flag() bool { return f.is(wire.Bool) && f.Bool() }

// text reads a short string, such as a name.
func (f field) text() string {
	if !f.is(wire.String) || !f.within(maxName) {
		return ""
	}
	if !utf8.Valid(f.Bytes()) {
		f.invalid("is not UTF-8")
		return ""
	}
	return string(f.Bytes())
}

// file reads a file's bytes, which JSON carries in base64.
func (f field) file() []byte {
	switch {
	case !f.of.json && f.is(wire.Bin):
		return f.Bytes()
	case !f.of.json || !f.is(wire.String):
		return nil
	}
	file, err := base64.StdEncoding.AppendDecode(nil, f.Bytes())
	if err != nil {
		f.invalid("must be a file's bytes in base64: %v", err)
	}
	return file
}

// choice returns the index of the field's value among names, or 0 if it is not given.
func (f field) choice(names ...string) int {
	if !f.given() {
		return 0
	}
	name := f.text()
	i := slices.Index(names, name)
	if i < 0 {
		f.of.refuse(BadRequest, "%s", unknown(f.name, name, names))
	}
	return max(i, 0)
}

// integer reads a whole number from least to most. It returns least if there is none.
func (f field) integer(least, most int) int {
	if !f.is(wire.Int) {
		return least
	}
	bits, negative := f.Int()
	if n := int64(bits); (n < 0) == negative && int64(least) <= n && n <= int64(most) {
		return int(n)
	}
	if most == math.MaxInt && (negative || bits < uint64(least)) {
		f.invalid("must be at least %d, not %s", least, digits(bits, negative))
	} else {
		f.invalid("must be from %d to %d, not %s", least, most, digits(bits, negative))
	}
	return least
}

// count reads a positive number, on which the server has a limit for the reason given.
func (f field) count(limit int, reason string) int {
	if f.Kind() == wire.Int {
		if bits, negative := f.Int(); !negative && bits > uint64(limit) {
			f.of.refuse(Limit, "%s is %d, over the limit of %d %s", f.name, bits, limit, reason)
		}
	}
	return f.integer(1, math.MaxInt)
}

func digits(bits uint64, negative bool) string {
	if negative {
		return strconv.FormatInt(int64(bits), 10)
	}
	return strconv.FormatUint(bits, 10)
}

// number reads an integer or a finite float.
func (f field) number() float64 {
	if f.Kind() != wire.Int && !f.is(wire.Float) {
		return 0
	}
	n := f.Number()
	if math.IsNaN(n) || math.IsInf(n, 0) {
		f.invalid("must be a finite number, not %v", n)
		return 0
	}
	return n
}

// seed reads a 64-bit seed, which carriers without such integers send as a string.
func (f field) seed() uint64 {
	if f.Kind() == wire.String {
		seed, err := strconv.ParseUint(f.text(), 10, 64)
		if err != nil {
			f.invalid("must be from 0 to 2^64-1, not %s", quote(f.text()))
		}
		return seed
	}
	if !f.is(wire.Int) {
		return 0
	}
	bits, negative := f.Int()
	if negative {
		f.invalid("must be from 0 to 2^64-1, not %d", int64(bits))
	} else if f.of.json && bits > wire.MaxExact {
		f.invalid("must be a string if it is 2^53 or more, since a JSON number that large may have been rounded")
	}
	return bits
}

// list reads a list of at most so many items, and stops at the first fault.
func list[T any](f field, most int, read func(field) T) []T {
	if !f.is(wire.List) {
		return nil
	}
	if f.Len() > most {
		f.invalid("has %d items, and may have %d", f.Len(), most)
		return nil
	}
	items, name := make([]T, f.Len()), "each of "+f.name
	for i, value := range f.Items() {
		item := field{value, f.of, name}
		if !item.given() {
			f.invalid("has nil at index %d", i)
		}
		if f.of.err != nil {
			break
		}
		items[i] = read(item)
	}
	return items
}

// tensor fills dst exactly, from bin or from a list.
func tensor[E wire.Element](f field, dst []E, read func(field) E) {
	switch kind := f.Kind(); {
	case kind == wire.Bin && len(f.Bytes()) == wire.Size(dst):
		wire.Unpack(dst, f.Bytes())
	case kind == wire.Bin:
		f.invalid("has %d bytes, and %T[%d] takes %d", len(f.Bytes()), *new(E), len(dst), wire.Size(dst))
	case kind == wire.List && f.Len() == len(dst):
		copy(dst, list(f, len(dst), read))
	case kind == wire.List:
		f.invalid("has %d items, and needs %d", f.Len(), len(dst))
	case f.of.json:
		f.invalid("must be a list, not %v", kind)
	default:
		f.invalid("must be bin or a list, not %v", kind)
	}
}

// tree reads any value as package configs takes it. The library's decoder would let a repeated key pass.
func (f field) tree() any {
	switch f.Kind() {
	case wire.Bool:
		return f.Bool()
	case wire.Int:
		return digits(f.Int())
	case wire.Float:
		return f.Number()
	case wire.String:
		return f.text()
	case wire.Bin:
		return f.Bytes()
	case wire.List:
		items := make([]any, f.Len())
		for i, item := range f.Items() {
			items[i] = field{item, f.of, f.name}.tree()
		}
		return items
	case wire.Map:
		entries := map[string]any{}
		for key, value := range f.Entries() {
			name := field{key, f.of, "a key in " + f.name}.text()
			if _, repeated := entries[name]; repeated {
				f.invalid("gives %s twice", quote(name))
			}
			entries[name] = field{value, f.of, f.name}.tree()
		}
		return entries
	default:
		return nil
	}
}

// unknown words the refusal of a name that is not among those known, with a suggestion.
func unknown(what, name string, known []string) string {
	what = strings.ReplaceAll(what, ".", " ")
	i, err := configs.Choose("", what, name, known)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("unknown %s %s (did you mean %q?)", what, quote(name), known[i])
}

// quote makes a client's text safe and short enough to put in a message.
func quote(text string) string { return fmt.Sprintf("%.80q", text) }
