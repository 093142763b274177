// Package encode turns a view into the numbers that a network reads, and numbers back into actions.
//
// An encoder reads nothing but a rules.View, so it cannot leak a secret. Changing the forces or the number of
// players changes none of its sizes, so a policy can be given any warband. A released encoder never changes.
package encode

import "github.com/skirmish/skirmish/rules"

// Scale turns an observation's integers into the range -1 to 1. No value is -128.
const Scale = 1.0 / 127

// Encoder is one version of one scenario's encoding. Its answers depend on the view alone, and goroutines may share it.
type Encoder interface {
	// Layout names the parts of an observation, in order and without gaps.
	Layout() []Field
	// Actions names the discrete actions.
	Actions() []string
	// Encode overwrites obs with the view's observation, and menu with the action that each index stands for.
	// An illegal index gets the zero Action. Index 0 is always legal for the seat to act, and nothing is legal
	// for any other. Pass a nil obs to get the menu alone. Encode does not allocate.
	Encode(v *rules.View, obs []int8, menu []rules.Action)
}

// Field is a named part of an observation.
type Field struct {
	Name   string
	Offset int
	// Shape is {features} or {slots, features}.
	Shape []int
	// Features names the values along the last axis.
	Features []string
}

// Size returns the length of an observation with the given layout.
func Size(layout []Field) int {
	if len(layout) == 0 {
		return 0
	}
	last := layout[len(layout)-1]
	size := 1
	for _, n := range last.Shape {
		size *= n
	}
	return last.Offset + size
}
