// Package envtest holds a toy scenario for testing agents, learners and servers. It is over in a few dozen decisions
// and can be learnt in seconds, yet has dice, a secret, masked actions and two to four seats.
//
// Each seat has a runner in a lane of its own, and the first across the table wins. A runner may hold, walk 2", run 4"
// on a roll of 3+, or shoot a rival within 6" and take it out on a 6. After a run or a shot the seat decides again on
// a roll of 5+. Each seat also has a sleeper, whose place only it knows and which changes nothing.
package envtest

import (
	"fmt"
	"math/bits"
	"math/rand/v2"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

const (
	side      = 16 * table.Inch
	finish    = side - table.Inch
	gunRange  = 6 * table.Inch
	turnLimit = 10
)

var (
	runner  = &rules.Card{Name: "Runner", Profile: rules.Profile{M: 2, W: 1}, Radius: table.Inch / 2}
	sleeper = &rules.Card{Name: "Sleeper", Profile: rules.Profile{M: 2, W: 1}, Radius: table.Inch / 2}
)

// Toy returns the toy scenario, "toy-v1", for two to four seats named runner_0 and so on. They share one role.
func Toy(seats int) *env.Scenario {
	if seats < 2 || seats > rules.MaxSeats {
		panic(fmt.Sprintf("envtest: the toy has 2 to %d seats, not %d", rules.MaxSeats, seats))
	}
	return env.NewScenario(toy(seats), encoder{}, 1, true)
}

// toy is the rules for so many seats.
type toy int

func (toy) Name() string  { return "toy" }
func (toy) Revision() int { return 1 }

func (t toy) Seats() []string { return []string{"runner_0", "runner_1", "runner_2", "runner_3"}[:t] }

func (t toy) Forces() []rules.Force {
	forces := make([]rules.Force, t)
	for i := range forces {
		forces[i] = rules.Force{Name: fmt.Sprint("Team ", i), Cards: []*rules.Card{runner, sleeper}}
	}
	return forces
}

func (t toy) NewGame() rules.Game { return &game{seats: int(t)} }

// game keeps each seat's runner at the seat's own index, and the sleepers after those.
type game struct {
	seats, turn   int
	first, active rules.Seat
	models        [2 * rules.MaxSeats]rules.Model
	dice          rand.PCG
	result        rules.Result
	table         table.Table
}

func (g *game) Reset(seed uint64, log *rules.Log) {
	*g = game{seats: g.seats, turn: 1}
	g.dice.Seed(seed, 0)
	g.table.Clear(side, side)
	for id := range 2 * g.seats {
		seat := rules.Seat(id % g.seats)
		m := &g.models[id]
		*m = rules.NewModel(runner, rules.ID(id), seat, rules.None)
		m.Status = rules.Standing
		m.At = table.Point{X: table.Inch + table.Dist(g.below(int(table.Inch))), Y: table.Inches(2 + 3*int(seat))}
		audience := rules.Everyone
		if id >= g.seats {
			m.Card, m.Status, m.At, audience = sleeper, rules.Asleep, g.anywhere(), rules.Only(seat)
		}
		g.tell(log, rules.Event{Type: rules.Placed, Audience: audience, Model: m.ID, At: m.At, Status: m.Status})
	}
	g.first = rules.Seat(g.below(g.seats))
	g.begin(g.first, log)
}

func (g *game) below(n int) int {
	high, _ := bits.Mul64(g.dice.Uint64(), uint64(n))
	return int(high)
}

func (g *game) anywhere() table.Point {
	return table.Point{X: table.Inches(1 + g.below(15)), Y: table.Inches(1 + g.below(15))}
}

func (g *game) tell(log *rules.Log, e rules.Event) {
	if log != nil {
		if e.Turn, e.Target = g.turn, rules.None; e.Audience == 0 {
			e.Audience = rules.Everyone
		}
		log.Events = append(log.Events, e)
	}
}

func (g *game) begin(seat rules.Seat, log *rules.Log) {
	g.active = seat
	g.tell(log, rules.Event{Type: rules.Began, Model: rules.None, Seat: seat, Phase: rules.Movement})
}

func (g *game) roll(test rules.Test, need int, log *rules.Log) bool {
	die := 1 + g.below(6)
	if log != nil {
		g.tell(log, rules.Event{
			Type: rules.Rolled, Model: rules.ID(g.active), Test: test, Dice: []int{die}, Need: need, Passed: die >= need,
		})
	}
	return die >= need
}

func (g *game) ToAct() rules.Seat {
	if g.result.Winners != 0 {
		return rules.Nobody
	}
	return g.active
}

func (g *game) appendOptions(options []rules.Option) []rules.Option {
	options = append(options,
		rules.Option{Kind: rules.Hold, Target: rules.None},
		rules.Option{Kind: rules.Move, Target: rules.None, Reach: 2 * table.Inch},
		rules.Option{Kind: rules.Run, Target: rules.None, Reach: 4 * table.Inch})
	for i := range g.seats {
		if m := &g.models[i]; m.Seat != g.active && m.OnTable() && m.Within(&g.models[g.active], gunRange) {
			options = append(options, rules.Option{Kind: rules.Shoot, Target: m.ID})
		}
	}
	return options
}

func (g *game) Apply(a rules.Action, log *rules.Log) error {
	var options [3 + rules.MaxSeats]rules.Option
	option, err := (&rules.Decision{Seat: g.ToAct(), Question: rules.AskMove, Options: g.appendOptions(options[:0])}).Allows(a)
	if err != nil {
		return err
	}
	m := &g.models[g.active]
	switch {
	case a.Kind == rules.Move || a.Kind == rules.Run && g.roll(rules.Initiative, 3, log):
		to := table.Point{X: min(max(a.To.X, m.At.X-option.Reach, table.Inch), m.At.X+option.Reach, finish), Y: m.At.Y}
		if log != nil {
			g.tell(log, rules.Event{Type: rules.Went, Model: m.ID, Path: []table.Point{m.At, to}})
		}
		m.At = to
	case a.Kind == rules.Shoot && g.roll(rules.ShootHit, 6, log):
		g.models[a.Target].Status = rules.OutOfAction
		g.tell(log, rules.Event{Type: rules.Became, Model: a.Target, Status: rules.OutOfAction})
	}
	if m.At.X == finish {
		g.end()
	} else if a.Kind != rules.Run && a.Kind != rules.Shoot || !g.roll(rules.Leadership, 5, log) {
		g.pass(log)
	}
	return nil
}

// pass gives the turn to the next runner that stands, and ends the game if no other does or time is up.
func (g *game) pass(log *rules.Log) {
	for seat, turn := g.active, g.turn; ; {
		if seat = (seat + 1) % rules.Seat(g.seats); seat == g.first {
			turn++
		}
		switch {
		case seat == g.active || turn > turnLimit:
			g.end()
			return
		case g.models[seat].OnTable():
			g.turn = turn
			g.begin(seat, log)
			return
		}
	}
}

// end pays the runners that stand farthest on, in whole inches so that ties happen.
func (g *game) end() {
	best := table.Dist(-1)
	for _, m := range g.models[:g.seats] {
		switch inches := m.At.X / table.Inch; {
		case m.OnTable() && inches > best:
			best, g.result.Winners = inches, rules.Only(m.Seat)
		case m.OnTable() && inches == best:
			g.result.Winners |= rules.Only(m.Seat)
		}
	}
	g.result = rules.Split(g.result.Winners, g.seats)
}

func (g *game) View(seat rules.Seat, v *rules.View) {
	*v = rules.View{
		Seat: seat, Seats: g.seats, Table: &g.table, Models: append(v.Models[:0], g.models[:2*g.seats]...),
		Markers: v.Markers[:0], Turn: g.turn, TurnLimit: turnLimit, Active: g.active, Phase: rules.Movement,
		Decision: rules.Decision{Seat: g.ToAct(), Actor: rules.None, Subject: rules.None, Options: v.Decision.Options[:0]},
	}
	for i := g.seats; i < len(v.Models); i++ {
		if m := &v.Models[i]; !rules.Only(m.Seat).Has(seat) {
			m.At, m.Status = table.Point{}, rules.Unknown
		}
	}
	if d := &v.Decision; d.Seat == rules.Nobody {
		v.Phase = rules.Over
	} else if rules.Only(d.Seat).Has(seat) {
		d.Question, d.Actor, d.Options = rules.AskMove, rules.ID(d.Seat), g.appendOptions(d.Options)
	}
}

func (g *game) Result() rules.Result { return g.result }

func (g *game) Outcome() rules.Outcome {
	inches := make([]int, g.seats)
	for i := range inches {
		inches[i] = int(g.models[i].At.X / table.Inch)
	}
	return rules.Outcome{Result: g.result, Words: "race run", Turns: g.turn, Details: map[string]any{"inches": inches}}
}

func (g *game) CopyFrom(other rules.Game) { *g = *other.(*game) }

func (g *game) Resample(seat rules.Seat, seed uint64) {
	g.dice.Seed(seed, 1)
	for i := g.seats; i < 2*g.seats; i++ {
		if m := &g.models[i]; !rules.Only(m.Seat).Has(seat) {
			m.At = g.anywhere()
		}
	}
}
