// Package snatch registers the scenario whose rules are in rules/snatch, with its script and its encodings.
package snatch

import (
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules/snatch"
)

func init() {
	scenario.Register(scenario.Definition{
		Name: snatch.Name, Defaults: snatch.Defaults, New: scenario.From(snatch.New), Vocabulary: snatch.Vocabulary,
		Briefing:   snatch.Briefing,
		Preview:    snatch.Preview,
		SharedRole: true,
		Flat:       []func() encode.Encoder{newEncoder}, Entities: extension, Script: script,
	})
}
