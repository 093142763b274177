package assassin

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// The scenario's questions.
const (
	AskSentry rules.Question = "sentry"
	// AskPatrol moves a sentry before the alarm, for whichever seat the roll favours.
	AskPatrol rules.Question = "patrol"
	// AskEnter brings a trainee on at a table edge.
	AskEnter rules.Question = "enter"
)

const (
	// Sentry is the condition of a troop who stands watch.
	Sentry = rules.OwnCondition
	// Alarm lies where the alarm was raised.
	Alarm rules.MarkerKind = "alarm"
	// KnifeInTheDark is the tag of an Assassin who can kill sleepers unheard.
	KnifeInTheDark = "knife_in_the_dark"

	alarmSounds rules.EventType = "alarm"
	// farthestSight is the most that a sentry's 2D6 can give.
	farthestSight = 12 * table.Inch
)

// Raid enters a tent.
var Raid = rules.NewKind("raid")

// Vocabulary words and draws the scenario.
var Vocabulary = &rules.Vocabulary{
	Title: "Assassin", Ground: rules.Camp,
	Questions: map[rules.Question]rules.Asking{
		AskSentry: {Prompt: "Pick a troop to stand watch."},
		AskPatrol: {Prompt: "The roll lets you move this sentry."},
		AskEnter:  {Prompt: "The alarm is up. Come on at any edge?", Decline: "stay in reserve"},
	},
	Conditions: []rules.ConditionWords{
		{Name: "sentry", Gained: "stands sentry", Lost: "leaves his post", Look: rules.Look{Shape: rules.Arc, Size: farthestSight}},
	},
	Markers: map[rules.MarkerKind]rules.Look{Alarm: {Shape: rules.Burst}},
	Tests: map[rules.Test]rules.TestWords{
		sentryMove: {Rolled: "rolls {dice} to wander"},
		sightTest:  {Rolled: "rolls {dice} for how far he sees"},
		spotTest:   {Passed: "spots {target}", Failed: "fails to spot {target}"},
		knifeTest:  {Passed: "kills without a sound", Failed: "botches it"},
	},
	Alerts: []rules.EventType{alarmSounds},
	Legend: map[string]string{
		"sentry":      "A troop on watch. He looks only the way that he faces, and turns at random after each move.",
		string(Alarm): "Where the alarm was raised. Troops come out of their tents towards it, and the General away from it.",
	},
}
