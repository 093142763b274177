package ratrace

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

const (
	maxRats = 6
	// ratsApart is from centre to centre, which leaves 6 inches between bases.
	ratsApart = 6*table.Inch + 2*warband.Radius
	// zoneDepth is how far from its edge a warband may deploy.
	zoneDepth = 8 * table.Inch
)

// ring returns the rats' places, from the centre of the table: a square for two warbands, and else a hexagon.
func ring(warbands int) []table.Point {
	const half = ratsApart / 2
	if warbands == leastWarbands {
		return []table.Point{{X: -half, Y: -half}, {X: half, Y: -half}, {X: half, Y: half}, {X: -half, Y: half}}
	}
	const rise = (ratsApart*866 + 999) / 1000 // the sine of 60 degrees, rounded up
	return []table.Point{
		{X: ratsApart}, {X: half, Y: rise}, {X: -half, Y: rise}, {X: -ratsApart}, {X: -half, Y: -rise}, {X: half, Y: -rise},
	}
}

// edge is a side of the table. They count anticlockwise, so opposite ones are two apart.
type edge uint8

var edgeNames = []string{"south", "east", "north", "west"}

func (e edge) inward() table.Angle { return table.North + table.Angle(e)*table.North }

func (e edge) middle(t *table.Table) table.Point {
	return t.Bounds().Clamp(t.Bounds().Centre().Step(e.inward()+table.West, table.MaxSide))
}

// zone returns where a warband deploys. One with a neighbour keeps out of the corners, which both would claim.
func (e edge) zone(t *table.Table, neighbours bool) rules.Zone {
	size := t.Bounds().Size()
	if e%2 == 1 {
		size.X, size.Y = size.Y, size.X
	}
	half := size.X / 2
	if neighbours {
		half -= max(zoneDepth, size.X/4)
	}
	middle, in := e.middle(t), e.inward()
	area := table.Span(middle.Step(in+table.North, half), middle.Step(in-table.North, half).Step(in, zoneDepth))
	return rules.Zone{Area: area.Grow(-warband.Radius)}
}

// streets is the terrain of a ruined city, with each kind as common as it is here.
var streets = []table.Kind{table.Ruin, table.Ruin, table.Building, table.Wall, table.Wall, table.Rubble, table.Barricade}

func (g *game) layTable() {
	g.Table = *g.s.ground
	g.Scatter(board.Scatter{
		Count: g.s.scatter, Kinds: streets, Area: g.Table.Bounds().Grow(-3 * table.Inch / 2), Clear: g.s.taken,
		Lane: 2 * table.Inch,
	})
}

// enlist adds the warbands and the rats, and sets down all whose places are fixed.
func (g *game) enlist() {
	if g.s.dealer != nil {
		g.Deal(g.s.dealer)
	}
	for seat, r := range g.s.rosters {
		g.Pose(g.Enlist(r, rules.Seat(seat)), r)
	}
	g.Prepare()
	for seat := range rules.Seat(g.Seats) {
		g.leaders[seat] = g.Leader(seat).ID
		g.muster(seat)
	}
	g.firstRat, g.ratsLeft = len(g.Models), len(g.s.nests)
	for _, at := range g.s.nests {
		g.Place(g.Add(&giantRat, rules.Nobody), at, rules.Standing)
	}
}

// muster counts a seat's warriors who are on the table or yet to deploy.
func (g *game) muster(seat rules.Seat) {
	g.present[seat] = 0
	for i := range scan.Anyone().Of(seat).Among(g.Models).All() {
		if m := &g.Models[i]; m.OnTable() || m.Status == rules.Reserve {
			g.present[seat]++
		}
	}
}

// drawEdges gives each warband its own edge. Two face each other.
func (g *game) drawEdges() {
	if copy(g.edges[:], g.s.edges) > 0 {
		return
	}
	g.edges = [...]edge{0, 1, 2, 3}
	if shuffle(g, g.edges[:]); g.Seats == leastWarbands {
		g.edges[1] = (g.edges[0] + 2) % 4
	}
}

// drawOrder has the winner of a roll-off go first, and the rest follow by lot.
func (g *game) drawOrder() {
	if copy(g.order[:], g.s.order) > 0 {
		return
	}
	g.order = [...]rules.Seat{0, 1, 2, 3}
	first := g.RollOff()
	g.order[0], g.order[first] = first, 0
	shuffle(g, g.order[1:g.Seats])
}

func shuffle[T any](g *game, list []T) {
	for i := len(list) - 1; i > 0; i-- {
		k := g.Dice.Below(i + 1)
		list[i], list[k] = list[k], list[i]
	}
}

// markEdges lays a marker on each warband's edge, in the order of play.
func (g *game) markEdges() {
	for _, seat := range g.order[:g.Seats] {
		e := g.edges[seat]
		g.Lay(EdgeMarker, g.leaders[seat], e.middle(&g.Table), e.inward())
	}
}

// offerPlace has each warband in turn set down all its warriors, and then each its infiltrators.
func (g *game) offerPlace() {
	neighbours := g.Seats > leastWarbands || (g.edges[0]^g.edges[1])&1 == 1
	for ; g.Cursor < 2*g.Seats; g.Cursor++ {
		seat, late := g.order[g.Cursor%g.Seats], g.Cursor >= g.Seats
		for i := range g.warriors() {
			m := &g.Models[i]
			if m.Seat != seat || m.Status != rules.Reserve || m.Is(rules.Infiltrator) != late {
				continue
			}
			if zone := g.edges[seat].zone(&g.Table, neighbours); late {
				g.AskInfiltrate(m, zone)
			} else {
				g.AskPlace(m, zone)
			}
			return
		}
	}
}
