// Package flat is what the shipped scenarios' hand-written encoders share. Stored policies read what it writes, so none
// of that may change.
package flat

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/rules/table"
)

// Sheet is an encoder's layout and action names. An encoder embeds one and fills it once.
type Sheet struct {
	fields  []encode.Field
	actions []string
}

func (s *Sheet) Layout() []encode.Field {
	fields := slices.Clone(s.fields)
	for i := range fields {
		fields[i].Shape, fields[i].Features = slices.Clone(fields[i].Shape), slices.Clone(fields[i].Features)
	}
	return fields
}

func (s *Sheet) Actions() []string { return slices.Clone(s.actions) }

// Field appends a part to the layout, and returns where it lies. With 0 slots it is one plain row.
func (s *Sheet) Field(name string, slots int, features ...string) Rows {
	shape := []int{slots, len(features)}
	if slots == 0 {
		shape = shape[1:]
	}
	offset := encode.Size(s.fields)
	s.fields = append(s.fields, encode.Field{Name: name, Offset: offset, Shape: shape, Features: features})
	return Rows{offset, len(features)}
}

// Action appends n actions, numbered if there are several, and returns the index of the first.
func (s *Sheet) Action(name string, n int) int {
	first := len(s.actions)
	if n == 1 {
		s.actions = append(s.actions, name)
		return first
	}
	for i := range n {
		s.actions = append(s.actions, fmt.Sprintf("%s_%d", name, i))
	}
	return first
}

// Rows locates a field in an observation.
type Rows struct{ offset, width int }

// At returns a slot's values.
func (r Rows) At(obs []int8, slot int) []int8 {
	start := r.offset + slot*r.width
	return obs[start : start+r.width : start+r.width]
}

// Slots returns a field's first n rows, which can then be written without a check for each value. Row is a struct
// with an int8 for each feature. Set its fields a statement at a time: Go works out every address on the left of a
// multiple assignment first, which doubles the cost of a row.
func Slots[Row any](r Rows, obs []int8, n int) []Row {
	var row Row
	if int(unsafe.Sizeof(row)) != r.width {
		panic("flat: a row does not match its layout")
	}
	return unsafe.Slice((*Row)(unsafe.Pointer(unsafe.SliceData(obs[r.offset:][:n*r.width]))), n)
}

// As returns a whole observation as a struct that has an int8 for each feature, in the order of the layout.
func As[Observation any](obs []int8) *Observation {
	var o Observation
	return (*Observation)(unsafe.Pointer(&obs[:unsafe.Sizeof(o)][0]))
}

// Check panics unless a sheet's layout is as long as the struct that its encoder takes observations [As].
func Check[Observation any](s *Sheet) {
	var o Observation
	if int(unsafe.Sizeof(o)) != encode.Size(s.fields) {
		panic("flat: an observation does not match its layout")
	}
}

// Put fills a slot. It panics unless it is given exactly one value for each feature.
func (r Rows) Put(obs []int8, slot int, values ...int8) {
	if len(values) != r.width {
		panic("flat: a row does not match its layout")
	}
	copy(r.At(obs, slot), values)
}

// Full is the value of a flag that is set, and of a fraction that is whole.
const Full = 127

// Flag is written so that it compiles without a branch, which would often be mispredicted.
func Flag(b bool) int8 {
	var n int8
	if b {
		n = 1
	}
	return -n & Full
}

func Clip(n int) int8 { return int8(min(max(n, -Full), Full)) }

// Fraction maps 0 to whole onto 0 to 127.
func Fraction(part, whole int) int8 { return Clip(part * Full / max(whole, 1)) }

// Quarters gives a length in quarter inches, up to about 32 inches.
func Quarters(d table.Dist) int8 { return int8(min(max(d/(table.Inch/4), -Full), Full)) }

// Halves gives a length in half inches, up to about 64 inches.
func Halves(d table.Dist) int8 { return int8(min(max(d/(table.Inch/2), -Full), Full)) }

// Stat gives a characteristic of 0 to 10.
func Stat(n int8) int8 { return stats[uint8(n)] }

var stats = func() (s [256]int8) {
	for n := range s {
		s[n] = Clip(12 * int(int8(n)))
	}
	return s
}()
