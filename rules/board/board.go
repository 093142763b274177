// Package board is the state that both base games share. Its methods change models and roll dice, and tell the log
// as they do, so that events and state cannot drift apart.
package board

import (
	"fmt"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/dice"
	"github.com/skirmish/skirmish/rules/table"
)

// Board is a table with its models, dice and pending decision.
type Board struct {
	Models []rules.Model
	// Markers are those that have been laid.
	Markers []rules.Marker
	// unseen has, for each seat, a bit for each of the markers that it does not know of.
	unseen [rules.MaxSeats]uint64
	// Score is in every seat's view, so it must not depend on a secret.
	Score    [rules.MaxSeats]int16
	Decision rules.Decision
	Dice     dice.Dice
	// Log is set only while Reset or Apply runs.
	Log *rules.Log
	// Audience holds the seats that witness what happens now.
	Audience rules.Seats
	// Secret holds conditions of which only the Keepers are told.
	Secret  rules.Condition
	Keepers rules.Seats
	// Lasting holds conditions that a model keeps when it leaves the table.
	Lasting         rules.Condition
	Seats           int
	Turn, TurnLimit int
	Active          rules.Seat
	Phase           rules.Phase
	Table           table.Table
}

// Start empties the board for a new game. The caller then lays the table and adds the models.
func (b *Board) Start(seed uint64, seats, turnLimit int, log *rules.Log) {
	b.Models, b.Markers, b.Score = b.Models[:0], b.Markers[:0], [rules.MaxSeats]int16{}
	b.Dice, b.Log, b.Audience = dice.Seeded(seed), log, rules.Everyone
	b.Seats, b.Turn, b.TurnLimit, b.Active, b.Phase = seats, 0, turnLimit, rules.Nobody, rules.SetUp
	b.Secret, b.Keepers, b.Lasting, b.unseen = 0, 0, 0, [rules.MaxSeats]uint64{}
	b.CloseDecision()
}

// Add brings a model into the game, in reserve. The pointer is good until the next Add.
func (b *Board) Add(card *rules.Card, seat rules.Seat) *rules.Model {
	if len(b.Models) == rules.MaxModels {
		panic(fmt.Sprintf("a game holds at most %d models", rules.MaxModels))
	}
	b.Models = append(b.Models, rules.NewModel(card, rules.ID(len(b.Models)), seat, rules.None))
	return &b.Models[len(b.Models)-1]
}

// DiceMark changes whenever a die is rolled. It is no seat's to know.
func (b *Board) DiceMark() uint64 { return b.Dice.Mark() }

// Copy makes b a copy of o, keeping b's own slices.
func (b *Board) Copy(o *Board) {
	models, markers, options := b.Models[:0], b.Markers[:0], b.Decision.Options[:0]
	models, markers, options = append(models, o.Models...), append(markers, o.Markers...), append(options, o.Decision.Options...)
	*b = *o
	b.Models, b.Markers, b.Decision.Options = models, markers, options
}

// Resample implements rules.Game for a scenario with no secrets.
func (b *Board) Resample(_ rules.Seat, seed uint64) { b.Dice = dice.Seeded(seed) }

// Ask opens a decision with no options yet.
func (b *Board) Ask(seat rules.Seat, q rules.Question, actor rules.ID) {
	d := &b.Decision
	d.Seat, d.Question, d.Actor, d.Subject, d.Options, d.Zone = seat, q, actor, rules.None, d.Options[:0], rules.Zone{}
	d.Spell, d.Insisted = 0, false
}

// CloseDecision leaves nobody to decide.
func (b *Board) CloseDecision() { b.Ask(rules.Nobody, "", rules.None) }

// Offer adds an option to the open decision. Its target is a model, or None.
func (b *Board) Offer(kind rules.Kind, target rules.ID, reach table.Dist) {
	b.OfferOption(rules.Option{Kind: kind, Target: target, Reach: reach})
}

// OfferOption is Offer for any option.
func (b *Board) OfferOption(o rules.Option) { b.Decision.Options = append(b.Decision.Options, o) }

// ToAct returns the seat that must decide.
func (b *Board) ToAct() rules.Seat { return b.Decision.Seat }

// Finish ends the game.
func (b *Board) Finish() {
	b.Phase = rules.Over
	b.CloseDecision()
}

// View implements rules.Game with the open table. A scenario that has secrets calls it, and then takes them out.
func (b *Board) View(seat rules.Seat, v *rules.View) {
	v.Seat, v.Seats, v.Table = seat, b.Seats, &b.Table
	v.Models, v.Markers = append(v.Models[:0], b.Models...), b.appendMarkers(v.Markers[:0], seat)
	v.Turn, v.TurnLimit, v.Active, v.Phase = b.Turn, b.TurnLimit, b.Active, b.Phase
	v.Units, v.Clues, v.MinTurns, v.PlayOn, v.Second = v.Units[:0], v.Clues[:0], 0, 0, false
	v.Score = b.Score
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
	*m = rules.NewModel(m.Card, m.ID, m.Seat, m.Unit)
	m.Status = rules.Unknown
}

// MaxSteps is how many steps a base game takes without a decision before it panics with Endless. A panic fails one
// call, where a loop would hold a core for good.
const (
	MaxSteps = 1 << 20
	Endless  = "the game goes on without a decision or an end: its plan must lead to Ask or Finish"
)

// NoOption is what a base game panics with when a decision is asked with nothing offered.
func NoOption(d *rules.Decision) string {
	return fmt.Sprintf("the decision %q has no option: Ask must be followed by Offer", d.Question)
}
