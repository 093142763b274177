package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// scatterHit is the least roll that stands for a hit on the scatter die, two faces of which show one.
const scatterHit = 5

func (g *Game) askArrival(u *rules.Unit) {
	if u.Left == 0 || u.OnTable() || g.Turn < 2 {
		return
	}
	if _, arrives := g.AtLeast(reserveTest, g.Lead(u), nil, max(6-g.Turn, 2)); arrives {
		g.Ask(u.Seat, rules.AskDeepStrike, u.Lead)
		g.Offer(rules.Place, rules.None, 0)
		g.Decision.Zone = rules.Zone{Area: g.Table.Bounds()}
	}
}

// deepStrike lands a unit round a point. A place that is taken by a wall or a friend, or is out of coherency, is passed
// over for the next one.
func (g *Game) deepStrike(u *rules.Unit, at table.Point) {
	lead := g.Lead(u)
	g.Say(deepStrikes, lead, "arrives by Deep Strike", nil)
	if _, hit := g.AtLeast(rules.Scatter, lead, nil, scatterHit); !hit {
		direction := g.Direction(lead)
		at = at.Step(direction, table.Inches(g.TwoD6(rules.Scatter, lead)))
	}
	r := g.roster(u)
	var f formation
	spacing, next, landed := r.spacing(), 0, f[:0]
	for _, m := range r.all() {
		b, lost := table.Base{Radius: m.Radius}, true
		for next < len(lattice) {
			b.At = slot(at, next, spacing)
			next++
			gap, _ := g.Nearest(g.enemies(u), b)
			if gap <= keepAway || !g.Table.Bounds().Grow(-b.Radius).Holds(b.At) {
				break
			}
			if g.Vacant(b, u) && (len(landed) == 0 || joins(b, landed, 1<<len(landed)-1)) {
				lost, landed = false, append(landed, b)
				break
			}
		}
		if lost {
			g.Say(lostOnLanding, m, "is lost on landing", nil)
			g.Remove(m, rules.OutOfAction)
		} else {
			g.Place(m, b.At, rules.Standing)
		}
	}
	if g.measure(u); u.OnTable() {
		g.mark(u, rules.Landed|rules.Moved|rules.Acted, 0)
		g.faceEnemy(u)
	}
	g.Regather()
}
