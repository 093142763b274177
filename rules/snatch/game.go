package snatch

import (
	"fmt"
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/squad"
	"github.com/skirmish/skirmish/rules/table"
)

// The mission's own steps.
const (
	opDeployOrder = squad.MissionOp + iota
	opCorner
	opHostages
	opPlaceHostage
	opInfiltrators
	opTurnOrder
	opSacrifice
)

type game struct {
	squad.Game
	scenario *scenario
	state
}

// state is what the mission adds to the base game.
type state struct {
	// deployer deploys first, and chooser has won the latest roll-off.
	deployer, chooser rules.Seat
	// corners holds the Home markers, of which marked have been laid.
	corners [2]rules.Marker
	marked  int
	// keeper is the unit that holds each hostage or, if it died doing so, held it last.
	keeper [maxHostages]rules.ID
}

func (g *game) Reset(seed uint64, log *rules.Log) {
	g.Start(g, seed, &g.scenario.armies, g.scenario.length, log)
	if g.scenario.dealer != nil {
		g.Deal(g.scenario.dealer)
	}
	g.state = state{}
	g.setUp()
	g.Advance()
}

// Run carries out a step of the mission.
func (g *game) Run(s squad.Step) {
	switch s.Op {
	case opDeployOrder:
		g.rollForChoice(AskDeployOrder)
	case opCorner:
		g.askCorner()
	case opHostages:
		g.planHostages()
	case opPlaceHostage:
		g.askHostage(int(s.For))
	case opInfiltrators:
		g.ThenInfiltrate(g.deployer)
	case opTurnOrder:
		g.askTurnOrder()
	case opSacrifice:
		g.askSacrifice(&g.Extras()[s.For])
	}
}

// Answer plays a reply to one of the mission's questions, or a move to seize a hostage.
func (g *game) Answer(s squad.Step, a rules.Action, o rules.Option) {
	switch s.Op {
	case opDeployOrder:
		g.deployer = g.chosen(a)
	case opCorner:
		g.takeCorner(g.deployer, int(a.Target))
	case opPlaceHostage:
		g.placeHostage(&g.Extras()[s.For], a.To, true)
	case opTurnOrder:
		g.Play(g.chosen(a))
	case opSacrifice:
		g.sacrifice(&g.Extras()[s.For], a)
	default:
		g.goFor(&g.Units[s.For], &g.Models[a.Target], o.Reach)
	}
}

func (g *game) View(seat rules.Seat, v *rules.View) {
	g.Game.View(seat, v)
	v.Markers = append(v.Markers, g.corners[:g.marked]...)
	quarters, hostages := g.holdings()
	for s := range quarters {
		v.Score[s] = int16(quarters[s] + hostages[s])
	}
}

// holdings counts each side's table quarters and hostages.
func (g *game) holdings() (quarters, hostages [2]int) {
	var in [2]uint8
	for i := range g.Units {
		if u := &g.Units[i]; u.Controls(g.Models) {
			in[u.Seat&1] |= 1 << (u.Quarter & 3)
		}
	}
	quarters = [2]int{bits.OnesCount8(in[0] &^ in[1]), bits.OnesCount8(in[1] &^ in[0])}
	extras := g.Extras()
	for k := range extras {
		if holder := extras[k].Holder; holder != rules.None {
			hostages[g.Models[holder].Seat]++
		}
	}
	return quarters, hostages
}

func (g *game) Result() (r rules.Result) {
	if g.Phase != rules.Over {
		return r
	}
	quarters, hostages := g.holdings()
	points := [2]int16{int16(quarters[0] + hostages[0]), int16(quarters[1] + hostages[1])}
	return rules.Split(rules.Leading(points[:]), len(points))
}

func (g *game) Outcome() rules.Outcome {
	quarters, hostages := g.holdings()
	points := [2]int{quarters[0] + hostages[0], quarters[1] + hostages[1]}
	bySeat := func(n [2]int) map[string]any { return map[string]any{seats[0]: n[0], seats[1]: n[1]} }
	killed := 0
	for _, h := range g.Extras() {
		if h.Status == rules.OutOfAction {
			killed++
		}
	}
	o := rules.Outcome{
		Result: g.Result(), Turns: g.Turn, Words: fmt.Sprintf("draw, %d all", points[0]),
		Details: map[string]any{
			"victory_points": bySeat(points), "quarters": bySeat(quarters), "hostages": bySeat(hostages),
			"hostages_killed": killed,
		},
	}
	for seat, name := range seats {
		if points[seat] > points[1-seat] {
			o.Words = fmt.Sprintf("%s wins, %d to %d", name, points[seat], points[1-seat])
		}
	}
	return o
}

// Footprint tells a batch what to prefetch.
func (g *game) Footprint() [4][]byte { return board.Footprint(g, &g.Board) }

func (g *game) CopyFrom(other rules.Game) {
	o := other.(*game)
	g.Copy(g, &o.Game)
	g.scenario, g.state = o.scenario, o.state
}

func (g *game) centre() table.Point { return g.Table.Bounds().Centre() }
