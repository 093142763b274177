package snatch

import (
	"fmt"

	"github.com/skirmish/skirmish/rules"
)

// Briefing tells each seat its goal.
func Briefing(_ rules.Scenario, v *rules.View) rules.Briefing {
	quarters, hostages := rules.ScorePart{Name: "quarters", Points: v.Score}, rules.ScorePart{Name: "hostages"}
	for i := range v.Models {
		if h := &v.Models[i]; h.Tagged(hostageTag) && h.Holder != rules.None {
			seat := v.Models[h.Holder].Seat
			hostages.Points[seat]++
			quarters.Points[seat]--
		}
	}
	b := rules.Briefing{
		Goals: []string{"End with more points than the enemy: one for each hostage that you hold, and one for each quarter of the table " +
			"in which only you have a unit that counts. A win returns 1, a draw 0 and a loss -1."},
		Rules: "Characters, immobilised vehicles, and units that are falling back or below half strength do not count. Loose hostages bolt " +
			"as each player's turn opens. A unit takes one by seizing it in its move, or by winning a combat with its holders. " +
			"Only blasts and templates can kill one.",
		End:   "The game ends, on points, if an army is wiped out.",
		Score: []rules.ScorePart{quarters, hostages},
	}
	if v.PlayOn > 0 && v.Phase != rules.Over {
		b.End += fmt.Sprintf(" It goes on after this turn on a roll of %d+.", v.PlayOn)
	}
	return b
}
