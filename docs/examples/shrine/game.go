package main

import (
	"fmt"
	"slices"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// An altar stands in the middle of the table. After moving, each warrior near it who is free to kneel may pray. On a 4+
// he is blessed, once a game, and his warband gains a favour. On a 1 he is struck down. The most favour wins.
const (
	sanctumRadius = 3 * table.Inch
	zoneDepth     = 5 * table.Inch
	heard         = 4
	angered       = 1
)

// The scenario's own steps.
const (
	deploy = warband.Own + iota
	prayers
)

var ruins = []table.Kind{table.Ruin, table.Wall, table.Rubble}

type game struct {
	warband.Game
	warband.Plain
	setup *setup
	first rules.Seat
}

func (g *game) Reset(seed uint64, log *rules.Log) {
	g.Start(g, seed, len(seats), g.setup.TurnLimit, log)
	if g.Table = *g.setup.ground; len(g.Table.Pieces()) == 0 {
		g.Scatter(board.Scatter{
			Count: g.setup.Table.Scatter, Kinds: ruins, Area: g.Table.Bounds().Grow(-zoneDepth),
			Clear: g.setup.keepClear, Lane: 2 * table.Inch,
		})
	}
	for seat, roster := range g.setup.rosters {
		g.Pose(g.Enlist(roster, rules.Seat(seat)), roster)
	}
	g.Lay(altar, rules.None, g.Table.Bounds().Centre(), 0)
	g.first = g.RollOff()
	g.Queue(deploy)
	g.Advance()
}

func (g *game) CopyFrom(other rules.Game) {
	o := other.(*game)
	g.Copy(g, &o.Game)
	g.setup, g.first = o.setup, o.first
}

// Plan lays out the next turn.
func (g *game) Plan() {
	switch {
	case g.Active == g.first:
		g.BeginTurn(1 - g.first)
	case g.Turn == g.TurnLimit:
		g.Finish()
		return
	default:
		g.Turn++
		g.BeginTurn(g.first)
	}
	g.Queue(warband.Recover, warband.Charges, warband.Flights, warband.Moves, prayers, warband.Shots,
		warband.LineUp, warband.Strikes, warband.AllAlone)
}

// Run is called again after each answer, until it asks nothing more.
func (g *game) Run(step warband.Step) {
	switch step {
	case deploy:
		if i := slices.IndexFunc(g.Models, func(m rules.Model) bool { return m.Status == rules.Reserve }); i >= 0 {
			g.AskPlace(&g.Models[i], g.zone(g.Models[i].Seat))
		}
	case prayers:
		for m := g.Next(); m != nil; m = g.Next() {
			if g.mayPray(m) {
				g.Ask(m.Seat, askPrayer, m.ID)
				g.Offer(rules.Hold, rules.None, 0)
				g.Offer(pray, rules.None, 0)
				return
			}
		}
	}
}

// zone is the strip along a seat's own edge.
func (g *game) zone(seat rules.Seat) rules.Zone {
	area := g.Table.Bounds()
	if seat == 0 {
		area.Max.Y = zoneDepth
	} else {
		area.Min.Y = area.Max.Y - zoneDepth
	}
	return rules.Zone{Area: area.Grow(-warband.Radius)}
}

func (g *game) mayPray(m *rules.Model) bool {
	return m.Status == rules.Standing && !m.Has(blessed|rules.Engaged|rules.Fleeing) && !m.Is(rules.Animal) &&
		m.At.Within(g.Markers[0].At, sanctumRadius)
}

// Answer plays a prayer, and leaves every other answer to the base game.
func (g *game) Answer(a warband.Answer) bool {
	if a.Kind != pray {
		return false
	}
	switch roll, passed := g.AtLeast(devotion, a.Actor, nil, heard); {
	case passed:
		g.Set(a.Actor, blessed)
		g.Score[a.Seat]++
	case roll == angered:
		g.Say(omen, a.Actor, "angers the altar", nil)
		g.SetStatus(a.Actor, rules.Stunned)
	}
	return true
}

func (g *game) Over() bool { return int(max(g.Score[0], g.Score[1])) >= g.setup.Favour }

func (g *game) Result() rules.Result {
	if g.Phase != rules.Over {
		return rules.Result{}
	}
	return rules.Split(rules.Leading(g.Score[:len(seats)]), len(seats))
}

func (g *game) Outcome() rules.Outcome {
	o := rules.Outcome{
		Result: g.Result(), Words: fmt.Sprintf("draw, %d all", g.Score[0]), Turns: g.Turn,
		Details: map[string]any{"favour": map[string]any{seats[0]: int(g.Score[0]), seats[1]: int(g.Score[1])}},
	}
	for seat, name := range seats {
		if o.Winners == rules.Only(rules.Seat(seat)) {
			o.Words = fmt.Sprintf("%s wins, %d to %d", name, g.Score[seat], g.Score[1-seat])
		}
	}
	return o
}
