package snatch

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	zoneSide = 18 * table.Inch
	// hostageCircle is how near the centre hostages are placed.
	hostageCircle = 18 * table.Inch
	// lane lets the widest stock vehicle pass between pieces of terrain.
	lane = 9 * table.Inch / 2
)

const hostageCount rules.Test = "hostages"

var scenery = []table.Kind{
	table.Woods, table.Woods, table.Woods, table.Ruin, table.Ruin, table.Ruin, table.Building, table.Building,
	table.Bushes, table.Rubble,
}

func (g *game) setUp() {
	s := g.scenario
	g.Table = *s.table
	g.Scatter(board.Scatter{Count: s.scatter, Kinds: scenery, Area: g.Table.Bounds().Grow(-lane), Lane: lane})
	// Every game has all the hostages' models, so that its cast is the same whatever the die says.
	for k := range maxHostages {
		g.Add(hostageCards[k%len(hostageCards)], rules.Nobody)
		g.keeper[k] = rules.None
	}
	for k, at := range s.hostagesAt {
		g.placeHostage(&g.Extras()[k], at, false)
	}
	g.Pose(&s.armies)
	g.Then(squad.Step{Op: opDeployOrder}, squad.Step{Op: opCorner},
		squad.Step{Op: opHostages}, squad.Step{Op: opInfiltrators}, squad.Step{Op: opTurnOrder})
}

// rollForChoice gives the winner of a roll-off the choice of going first.
func (g *game) rollForChoice(q rules.Question) {
	g.chooser = g.RollOff()
	g.Ask(g.chooser, q, rules.None)
	g.Offer(rules.Hold, rules.None, 0)
	g.Offer(GoFirst, rules.None, 0)
}

// chosen returns the seat that goes first.
func (g *game) chosen(a rules.Action) rules.Seat {
	if a.Kind == GoFirst {
		return g.chooser
	}
	return 1 - g.chooser
}

func (g *game) askTurnOrder() {
	if g.scenario.firstTurn != open {
		g.Play(rules.Seat(g.scenario.firstTurn))
		return
	}
	g.rollForChoice(AskTurnOrder)
}

func (g *game) askCorner() {
	if g.scenario.corner != open {
		g.takeCorner(0, g.scenario.corner)
		return
	}
	g.Ask(g.deployer, AskCorner, rules.None)
	for corner := range corners {
		g.OfferOption(rules.Option{Kind: rules.Choose, Target: rules.ID(corner), On: rules.OnQuarter})
	}
}

// takeCorner gives a seat a corner and its opponent the opposite one, and has them deploy, one whole army at a time.
func (g *game) takeCorner(seat rules.Seat, corner int) {
	size := g.Table.Bounds().Size()
	for range 2 {
		at := table.Point{X: size.X * table.Dist(corner&1), Y: size.Y * table.Dist(corner>>1)}
		square := table.BoxAt(at, 2*zoneSide, 2*zoneSide)
		g.Homes[seat] = table.Span(g.Table.Bounds().Clamp(square.Min), g.Table.Bounds().Clamp(square.Max))
		side := g.Side(seat)
		g.corners[seat] = g.Mark(Home, g.Units[side.Pop()].First, at, at.Bearing(g.centre()))
		seat, corner = 1-seat, 3-corner
	}
	g.marked = len(g.corners)
	g.ThenDeploy(g.deployer)
}

func (g *game) planHostages() {
	n := len(g.scenario.hostagesAt)
	if n == 0 {
		if n = 2 * g.scenario.hostagesEach; g.scenario.hostagesEach == open {
			n = 2 * ((g.D6(hostageCount, nil) + 1) / 2)
		}
		for k := n - 1; k >= 0; k-- {
			g.Then(squad.Step{Op: opPlaceHostage, For: int8(k)})
		}
	}
	for k := n; k < maxHostages; k++ {
		g.SetStatus(&g.Extras()[k], rules.Absent)
	}
}

func (g *game) askHostage(k int) {
	h, circle := &g.Extras()[k], table.Base{At: g.centre(), Radius: hostageCircle}
	for g.scenario.randomHostages {
		at := circle.At.Add(table.Point{X: g.Between(-circle.Radius, circle.Radius), Y: g.Between(-circle.Radius, circle.Radius)})
		if at.Within(circle.At, circle.Radius) {
			g.placeHostage(h, at, true)
			return
		}
	}
	g.Ask(g.deployer^rules.Seat(k&1), AskHostage, h.ID)
	g.Offer(rules.Place, rules.None, 0)
	g.Decision.Zone = rules.Zone{Area: g.Table.Bounds(), Circle: circle}
}

func (g *game) placeHostage(h *rules.Model, at table.Point, inCircle bool) {
	at, ok := g.Table.Nearest(at, func(p table.Point) bool {
		return (!inCircle || p.Within(g.centre(), hostageCircle)) && g.Vacant(table.Base{At: p, Radius: h.Radius}, nil)
	})
	if ok {
		g.Place(h, at, rules.Standing)
	} else {
		g.SetStatus(h, rules.Absent)
	}
}
