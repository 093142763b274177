package encode

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// headings is how many directions a move may take.
const headings = 16

// frame is the point of view of an observation: its origin, and the direction that counts as ahead. Turning the
// table so that the goal lies ahead makes one lesson serve on every side of it.
type frame struct {
	origin table.Point
	ahead  table.Angle
}

// see returns p in the frame: X ahead, and Y to the left.
func (f *frame) see(p table.Point) table.Point { return p.Sub(f.origin).Seen(f.ahead) }

// toward returns the point d from the origin on a heading. Headings count anticlockwise from ahead.
func (f *frame) toward(heading int, d table.Dist) table.Point {
	return f.origin.Step(f.ahead+table.Angle(heading*256/headings), d)
}

// direction returns the cosine and sine of a in the frame.
func (f *frame) direction(a table.Angle) (cos, sin int8) {
	u := table.Point{}.Step(a-f.ahead, full)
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
var compass = func() (c [256 / headings][2 * headings]way) {
	for offset := range c {
		for h := range c[offset] {
			step := table.Point{}.Step(table.Angle(offset+h*len(c)), unitLength)
			c[offset][h] = way{int16(step.X), int16(step.Y)}
		}
	}
	return c
}()

func (f *frame) ways() *[headings]way {
	return (*[headings]way)(compass[int(f.ahead)%len(compass)][int(f.ahead)/len(compass):])
}

// longestFan keeps a length times a way within 32 bits.
const longestFan = 1 << (32 - unitBits)

// fan fills a menu with a move of length d on every heading.
func (f *frame) fan(menu *[headings]rules.Action, k rules.Kind, d table.Dist) {
	if vectors && uint32(d) < longestFan {
		fanOut(menu, f.ways(), f.origin, d, k)
	} else {
		f.fanEach(menu, k, d)
	}
}

// Steps round towards zero, so turning one by a right angle is exact.
func (f *frame) fanEach(menu *[headings]rules.Action, k rules.Kind, d table.Dist) {
	const quarter = headings / 4
	for h := range quarter {
		step := f.toward(h, d).Sub(f.origin)
		left := table.Point{X: -step.Y, Y: step.X}
		menu[h], menu[h+quarter] = going(k, f.origin.Add(step)), going(k, f.origin.Add(left))
		menu[h+2*quarter], menu[h+3*quarter] = going(k, f.origin.Sub(step)), going(k, f.origin.Sub(left))
	}
}

// The units of a sighting, as the bits that they drop from a length.
const (
	inQuarters = 8
	inHalves   = 9
)

// sighting takes a list of bases or points into the frame, and to the integers of an observation, all at once.
type sighting struct {
	at [sightingSize]table.Point
	// gap starts as what to take from each one's distance, and ends as what is left.
	gap [sightingSize]table.Dist
	// place is X and Y in the frame, and away is the gap, in the sighting's unit.
	place [sightingSize][2]int8
	away  [sightingSize]int8
}

const sightingSize = 2 * terrainSlots

// sight works out the first n entries of a sighting, and perhaps a few more.
func (f *frame) sight(s *sighting, n, unit int) {
	if vectors {
		sightFours(s, n, f.origin, &f.ways()[0], unit)
	} else {
		f.sightEach(s, n, unit)
	}
}

func (f *frame) sightEach(s *sighting, n, unit int) {
	scale := quarters
	if unit == inHalves {
		scale = halves
	}
	for i, p := range s.at[:n] {
		at := f.see(p)
		s.gap[i] = f.origin.To(p) - s.gap[i]
		s.place[i], s.away[i] = [2]int8{scale(at.X), scale(at.Y)}, scale(s.gap[i])
	}
}
