// Package board is the state that both base games share. Its methods change models and roll dice, and tell the log
// as they do, so that events and state cannot drift apart.
package board

import (
	"slices"
	"unsafe"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/internal/dice"
	"github.com/skirmish/skirmish/rules/table"
)

// Board is a table with its models, dice and pending decision.
type Board struct {
	Models   []rules.Model
	Decision rules.Decision
	Dice     dice.Dice
	// Log is set only while Reset or Apply runs.
	Log *rules.Log
	// Audience holds the seats that witness what happens now.
	Audience rules.Seats
	// Secret holds conditions of which only the Keepers are told.
	Secret          rules.Condition
	Keepers         rules.Seats
	Seats           int
	Turn, TurnLimit int
	Active          rules.Seat
	Phase           rules.Phase
	Table           table.Table
}

// Start empties the board for a new game. The caller then lays the table and adds the models.
func (b *Board) Start(seed uint64, seats, turnLimit int, log *rules.Log) {
	b.Models = b.Models[:0]
	b.Dice, b.Log, b.Audience = dice.Seeded(seed), log, rules.Everyone
	b.Seats, b.Turn, b.TurnLimit, b.Active, b.Phase = seats, 0, turnLimit, rules.Nobody, rules.SetUp
	b.Secret, b.Keepers = 0, 0
	b.Ask(rules.Nobody, 0, rules.None)
}

// Add brings a model into the game, in reserve. The pointer is good until the next Add.
func (b *Board) Add(card *rules.Card, seat rules.Seat) *rules.Model {
	b.Models = append(b.Models, rules.Model{
		Card: card, ID: rules.ID(len(b.Models)), Seat: seat, Status: rules.Reserve, Wounds: card.W,
		Unit: rules.None, Link: rules.None,
	})
	return &b.Models[len(b.Models)-1]
}

// CopyFrom makes b a copy of o, keeping b's own slices.
func (b *Board) CopyFrom(o *Board) {
	models, options := b.Models[:0], b.Decision.Options[:0]
	models, options = append(models, o.Models...), append(options, o.Decision.Options...)
	*b = *o
	b.Models, b.Decision.Options = models, options
}

// Ask opens a decision with no options yet.
func (b *Board) Ask(seat rules.Seat, q rules.Question, actor rules.ID) {
	d := &b.Decision
	d.Seat, d.Question, d.Actor, d.Subject, d.Options, d.Zone = seat, q, actor, rules.None, d.Options[:0], rules.Zone{}
}

// Offer adds an option to the open decision.
func (b *Board) Offer(kind rules.Kind, target rules.ID, reach table.Dist) {
	b.Decision.Options = append(b.Decision.Options, rules.Option{Kind: kind, Target: target, Reach: reach})
}

// ToAct returns the seat that must decide.
func (b *Board) ToAct() rules.Seat { return b.Decision.Seat }

// Finish ends the game.
func (b *Board) Finish() {
	b.Phase = rules.Over
	b.Ask(rules.Nobody, 0, rules.None)
}

// Show fills v with the open table. The scenario then takes out its secrets, and adds markers and the score.
func (b *Board) Show(seat rules.Seat, v *rules.View) {
	v.Seat, v.Seats, v.Table = seat, b.Seats, &b.Table
	v.Models, v.Markers = append(v.Models[:0], b.Models...), v.Markers[:0]
	v.Turn, v.TurnLimit, v.Active, v.Phase = b.Turn, b.TurnLimit, b.Active, b.Phase
	v.Units, v.Clues, v.MinTurns, v.PlayOn, v.Second = v.Units[:0], v.Clues[:0], 0, 0, false
	v.Score = [rules.MaxSeats]int16{}
	options := v.Decision.Options[:0]
	if seat == b.Decision.Seat || seat == rules.Referee {
		options = append(options, b.Decision.Options...)
		v.Decision = b.Decision
		v.Decision.Options = options
		return
	}
	v.Decision = rules.Decision{Seat: b.Decision.Seat, Actor: rules.None, Subject: rules.None, Options: options}
}

// Conceal leaves of a model in a view only what its card says.
func Conceal(m *rules.Model) {
	*m = rules.Model{Card: m.Card, ID: m.ID, Seat: m.Seat, Status: rules.Unknown, Wounds: m.W, Unit: m.Unit, Link: rules.None}
}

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

// SetLink ties a model to a tent, a carrier or a warrior.
func (b *Board) SetLink(m *rules.Model, to rules.ID) {
	if b.Log != nil && m.Link != to {
		b.Tell(rules.Event{Type: rules.Linked, Model: m.ID, Target: to})
	}
	m.Link = to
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

// Mark tells of a new marker, and returns it for the scenario to keep.
func (b *Board) Mark(kind rules.MarkerKind, model rules.ID, at table.Point, facing table.Angle) rules.Marker {
	if b.Log != nil {
		b.Tell(rules.Event{Type: rules.Marked, Marker: kind, Model: model, Target: rules.None, At: at, Facing: facing})
	}
	return rules.Marker{Kind: kind, Model: model, At: at, Facing: facing, Turn: int16(b.Turn)}
}

// Announce tells the present audience all that a picture shows of a model whose doings were kept from them.
func (b *Board) Announce(m *rules.Model) {
	if b.Log == nil {
		return
	}
	b.Place(m, m.At, m.Status)
	b.Tell(rules.Event{Type: rules.Wounded, Model: m.ID, Target: rules.None, Wounds: int(m.Wounds)})
	b.Tell(rules.Event{Type: rules.Changed, Model: m.ID, Target: rules.None, Conditions: m.Conditions & rules.Shown})
	b.Tell(rules.Event{Type: rules.Linked, Model: m.ID, Target: m.Link})
}

// Footprint returns the memory that a step of a game is likely to touch, so that a batch can prefetch it. The game
// is the struct that embeds b. Most of that is room for terrain, of which the unused part is left out.
func Footprint[G any](game *G, b *Board) [4][]byte {
	whole, pieces := bytesOf(unsafe.Slice(game, 1)), b.Table.Pieces()
	start := int(uintptr(unsafe.Pointer(unsafe.SliceData(pieces))) - uintptr(unsafe.Pointer(game)))
	size := int(unsafe.Sizeof(table.Piece{}))
	return [...][]byte{
		whole[:start+len(pieces)*size], whole[start+table.MaxPieces*size:], bytesOf(b.Models), bytesOf(b.Decision.Options),
	}
}

func bytesOf[T any](list []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), uintptr(len(list))*unsafe.Sizeof(list[0]))
}
