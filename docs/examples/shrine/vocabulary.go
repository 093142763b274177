package main

import "github.com/skirmish/skirmish/rules"

// What the scenario adds to the warband game.
const (
	altar     rules.MarkerKind = "altar"
	askPrayer rules.Question   = "prayer"
	devotion  rules.Test       = "devotion"
	omen      rules.EventType  = "omen"
	blessed                    = rules.OwnCondition
)

var pray = rules.NewKind("pray")

var vocabulary = &rules.Vocabulary{
	Title:     "The Shrine",
	Questions: map[rules.Question]rules.Asking{askPrayer: {Prompt: "Pray at the altar? A 1 angers it.", Decline: "keep silent"}},
	Markers:   map[rules.MarkerKind]rules.Look{altar: {Shape: rules.Circle, Size: sanctumRadius, Words: "The altar stands at"}},
	Conditions: []rules.ConditionWords{
		{Name: "blessed", Gained: "is blessed", Look: rules.Look{Shape: rules.Halo}},
	},
	Alerts: []rules.EventType{omen},
}
