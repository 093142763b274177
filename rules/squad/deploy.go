package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// stealth is how far infiltrators keep from enemies and from the mission's models.
const stealth = 18 * table.Inch

// ThenSetUp plans the usual set-up, in the Homes that the mission has set: the winner of a roll-off deploys first, and
// plays first. A mission that differs uses the parts below.
func (g *Game) ThenSetUp(armies *[2]Army) {
	g.Pose(armies)
	first := g.RollOff()
	g.Then(Step{opInfiltrators, int8(first)}, Step{opPlay, int8(first)})
	g.ThenDeploy(first)
}

// Pose sets up the units whose places the config fixes.
func (g *Game) Pose(armies *[2]Army) {
	next := 0
	for seat := range armies {
		for _, unit := range armies[seat].Squads {
			if u := &g.Units[next]; unit.At != nil && !g.Deploy(u, unit.At.Point(), Anywhere) {
				g.leaveOut(u)
			}
			next++
		}
	}
}

// Anywhere lets Deploy use the whole table.
func Anywhere(table.Base) bool { return true }

// ThenDeploy has the sides deploy in their Homes, a whole army at a time. A unit that can Deep Strike may stay in
// reserve, and infiltrators wait for ThenInfiltrate.
func (g *Game) ThenDeploy(first rules.Seat) {
	g.ThenEach(opDeploy, g.Side(1-first))
	g.ThenEach(opDeploy, g.Side(first))
}

// ThenInfiltrate has the sides place their infiltrators by turns.
func (g *Game) ThenInfiltrate(first rules.Seat) {
	var order [2 * MaxUnits]Step
	steps, left := order[:0], g.sides
	for seat := first; left[0]|left[1] != 0; seat = 1 - seat {
		for left[seat] != 0 {
			if i := left[seat].Pop(); waits(&g.Units[i]) && g.Lead(&g.Units[i]).Is(rules.Infiltrator) {
				steps = append(steps, Step{opInfiltrate, int8(i)})
				break
			}
		}
	}
	g.Then(steps...)
}

// waits reports whether a unit has yet to be set up.
func waits(u *rules.Unit) bool { return u.Left > 0 && !u.OnTable() }

func (g *Game) askDeploy(u *rules.Unit) {
	if waits(u) && !g.Lead(u).Is(rules.Infiltrator) {
		g.askPlace(u, rules.AskDeploy, g.Homes[u.Seat])
	}
}

func (g *Game) askPlace(u *rules.Unit, q rules.Question, area table.Box) {
	g.Ask(u.Seat, q, u.Lead)
	if g.Lead(u).Is(rules.DeepStriker) {
		g.Offer(rules.Hold, rules.None, 0)
	}
	g.Offer(rules.Place, rules.None, 0)
	g.Decision.Zone = rules.Zone{Area: area}
}

func (g *Game) infiltrate(u *rules.Unit, at table.Point) {
	unnoticed := func(b table.Base) bool {
		wary, extras := table.Base{At: b.At, Radius: b.Radius + stealth + 1}, g.Extras()
		for i := range extras {
			if h := &extras[i]; h.OnTable() && h.Base().Overlaps(wary) {
				return false
			}
		}
		for enemies := g.reachable(g.Side(1-u.Seat), b, stealth); enemies != 0; {
			if g.Reaches(&g.Units[enemies.Pop()], b, stealth) {
				return false
			}
		}
		return true
	}
	if !g.Deploy(u, at, unnoticed) {
		g.deployAtHome(u, g.Homes[u.Seat].Clamp(at))
	}
}

// deployAtHome sets a unit up near a point and wholly inside its side's zone or, if that is full, as near as it can.
func (g *Game) deployAtHome(u *rules.Unit, at table.Point) {
	inZone := func(b table.Base) bool { return g.Homes[u.Seat].Grow(-b.Radius).Holds(b.At) }
	rear := g.Homes[u.Seat].Clamp(g.Table.Bounds().Centre().Toward(g.Homes[u.Seat].Centre(), 4*table.MaxSide))
	if !g.Deploy(u, at, inZone) && !g.Deploy(u, rear, Anywhere) {
		g.leaveOut(u)
	}
}
