// Shrine is the whole skirmish command, with one more scenario in it.
package main

import (
	_ "embed"

	"github.com/skirmish/skirmish/cmd/cli"
	"github.com/skirmish/skirmish/env/scenario"
)

//go:embed shrine.yaml
var defaults string

func init() {
	scenario.Register(scenario.Definition{
		Name:       name,
		Defaults:   defaults,
		New:        scenario.From(newRules),
		Vocabulary: vocabulary,
		Briefing:   briefing,
		SharedRole: true,
	})
}

func main() { cli.Main() }
