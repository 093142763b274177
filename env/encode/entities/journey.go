package entities

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// A move decision has a few dozen goals. They are gathered as straight lines, which are all drawn and tested against the
// ground at once. Only those that meet something are then planned one by one.

// A journey is the moves that are yet to be put on the menu.
type journey struct {
	lines scan.Lines
	legs  [scan.MaxLines]leg
	// manners are by pace. Walking is read only if there are two paces.
	manners  [2]manner
	twoPaces bool
	// Of the lines, spares are tried only if the one before does not arrive, and hiders hide if they end by cover.
	spares, hiders uint32
	boxRoom        [table.MaxPieces + rules.MaxModels]table.Box
}

// A leg is what a line is for.
type leg struct {
	about *entity
	pace  uint8
	why   purpose
}

// The paces of a leg. Hurrying is the fastest that is on offer, which may be a walk.
const walking, hurrying = 0, 1

// A purpose says what a move is worth a row for.
type purpose uint8

const (
	// towards is worth one if it ends an eighth of its reach from the others or, if it gets to its goal, at all apart.
	towards purpose = iota
	// arriving is the same, but only if it does not use up its reach.
	arriving
	// roaming is a mere heading. It stops at what is in the way, and only fills a wide gap.
	roaming
)

// A manner is an option to move, as it is planned.
type manner struct {
	rules.Option
	// mover has its expected reach. The rest is set only for an actor who is on the table.
	mover table.Mover
	// area holds its goals.
	area table.Box
	// hides is set for a walk that could as well be a move to hide.
	hides bool
	// charted is set if it meets nothing that the fastest mover would not.
	charted bool
}

func (s *Scene) readManners() {
	fast, slow := &s.manners[hurrying], &s.manners[walking]
	s.readManner(fast, s.fastest())
	if s.afoot() {
		fast.mover = *s.mover(&fast.Option)
	}
	if s.twoPaces = s.walk.Kind != 0 && s.run.Kind != 0; !s.twoPaces {
		return
	}
	s.readManner(slow, &s.walk)
	if slow.charted = fast.charted && slow.Gait == fast.Gait && slow.mover.Reach <= fast.mover.Reach; slow.charted {
		reach := slow.mover.Reach
		slow.mover = fast.mover
		slow.mover.Reach = reach
	} else if s.afoot() {
		slow.mover = *s.mover(&s.walk)
	}
}

func (s *Scene) readManner(m *manner, o *rules.Option) {
	m.Option, m.mover.Reach, m.area = *o, s.expectedReach(o), s.bounds.Grow(-s.margin())
	m.hides = o.Kind == rules.Move && s.hide.Kind != 0 && s.hide.Reach == o.Reach
	if m.charted = o.Gait != rules.Driven; !m.charted {
		m.area = table.Box{}.Grow(2 * table.Far)
	}
}

// travel asks for a move, which setOut will offer if it is worth a row.
func (s *Scene) travel(pace uint8, goal table.Point, about *entity, why purpose) {
	if s.lines.Len()+one(why == arriving) >= scan.MaxLines { // its spare must go with it
		s.setOut()
	}
	m, i := &s.manners[pace&1], uint(s.lines.Len())%scan.MaxLines
	l := &s.legs[i]
	l.about, l.pace, l.why = about, pace, why
	// Hiding costs a walker nothing, so one who ends by cover does, unless he has come to do something there.
	if m.hides && (about == nil || about.seat != rules.Nobody) {
		s.hiders |= 1 << i
	}
	s.lines.Add(m.area.Clamp(goal), m.mover.Reach)
}

// A chart has a bit for each line that may be blocked, that crosses slow ground, and that may end on another base.
type chart struct{ blocked, slow, crowded uint32 }

// chart tests the lines as meets and crowded would, but errs towards the worse where it says "may".
func (s *Scene) chart() (c chart) {
	if !s.afoot() {
		return c
	}
	t, m := s.View.Table, &s.manners[hurrying].mover
	// A unit's middle moves as its lead model does, so the ground is shifted by the way between them.
	offset, area := s.origin.At.Sub(m.At), table.Box{Min: m.At, Max: m.At}.Grow(m.Reach+m.Radius+1)
	shifted := func(b table.Box, by table.Dist) table.Box {
		return table.Box{Min: b.Min.Add(offset), Max: b.Max.Add(offset)}.Grow(by)
	}
	pieces, boxes, walls := t.Pieces(), s.boxRoom[:0], t.Near(area, table.BlocksMove&^m.Ignores)
	for left := walls; left != 0; {
		boxes = append(boxes, shifted(pieces[left.Pop()].Box, m.Radius))
	}
	for _, bar := range m.Bars {
		boxes = append(boxes, shifted(table.Box{Min: bar.At, Max: bar.At}, bar.Radius+m.Radius+1))
	}
	c.blocked, boxes = s.lines.Crossing(boxes), boxes[:0]
	for left := t.Near(area, table.BlocksMove|table.Difficult) &^ walls; left != 0; {
		piece := &pieces[left.Pop()]
		boxes = append(boxes, shifted(piece.Box, m.Radius*table.Dist(one(piece.Effects&table.BlocksMove != 0))))
	}
	c.slow, boxes = s.lines.Crossing(boxes), boxes[:0]
	widest := table.Dist(0)
	for _, other := range m.Crowd {
		boxes, widest = append(boxes, shifted(table.Box{Min: other.At, Max: other.At}, 0)), max(widest, other.Radius)
	}
	c.crowded = s.lines.EndingBy(boxes, widest+m.Radius)
	return c
}

// sheltered has a bit for each line that may hide, and ends by cover.
func (s *Scene) sheltered() uint32 {
	if s.hiders == 0 {
		return 0
	}
	t, from, gap, boxes := s.View.Table, s.origin.At, s.origin.Radius+rules.HidingGap, s.boxRoom[:0]
	for near := t.Near(table.Box{Min: from, Max: from}.Grow(s.hide.Reach+gap), table.Cover); near != 0; {
		boxes = append(boxes, t.Pieces()[near.Pop()].Box)
	}
	return s.lines.EndingBy(boxes, gap) & s.hiders
}

// setOut offers the moves that have been asked for. Each is left out if it would end near an earlier option, unless it
// hides there and that one does not.
func (s *Scene) setOut() {
	n, lines := s.lines.Len(), &s.lines
	if n == 0 {
		return
	}
	short := lines.Draw(s.origin.At)
	for i := range n {
		lines.Space(i, s.spacing(uint(i), short))
	}
	// These are the lines that end near an option, and near one that hides.
	var cramped, byHider uint32
	for some := s.stops; some != 0; some &= some - 1 {
		o := &s.options[first(some)]
		near := lines.Cramped(o.End)
		cramped, byHider = cramped|near, byHider|near&-uint32(one(o.Hidden))
	}
	c, sheltered := s.chart(), s.sheltered()
	for left := (1<<n - 1) &^ s.spares; len(s.options) < maxOptions; {
		if left &= ^cramped | sheltered&^byHider; left == 0 {
			break
		}
		i, bit := first(left), left&-left
		left &^= bit
		l, goal, step := &s.legs[i], lines.Goals[i], lines.Ends[i]
		m, to, end, spent := &s.manners[l.pace&1], step, step, step != goal
		if (c.blocked|c.slow|c.crowded)&bit != 0 || !m.charted {
			to, end, spent = s.plan(m, step, goal, l.why == roaming, chart{c.blocked & bit, c.slow & bit, c.crowded & bit})
		}
		if l.why == arriving && spent {
			left |= bit << 1
			continue
		}
		novel, hides := cramped&bit == 0, sheltered&^byHider&bit != 0
		if end != step {
			near := s.Near(end, max(s.spacing(i, short), m.mover.Reach/8*table.Dist(one(spent))))
			novel, hides = near&s.stops == 0, s.hiders&bit != 0 && near&s.hides == 0 && s.byCover(end)
		}
		if hides = hides && !s.found(end); novel || hides {
			near := lines.Cramped(end)
			cramped, byHider = cramped|near, byHider|near&-uint32(one(hides))
			s.keepMove(i, to, end, hides)
		}
	}
	s.clearJourney()
}

// spacing is how far line i must end from the options, given those that fall short of their goals.
func (s *Scene) spacing(i uint, short uint32) table.Dist {
	l := &s.legs[i%scan.MaxLines]
	reach := s.manners[l.pace&1].mover.Reach
	apart := max(table.Inch/4, reach>>3&-table.Dist(short>>(i%scan.MaxLines)&1))
	if l.why == roaming {
		apart = reach * 3 >> 3
	}
	return apart
}

// keepMove puts line i on the menu, with its destination and where that leads.
func (s *Scene) keepMove(i uint, to, end table.Point, hides bool) {
	l, from, goal := &s.legs[i], s.origin.At, s.lines.Goals[i]
	m, f := &s.manners[l.pace&1], s.draft()
	if m.mover.Reach < m.Reach && to == s.lines.Ends[i] && to != goal {
		to = from.Toward(goal, min(m.Reach, from.To(goal))) // the die may allow more than the mean
	}
	f.Kind, f.Target, f.To, f.End, f.about = m.Kind, m.Target, to, end, l.about
	f.Placed, f.Hidden, f.arrives, f.moved = true, hides, 0, end != from
	if hides {
		f.Kind, f.Target = rules.Hide, s.hide.Target
	}
	s.keep()
}

func (j *journey) clearJourney() {
	j.lines.Clear()
	j.spares, j.hiders = 0, 0
}
