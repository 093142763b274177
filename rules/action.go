package rules

import (
	"fmt"
	"slices"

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
	// Choose picks Target. The question says what for.
	Choose
	// Advance chases the fleeing unit of the model in Target.
	Advance
	// Cast picks a spell, and then whom to cast it on.
	Cast
	firstOwnKind
)

var (
	kindNames = [256]string{
		"none", "hold", "place", "move", "run", "hide", "leave", "charge", "shoot", "fight", "intercept", "rout", "choose", "advance",
		"cast",
	}
	kindCount = int(firstOwnKind)
)

// NewKind returns a kind of action that is a scenario's own. One name always gives one kind. Call it only to
// initialise a package's variable:
//
//	var pray = rules.NewKind("pray")
func NewKind(name string) Kind {
	i := slices.Index(kindNames[:kindCount], name)
	if i < 0 {
		i, kindNames[kindCount] = kindCount, name
		kindCount++
	}
	if !Kind(i).Own() {
		panic(fmt.Sprintf("rules.NewKind(%q): the base games have a kind of that name", name))
	}
	return Kind(i)
}

// Own reports whether the kind came from [NewKind].
func (k Kind) Own() bool { return k >= firstOwnKind }

func (k Kind) String() string {
	if kindNames[k] == "" {
		return fmt.Sprintf("kind %d", uint8(k))
	}
	return kindNames[k]
}

// KindNames lists the names of the kinds of action, from Hold on.
func KindNames() []string { return slices.Clone(kindNames[Hold:kindCount]) }

// HasDestination reports whether an action of this kind reads To.
func (k Kind) HasDestination() bool { return k >= Place && k <= Hide }
