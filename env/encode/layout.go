package encode

import (
	"fmt"
	"math"
	"slices"

	"github.com/skirmish/skirmish/rules"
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
	return n * full
}

func clip(n int) int8 { return int8(min(max(n, -full), full)) }

// fraction maps 0 to whole onto 0 to 127.
func fraction(part, whole int) int8 { return clip(part * full / max(whole, 1)) }

// quarters gives a length in quarter inches, up to about 32 inches.
func quarters(d table.Dist) int8 { return clip(int(d / (table.Inch / 4))) }

// halves gives a length in half inches, up to about 64 inches.
func halves(d table.Dist) int8 { return clip(int(d / (table.Inch / 2))) }

// stat gives a characteristic of 0 to 10.
func stat(n int8) int8 { return clip(12 * int(n)) }

// headings is how many directions a move may take.
const headings = 16

// frame is the point of view of an observation: its origin, and the direction that counts as ahead. Turning the
// table so that the goal lies ahead makes one lesson serve on every side of it.
type frame struct {
	origin table.Point
	ahead  table.Angle
}

// see returns p in the frame: X ahead, and Y to the left.
func (f frame) see(p table.Point) table.Point { return p.Sub(f.origin).Seen(f.ahead) }

// toward returns the point d from the origin on a heading. Headings count anticlockwise from ahead.
func (f frame) toward(heading int, d table.Dist) table.Point {
	return f.origin.Step(f.ahead+table.Angle(heading*256/headings), d)
}

// fan fills a menu with a move of length d on every heading, or on every second one if it has room for only half.
// Steps round towards zero, so turning one by a right angle is exact.
func (f frame) fan(menu []rules.Action, k rules.Kind, d table.Dist) {
	quarter := len(menu) / 4
	for h := range quarter {
		step := table.Point{}.Step(f.ahead+table.Angle(h*64/quarter), d)
		for i := h; i < len(menu); i += quarter {
			menu[i] = rules.Action{Kind: k, Target: rules.None, To: f.origin.Add(step)}
			step = table.Point{X: -step.Y, Y: step.X}
		}
	}
}

// direction returns the cosine and sine of a in the frame.
func (f frame) direction(a table.Angle) (cos, sin int8) {
	u := table.Point{}.Step(a-f.ahead, full)
	return int8(u.X), int8(u.Y)
}

// rank keeps the few nearest indexes that it is offered, in order.
type rank struct {
	// Each key is a distance above an index, subtracted from the largest integer so that an empty place is 0.
	keys [16]int64
	n    int
}

func keyOf(distance int64, index int) int64 { return math.MaxInt64 - (distance<<8 | int64(index)) }

// offer adds an index with its distance, keeping at most limit of them. Ties go to the lower index. It always
// makes the whole pass, since that costs less than one mispredicted branch.
func (r *rank) offer(limit int, distance int64, index int) {
	key, keys := keyOf(distance, index), r.keys[:limit]
	for i, kept := range keys {
		keys[i], key = max(kept, key), min(kept, key)
	}
	r.n = min(r.n+1, limit)
}

// take ranks many keys at once, keeping at most limit, which is at most 8. It is offer with the places held in
// registers, for the lists that every decision sorts.
func (r *rank) take(limit int, keys []int64) {
	r.n = min(len(keys), limit)
	var a, b, c, d, e, f, g, h int64
	if limit <= 4 {
		for _, k := range keys {
			a, b, c, d = max(a, k), max(b, min(a, k)), max(c, min(b, k)), max(d, min(c, k))
		}
	} else {
		for _, k := range keys {
			h = max(h, min(g, k))
			g = max(g, min(f, k))
			f = max(f, min(e, k))
			e = max(e, min(d, k))
			d = max(d, min(c, k))
			c = max(c, min(b, k))
			b = max(b, min(a, k))
			a = max(a, k)
		}
	}
	*(*[8]int64)(r.keys[:]) = [8]int64{a, b, c, d, e, f, g, h}
}

// index returns the index in place i.
func (r *rank) index(i int) int { return int(^r.keys[i] & 255) }
