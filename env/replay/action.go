package replay

import (
	"math"

	"github.com/skirmish/skirmish/rules"
)

// Action is a structured action. It has a Target if its option does, and To if its kind has a destination.
type Action struct {
	Kind   string `json:"kind"`
	Target *int   `json:"target,omitempty"`
	To     *Point `json:"to,omitempty"`
}

// ActionOf converts an action, whose Target must be rules.None if it has none.
func ActionOf(a rules.Action) Action {
	out := Action{Kind: a.Kind.String(), Target: idOf(a.Target)}
	if a.Kind.HasDestination() {
		out.To = new(PointOf(a.To))
	}
	return out
}

// Rules converts the action for the engine. Whether it is legal is for the game to say.
func (a Action) Rules() (rules.Action, error) {
	var d decoder
	out := d.action(a)
	return out, d.err
}

func (d *decoder) action(a Action) rules.Action {
	out := rules.Action{
		Kind:   rules.Hold + rules.Kind(d.name("kind", "kind of action", a.Kind, rules.KindNames())),
		Target: d.id("target", a.Target, math.MaxInt8+1),
	}
	if out.Kind.HasDestination() {
		out.To = d.point("to", a.To)
	}
	return out
}
