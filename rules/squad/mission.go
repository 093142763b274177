package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Mission is what a scenario adds to the base game. Any hook may plan steps with Then, which are taken next, or end
// the game with Finish.
type Mission interface {
	// Run carries out one of the mission's own steps, and Answer plays the reply to a decision that it opened or
	// an option of its own kind that it offered. For one from OfferMoves, s.For is the unit that moves.
	Run(s Step)
	Answer(s Step, a rules.Action, o rules.Option)
	// TurnBegins comes before anything moves in a player's turn.
	TurnBegins()
	// OfferMoves may add options to a unit's move.
	OfferMoves(u *rules.Unit, reach table.Dist)
	// Shifted follows a unit's move, or its losses.
	Shifted(u *rules.Unit, s Shift)
	// Removed follows a model's leaving the game.
	Removed(m *rules.Model)
	// Marked follows the placing of a blast marker or template. If it plans any steps, they come before the hits.
	Marked(a Area)
	// Won follows a round of combat that was no draw, and comes before morale. The others who fought include
	// the units of the winning side that died.
	Won(winners, others Set)
}

// Plain is the base game's answer to each part of Mission. Embed it to write only those that differ.
type Plain struct{}

func (Plain) Run(Step)                                {}
func (Plain) Answer(Step, rules.Action, rules.Option) {}
func (Plain) TurnBegins()                             {}
func (Plain) OfferMoves(*rules.Unit, table.Dist)      {}
func (Plain) Shifted(*rules.Unit, Shift)              {}
func (Plain) Removed(*rules.Model)                    {}
func (Plain) Marked(Area)                             {}
func (Plain) Won(_, _ Set)                            {}

// Shift says how a unit has moved.
type Shift struct {
	// Reach is how far it was allowed. After losses it is the length of a move on foot.
	Reach table.Dist
	// Flying takes it over terrain and models. Willing marks its own move in the movement phase.
	Flying, Willing bool
}
