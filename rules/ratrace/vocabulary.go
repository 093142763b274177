package ratrace

import "github.com/skirmish/skirmish/rules"

// EdgeMarker lies in the middle of the table edge where its model's warband deploys, and faces the table. A view lists these
// in the order of play.
const EdgeMarker rules.MarkerKind = "edge"

const ratTag = "rat"

// Vocabulary words and draws the scenario.
var Vocabulary = &rules.Vocabulary{
	Title:    "Rat Race",
	Markers:  map[rules.MarkerKind]rules.Look{EdgeMarker: {Shape: rules.Edge}},
	Figures:  map[string]rules.Figure{ratTag: rules.Vermin},
	Neutrals: "the rats",
	Tests: map[rules.Test]rules.TestWords{
		ratMove:  {Rolled: "rolls {dice} to scurry"},
		slip:     {Passed: "catches it", Failed: "is too slow"},
		mutation: {Rolled: "rolls {dice} to mutate"},
	},
	Legend: map[string]string{
		string(EdgeMarker): "The edge where a warband deploys. Rats may be carried off by any edge.",
		ratTag:             "Kill it, and then end a turn touching the carcass to pick it up. Each one carried is a point.",
	},
}
