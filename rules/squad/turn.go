package squad

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// lastTurn holds the conditions that a unit keeps until its own next turn.
const lastTurn = rules.Moved | rules.Ran | rules.FlatOut | rules.Landed | rules.Braced | rules.Acted

// Play puts the first turn on the agenda.
func (g *Game) Play(first rules.Seat) {
	if g.Homes[0] == (table.Box{}) || g.Homes[1] == (table.Box{}) {
		panic("Homes must be set before Play, since units fall back to them")
	}
	g.First = first
	g.Then(Step{opTurn, int8(first)})
}

func (g *Game) run(s Step) {
	u := &g.Units[s.For]
	switch s.Op {
	case opDeploy:
		g.askDeploy(u)
	case opInfiltrators:
		g.ThenInfiltrate(rules.Seat(s.For))
	case opInfiltrate:
		g.askPlace(u, rules.AskInfiltrate, g.Table.Bounds())
	case opPlay:
		g.Play(rules.Seat(s.For))
	case opTurn:
		g.beginTurn(rules.Seat(s.For))
	case opArrive:
		g.askArrival(u)
	case opRally:
		g.rally(u)
	case opMove:
		g.askMove(u)
	case opShooting:
		for i := range g.Units {
			g.before[i] = g.Units[i].Left
		}
		g.beginPhase(rules.Shooting, opShoot)
	case opShoot:
		g.askShoot(u)
	case opVolley:
		g.fireVolley()
	case opPanic:
		g.testCasualties()
	case opAssault:
		g.beginAssaults()
	case opCharge:
		g.askCharge(u)
	case opCombats:
		g.beginCombats()
	case opFight:
		g.fight(u)
	case opPursue:
		g.askPursue(u)
	case opEndTurn:
		g.endTurn()
	}
}

func (g *Game) answer(s Step, a rules.Action, o rules.Option) {
	u := &g.Units[s.For]
	g.mark(u, rules.Acted, 0)
	switch {
	case a.Kind == rules.Hold && s.Op == opMove:
		g.closeRanks(u)
	case a.Kind == rules.Hold:
	case s.Op == opDeploy:
		g.deployAtHome(u, a.To)
	case s.Op == opInfiltrate:
		g.infiltrate(u, a.To)
	case s.Op == opArrive:
		g.deepStrike(u, a.To)
	case s.Op == opMove:
		g.move(u, goal{to: a.To}, o.Reach)
	case a.Kind == rules.Run:
		g.fleet(u, a.To)
	case a.Kind == rules.Shoot:
		g.shoot(u, g.UnitOf(a.Target))
	case a.Kind == rules.Charge:
		g.charge(u, g.UnitOf(a.Target))
	case a.Kind == rules.Advance:
		g.advance(u, g.UnitOf(a.Target))
	default:
		g.consolidate(u, a.To)
	}
}

func (g *Game) beginTurn(seat rules.Seat) {
	if g.Active = seat; seat == g.First {
		g.Turn++
	}
	for side := g.sides[seat]; side != 0; {
		g.mark(&g.Units[side.Pop()], 0, lastTurn)
	}
	g.Then(Step{Op: opShooting}, Step{Op: opPanic}, Step{Op: opAssault}, Step{Op: opCombats}, Step{Op: opEndTurn})
	g.beginPhase(rules.Movement, opMove)
	g.ThenEach(opArrive, g.sides[seat])
	g.ThenEach(opRally, g.sides[seat])
	g.mission.TurnBegins()
}

// beginPhase gives each unit of the active side a step.
func (g *Game) beginPhase(phase rules.Phase, op Op) {
	g.Begin(phase)
	units := g.onTable(g.sides[g.Active])
	g.ThenEach(op, units)
	for units != 0 {
		g.mark(&g.Units[units.Pop()], 0, rules.Acted)
	}
}

func (g *Game) endTurn() {
	for side := g.sides[g.Active]; side != 0; {
		g.mark(&g.Units[side.Pop()], 0, rules.Charged)
	}
	if g.Active != g.First {
		over := g.Turn >= g.TurnLimit
		if need := g.playOn(); need != 0 {
			_, more := g.AtLeast(gameLength, nil, nil, int(need))
			over = !more
		}
		if over {
			g.finish()
			return
		}
	}
	g.Then(Step{opTurn, int8(1 - g.Active)})
}

// playOn returns the roll needed for another round after this one, or 0 if no die decides that.
func (g *Game) playOn() int8 {
	if extra := g.Turn - g.length.Turns; extra >= 0 && extra < len(g.length.PlayOn) {
		return g.length.PlayOn[extra]
	}
	return 0
}

func (g *Game) finish() {
	for i := range g.Units {
		if u := &g.Units[i]; u.Left > 0 && !u.OnTable() {
			g.Say(neverArrived, g.Lead(u), "never arrives, and is lost", nil)
			g.removeAll(u, rules.OutOfAction)
		}
	}
	g.Finish()
}
