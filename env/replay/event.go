package replay

import (
	"math"

	"github.com/skirmish/skirmish/rules"
)

// Event is one thing that happened. It has only the fields that apply to its type.
type Event struct {
	Type string `json:"type"`
	Test string `json:"test,omitempty"`
	Turn int    `json:"turn"`
	// Model is who acts. Target is a model too, except in a link, where it may be a piece of terrain.
	Model  *int `json:"model,omitempty"`
	Target *int `json:"target,omitempty"`
	// Text goes after the model's name and before the target's.
	Text string `json:"text,omitempty"`

	Dice      []int `json:"dice,omitempty"`
	Need      int   `json:"need,omitempty"`
	Passed    *bool `json:"passed,omitempty"`
	Strength  int   `json:"strength,omitempty"`
	Toughness int   `json:"toughness,omitempty"`

	Seat       string   `json:"seat,omitempty"`
	Phase      string   `json:"phase,omitempty"`
	Marker     string   `json:"marker,omitempty"`
	Path       []Point  `json:"path,omitempty"`
	At         *Point   `json:"at,omitempty"`
	Facing     *float64 `json:"facing,omitempty"`
	Status     string   `json:"status,omitempty"`
	Wounds     *int     `json:"wounds,omitempty"`
	Conditions []string `json:"conditions,omitempty"`

	// Audience names the seats that learn of it.
	Audience []string `json:"audience"`
}

// EventsOf converts the events that a seat has seen, which for rules.Referee is all of them. Seats names the seats.
func EventsOf(events []rules.Event, seat rules.Seat, seats []string, words *rules.Vocabulary) []Event {
	out := []Event{}
	for i := range events {
		if events[i].Audience.Has(seat) {
			out = append(out, eventOf(&events[i], seats, words))
		}
	}
	return out
}

func eventOf(e *rules.Event, seats []string, words *rules.Vocabulary) Event {
	out := Event{
		Type: string(e.Type), Turn: e.Turn, Model: idOf(e.Model), Target: idOf(e.Target), Text: e.Text,
		Audience: seatNames(e.Audience, seats),
	}
	switch e.Type {
	case rules.Rolled:
		out.Test, out.Dice, out.Strength, out.Toughness = string(e.Test), e.Dice, e.Strength, e.Toughness
		if e.Need != 0 {
			out.Need, out.Passed = e.Need, new(e.Passed)
		}
	case rules.Began:
		out.Seat, out.Phase = seatName(e.Seat, seats), e.Phase.String()
	case rules.Placed:
		out.At, out.Status = new(PointOf(e.At)), StatusName(e.Status)
	case rules.Went:
		out.Path = convert(e.Path, PointOf)
	case rules.Faced:
		out.Facing = new(e.Facing.Degrees())
	case rules.Became:
		out.Status = StatusName(e.Status)
	case rules.Wounded:
		out.Wounds = new(e.Wounds)
	case rules.Changed:
		out.Conditions = words.ConditionNames(e.Conditions)
	case rules.Marked:
		out.Marker, out.At, out.Facing = string(e.Marker), new(PointOf(e.At)), new(e.Facing.Degrees())
	}
	return out
}

// maxListed bounds an event's dice and the points of its path. The longest real ones have a few dozen.
const maxListed = 256

// event converts an event in a game of so many models.
func (d *decoder) event(e *Event, models int) rules.Event {
	out := rules.Event{
		Type: rules.EventType(e.Type), Turn: d.between("turn", e.Turn, 0, math.MaxInt16), Text: e.Text,
		Model: d.id("model", e.Model, models), Audience: rules.Seats(d.set("audience", "seat", e.Audience, d.seats)),
	}
	d.need("type", e.Type != "")
	d.need("audience", e.Audience != nil)
	if out.Type == rules.Linked {
		models = math.MaxInt8 + 1
	}
	out.Target = d.id("target", e.Target, models)
	switch out.Type {
	case rules.Rolled:
		d.need("test", e.Test != "")
		d.between("dice (their number)", len(e.Dice), 1, maxListed)
		out.Test, out.Dice, out.Need, out.Strength, out.Toughness = rules.Test(e.Test), e.Dice, e.Need, e.Strength, e.Toughness
		out.Passed = e.Need != 0 && d.need("passed", e.Passed != nil) && *e.Passed
	case rules.Began:
		out.Seat, out.Phase = d.seat("seat", e.Seat), rules.Phase(d.name("phase", "phase", e.Phase, phaseNames))
	case rules.Marked:
		d.need("marker", e.Marker != "")
		out.Marker = rules.MarkerKind(e.Marker)
		out.At, out.Facing = d.point("at", e.At), d.angle("facing", e.Facing)
	case rules.Placed, rules.Went, rules.Faced, rules.Became, rules.Wounded, rules.Changed, rules.Linked:
		d.need("model", e.Model != nil)
		d.change(e, &out)
	}
	return out
}

// change converts the fields of an event that changes a model.
func (d *decoder) change(e *Event, out *rules.Event) {
	switch out.Type {
	case rules.Placed:
		out.At = d.point("at", e.At)
		fallthrough
	case rules.Became:
		out.Status = rules.Status(d.name("status", "status", e.Status, statusNames))
	case rules.Went:
		d.between("path (its length)", len(e.Path), 1, maxListed)
		for i := range e.Path {
			out.Path = append(out.Path, d.point("path", &e.Path[i]))
		}
	case rules.Faced:
		out.Facing = d.angle("facing", e.Facing)
	case rules.Wounded:
		if d.need("wounds", e.Wounds != nil) {
			out.Wounds = d.between("wounds", *e.Wounds, math.MinInt8, math.MaxInt8)
		}
	case rules.Changed:
		out.Conditions = d.conditions(e.Conditions)
	}
}
