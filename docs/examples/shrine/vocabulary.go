package main

import (
	"fmt"

	"github.com/skirmish/skirmish/rules"
)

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
	Tests:  map[rules.Test]rules.TestWords{devotion: {Passed: "prays and is heard", Failed: "prays in vain"}},
	Alerts: []rules.EventType{omen},
	Legend: map[string]string{"altar": "A free warrior within this ring may pray.", "blessed": "He has won his favour."},
}

func briefing(r rules.Scenario, v *rules.View) rules.Briefing {
	return rules.Briefing{
		Goals: []string{"Win more favour than the other warband."},
		Rules: fmt.Sprintf("After moving, a free warrior within %v of the altar may pray. On %d+ he is blessed, once a game, for one favour. "+
			"On a %d he is stunned.", sanctumRadius, heard, angered),
		End:   fmt.Sprintf("The first to %d favour wins at once.", r.(*setup).Favour),
		Score: []rules.ScorePart{{Name: "favour", Points: v.Score}},
	}
}
