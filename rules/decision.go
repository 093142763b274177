package rules

import (
	"errors"
	"fmt"

	"github.com/skirmish/skirmish/rules/table"
)

// Question is what a decision is about. A scenario adds its own. It is empty for no decision, or another seat's.
type Question string

// The questions of the base games.
const (
	AskDeploy Question = "deploy"
	AskCharge Question = "charge"
	AskMove   Question = "move"
	AskShoot  Question = "shoot"
	AskFight  Question = "fight"
	// AskIntercept has the charger as its Actor, and the charge's target as the Decision's Subject.
	AskIntercept  Question = "intercept"
	AskRout       Question = "rout"
	AskInfiltrate Question = "infiltrate"
	AskDeepStrike Question = "deep_strike"
	// AskPursue follows a won combat: Move consolidates, and Advance gives chase.
	AskPursue Question = "pursue"
	// AskCast offers the actor's spells. AskAim follows, if the Decision's Spell has a choice of targets.
	AskCast Question = "cast"
	AskAim  Question = "aim"
)

// Decision is what the game is waiting for.
type Decision struct {
	// Seat is Nobody when the game is over. Other seats' views show nothing but this field.
	Seat     Seat
	Question Question
	// Actor is the model that the decision is for, or None. For a unit it is the model that leads the way.
	Actor ID
	// Subject is a second model that the question concerns, or None.
	Subject ID
	// Spell is the index, among the actor's Spells, of the one that AskAim is about.
	Spell ID
	// Insisted has the decision asked even with one option, where the lack of a pause would tell a secret.
	Insisted bool
	// Options has the passive choice first.
	Options []Option
	// Zone bounds the centre of a placement.
	Zone Zone
}

// Option is one legal kind of action, with its target if it has one and None otherwise.
type Option struct {
	Kind   Kind
	Target ID
	On     Referent
	Gait   Gait
	// Reach is how far a move or charge may go.
	Reach table.Dist
}

// Referent says what an option's Target counts.
type Referent uint8

// The referents.
const (
	OnModel Referent = iota
	// OnUnit is the whole unit of the model.
	OnUnit
	// OnPiece is an index into the table's pieces.
	OnPiece
	// OnQuarter is a number from [Quarter].
	OnQuarter
	// OnSpell is an index into the Spells of the actor, or of the warrior under it.
	OnSpell
)

func (r Referent) String() string {
	return [...]string{"model", "unit", "piece", "quarter", "spell"}[r]
}

// Gait says how a move makes for its destination.
type Gait uint8

// The gaits.
const (
	// Walking goes round terrain and enemies.
	Walking Gait = iota
	// Heedless goes round terrain alone.
	Heedless
	// Driven goes straight for its whole reach, unless terrain stops it.
	Driven
	// Flying goes straight, over everything.
	Flying
)

// Zone is the part of Area that is not inside Hole and, if Circle has a radius, is inside Circle.
type Zone struct {
	Area, Hole table.Box
	Circle     table.Base
}

// Holds reports whether p is in the zone.
func (z *Zone) Holds(p table.Point) bool {
	return z.Area.Holds(p) && !z.Hole.Encloses(p) && (z.Circle.Radius == 0 || z.Circle.At.Within(p, z.Circle.Radius))
}

// ErrIllegal is wrapped by every refusal of an action.
var ErrIllegal = errors.New("illegal action")

// Find returns the first option of a kind.
func (d *Decision) Find(k Kind) (Option, bool) {
	for _, o := range d.Options {
		if o.Kind == k {
			return o, true
		}
	}
	return Option{}, false
}

// Allows returns the option that a takes up, or says why there is none. It is the whole test of legality.
func (d *Decision) Allows(a Action) (Option, error) {
	if d.Seat == Nobody {
		return Option{}, fmt.Errorf("%w: the game is over", ErrIllegal)
	}
	for _, o := range d.Options {
		if o.Kind != a.Kind || o.Target != None && o.Target != a.Target {
			continue
		}
		switch {
		case a.Kind == Place && !d.Zone.Holds(a.To):
			return o, fmt.Errorf("%w: (%v, %v) is outside the zone for this placement", ErrIllegal, a.To.X, a.To.Y)
		case a.Kind.HasDestination() && !(table.Box{}).Grow(table.Far).Holds(a.To):
			return o, fmt.Errorf("%w: the destination is over %v from the table", ErrIllegal, table.Far)
		}
		return o, nil
	}
	if _, ok := d.Find(a.Kind); ok {
		return Option{}, fmt.Errorf("%w: %d is not a legal target for %v", ErrIllegal, a.Target, a.Kind)
	}
	return Option{}, fmt.Errorf("%w: %v is not an option in a %v decision", ErrIllegal, a.Kind, d.Question)
}
