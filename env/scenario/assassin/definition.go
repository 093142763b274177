// Package assassin registers the scenario whose rules are in rules/assassin, with its script and its encodings.
package assassin

import (
	"github.com/skirmish/skirmish/env/encode"
	"github.com/skirmish/skirmish/env/scenario"
	"github.com/skirmish/skirmish/rules/assassin"
)

func init() {
	scenario.Register(scenario.Definition{
		Name: assassin.Name, Defaults: assassin.Defaults, New: scenario.From(assassin.New), Vocabulary: assassin.Vocabulary,
		Briefing: assassin.Briefing, Preview: assassin.Preview,
		Variants: map[string]string{"assassin-patrol": assassin.Patrol},
		Flat:     []func() encode.Encoder{newEncoder}, Entities: extension, Script: script,
	})
}
