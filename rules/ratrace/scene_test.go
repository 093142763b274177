package ratrace

import (
	"fmt"
	"testing"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

// load builds the scenario that some lines of a config describe.
func load(lines string) (rules.Scenario, error) {
	doc, err := configs.Parse("test.yaml", []byte("scenario: ratrace\n"+lines))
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

func start(t *testing.T, lines string, seed uint64) *scene {
	t.Helper()
	built, err := load(lines)
	if err != nil {
		t.Fatal(err)
	}
	s := &scene{game: &game{s: built.(*scenario)}, t: t}
	s.Reset(seed, &s.log)
	return s
}

// bystander is a rival who is too far off to matter.
const bystander = "{type: warrior, at: [46, 46]}"

// pose sets rats and two warbands on a bare table. It is the first warband's turn.
func pose(t *testing.T, rats, own, rivals string, terrain ...string) *scene {
	t.Helper()
	return start(t, fmt.Sprintf("turn_order: [0, 1]\ntable: {scatter: 0, terrain: %s}\nrats: [%s]\nforces: [{warriors: [%s]}, {warriors: [%s]}]",
		terrain, rats, own, rivals), 1)
}

func at(x, y float64) table.Point {
	return table.Point{X: table.Dist(x * float64(table.Inch)), Y: table.Dist(y * float64(table.Inch))}
}

func (s *scene) rat(i int) *rules.Model { return &s.rats()[i] }

// roll loads the dice, and forgets the events so far.
func (s *scene) roll(faces ...int) { s.Dice, s.log.Events = dice.Loaded(faces...), nil }

// heading is the first random direction that loaded dice give.
func heading() table.Angle {
	d := dice.Loaded()
	return table.Angle(d.Below(256))
}

func (s *scene) do(kind rules.Kind, target rules.ID, to table.Point) {
	s.t.Helper()
	if err := s.Apply(rules.Action{Kind: kind, Target: target, To: to}, &s.log); err != nil {
		s.t.Fatal(err)
	}
}

func (s *scene) charge(target *rules.Model) {
	s.t.Helper()
	s.do(rules.Charge, target.ID, table.Point{})
}

// passUntil takes the first option until done reports true, or the game is over.
func (s *scene) passUntil(done func() bool) {
	s.t.Helper()
	for d := &s.Decision; !done() && s.Phase != rules.Over; {
		s.do(d.Options[0].Kind, d.Options[0].Target, d.Zone.Area.Centre())
	}
}

func (s *scene) passToMove(m *rules.Model) {
	s.t.Helper()
	s.passUntil(func() bool { return s.Decision.Question == rules.AskMove && s.Decision.Actor == m.ID })
}

func (s *scene) passToSeat(seat rules.Seat) {
	s.t.Helper()
	s.passUntil(func() bool { return s.Active == seat })
}

func (s *scene) passToEnd() { s.t.Helper(); s.passUntil(func() bool { return false }) }

// playRats plays on through the rats' turn with loaded dice. The rival must have one warrior, out of reach of all,
// and the first faces go to the mutations of that warband's combat phase.
func (s *scene) playRats(faces ...int) {
	s.t.Helper()
	s.passToMove(&s.warriors()[s.firstRat-1])
	s.roll(faces...)
	s.do(rules.Hold, rules.None, table.Point{})
}

// lock puts a warrior in combat with a rat, on the given side of it.
func (s *scene) lock(m, rat *rules.Model, side table.Angle) {
	m.At = rat.At.Step(side, m.Radius+rat.Radius+table.Touch/4)
	s.Engage(m, rat)
}

func (s *scene) kill(m *rules.Model) { s.Remove(m, rules.OutOfAction, nil) }

// give kills rats and hands them to a warrior.
func (s *scene) give(m *rules.Model, rats ...int) {
	for _, i := range rats {
		s.kill(s.rat(i))
		s.rat(i).Status, s.rat(i).Holder = rules.Carried, m.ID
	}
}

// rolls returns the rolls of one test by a model, or by any if m is nil.
func (s *scene) rolls(test rules.Test, m *rules.Model) (found []rules.Event) {
	for _, e := range s.log.Events {
		if e.Type == rules.Rolled && e.Test == test && (m == nil || e.Model == m.ID) {
			found = append(found, e)
		}
	}
	return found
}

func (s *scene) offers(kind rules.Kind) bool {
	_, ok := s.Decision.Find(kind)
	return ok
}

// near allows for the rounding of a move.
func near(a, b table.Point) bool { return a.Within(b, table.Touch) }

// bySeat reads one seat's part of an outcome's detail.
func (s *scene) bySeat(detail string, seat int) any {
	return s.Outcome().Details[detail].(map[string]any)[seats[seat]]
}
