package policy

import (
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

// A Reward is what a finished game pays a learner, and so what its value head expects.
type Reward string

// The rewards. They differ only in a scenario that grades its victories.
const (
	// Return is the scenario's own.
	Return Reward = "return"
	// Win pays all victories alike, as a score counts them.
	Win Reward = "win"
)

// Of is what a seat is paid for a finished game. Any reward but [Win] is the return.
func (r Reward) Of(e *env.Env, seat rules.Seat) float32 {
	if r != Win {
		return e.Return(seat)
	}
	return float32(rules.Split(e.Result().Winners, len(e.Scenario().Spec().Seats)).Returns[seat]) / rules.Win
}
