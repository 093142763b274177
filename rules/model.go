package rules

import "github.com/skirmish/skirmish/rules/table"

// ID is the index of a model in a game. As an action's target it may instead count units, pieces or choices.
type ID int8

// None is no model.
const None ID = -1

// Model is a model as it stands now.
type Model struct {
	*Card
	At         table.Point
	Conditions Condition
	ID         ID
	Seat       Seat
	Status     Status
	Wounds     int8
	Facing     table.Angle
	// Unit is the index of the model's unit or henchman group, or None.
	Unit ID
	// Holder is the model that carries or holds this one, or None.
	Holder ID
	// Bed is the piece of terrain that the model was put to sleep in, or None.
	Bed ID
	// Hides is the warrior under a Token, or None.
	Hides ID
	// Stride is the inches that a warrior adds to this turn's move.
	Stride int8
	// Spent is the base game's note of what the model has used up.
	Spent uint16
}

// Arsenal is the part of [Model.Spent] that holds what a warrior can attack with just once.
const Arsenal = 0x7f

// NewModel returns a model as every game begins it: in reserve, with all its wounds and no ties.
func NewModel(card *Card, id ID, seat Seat, unit ID) Model {
	return Model{Card: card, ID: id, Seat: seat, Status: Reserve, Wounds: card.W, Unit: unit, Holder: None, Bed: None, Hides: None}
}

// Tie returns whichever of Holder, Bed and Hides applies to the model now. Events tell of only that one.
func (m *Model) Tie() *ID {
	switch {
	case m.Is(Token):
		return &m.Hides
	case m.Status == Asleep || m.Bed != None:
		return &m.Bed
	}
	return &m.Holder
}

// Base returns the ground that the model covers.
func (m *Model) Base() table.Base { return table.Base{At: m.At, Radius: m.Radius} }

// Gap returns the distance to another model, base to base.
func (m *Model) Gap(o *Model) table.Dist { return m.At.To(o.At) - m.Radius - o.Radius }

// Within reports whether another model is at most d away, base to base.
func (m *Model) Within(o *Model, d table.Dist) bool { return m.At.Within(o.At, d+m.Radius+o.Radius) }

// Touches reports base contact.
func (m *Model) Touches(o *Model) bool { return m.Within(o, table.Touch) }

// Has reports whether the model is in any of the conditions.
func (m *Model) Has(c Condition) bool { return m.Conditions&c != 0 }

// OnTable reports whether the model's base is on the table, at At.
func (m *Model) OnTable() bool { return m.Status <= Stunned }

// Status is where a model is and whether it can act. A model has exactly one.
type Status uint8

// The statuses. The first three are on the table.
const (
	Standing Status = iota
	KnockedDown
	Stunned
	// Asleep is inside the piece of terrain in Bed, at At.
	Asleep
	// Fallen is dead, but lies at At for others to pick up. It blocks nobody.
	Fallen
	// Carried goes wherever its Holder does.
	Carried
	// Reserve is yet to come on.
	Reserve
	// Absent takes no part in this game.
	Absent
	OutOfAction
	// Escaped left the table by choice.
	Escaped
	// Fled ran off the table, or routed.
	Fled
	// Unknown is a model of which the viewer knows only the card.
	Unknown
)

var statusNames = [...]string{
	"standing", "knocked_down", "stunned", "asleep", "fallen", "carried", "reserve", "absent", "out_of_action",
	"escaped", "fled", "unknown",
}

func (s Status) String() string { return statusNames[s] }

// Condition is a set of passing states.
type Condition uint32

// OwnCondition is the first of a scenario's own conditions, which its [Vocabulary] names.
//
//	const blessed, cursed = rules.OwnCondition, rules.OwnCondition << 1
const OwnCondition Condition = 1

// MaxOwnConditions is how many conditions a scenario may add.
const MaxOwnConditions = 6

// The conditions of the base games.
const (
	Hiding Condition = 1 << (MaxOwnConditions + iota)
	Fleeing
	// Dazed halves every characteristic but T and W.
	Dazed
	// Unarmoured leaves a model only its shield.
	Unarmoured
	// Engaged is in close combat.
	Engaged
	// FirstRound has not yet fought in the combat that it is in.
	FirstRound
	Moved
	Ran
	Charged
	FailedCharge
	StoodUp
	Rallied
	// Wary had an active enemy within 8 inches as its turn began, so it cannot run.
	Wary
	// Afraid failed a fear test for this round.
	Afraid
	Reloading
	// Acted has had its decision in this phase.
	Acted
	Immobilised
	// Shaken is a vehicle that cannot fire, and Stalled one that cannot move, in its side's next turn.
	Shaken
	Stalled
	// FlatOut is a vehicle that moved over 12 inches. One that moved over 6 Ran, as did a unit that was fleet.
	FlatOut
	// Landed came by Deep Strike this turn.
	Landed
	// Braced fired a weapon that rules out an assault this turn.
	Braced
	// FieldDown has lost its shadow field.
	FieldDown
	// Stupefied is a warrior who does nothing, through stupidity or a spell.
	Stupefied
	// Snared cannot move, shoot or cast in his next turn.
	Snared
	// Cursed re-rolls his hits and armour saves until his next turn ends.
	Cursed
)

// Shown holds the conditions that a picture shows. Changes to these are events, and changes to the rest are not.
const Shown = Immobilised | Hiding | Fleeing | Dazed | (Hiding - OwnCondition)

var conditionNames = []string{
	"hiding", "fleeing", "dazed", "unarmoured", "engaged", "first_round", "moved", "ran", "charged",
	"failed_charge", "stood_up", "rallied", "wary", "afraid", "reloading", "acted",
	"immobilised", "shaken", "stalled", "flat_out", "landed", "braced", "field_down", "stupefied", "snared", "cursed",
}
