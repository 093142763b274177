package rules

import "github.com/skirmish/skirmish/rules/table"

// Log collects a game's events. Pass a nil *Log to record nothing.
type Log struct{ Events []Event }

// Event is one thing that happened. Its type says which fields count.
//
// Every model begins in Reserve with all its wounds. Applying the Placed to Marked events in order gives its
// place, facing, status, wounds, ties and Shown conditions, so a game can be drawn without its rules.
type Event struct {
	Type EventType
	// Audience holds the seats that learn of it.
	Audience Seats
	Turn     int
	// Model and Target are None where they do not apply.
	Model, Target ID
	// Text tells the event in words. With a Model it is a phrase that goes after the model's name and before the
	// target's, such as "charges". It holds no user's text, but for the name of a spell.
	Text string

	Test Test
	Dice []int
	// Need is the final number after modifiers, or 0 if the roll is no test. Passed counts only with a Need.
	Need                int
	Passed              bool
	Strength, Toughness int

	// Seat and Phase are those that begin.
	Seat  Seat
	Phase Phase
	// Path runs from the model's old place to its new one.
	Path       []table.Point
	At         table.Point
	Facing     table.Angle
	Status     Status
	Wounds     int
	Conditions Condition
	Marker     MarkerKind
}

// EventType names a kind of event. Scenarios add types of their own, which carry only Text, Model
// and Target and change nothing.
type EventType string

// The events that all scenarios share.
const (
	// Rolled is one test: Test, Dice, and the fields that apply.
	Rolled EventType = "roll"
	// Began opens a Phase of a Seat's turn.
	Began EventType = "phase"
	// Placed puts Model at At, with a Status.
	Placed EventType = "place"
	// Went moves Model along Path.
	Went EventType = "move"
	// Faced turns Model to Facing.
	Faced EventType = "face"
	// Became gives Model a new Status.
	Became EventType = "status"
	// Wounded leaves Model with Wounds.
	Wounded EventType = "wounds"
	// Changed gives Model's Shown Conditions.
	Changed EventType = "conditions"
	// Linked sets Model's [Model.Tie] to Target.
	Linked EventType = "link"
	// Marked lays a Marker for Model at At, with a Facing.
	Marked EventType = "marker"
)

// Test names what dice were rolled for. Scenarios add their own.
type Test string

// The tests of the base games.
const (
	MeleeHit   Test = "melee_hit"
	ShootHit   Test = "shoot_hit"
	Wound      Test = "wound"
	Critical   Test = "critical"
	Save       Test = "save"
	Injury     Test = "injury"
	ParryTest  Test = "parry"
	Leadership Test = "leadership"
	Initiative Test = "initiative"
	Scatter    Test = "scatter"
	RollOff    Test = "roll_off"
	Flee       Test = "flee"
)
