package board

import (
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Tell adds an event for the present audience. Callers check Log first, so that no event is built in training.
func (b *Board) Tell(e rules.Event) {
	e.Audience, e.Turn = b.Audience, b.Turn
	b.Log.Events = append(b.Log.Events, e)
}

// Say tells an event that changes nothing. Model and target may be nil.
func (b *Board) Say(what rules.EventType, m *rules.Model, text string, target *rules.Model) {
	if b.Log != nil {
		b.Tell(rules.Event{Type: what, Model: idOf(m), Text: text, Target: idOf(target)})
	}
}

func idOf(m *rules.Model) rules.ID {
	if m == nil {
		return rules.None
	}
	return m.ID
}

// Begin opens a phase of the active seat's turn.
func (b *Board) Begin(phase rules.Phase) {
	b.Phase = phase
	if b.Log != nil {
		b.Tell(rules.Event{Type: rules.Began, Model: rules.None, Target: rules.None, Seat: b.Active, Phase: phase})
	}
}

// Place puts a model somewhere without moving it there.
func (b *Board) Place(m *rules.Model, at table.Point, status rules.Status) {
	m.At, m.Status = at, status
	if b.Log != nil {
		b.Tell(rules.Event{Type: rules.Placed, Model: m.ID, Target: rules.None, At: at, Status: status})
	}
}

// Go moves a model along a route.
func (b *Board) Go(m *rules.Model, r *table.Route) {
	if b.Log != nil && r.End() != m.At {
		b.Tell(rules.Event{Type: rules.Went, Model: m.ID, Target: rules.None, Path: slices.Clone(r.Points())})
	}
	m.At = r.End()
}

// Face turns a model.
func (b *Board) Face(m *rules.Model, a table.Angle) {
	m.Facing = a
	if b.Log != nil {
		b.Tell(rules.Event{Type: rules.Faced, Model: m.ID, Target: rules.None, Facing: a})
	}
}

// SetStatus changes a model's status.
func (b *Board) SetStatus(m *rules.Model, s rules.Status) {
	if b.Log != nil && m.Status != s {
		b.Tell(rules.Event{Type: rules.Became, Model: m.ID, Target: rules.None, Status: s})
	}
	m.Status = s
}

// SetWounds changes the wounds that a model has left.
func (b *Board) SetWounds(m *rules.Model, wounds int) {
	if b.Log != nil && int(m.Wounds) != wounds {
		b.Tell(rules.Event{Type: rules.Wounded, Model: m.ID, Target: rules.None, Wounds: wounds})
	}
	m.Wounds = int8(wounds)
}

// SetHolder gives a model that is awake, and no token, to another to carry or hold. None lets it go.
func (b *Board) SetHolder(m *rules.Model, holder rules.ID) {
	b.tie(m, &m.Bed, rules.None)
	b.tie(m, &m.Holder, holder)
}

// PutToBed has a model that nobody holds sleep in the middle of a piece of terrain.
func (b *Board) PutToBed(m *rules.Model, piece rules.ID) {
	b.Place(m, b.Table.Pieces()[piece].Centre(), rules.Asleep)
	b.tie(m, &m.Bed, piece)
}

// SetHides puts a warrior under a token.
func (b *Board) SetHides(token *rules.Model, warrior rules.ID) { b.tie(token, &token.Hides, warrior) }

func (b *Board) tie(m *rules.Model, field *rules.ID, to rules.ID) {
	if b.Log != nil && *field != to {
		b.Tell(rules.Event{Type: rules.Linked, Model: m.ID, Target: to})
	}
	*field = to
}

// Set puts a model in some conditions. Those that are not Shown may as well be set directly.
func (b *Board) Set(m *rules.Model, c rules.Condition) { b.change(m, m.Conditions|c) }

// Clear takes a model out of some conditions.
func (b *Board) Clear(m *rules.Model, c rules.Condition) { b.change(m, m.Conditions&^c) }

func (b *Board) change(m *rules.Model, c rules.Condition) {
	if b.Log != nil && (m.Conditions^c)&rules.Shown != 0 {
		b.tellChange(m, c&rules.Shown)
	}
	m.Conditions = c
}

// tellChange gives everyone the same event whether or not the model has a secret, and then the keepers the whole truth.
func (b *Board) tellChange(m *rules.Model, shown rules.Condition) {
	e := rules.Event{Type: rules.Changed, Model: m.ID, Target: rules.None, Conditions: shown &^ b.Secret}
	if e.Conditions != m.Conditions&rules.Shown&^b.Secret {
		b.Tell(e)
	}
	if (shown|m.Conditions)&b.Secret != 0 {
		e.Conditions = shown
		b.Tell(e)
		b.Log.Events[len(b.Log.Events)-1].Audience &= b.Keepers
	}
}

// Announce tells the present audience all that a picture shows of a model whose doings were kept from them.
func (b *Board) Announce(m *rules.Model) {
	if b.Log == nil {
		return
	}
	b.Place(m, m.At, m.Status)
	b.Tell(rules.Event{Type: rules.Wounded, Model: m.ID, Target: rules.None, Wounds: int(m.Wounds)})
	b.Tell(rules.Event{Type: rules.Changed, Model: m.ID, Target: rules.None, Conditions: m.Conditions & rules.Shown})
	b.Tell(rules.Event{Type: rules.Linked, Model: m.ID, Target: *m.Tie()})
}
