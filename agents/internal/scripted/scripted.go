// Package scripted holds the rule-based players that every other agent is measured against.
//
// A script sees its seat's view and nothing more, keeps no memory, and computes in integers, so it plays the same
// game on every platform. Scripts may only get stronger.
package scripted

import "github.com/skirmish/skirmish/rules"

// Script returns the index of its choice in menu, where illegal entries are the zero Action. All its chance comes
// from luck, which is drawn anew for each decision. It does not allocate.
type Script func(v *rules.View, menu []rules.Action, luck uint64) int
