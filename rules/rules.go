// Package rules is the contract between a scenario and whatever plays, draws or serves it.
//
// A Game is a pure state machine, with no clock, goroutine, I/O or floating point. Under one revision of the rules, its
// config, seed and actions decide everything, on any processor. It pauses only where a seat has a real choice, or
// where not pausing would give a secret away. All that a seat knows is in its View, and what is legal follows from that.
package rules

import (
	"math/bits"
	"slices"
)

// Limits of every scenario. MaxModels holds four warbands of 26, with room for a scenario's own.
const (
	MaxSeats  = 4
	MaxModels = 127
)

// Seat is a player, counted from 0 in the order of Scenario.Seats.
type Seat int8

const (
	// Nobody owns neutral models, and is to act when a game is over.
	Nobody Seat = -1
	// Referee is the seat whose view hides nothing.
	Referee Seat = -2
)

// Seats is a set of seats.
type Seats uint8

// Everyone holds every seat.
const Everyone Seats = 1<<MaxSeats - 1

// Only returns the set that holds s alone. It is empty for Nobody.
func Only(s Seat) Seats {
	if s < 0 {
		return 0
	}
	return 1 << s
}

// Has reports whether s is in the set. The Referee is in every set.
func (set Seats) Has(s Seat) bool { return s == Referee || set&Only(s) != 0 }

// Scenario is a checked config, ready to be played. It never changes, so goroutines may share it.
type Scenario interface {
	// Name is the scenario's name without a version.
	Name() string
	// Revision rises whenever a rule is corrected.
	Revision() int
	// Seats names the players. The caller must not change the slice.
	Seats() []string
	// Forces returns each seat's force. One that is drawn anew for each game has a name and no cards.
	Forces() []Force
	// NewGame returns a game that must be Reset or copied into before any other use.
	NewGame() Game
}

// Game is one game in progress. With a nil Log, only Outcome and a refusal allocate. A Game is not safe for
// concurrent use, except that any number of goroutines may View it or copy from it while none changes it.
type Game interface {
	// Reset starts the game that seed stands for, leaving no trace of earlier ones.
	Reset(seed uint64, log *Log)
	// ToAct returns the seat that must decide, or Nobody when the game is over.
	ToAct() Seat
	// Apply plays an action for the seat to act. If Decision.Allows refuses it, nothing changes.
	Apply(a Action, log *Log) error
	// View overwrites v with what seat knows, reusing v's slices. It is valid until the game next changes.
	View(seat Seat, v *View)
	// Result is zero until the game is over.
	Result() Result
	// Outcome describes a finished game.
	Outcome() Outcome
	// CopyFrom makes this game a copy of another from the same package, with its config and its coming dice.
	CopyFrom(other Game)
	// Resample redraws the coming dice and all that seat does not know, and leaves seat's view as it was. The new
	// game depends on that view and on seed, and never on the secrets that it replaces.
	Resample(seat Seat, seed uint64)
}

// Win is the return of an outright win. Every scenario's fractions divide it, so returns sum to exactly zero.
const Win = 360

// Result is who won, and what each seat is paid.
type Result struct {
	// Winners holds every seat tied for first.
	Winners Seats
	// Returns run from -Win to Win.
	Returns [MaxSeats]int16
}

// Split has each of so many seats stake an equal share, and splits the pot among the winners.
func Split(winners Seats, seats int) Result {
	r, stake := Result{Winners: winners}, Win/(seats-1)
	share := stake * seats / bits.OnesCount8(uint8(winners))
	for seat := range Seat(seats) {
		if r.Returns[seat] = int16(-stake); winners.Has(seat) {
			r.Returns[seat] += int16(share)
		}
	}
	return r
}

// Leading returns the seats that are tied for the highest of some scores.
func Leading(scores []int16) (tied Seats) {
	most := slices.Max(scores)
	for seat, score := range scores {
		if score == most {
			tied |= Only(Seat(seat))
		}
	}
	return tied
}

// Outcome is a result with its story.
type Outcome struct {
	Result
	// Words says how the game ended, such as "attacker major victory".
	Words string
	Turns int
	// Details is the scenario's aftermath. Values are strings, ints, bools, and slices and string-keyed maps of those.
	Details map[string]any
}
