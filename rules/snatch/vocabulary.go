package snatch

import "github.com/skirmish/skirmish/rules"

// The mission's questions.
const (
	AskDeployOrder rules.Question = "deploy_order"
	AskCorner      rules.Question = "corner"
	AskHostage     rules.Question = "hostage"
	AskTurnOrder   rules.Question = "turn_order"
	// AskSacrifice has the hostage as its Actor.
	AskSacrifice rules.Question = "sacrifice"
)

// The mission's actions.
var (
	// GoFirst takes up the right, won by a roll-off, to deploy or play first. Hold leaves it to the opponent.
	GoFirst = rules.NewKind("go_first")
	// Seize moves a unit towards the hostage in Target, and takes it on making contact.
	Seize = rules.NewKind("seize")
	// Sacrifice gives up the model in Target to save a hostage.
	Sacrifice = rules.NewKind("sacrifice")
)

// Home lies in the deployment corner of its model's side.
const Home rules.MarkerKind = "home"

const hostageTag = "hostage"

// Vocabulary words and draws the mission.
var Vocabulary = &rules.Vocabulary{
	Title: "Hostage Snatch", Ground: rules.Field, Quarters: true,
	Questions: map[rules.Question]rules.Asking{
		AskDeployOrder: {Prompt: "You won the roll-off. Deploy first?", Decline: "go second"},
		AskCorner:      {Prompt: "Pick a corner to deploy in."},
		AskHostage:     {Prompt: "Put this hostage down."},
		AskTurnOrder:   {Prompt: "You won the roll-off. Take the first turn?", Decline: "go second"},
		AskSacrifice:   {Prompt: "This hostage is caught in the fire. Give up a model instead?", Decline: "sacrifice nobody"},
	},
	Markers: map[rules.MarkerKind]rules.Look{Home: {Shape: rules.Square, Size: zoneSide}},
	Figures: map[string]rules.Figure{hostageTag: rules.Bystander},
	Tests: map[rules.Test]rules.TestWords{
		hostageCount: {Rolled: "the roll for the number of hostages is {dice}"},
		hostageMove:  {Rolled: "rolls {dice} to bolt"},
	},
	Legend: map[string]string{
		string(Home): "The corner where an army deploys.",
		hostageTag:   "A unit takes a loose one by moving into contact. Each is a point for the side that holds it at the end.",
	},
}
