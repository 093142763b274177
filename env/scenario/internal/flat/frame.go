package flat

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Headings is how many directions a move may take.
const Headings = 16

// frame is the point of view of an observation: its origin, and the direction that counts as ahead. Turning the
// table so that the goal lies ahead makes one lesson serve on every side of it.
type frame struct {
	Origin table.Point
	Ahead  table.Angle
}

// See returns p in the frame: X ahead, and Y to the left.
func (f *frame) See(p table.Point) table.Point { return p.Sub(f.Origin).Seen(f.Ahead) }

// Toward returns the point d from the origin on a heading. Headings count anticlockwise from ahead.
func (f *frame) Toward(heading int, d table.Dist) table.Point {
	return f.Origin.Step(f.Ahead+table.Angle(heading*256/Headings), d)
}

// Direction returns the cosine and sine of a in the frame.
func (f *frame) Direction(a table.Angle) (cos, sin int8) {
	u := table.Point{}.Step(a-f.Ahead, Full)
	return int8(u.X), int8(u.Y)
}

// unitLength is that of the table's own directions, so a step of it gives one unrounded.
const (
	unitBits   = 14
	unitLength = 1 << unitBits
)

// way is a step of unitLength.
type way struct{ x, y int16 }

// compass lists the headings twice round for each angle short of the second, so any frame's lie side by side.
var compass = func() (c [256 / Headings][2 * Headings]way) {
	for offset := range c {
		for h := range c[offset] {
			step := table.Point{}.Step(table.Angle(offset+h*len(c)), unitLength)
			c[offset][h] = way{int16(step.X), int16(step.Y)}
		}
	}
	return c
}()

func (f *frame) ways() *[Headings]way {
	return (*[Headings]way)(compass[int(f.Ahead)%len(compass)][int(f.Ahead)/len(compass):])
}

// longestFan keeps a length times a way within 32 bits.
const longestFan = 1 << (32 - unitBits)

// fan fills a menu with a move of length d on every heading.
func (f *frame) fan(menu *[Headings]rules.Action, k rules.Kind, d table.Dist) {
	if vectors && uint32(d) < longestFan {
		fanOut(menu, f.ways(), f.Origin, d, k)
	} else {
		f.fanEach(menu, k, d)
	}
}

// Steps round towards zero, so turning one by a right angle is exact.
func (f *frame) fanEach(menu *[Headings]rules.Action, k rules.Kind, d table.Dist) {
	const quarter = Headings / 4
	for h := range quarter {
		step := f.Toward(h, d).Sub(f.Origin)
		left := table.Point{X: -step.Y, Y: step.X}
		menu[h], menu[h+quarter] = Going(k, f.Origin.Add(step)), Going(k, f.Origin.Add(left))
		menu[h+2*quarter], menu[h+3*quarter] = Going(k, f.Origin.Sub(step)), Going(k, f.Origin.Sub(left))
	}
}

// The units of a sighting, as the bits that they drop from a length.
const (
	inQuarters = 8
	InHalves   = 9
)

// Sighting takes a list of bases or points into the frame, and to the integers of an observation, all at once.
type Sighting struct {
	At [sightingSize]table.Point
	// Gap starts as what to take from each one's distance, and ends as what is left.
	Gap [sightingSize]table.Dist
	// Place is X and Y in the frame, and away is the gap, in the sighting's unit.
	Place [sightingSize][2]int8
	Away  [sightingSize]int8
}

const sightingSize = 2 * terrainSlots

// Sight works out the first n entries of a sighting, and perhaps a few more.
func (f *frame) Sight(s *Sighting, n, unit int) {
	if vectors {
		sightFours(s, n, f.Origin, &f.ways()[0], unit)
	} else {
		f.sightEach(s, n, unit)
	}
}

func (f *frame) sightEach(s *Sighting, n, unit int) {
	scale := Quarters
	if unit == InHalves {
		scale = Halves
	}
	for i, p := range s.At[:n] {
		at := f.See(p)
		s.Gap[i] = f.Origin.To(p) - s.Gap[i]
		s.Place[i], s.Away[i] = [2]int8{scale(at.X), scale(at.Y)}, scale(s.Gap[i])
	}
}
