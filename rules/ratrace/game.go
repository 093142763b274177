package ratrace

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/warband"
)

// The scenario's own steps.
const (
	deploy = warband.Own + iota
	rally
	scurry
	mutate
	revert
	pickUp
)

type game struct {
	warband.Game
	warband.Plain
	s *scenario
	state
}

type state struct {
	// order holds the seats as they play, and next the place in it of the coming turn. The rats follow the last.
	order   [rules.MaxSeats]rules.Seat
	next    int
	edges   [rules.MaxSeats]edge
	leaders [rules.MaxSeats]rules.ID
	// present counts each seat's warriors who are on the table or yet to deploy.
	present [rules.MaxSeats]int8
	// ratsLeft counts the rats that are alive, lying dead, or carried by a warrior who is still on the table.
	firstRat, ratsLeft int
	// routing is set while a warband takes its rout test.
	routing bool
	// swept is set if the game ended with the last warband gathering the carcasses.
	swept    bool
	explored [rules.MaxSeats]warband.Exploration
}

func (g *game) warriors() []rules.Model { return g.Models[:g.firstRat] }
func (g *game) rats() []rules.Model     { return g.Models[g.firstRat:] }

func (g *game) Reset(seed uint64, log *rules.Log) {
	g.Start(g, seed, g.s.warbands, g.s.turnLimit, log)
	g.state = state{}
	g.layTable()
	g.enlist()
	g.drawEdges()
	g.drawOrder()
	g.markEdges()
	g.Queue(deploy)
	g.Advance()
}

// Footprint tells a batch what to prefetch.
func (g *game) Footprint() [4][]byte { return board.Footprint(g, &g.Board) }

func (g *game) CopyFrom(other rules.Game) {
	o := other.(*game) //nolint:forcetypeassert // the contract asks for a game of this package
	g.Copy(g, &o.Game)
	g.s, g.state = o.s, o.state
}

func (g *game) View(seat rules.Seat, v *rules.View) {
	g.Game.View(seat, v)
	v.Score = g.score()
}

// Plan lays out the next turn: each warband that is left has one, and then the rats have theirs.
func (g *game) Plan() {
	if g.next == 0 {
		if g.Turn == g.TurnLimit {
			g.wrapUp()
			g.Finish()
			return
		}
		g.Turn++
	}
	for g.next < g.Seats {
		seat := g.order[g.next]
		if g.next++; g.present[seat] > 0 {
			g.BeginTurn(seat)
			if g.lastStanding() == rules.Nobody {
				g.Queue(warband.RoutTest)
			}
			g.Queue(warband.Recover, warband.Charges, warband.Flights, warband.Moves, warband.Shots)
			g.queueCombat()
			g.Queue(pickUp)
			return
		}
	}
	g.next = 0
	g.BeginTurn(rules.Nobody)
	g.Queue(rally, warband.Recover, scurry)
	g.queueCombat()
}

func (g *game) queueCombat() {
	g.Queue(mutate, warband.LineUp, warband.Strikes, warband.AllAlone, revert)
}

func (g *game) Run(step warband.Step) {
	switch step {
	case deploy:
		g.offerPlace()
	case rally:
		g.rally()
	case scurry:
		g.scurry()
	case mutate:
		g.mutate()
	case revert:
		g.revert()
	case pickUp:
		g.pickUp()
	}
}

// Answer notes a rout test, since a carrier who routs drops what one who flees would keep.
func (g *game) Answer(a warband.Answer) bool {
	if a.Question != rules.AskRout {
		return false
	}
	g.routing = true
	g.Resolve(a)
	g.routing = false
	return true
}
