package replay

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Start returns the table before anything has happened, and the events to [Apply] to it. It needs neither the config
// nor the rules. The cards of the view's models have no weapons, and the view has no units, score or decision.
func (g *Game) Start() (*rules.View, []rules.Event, error) {
	d := decoder{seats: g.Seats, words: g.vocabulary()}
	d.between("seats (their number)", len(g.Seats), 1, rules.MaxSeats)
	d.between("models (their number)", len(g.Models), 1, rules.MaxModels)
	d.between("terrain (its pieces)", len(g.Terrain), 0, table.MaxPieces)
	width, depth := d.length("table.width", g.Table.Width, table.MaxSide), d.length("table.depth", g.Table.Depth, table.MaxSide)
	if min(width, depth) < table.Inch {
		d.fail("table", "needs a width and a depth of at least an inch")
	}
	if d.err != nil {
		return nil, nil, d.err
	}
	v := &rules.View{
		Seat: rules.Referee, Seats: len(g.Seats), Vocabulary: d.words, Table: new(table.Table), Active: rules.Nobody,
		Decision: rules.Decision{Seat: rules.Nobody, Actor: rules.None, Subject: rules.None},
	}
	v.Table.Clear(width, depth)
	for _, piece := range each(&d, "terrain", g.Terrain, func(_ int, p *Piece) table.Piece { return d.piece(p) }) {
		v.Table.Add(piece)
	}
	v.Models = each(&d, "models", g.Models, func(i int, c *Card) rules.Model { return d.model(c, i) })
	events := each(&d, "events", g.Events, func(_ int, e *Event) rules.Event { return d.event(e, len(g.Models)) })
	if d.err != nil {
		return nil, nil, d.err
	}
	return v, events, nil
}

// vocabulary is the scenario's. Of one that this program lacks, the events tell enough to draw the game plainly.
func (g *Game) vocabulary() *rules.Vocabulary {
	if definition, ok := scenario.Find(g.Scenario); ok {
		return definition.Vocabulary
	}
	words := new(rules.Vocabulary)
	known := words.ConditionNames(^ownConditions)
	for i := range g.Events {
		for _, name := range g.Events[i].Conditions {
			if !slices.Contains(known, name) && len(words.Conditions) < rules.MaxOwnConditions {
				known, words.Conditions = append(known, name), append(words.Conditions, rules.ConditionWords{Name: name})
			}
		}
	}
	return words
}

// each converts a list, up to its first fault.
func each[A, B any](d *decoder, path string, list []A, f func(int, *A) B) []B {
	out := make([]B, 0, len(list))
	for i := 0; i < len(list) && d.err == nil; i++ {
		if out = append(out, f(i, &list[i])); d.err != nil {
			d.err = configs.Under(fmt.Sprintf("%s[%d]", path, i), d.err)
		}
	}
	return out
}

// Apply changes a view as an event says. To follow the game as one seat saw it, apply only the events whose audience
// has that seat: models that it has not seen stay in reserve.
func Apply(v *rules.View, e *rules.Event) {
	v.Turn = e.Turn
	switch e.Type {
	case rules.Began:
		v.Active, v.Phase = e.Seat, e.Phase
	case rules.Marked:
		v.Markers = append(v.Markers, rules.Marker{Kind: e.Marker, Model: e.Model, At: e.At, Facing: e.Facing, Turn: int16(e.Turn)})
	}
	if e.Model == rules.None {
		return
	}
	switch m := &v.Models[e.Model]; e.Type {
	case rules.Placed:
		m.At, m.Status = e.At, e.Status
	case rules.Went:
		m.At = e.Path[len(e.Path)-1]
	case rules.Faced:
		m.Facing = e.Facing
	case rules.Became:
		m.Status = e.Status
	case rules.Wounded:
		m.Wounds = int8(e.Wounds)
	case rules.Changed:
		m.Conditions = e.Conditions
	case rules.Linked:
		// Only a damaged file ties a model to one that there is not.
		if tie := m.Tie(); tie == &m.Bed || int(e.Target) < len(v.Models) {
			*tie = e.Target
		}
	}
}
