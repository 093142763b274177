package scan

import (
	"github.com/skirmish/skirmish/rules/table"
)

// Headings is how many directions a move may take.
const Headings = 16

// Frame is the point of view of an observation: its origin, and the direction that counts as ahead. Turning the
// table so that the goal lies ahead makes one lesson serve on every side of it.
type Frame struct {
	Origin table.Point
	Ahead  table.Angle
}

// See returns p in the frame: X ahead, and Y to the left.
func (f *Frame) See(p table.Point) table.Point { return p.Sub(f.Origin).Seen(f.Ahead) }

// Toward returns the point d from the origin on a heading. Headings count anticlockwise from ahead.
func (f *Frame) Toward(heading int, d table.Dist) table.Point {
	return f.Origin.Step(f.Ahead+table.Angle(heading*256/Headings), d)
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

func (f *Frame) ways() *[Headings]way {
	return (*[Headings]way)(compass[int(f.Ahead)%len(compass)][int(f.Ahead)/len(compass):])
}

// The units of a sighting, as the bits that they drop from a length.
const (
	InQuarters = 8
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

const (
	sightingSize = 24
	// full is the most that an observation holds.
	full = 127
)

// Sight works out the first n entries of a sighting, and perhaps a few more.
func (f *Frame) Sight(s *Sighting, n, unit int) {
	if _ = s.At[:n]; vectors {
		sightFours(s, n, f.Origin, &f.ways()[0], unit)
	} else {
		f.sightEach(s, n, unit)
	}
}

func (f *Frame) sightEach(s *Sighting, n, unit int) {
	scale := func(d table.Dist) int8 { return int8(min(max(d/(1<<unit), -full), full)) }
	for i, p := range s.At[:n] {
		at := f.See(p)
		s.Gap[i] = f.Origin.To(p) - s.Gap[i]
		s.Place[i], s.Away[i] = [2]int8{scale(at.X), scale(at.Y)}, scale(s.Gap[i])
	}
}
