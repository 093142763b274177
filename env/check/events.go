package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/env/render"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// witness follows a game through the events that one seat, or the referee, is told.
type witness struct {
	seat rules.Seat
	name string
	// view is what the game shows the seat, and drawn is what its events do.
	view, drawn rules.View
}

// callWitnesses seats a witness for each seat in order, and then the referee.
func (c *checker) callWitnesses() {
	c.witnesses, c.told = nil, 0
	for seat, name := range c.seats {
		c.witnesses = append(c.witnesses, witness{seat: rules.Seat(seat), name: name})
	}
	c.witnesses = append(c.witnesses, witness{seat: rules.Referee, name: "the referee"})
}

func (c *checker) eventsTellAll() error {
	recording, err := c.recorded.Recording()
	if err != nil {
		return err
	}
	fresh := recording.Events[c.told:]
	c.told = len(recording.Events)
	for i := range c.witnesses {
		w := &c.witnesses[i]
		if w.drawn.Models == nil {
			w.drawn.Models = slices.Clone(recording.Models)
		}
		if err := w.hear(fresh, &c.after); err != nil {
			return fmt.Errorf("the events of %s: %w", w.name, err)
		}
	}
	return nil
}

func (w *witness) hear(events []rules.Event, truth *rules.View) error {
	for i := range events {
		e := &events[i]
		if !e.Audience.Has(w.seat) {
			continue
		}
		if e.Model != rules.None && w.view.Models[e.Model].Status == rules.Unknown {
			return fmt.Errorf("%+v tells of a model that is still unknown", *e)
		}
		if e.Type == rules.Went && e.Path[0] != w.drawn.Models[e.Model].At {
			return fmt.Errorf("%+v does not start where the model was, at %d", *e, w.drawn.Models[e.Model].At)
		}
		replay.Apply(&w.drawn, e)
	}
	for _, marker := range truth.Markers {
		if slices.Contains(w.drawn.Markers, marker) && !slices.Contains(w.view.Markers, marker) {
			return fmt.Errorf("they tell of the marker %+v, which the view keeps secret (set Audience before laying it)", marker)
		}
	}
	return sameDrawing(&w.view, &w.drawn)
}

// look is what events say of a model.
type look struct {
	Status             rules.Status
	At                 table.Point
	Facing             table.Angle
	Wounds             int8
	Holder, Bed, Hides rules.ID
	Conditions         rules.Condition
}

func lookOf(m *rules.Model) look {
	l := look{m.Status, m.At, m.Facing, m.Wounds, m.Holder, m.Bed, m.Hides, m.Conditions & rules.Shown}
	if m.Status > rules.Fallen {
		l.At = table.Point{}
	}
	if m.Status == rules.Unknown {
		l.Status = rules.Reserve
	}
	return l
}

func sameDrawing(view, drawn *rules.View) error {
	for i := range view.Models {
		if seen, told := lookOf(&view.Models[i]), lookOf(&drawn.Models[i]); seen != told {
			return fmt.Errorf("they do not give model %d, %q, as the view does: it changed without the board's methods, "+
				"or the view shows a secret (-view, +events):\n%s", i, view.Models[i].Name, cmp.Diff(seen, told))
		}
	}
	for _, marker := range view.Markers {
		if !slices.Contains(drawn.Markers, marker) {
			return fmt.Errorf("the view shows the marker %+v, which they never told of: it is a secret, or was not laid through the board", marker)
		}
	}
	return nil
}

func (c *checker) ending() error {
	outcome, sum := c.recorded.Outcome(), 0
	for seat, paid := range outcome.Returns {
		if sum += int(paid); paid < -rules.Win || paid > rules.Win || seat >= len(c.seats) && paid != 0 {
			return fmt.Errorf("the returns are out of range: %d", outcome.Returns)
		}
	}
	switch {
	case sum != 0:
		return fmt.Errorf("the returns do not sum to zero: %d", outcome.Returns)
	case outcome.Winners == 0 || outcome.Winners>>len(c.seats) != 0:
		return fmt.Errorf("the winners are %04b", outcome.Winners)
	case outcome.Result != c.recorded.Result() || outcome.Words == "" || c.after.Phase != rules.Over:
		return fmt.Errorf("the outcome is %+v, in phase %v", outcome, c.after.Phase)
	case !cmp.Equal(outcome, c.used.Outcome()) || !cmp.Equal(outcome, c.clone.Outcome()):
		return errors.New("copies of the game have different outcomes")
	}
	if err := c.replayIsFaithful(); err != nil {
		return fmt.Errorf("its replay: %w", err)
	}
	return nil
}

// replayIsFaithful sends the game through a file, and then draws it, tells it and plays it again.
func (c *checker) replayIsFaithful() error {
	recording, err := c.recorded.Recording()
	if err != nil {
		return err
	}
	line, err := replay.Record(recording).Line()
	if err != nil {
		return err
	}
	game, err := replay.Parse(line)
	if err != nil {
		return err
	}
	drawn, events, err := game.Start()
	if err != nil {
		return err
	}
	for i := range events {
		replay.Apply(drawn, &events[i])
	}
	if *drawn.Table != *recording.Table {
		return errors.New("the terrain differs")
	}
	if err := sameDrawing(&c.after, drawn); err != nil {
		return err
	}
	if _, err := render.Account(game, rules.Referee); err != nil || c.scenario.Config() == nil {
		return err
	}
	return game.Verify(context.Background())
}
