package assassination

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

// load builds the scenario that some lines of a config describe.
func load(lines string) (rules.Scenario, error) {
	doc, err := configs.Parse("test.yaml", []byte("scenario: assassination\n"+lines))
	if err != nil {
		return nil, err
	}
	var c Config
	if err := doc.Decode(&c); err != nil {
		return nil, err
	}
	s, err := New(c)
	return s, doc.Locate(err)
}

// scene is a game under test, with all that has happened since its dice were last loaded.
type scene struct {
	*game
	t   *testing.T
	log rules.Log
}

func begin(t *testing.T, lines string, seed uint64) *scene {
	t.Helper()
	built, err := load(lines)
	if err != nil {
		t.Fatal(err)
	}
	s := &scene{game: built.NewGame().(*game), t: t}
	s.Reset(seed, &s.log)
	return s
}

// stage describes a posed game on a bare table. The first defender is the target. A captain who is too far off to
// matter is added to the defenders, and any decoys that are not listed lie along the north edge.
type stage struct {
	attackers, defenders string
	decoys               []string
	terrain              string
}

// pose returns a stage as the attacker's first turn begins.
func pose(t *testing.T, st stage) *scene {
	t.Helper()
	decoys := slices.Clone(st.decoys)
	for len(decoys) < Chits-strings.Count(st.attackers, "at:") {
		decoys = append(decoys, fmt.Sprintf("[%d, 95]", 2+2*len(decoys)))
	}
	s := begin(t, fmt.Sprintf("table: {width: 96, depth: 96, scatter: 0, terrain: [%s]}\nchits: [%s]\n"+
		"forces: [{warriors: [%s]}, {warriors: [%s, {type: captain, experience: 500, at: [94, 60]}]}]",
		st.terrain, strings.Join(decoys, ", "), st.attackers, st.defenders), 1)
	s.choose(s.defenders()[0].ID)
	return s
}

func at(x, y float64) table.Point {
	return table.Point{X: table.Dist(math.Round(x * float64(table.Inch))), Y: table.Dist(math.Round(y * float64(table.Inch)))}
}

func (s *scene) chitAt(x, y float64) *rules.Model {
	s.t.Helper()
	i := slices.IndexFunc(s.chits(), func(m rules.Model) bool { return m.At == at(x, y) })
	if i < 0 {
		s.t.Fatalf("there is no chit at (%v, %v)", x, y)
	}
	return &s.chits()[i]
}

// roll loads the dice, and forgets the events so far.
func (s *scene) roll(faces ...int) { s.Dice, s.log.Events = dice.Loaded(faces...), nil }

func (s *scene) do(kind rules.Kind, target rules.ID, to table.Point) {
	s.t.Helper()
	if err := s.Apply(rules.Action{Kind: kind, Target: target, To: to}, &s.log); err != nil {
		s.t.Fatal(err)
	}
}

func (s *scene) act(kind rules.Kind, target rules.ID) {
	s.t.Helper()
	s.do(kind, target, table.Point{})
}
func (s *scene) choose(id rules.ID) { s.t.Helper(); s.act(rules.Choose, id) }

// passUntil takes the first option until done reports true, or the game is over.
func (s *scene) passUntil(done func() bool) {
	s.t.Helper()
	for d := &s.Decision; !done() && s.Phase != rules.Over; {
		s.do(d.Options[0].Kind, d.Options[0].Target, d.Zone.Area.Min)
	}
}

func (s *scene) passTo(q rules.Question, m *rules.Model) {
	s.t.Helper()
	s.passUntil(func() bool { return s.Decision.Question == q && s.Decision.Actor == m.ID })
	if s.Phase == rules.Over {
		s.t.Fatalf("%s %d never had a %v decision", m.Name, m.ID, q)
	}
}

func (s *scene) passToEnd() { s.t.Helper(); s.passUntil(func() bool { return false }) }

// move plays on to a model's move, and makes it.
func (s *scene) move(m *rules.Model, kind rules.Kind, x, y float64) {
	s.t.Helper()
	s.passTo(rules.AskMove, m)
	s.do(kind, rules.None, at(x, y))
}

// watch plays on through the end of the defender's movement with loaded dice.
func (s *scene) watch(faces ...int) {
	s.t.Helper()
	s.passTo(rules.AskMove, &s.defenders()[len(s.defenders())-1])
	s.roll(faces...)
	s.act(rules.Hold, rules.None)
}

// reach returns how far the open decision lets its actor go in some way, or 0.
func (s *scene) reach(kind rules.Kind) float64 {
	o, _ := s.Decision.Find(kind)
	return o.Reach.Inches()
}

func (s *scene) offers(kind rules.Kind, target rules.ID) bool {
	return slices.ContainsFunc(s.Decision.Options, func(o rules.Option) bool { return o.Kind == kind && o.Target == target })
}

// needs lists what each roll of a test has needed.
func (s *scene) needs(test rules.Test) []int {
	var needs []int
	for _, e := range s.log.Events {
		if e.Test == test {
			needs = append(needs, e.Need)
		}
	}
	return needs
}

// toldTo lists the types of the events that a seat has been told, apart from the phases.
func (s *scene) toldTo(seat rules.Seat) []rules.EventType {
	var types []rules.EventType
	for _, e := range s.log.Events {
		if e.Audience.Has(seat) && e.Type != rules.Began {
			types = append(types, e.Type)
		}
	}
	return types
}

func (s *scene) viewOf(seat rules.Seat) *rules.View {
	v := new(rules.View)
	s.View(seat, v)
	return v
}

func want[T any](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(wanted) {
		t.Errorf("%s = %v, want %v", what, got, wanted)
	}
}
