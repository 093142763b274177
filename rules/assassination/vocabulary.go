package assassination

import "github.com/skirmish/skirmish/rules"

// The scenario's questions.
const (
	AskAssassins rules.Question = "assassins"
	AskTarget    rules.Question = "target"
	// AskChit picks the chit that the Actor goes under.
	AskChit rules.Question = "chit"
)

// Target is the condition of the one whom the assassins came for.
const Target = rules.OwnCondition

// The scenario's markers.
const (
	// ShotBearing lies where a hidden shot landed, and faces the way it came from.
	ShotBearing rules.MarkerKind = "shot_bearing"
	// attemptMarker lies where an assassin last meant a charge to land, and names the intended victim.
	attemptMarker rules.MarkerKind = "attempt"
)

// Vocabulary words and draws the scenario.
var Vocabulary = &rules.Vocabulary{
	Title: "Assassination",
	Questions: map[rules.Question]rules.Asking{
		AskAssassins: {Prompt: "Pick up to three assassins.", Decline: "choose no more"},
		AskTarget:    {Prompt: "Name the target, in secret.", Secret: true},
		AskChit:      {Prompt: "Pick, in secret, the chit that hides this assassin.", Secret: true},
	},
	Conditions: []rules.ConditionWords{
		{Name: "target", Gained: "is the target", Look: rules.Look{Shape: rules.Crosshair, Words: "the target"}},
	},
	Markers: map[rules.MarkerKind]rules.Look{
		ShotBearing:   {Shape: rules.Arrow, Words: "The shot came from the", Learnt: "A hidden assassin shot at {model} from the {bearing}."},
		attemptMarker: {Shape: rules.Undrawn, Learnt: "The last charge by an assassin was at {model}."},
	},
	Tests: map[rules.Test]rules.TestWords{
		spotTest:       {Passed: "spots {target}", Failed: "fails to spot {target}"},
		hiddenFireTest: {Passed: "the shot gives {target} away", Failed: "the shot does not give {target} away"},
	},
	Legend: map[string]string{
		"target":            "The warrior whom the assassins came to kill. The defender learns who only at his death, or at the end.",
		string(ShotBearing): "Where a shot from under a chit landed, and the way that it came, to the nearest of eight points.",
	},
}
