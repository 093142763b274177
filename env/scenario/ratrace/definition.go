// Package ratrace registers the scenario whose rules are in rules/ratrace, with its script and its encodings.
package ratrace

import (
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules/ratrace"
)

func init() {
	scenario.Register(scenario.Definition{
		Name: ratrace.Name, Defaults: ratrace.Defaults, New: scenario.From(ratrace.New), Vocabulary: ratrace.Vocabulary,
		Briefing: ratrace.Briefing, Preview: ratrace.Preview,
		SharedRole: true, Seatings: []string{"warbands=3", "warbands=4"},
		Flat: []func() encode.Encoder{newEncoder}, Entities: extension, Script: script,
	})
}
