package snatch

import (
	"fmt"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/squad"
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

// Preview adds the mission's own choices, hostages and quarters to the base game's.
func Preview(v *rules.View, a rules.Action) rules.Preview {
	p := squad.Preview(v, a)
	end, goes := p.End()
	switch q, first := v.Decision.Question, a.Kind == GoFirst; {
	case q == AskDeployOrder && first:
		p.Notef("you pick the corners, but the enemy deploys knowing where you are")
	case q == AskDeployOrder:
		p.Notef("you deploy knowing where the enemy is, but he picks the corners")
	case q == AskTurnOrder && first:
		p.Notef("you are first to the hostages and first to shoot, but the enemy has the last turn")
	case q == AskTurnOrder:
		p.Notef("you have the last turn, to take quarters and hostages, but the enemy shoots first")
	case q == AskCorner:
		p.Notef("pieces of cover: %d in your quarter, and %d in the enemy's", coverIn(v, int8(a.Target)), coverIn(v, 3-int8(a.Target)))
	case q == AskHostage:
		for _, home := range v.Markers {
			whose := map[bool]string{true: "your", false: "the enemy's"}[v.Models[home.Model].Seat == v.Decision.Seat]
			p.Notef("it is %v from %s corner", home.At.To(end), whose)
		}
	case a.Kind == Sacrifice:
		p.Notef("the hostage lives, and is still your point")
	case q == AskSacrifice:
		p.Notef("the hostage dies, and you lose its point")
	case a.Kind == Seize && p.Fails == "" && v.Models[a.Target].Holder == rules.None:
		p.Notef("the hostage is a point while you hold it")
	}
	if actor := v.Actor(); goes && v.Turn > 0 && actor.Unit != rules.None {
		noteQuarter(v, &v.Units[actor.Unit], rules.Quarter(v.Table, end), &p)
	}
	return p
}

func coverIn(v *rules.View, quarter int8) (n int) {
	for _, piece := range v.Table.Pieces() {
		if piece.Effects&table.Cover != 0 && rules.Quarter(v.Table, piece.Centre()) == quarter {
			n++
		}
	}
	return n
}

// noteQuarter says what a unit that counts would do for a quarter that it moves into.
func noteQuarter(v *rules.View, u *rules.Unit, quarter int8, p *rules.Preview) {
	if quarter == u.Quarter || !u.Controls(v.Models) {
		return
	}
	switch claim := claims(v)[quarter]; claim.Seats {
	case 0:
		p.Notef("its middle enters %s, which nobody holds", claim.Name)
	case rules.Only(1 - u.Seat):
		p.Notef("its middle enters %s, to contest it", claim.Name)
	}
}
