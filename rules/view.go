package rules

import "github.com/skirmish/skirmish/rules/table"

// View is what one seat knows of a game, and nothing else.
type View struct {
	// Seat is whose view this is, and Seats how many are playing.
	Seat  Seat
	Seats int
	// Vocabulary words and draws what is the scenario's own. The environment sets it, and it may be nil.
	Vocabulary *Vocabulary
	// Table belongs to the game, and must not be changed.
	Table *table.Table
	// Models is indexed by ID, and has the same length all game.
	Models []Model
	// Units is indexed by Model.Unit in the squad game, and empty in the warband game.
	Units []Unit
	// Markers are what a player would note down or remember.
	Markers []Marker
	// Clues are what anyone can work out about who is under which token.
	Clues []Clue
	// Turn counts rounds from 1, and is 0 during set-up.
	Turn, TurnLimit int
	// MinTurns is how many rounds are sure to be played, where dice decide the rest. Otherwise it is 0.
	MinTurns int
	// PlayOn is the roll needed for another round after this one, or 0 where no die decides that.
	PlayOn int8
	// Second is set, in the squad game, while the side that plays last in a round has its turn.
	Second bool
	// Active is whose turn it is.
	Active Seat
	Phase  Phase
	// Score is each seat's points, where the scenario counts any.
	Score    [MaxSeats]int16
	Decision Decision
}

// Actor returns the model that this seat must decide for, or nil.
func (v *View) Actor() *Model {
	if v.Decision.Actor == None {
		return nil
	}
	return &v.Models[v.Decision.Actor]
}

// Marker returns the latest marker of a kind, or nil.
func (v *View) Marker(kind MarkerKind) *Marker {
	for i := len(v.Markers) - 1; i >= 0; i-- {
		if v.Markers[i].Kind == kind {
			return &v.Markers[i]
		}
	}
	return nil
}

// Unmasked returns the warrior under a token as he would stand if it were turned over. Any other model, and a token
// that the seat does not know to be real, is returned as it is.
func (v *View) Unmasked(m *Model) Model {
	if m.Hides == None || !m.OnTable() {
		return *m
	}
	warrior := v.Models[m.Hides]
	warrior.At, warrior.Status = m.At, Standing
	warrior.Conditions |= m.Conditions
	warrior.Spent |= Arsenal // to use any of it would tell who he is
	return warrior
}

// Clue says that at least one of some warriors is under one of some tokens. Each set has a bit for each ID.
type Clue struct{ Warriors, Tokens uint64 }

// Phase is a part of a turn.
type Phase uint8

// The phases.
const (
	SetUp Phase = iota
	Recovery
	Movement
	Shooting
	Combat
	Over
)

var phaseNames = [...]string{"set_up", "recovery", "movement", "shooting", "combat", "over"}

func (p Phase) String() string { return phaseNames[p] }

// Marker is a fact that no model carries.
type Marker struct {
	Kind MarkerKind
	// Model is whom it concerns, or None.
	Model  ID
	Facing table.Angle
	// Turn is when it was noted.
	Turn int16
	At   table.Point
}

// MarkerKind names what a marker records. Each scenario has its own.
type MarkerKind string
