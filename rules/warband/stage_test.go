package warband

import (
	"slices"
	"testing"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

// stage is the base game with no scenario: a test sets models down and plays the steps that it cares about.
type stage struct {
	Game
	Plain
	t   *testing.T
	log rules.Log
}

func (s *stage) Plan()              { s.Finish() }
func (s *stage) Over() bool         { return false }
func (s *stage) Run(Step)           {}
func (s *stage) Answer(Answer) bool { return false }

func newStage(t *testing.T) *stage {
	s := &stage{t: t}
	s.Start(s, 1, 3, 1, nil)
	s.Models = make([]rules.Model, 0, 16)
	s.Table.Clear(48*table.Inch, 48*table.Inch)
	return s
}

func at(x, y float64) table.Point {
	return table.Point{X: table.Dist(x * float64(table.Inch)), Y: table.Dist(y * float64(table.Inch))}
}

func (s *stage) terrain(kind table.Kind, x0, y0, x1, y1 float64) {
	s.Table.Add(board.Usual(kind, table.Span(at(x0, y0), at(x1, y1))))
}

// put stands a stock warrior on the table.
func (s *stage) put(seat rules.Seat, x, y float64, kind string, gear ...string) *rules.Model {
	s.t.Helper()
	card, err := newCard(rules.Warrior{Type: kind, Gear: gear}, Mordheim)
	if err != nil {
		s.t.Fatal(err)
	}
	m := s.Add(card, seat)
	m.At, m.Status = at(x, y), rules.Standing
	return m
}

// duel locks a warrior of seat 0 in combat with one of seat 1, past their first round.
func (s *stage) duel(a, b []string) (*rules.Model, *rules.Model) {
	m, o := s.put(0, 20, 20, a[0], a[1:]...), s.put(1, 21, 20, b[0], b[1:]...)
	s.lock(m, o)
	return m, o
}

func (s *stage) lock(a, b *rules.Model) {
	a.Conditions |= rules.Engaged
	b.Conditions |= rules.Engaged
}

func kit(kindAndGear ...string) []string { return kindAndGear }

// load sets the next dice, and starts a new log. The test fails unless they are all rolled.
func (s *stage) load(faces ...int) {
	s.t.Helper()
	s.spent()
	s.Dice, s.log = dice.Loaded(faces...), rules.Log{}
	s.Log = &s.log
	s.t.Cleanup(s.spent)
}

func (s *stage) spent() {
	s.t.Helper()
	if left := s.Dice.Left(); left > 0 {
		s.t.Errorf("%d loaded dice were not rolled", left)
	}
}

// turn begins a seat's turn, and plays those steps up to the first real decision.
func (s *stage) turn(seat rules.Seat, steps ...Step) {
	s.Abandon()
	s.Log = &s.log
	s.BeginTurn(seat)
	s.Queue(steps...)
	s.Advance()
}

func (s *stage) act(kind rules.Kind, target *rules.Model, to table.Point) {
	s.t.Helper()
	a := rules.Action{Kind: kind, Target: rules.None, To: to}
	if target != nil {
		a.Target = target.ID
	}
	if err := s.Apply(a, &s.log); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) aim(kind rules.Kind, target *rules.Model) {
	s.t.Helper()
	s.act(kind, target, table.Point{})
}
func (s *stage) hold() { s.t.Helper(); s.aim(rules.Hold, nil) }

func (s *stage) offered(kind rules.Kind, target *rules.Model) bool {
	return slices.ContainsFunc(s.Decision.Options, func(o rules.Option) bool {
		return o.Kind == kind && (target == nil || o.Target == target.ID)
	})
}

func (s *stage) rolls(test rules.Test) []rules.Event {
	return slices.DeleteFunc(slices.Clone(s.log.Events), func(e rules.Event) bool { return e.Test != test })
}

// needs checks the number needed by each roll of a test, in order.
func (s *stage) needs(test rules.Test, want ...int) {
	s.t.Helper()
	var got []int
	for _, e := range s.rolls(test) {
		got = append(got, e.Need)
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("%s rolls needed %v, want %v", test, got, want)
	}
}

func (s *stage) is(m *rules.Model, want rules.Status) {
	s.t.Helper()
	if m.Status != want {
		s.t.Errorf("%s is %v, want %v", m.Name, m.Status, want)
	}
}

func (s *stage) stands(m *rules.Model, x, y float64) {
	s.t.Helper()
	if !m.At.Within(at(x, y), table.Inch/6) {
		s.t.Errorf("%s is at (%v, %v), want (%v, %v)", m.Name, m.At.X, m.At.Y, x, y)
	}
}

func (s *stage) check(claim string, holds bool) {
	s.t.Helper()
	if !holds {
		s.t.Errorf("not so: %s", claim)
	}
}
