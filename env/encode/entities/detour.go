package entities

import "github.com/skirmish/skirmish/rules/table"

// A detour goes from corner to corner of the boxes round what is in the way. That is a little longer than the tape that
// the table would pull, so whoever can get somewhere by one is sure to get there.

// maxBoxes is how many obstacles a detour goes round. It stops short of the next.
const maxBoxes = 3

// A way is the points that are yet to be passed, with the next one last.
type way struct {
	n      int
	points [2 + 3*maxBoxes]table.Point
}

// skirt returns how far the mover gets towards a goal, which a box is in the way of. It reports false if he cannot set out.
func (s *Scene) skirt(m *table.Mover, box table.Box, goal table.Point) (table.Point, bool) {
	var w way
	from, reach, area := m.At, m.Reach-berth, s.bounds.Grow(-m.Radius)
	start := from
	if box.Encloses(from) { // he is by a corner or a round base, and first steps clear of its box
		start = box.Grow(berth).Rim(from)
		if going, _ := s.meets(m, from, start); going == blocked || !area.Holds(start) {
			return from, false
		}
	}
	if w.points[0], w.n = goal, 1; box.Crosses(start, goal) && !w.round(box, start, area) {
		return from, false
	}
	w.points[w.n] = start
	w.n += one(start != from)
	for boxes := 1; ; {
		next := w.points[w.n-1]
		to, cost := next, from.To(next)
		if cost > reach {
			to, cost = from.Toward(next, reach), reach
		}
		going, obstacle := s.meets(m, from, to)
		if going == blocked && boxes < maxBoxes {
			// Two obstacles with no gap between them are gone round as one.
			if boxes++; obstacle.Encloses(next) && w.n > 1 {
				w.n, box = 1, box.Including(obstacle.Min).Including(obstacle.Max)
			} else {
				box = obstacle
			}
			if w.round(box, from, area) {
				continue
			}
		}
		if w.n--; going == blocked {
			if to, going = s.stopShort(m, from, to, obstacle); going == blocked {
				to = from
			}
			w.n = 0
		}
		if going == slow {
			to, cost = s.View.Table.Stride(m, from, to, reach)
		}
		if reach -= cost; reach <= 0 || w.n == 0 {
			if !crowded(m, to) {
				return to, true
			}
			to = drawBack(m, from, to)
			return to, !crowded(m, to)
		}
		from = to
	}
}

// round adds the corners of a box that lead from a point to the next of the way, on the shorter side that stays within
// an area. It reports false if there is none.
func (w *way) round(box table.Box, from table.Point, area table.Box) bool {
	to := w.points[w.n-1]
	if box.Encloses(from) || box.Encloses(to) {
		return false
	}
	wide, line := box.Grow(berth), to.Sub(from)
	corners := [4]table.Point{wide.Min, {X: wide.Max.X, Y: wide.Min.Y}, wide.Max, {X: wide.Min.X, Y: wide.Max.Y}}
	// Which way the line runs says which corner lies farthest to its right. The opposite one lies farthest to its left.
	right := 1 ^ one(line.Y < 0) ^ 3*one(line.X < 0)
	shortest, best := table.Far, 0 // two bits for each of three corners
	for side := range 2 {
		// Corners run anticlockwise, as one does who passes on the right. Those before and after count if they stick out.
		step, sign := 1+2*side, int64(1-2*side)
		apex := (right + 2*side) & 3
		peak, before, after := corners[apex], corners[(apex-step)&3].Sub(from), corners[(apex+step)&3]
		early := max(peak.Sub(from).Cross(before)*sign, line.Cross(before)*sign) >> 63
		late := max(to.Sub(peak).Cross(after.Sub(peak))*sign, line.Cross(after.Sub(from))*sign) >> 63
		enter, leave := (apex-step&int(early))&3, (apex+step&int(late))&3
		before, after = corners[enter], corners[leave]
		sides := table.Span(before, after)
		length := from.To(before) + sides.Size().X + sides.Size().Y + after.To(to)
		if one(length < shortest)&one(area.Holds(sides.Min))&one(area.Holds(sides.Max)) != 0 {
			shortest, best = length, leave|apex<<2|enter<<4
		}
	}
	if shortest == table.Far {
		return false
	}
	for range 3 {
		p := corners[best&3]
		w.points[w.n], best = p, best>>2
		w.n += one(p != to)
		to = p
	}
	return true
}

// stopShort ends a line before an obstacle, and before the next few that turn out to come sooner.
func (s *Scene) stopShort(m *table.Mover, from, to table.Point, obstacle table.Box) (table.Point, going) {
	going := blocked
	for tries := 0; going == blocked && tries < 3; tries++ {
		enter, _ := obstacle.Clip(from, to)
		to = from.Toward(to, max(enter-berth, 0))
		going, obstacle = s.meets(m, from, to)
	}
	return to, going
}

// drawBack returns the last point of a line at which the mover is clear of the crowd, or else its start.
func drawBack(m *table.Mover, from, to table.Point) table.Point {
	line, end := to.Sub(from), to
	length := line.Len()
	for gone, i := length, 0; i < len(m.Crowd) && length > 0; i++ {
		if other := m.Crowd[i]; other.Overlaps(table.Base{At: end, Radius: m.Radius}) {
			v, apart := other.At.Sub(from), int64(other.Radius+m.Radius+berth/2)
			ahead, aside := line.Dot(v)/int64(length), line.Cross(v)/int64(length)
			if gone = min(gone-berth, table.Dist(ahead)-root(max(apart*apart-aside*aside, 0))); gone <= 0 {
				return from
			}
			end, i = from.Toward(to, gone), -1
		}
	}
	return end
}
