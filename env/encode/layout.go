package encode

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/skirmish/skirmish/rules/table"
)

// sheet is an encoder's layout and action names. An encoder embeds one and fills it once.
type sheet struct {
	fields  []Field
	actions []string
}

func (s *sheet) Layout() []Field {
	fields := slices.Clone(s.fields)
	for i := range fields {
		fields[i].Shape, fields[i].Features = slices.Clone(fields[i].Shape), slices.Clone(fields[i].Features)
	}
	return fields
}

func (s *sheet) Actions() []string { return slices.Clone(s.actions) }

// field appends a part to the layout, and returns where it lies. With 0 slots it is one plain row.
func (s *sheet) field(name string, slots int, features ...string) rows {
	shape := []int{slots, len(features)}
	if slots == 0 {
		shape = shape[1:]
	}
	offset := Size(s.fields)
	s.fields = append(s.fields, Field{Name: name, Offset: offset, Shape: shape, Features: features})
	return rows{offset, len(features)}
}

// action appends n actions, numbered if there are several, and returns the index of the first.
func (s *sheet) action(name string, n int) int {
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

// rows locates a field in an observation.
type rows struct{ offset, width int }

// at returns a slot's values.
func (r rows) at(obs []int8, slot int) []int8 {
	start := r.offset + slot*r.width
	return obs[start : start+r.width : start+r.width]
}

// slots returns a field's first n rows, which can then be written without a check for each value. Row is a struct
// with an int8 for each feature. Set its fields a statement at a time: Go works out every address on the left of a
// multiple assignment first, which doubles the cost of a row.
func slots[Row any](r rows, obs []int8, n int) []Row {
	var row Row
	if int(unsafe.Sizeof(row)) != r.width {
		panic("encode: a row does not match its layout")
	}
	return unsafe.Slice((*Row)(unsafe.Pointer(unsafe.SliceData(obs[r.offset:][:n*r.width]))), n)
}

// put fills a slot. It panics unless it is given exactly one value for each feature.
func (r rows) put(obs []int8, slot int, values ...int8) {
	if len(values) != r.width {
		panic("encode: a row does not match its layout")
	}
	copy(r.at(obs, slot), values)
}

// full is the value of a flag that is set, and of a fraction that is whole.
const full = 127

// flag is written so that it compiles without a branch, which would often be mispredicted.
func flag(b bool) int8 {
	var n int8
	if b {
		n = 1
	}
	return -n & full
}

func clip(n int) int8 { return int8(min(max(n, -full), full)) }

// fraction maps 0 to whole onto 0 to 127.
func fraction(part, whole int) int8 { return clip(part * full / max(whole, 1)) }

// quarters gives a length in quarter inches, up to about 32 inches.
func quarters(d table.Dist) int8 { return clip(int(d / (table.Inch / 4))) }

// halves gives a length in half inches, up to about 64 inches.
func halves(d table.Dist) int8 { return clip(int(d / (table.Inch / 2))) }

// stat gives a characteristic of 0 to 10.
func stat(n int8) int8 { return stats[uint8(n)] }

var stats = func() (s [256]int8) {
	for n := range s {
		s[n] = clip(12 * int(int8(n)))
	}
	return s
}()
