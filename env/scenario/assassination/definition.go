// Package assassination registers the scenario whose rules are in rules/assassination, with its script and its encodings.
package assassination

import (
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules/assassination"
)

func init() {
	scenario.Register(scenario.Definition{
		Name: assassination.Name, Defaults: assassination.Defaults, New: scenario.From(assassination.New), Vocabulary: assassination.Vocabulary,
		Briefing: assassination.Briefing, Preview: assassination.Preview,
		Flat: []func() encode.Encoder{newEncoder}, Entities: extension, Script: script,
	})
}
