package rules

import (
	"errors"
	"fmt"

	"github.com/skirmish/skirmish/rules/table"
)

// Action answers a Decision. Target counts only if the option has one, and To only if Kind.HasDestination.
type Action struct {
	Kind   Kind
	Target ID
	To     table.Point
}

// Kind is what an action does. The zero Kind is never legal.
type Kind uint8

// The kinds of action.
const (
	// Hold does nothing, or declines.
	Hold Kind = iota + 1
	// Place puts the actor in the decision's Zone, at To or the nearest spot that has room.
	Place
	// Move walks towards To, round what blocks the way, as far as the option's Reach allows.
	Move
	// Run moves like Move, with a longer reach.
	Run
	// Hide walks towards To, and hides if it ends by cover.
	Hide
	// Leave goes off the table by the nearest edge.
	Leave
	Charge
	Shoot
	// Fight picks the enemy to strike.
	Fight
	// Intercept picks the model that steps into a charge.
	Intercept
	Rout
	// Raid enters the tent whose piece is Target.
	Raid
	// Choose picks Target. The question says what for.
	Choose
	// GoFirst takes up the right, won by a roll-off, to deploy or play first. Hold leaves it to the opponent.
	GoFirst
	// Seize moves a unit towards the hostage in Target, and takes it on making contact.
	Seize
	// Sacrifice gives up the model in Target to save a hostage.
	Sacrifice
	// Advance chases the fleeing unit of the model in Target.
	Advance
)

var kindNames = [...]string{
	"none", "hold", "place", "move", "run", "hide", "leave", "charge", "shoot", "fight", "intercept", "rout", "raid",
	"choose",
	"go_first", "seize", "sacrifice", "advance",
}

func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return fmt.Sprintf("kind %d", uint8(k))
	}
	return kindNames[k]
}

// KindNames lists the names of the kinds of action, from Hold on.
func KindNames() []string { return append([]string(nil), kindNames[Hold:]...) }

// HasDestination reports whether an action of this kind reads To.
func (k Kind) HasDestination() bool { return k >= Place && k <= Hide }

// Question is what a decision is about.
type Question uint8

// The questions. The zero Question is no decision, or another seat's.
const (
	AskDeploy Question = iota + 1
	AskCharge
	AskMove
	AskShoot
	AskFight
	// AskIntercept has the charger as its Actor, and the charge's target as the Decision's Subject.
	AskIntercept
	AskRout
	// AskPatrol moves a sentry before the alarm, for whichever seat the roll favours.
	AskPatrol
	// AskEnter brings a reserve on at a table edge.
	AskEnter
	AskSentry
	AskAssassins
	AskTarget
	AskDeployOrder
	// AskCorner picks a deployment corner, numbered as table quarters are.
	AskCorner
	AskHostage
	AskInfiltrate
	AskTurnOrder
	AskDeepStrike
	// AskSacrifice has the hostage as its Actor.
	AskSacrifice
	// AskPursue follows a won combat: Move consolidates, and Advance gives chase.
	AskPursue
	// AskChit picks the chit that the Actor goes under.
	AskChit
)

var questionNames = [...]string{
	"none", "deploy", "charge", "move", "shoot", "fight", "intercept", "rout", "patrol", "enter", "sentry", "assassins", "target",
	"deploy_order", "corner", "hostage", "infiltrate", "turn_order", "deep_strike", "sacrifice", "pursue",
	"chit",
}

func (q Question) String() string { return questionNames[q] }

// Decision is what the game is waiting for.
type Decision struct {
	// Seat is Nobody when the game is over. Other seats' views show nothing but this field.
	Seat     Seat
	Question Question
	// Actor is the model that the decision is for, or None. For a unit it is the model that leads the way.
	Actor ID
	// Subject is a second model that the question concerns, or None.
	Subject ID
	// Options has the passive choice first.
	Options []Option
	// Zone bounds the centre of a placement.
	Zone Zone
}

// Option is one legal kind of action, with its target if it has one and None otherwise.
type Option struct {
	Kind   Kind
	Target ID
	// Reach is how far a move or charge may go.
	Reach table.Dist
}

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
