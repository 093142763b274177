package snatch

import (
	"fmt"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// Briefing tells each seat its goal.
func Briefing(_ rules.Scenario, v *rules.View) rules.Briefing {
	quarters, hostages, claims := rules.ScorePart{Name: "quarters"}, rules.ScorePart{Name: "hostages"}, claims(v)
	for _, claim := range claims {
		for seat := range rules.Seat(len(seats)) {
			if claim.Seats == rules.Only(seat) {
				quarters.Points[seat]++
			}
		}
	}
	for i := range v.Models {
		if h := &v.Models[i]; h.Tagged(hostageTag) && h.Holder != rules.None && v.Models[h.Holder].Seat != rules.Nobody {
			hostages.Points[v.Models[h.Holder].Seat]++
		}
	}
	b := rules.Briefing{
		Goals: []string{"End with more points than the enemy: one for each hostage that you hold, and one for each quarter of the table " +
			"in which only you have a unit that counts."},
		Returns: "A win returns 1, a draw 0 and a loss -1.",
		Rules: "Characters, immobilised vehicles, and units that are falling back or below half strength do not count. Loose hostages bolt " +
			"as each player's turn opens. A unit takes one by seizing it in its move, or by winning a combat with its holders. " +
			"Only blasts and templates can kill one.",
		End:   "The game ends, on points, if an army is wiped out.",
		Score: []rules.ScorePart{quarters, hostages}, Claims: claims,
	}
	if v.PlayOn > 0 && v.Phase != rules.Over {
		b.End += fmt.Sprintf(" It goes on after this turn on a roll of %d+.", v.PlayOn)
	}
	return b
}

// claims gives each quarter to the sides that have a unit there that counts.
func claims(v *rules.View) []rules.Claim {
	half, all := v.Table.Bounds().Centre(), make([]rules.Claim, len(rules.QuarterNames))
	for q, name := range rules.QuarterNames {
		corner := table.Point{X: half.X * table.Dist(q&1), Y: half.Y * table.Dist(q>>1)}
		all[q] = rules.Claim{Name: "the " + name + " quarter", Area: table.Box{Min: corner, Max: corner.Add(half)}}
	}
	for i := range v.Units {
		if u := &v.Units[i]; u.Controls(v.Models) {
			all[u.Quarter].Seats |= rules.Only(u.Seat)
		}
	}
	return all
}
