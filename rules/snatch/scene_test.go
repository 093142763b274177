package snatch

import (
	"slices"
	"testing"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

func load(text string) (rules.Scenario, error) {
	doc, err := configs.Parse("test.yaml", []byte("scenario: snatch\n"+text))
	if err != nil {
		return nil, err
	}
	var cfg Config
	if err := doc.Decode(&cfg); err != nil {
		return nil, err
	}
	s, err := New(cfg)
	return s, doc.Locate(err)
}

// scene is a game under test, with the events of its latest action.
type scene struct {
	*game
	t   *testing.T
	log rules.Log
}

// begin starts a game on a bare table.
func begin(t *testing.T, settings string, seed uint64) *scene {
	t.Helper()
	scenario, err := load("table: {scatter: 0}\n" + settings)
	if err != nil {
		t.Fatal(err)
	}
	s := &scene{game: scenario.NewGame().(*game), t: t}
	s.Reset(seed, &s.log)
	return s
}

// pose starts army_0's first turn with the units where they are told to be, and one hostage put back at a point.
// Units are numbered in order, army_0's first.
func pose(t *testing.T, hostage table.Point, ours, theirs string) *scene {
	t.Helper()
	s := begin(t, "corner: south_west\nfirst_turn: army_0\nhostages_at: [[2, 46]]\n"+
		"forces: [{units: ["+ours+"]}, {units: ["+theirs+"]}]", 1)
	s.do(hold)
	s.hostage().At = hostage
	return s
}

func at(x, y float64) table.Point {
	return table.Point{X: table.Dist(x * float64(table.Inch)), Y: table.Dist(y * float64(table.Inch))}
}

var hold = rules.Action{Kind: rules.Hold}

func place(p table.Point) rules.Action { return rules.Action{Kind: rules.Place, To: p} }

func (s *scene) hostage() *rules.Model { return &s.Extras()[0] }

func (s *scene) seize() rules.Action { return rules.Action{Kind: Seize, Target: s.hostage().ID} }

func (s *scene) attack(kind rules.Kind, unit int) rules.Action {
	return rules.Action{Kind: kind, Target: s.Units[unit].Lead}
}

// holder returns the unit that holds the hostage, or None.
func (s *scene) holder() rules.ID {
	if s.hostage().Holder == rules.None {
		return rules.None
	}
	return s.Models[s.hostage().Holder].Unit
}

func (s *scene) give(unit int) {
	s.hold(s.hostage(), s.Lead(&s.Units[unit]))
	s.Fetch(s.hostage())
}

// do plays an action, which must roll at least the loaded dice.
func (s *scene) do(a rules.Action, faces ...int) {
	s.t.Helper()
	if len(faces) > 0 {
		s.Dice = dice.Loaded(faces...)
	}
	s.log.Events = nil
	if err := s.Apply(a, &s.log); err != nil {
		s.t.Fatal(err)
	}
	if len(faces) > 0 && s.Dice.Left() > 0 {
		s.t.Fatalf("%d of the loaded dice were not rolled", s.Dice.Left())
	}
}

// passive returns the first option, at the middle of its zone.
func (s *scene) passive() rules.Action {
	o := s.Decision.Options[0]
	return rules.Action{Kind: o.Kind, Target: o.Target, To: s.Decision.Zone.Area.Centre()}
}

// until plays passively up to a question.
func (s *scene) until(q rules.Question) {
	s.t.Helper()
	for s.Decision.Question != q {
		if s.ToAct() == rules.Nobody {
			s.t.Fatalf("the game ended before any %v decision", q)
		}
		s.do(s.passive())
	}
}

func (s *scene) said(what rules.EventType) bool {
	return slices.ContainsFunc(s.log.Events, func(e rules.Event) bool { return e.Type == what })
}

func (s *scene) rolls(test rules.Test) []rules.Event {
	return slices.DeleteFunc(slices.Clone(s.log.Events), func(e rules.Event) bool { return e.Test != test })
}

func (s *scene) score() [2]int16 {
	var v rules.View
	s.View(0, &v)
	return [2]int16(v.Score[:2])
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s = %v, want %v", what, got, wanted)
	}
}
