package squad

import (
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

func at(x, y float64) table.Point {
	return table.Point{X: table.Dist(x * float64(table.Inch)), Y: table.Dist(y * float64(table.Inch))}
}

// posed is a unit in a file that runs north from a point, an inch and a half to a model. At the origin it is in reserve.
type posed struct {
	seat     rules.Seat
	at       table.Point
	warriors string
}

func ours(x, y float64, warriors string) posed   { return posed{0, at(x, y), warriors} }
func theirs(x, y float64, warriors string) posed { return posed{1, at(x, y), warriors} }

// scene is a bare 72 by 48 table in seat 0's first turn. Its home is the south-west corner, and vehicles face west.
type scene struct {
	Game
	t   *testing.T
	log rules.Log
}

// pose takes seat 0's units and then seat 1's, and numbers them in that order.
func pose(t *testing.T, units ...posed) *scene {
	t.Helper()
	forces := make([]Force, 2)
	for _, p := range units {
		var u Unit
		if err := yaml.Unmarshal([]byte("["+p.warriors+"]"), &u.Warriors); err != nil {
			t.Fatal(err)
		}
		forces[p.seat].Units = append(forces[p.seat].Units, u)
	}
	armies, err := Muster(forces, nil)
	if err != nil {
		t.Fatal(err)
	}
	s := &scene{t: t}
	s.Models = make([]rules.Model, 0, rules.MaxModels)
	s.Start(Plain{}, 1, &armies, Length{Turns: 4, PlayOn: []int8{2, 3, 4, 5, 6}}, &s.log)
	s.Table.Clear(72*table.Inch, 48*table.Inch)
	s.Homes = [2]table.Box{{Max: at(18, 18)}, {Min: at(54, 30), Max: at(72, 48)}}
	s.Turn, s.Active = 1, 0
	for i, p := range units {
		if p.at == (table.Point{}) {
			continue
		}
		for j := range s.models(i) {
			m := &s.models(i)[j]
			m.At, m.Status, m.Facing = p.at.Add(at(0, 1.5*float64(j))), rules.Standing, table.West
		}
		s.measure(s.unit(i))
	}
	s.relock()
	return s
}

func (s *scene) unit(i int) *rules.Unit     { return &s.Units[i] }
func (s *scene) models(i int) []rules.Model { return s.Units[i].Of(s.Models) }
func (s *scene) first(i int) *rules.Model   { return &s.models(i)[0] }

func (s *scene) terrain(kind table.Kind, from, to table.Point) {
	s.Table.Add(board.Usual(kind, table.Span(from, to)))
}

// rolling does something with loaded dice, and fails unless it rolls exactly those.
func (s *scene) rolling(do func(), faces ...int) {
	s.t.Helper()
	s.log.Events, s.Log = nil, &s.log
	s.Dice = dice.Loaded(append(slices.Clone(faces), 1)...)
	do()
	if left := s.Dice.Left(); left != 1 {
		s.t.Fatalf("it did not roll just the %d loaded dice (%d were left over): %v", len(faces), left-1, s.tests())
	}
}

func (s *scene) shoots(from, to int, faces ...int) {
	s.t.Helper()
	s.rolling(func() { s.shoot(s.unit(from), s.unit(to)) }, faces...)
}

func (s *scene) moves(i int, to table.Point, reach table.Dist, faces ...int) {
	s.t.Helper()
	s.rolling(func() { s.move(s.unit(i), goal{to: to}, reach) }, faces...)
}

func (s *scene) fights(i int, faces ...int) {
	s.t.Helper()
	s.rolling(func() { s.fight(s.unit(i)) }, faces...)
}

// offers returns the units that a question lets unit i attack.
func (s *scene) offers(ask func(*rules.Unit), i int) (targets []int) {
	s.CloseDecision()
	ask(s.unit(i))
	for _, o := range s.Decision.Options {
		if o.Target != rules.None {
			targets = append(targets, int(s.Models[o.Target].Unit))
		}
	}
	return targets
}

func (s *scene) tests() (tests []rules.Test) {
	for _, e := range s.log.Events {
		if e.Type == rules.Rolled {
			tests = append(tests, e.Test)
		}
	}
	return tests
}

// rolls returns the latest rolls for one test.
func (s *scene) rolls(test rules.Test) []rules.Event {
	return slices.DeleteFunc(slices.Clone(s.log.Events), func(e rules.Event) bool { return e.Test != test })
}

func (s *scene) said(what rules.EventType) bool {
	return slices.ContainsFunc(s.log.Events, func(e rules.Event) bool { return e.Type == what })
}

func (s *scene) kill(i, n int) {
	for range n {
		s.Remove(&s.models(i)[s.unit(i).Left-1], rules.OutOfAction)
	}
	s.Regather()
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s = %v, want %v", what, got, wanted)
	}
}

func wantUnits(t *testing.T, what string, got []int, wanted ...int) {
	t.Helper()
	if !slices.Equal(got, wanted) {
		t.Errorf("%s = %v, want %v", what, got, wanted)
	}
}

func wantNear(t *testing.T, what string, got, wanted table.Point) {
	t.Helper()
	if !got.Within(wanted, table.Inch/8) {
		t.Errorf("%s = %v, want %v", what, got, wanted)
	}
}

func repeat(n int, faces ...int) []int { return slices.Repeat(faces, n) }

const (
	marine      = "{type: chaos marine}"
	warrior     = "{type: warrior}"
	ravager     = "{type: ravager}"
	dreadnought = "{type: dreadnought}"
	rhino       = "{name: Tank, profile: {bs: 4}, armour: [11, 12, 10], base: 3, gear: [heavy bolter, lascannon]}"
	fiveMarines = "{type: chaos marine, count: 5}"
	lancer      = "{type: warrior, gear: [dark lance]}"
)
