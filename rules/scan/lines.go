package scan

import (
	"math"

	"github.com/skirmish/skirmish/rules/table"
)

// MaxLines lets a set of lines fit one word.
const MaxLines = 32

// Lines are straight moves from one point, each of which goes as far towards its goal as its reach allows. Every set
// has a bit for each line. The zero value is empty.
type Lines struct {
	// Ends are set by Draw.
	Goals, Ends [MaxLines]table.Point
	reach       [MaxLines]table.Dist
	// room is set by Space, and widest is the most of it.
	room   [MaxLines]table.Dist
	widest table.Dist
	// steps lead from the start to each end. Only the kernels use them.
	steps   [MaxLines]struct{ x, y int16 } //nolint:unused // through go_asm.h
	from    table.Point
	longest table.Dist
	n       int
}

// Clear takes away all the lines.
func (l *Lines) Clear() { l.n, l.longest, l.widest = 0, 0, 0 }

// Len counts the lines.
func (l *Lines) Len() int { return l.n }

// Add appends a line. There must be room, and its reach must not be negative.
func (l *Lines) Add(goal table.Point, reach table.Dist) {
	l.Goals[l.n], l.reach[l.n], l.longest = goal, reach, max(l.longest, reach)
	l.n++
}

// Draw starts the lines from a point, and returns those whose goals are out of reach.
func (l *Lines) Draw(from table.Point) (short uint32) {
	if l.from = from; vectors {
		return drawFours(l) & (1<<l.n - 1)
	}
	return l.drawEach()
}

func (l *Lines) drawEach() (short uint32) {
	for i, end := range l.Goals[:l.n] {
		if !l.from.Within(end, l.reach[i]) {
			end, short = l.from.Toward(end, l.reach[i]), short|1<<i
		}
		l.Ends[i] = end
	}
	return short
}

// Crossing returns the lines that go somewhere, and cross any of some boxes.
func (l *Lines) Crossing(boxes []table.Box) uint32 {
	if vectors && l.longest < math.MaxInt16 && len(boxes) > 0 {
		return crossEights(l, boxes) & (1<<l.n - 1)
	}
	return l.crossEach(boxes)
}

func (l *Lines) crossEach(boxes []table.Box) (some uint32) {
	for _, box := range boxes {
		for i, end := range l.Ends[:l.n] {
			if end != l.from && box.Crosses(l.from, end) {
				some |= 1 << i
			}
		}
	}
	return some
}

// EndingBy returns the lines that end at most d from any of some boxes.
func (l *Lines) EndingBy(boxes []table.Box, d table.Dist) uint32 {
	if vectors && l.longest+d < math.MaxInt16 && len(boxes) > 0 {
		return endEights(l, boxes, int32(d*d)) & (1<<l.n - 1)
	}
	return l.endEach(boxes, d)
}

func (l *Lines) endEach(boxes []table.Box, d table.Dist) (some uint32) {
	for _, box := range boxes {
		for i, end := range l.Ends[:l.n] {
			if box.Clamp(end).Within(end, d) {
				some |= 1 << i
			}
		}
	}
	return some
}

// Space says how much room a line needs round its end. Every line's must be given before Cramped is called.
func (l *Lines) Space(i int, room table.Dist) { l.room[i], l.widest = room, max(l.widest, room) }

// Cramped returns the lines that have p in the room that they need.
func (l *Lines) Cramped(p table.Point) uint32 {
	if vectors && l.longest+l.widest < math.MaxInt16 {
		return crampAll(l, p.Sub(l.from)) & (1<<l.n - 1)
	}
	return l.crampEach(p)
}

func (l *Lines) crampEach(p table.Point) (some uint32) {
	for i := l.n - 1; i >= 0; i-- {
		step := l.Ends[i].Sub(p)
		some += some + uint32(uint64(step.Dot(step)-int64(l.room[i])*int64(l.room[i])-1)>>63)
	}
	return some
}
