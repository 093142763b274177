// Package squad is the base game of squads and vehicles: turns, movement, shooting, assaults, morale and reserves.
//
// A player decides for a whole unit, and the engine places each of its models. Between decisions no bases overlap,
// a unit is in coherency unless losses have split it, and enemies are over an inch apart unless an assault brought
// them together.
package squad

import (
	"math/bits"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/table"
)

// Limits of an army. Two full armies leave room below rules.MaxModels for a mission's own models, and their units
// fit one Set.
const (
	MaxUnits      = 12
	maxUnitSize   = 20
	maxArmyModels = 60
)

// Step is an entry of the agenda: something still to do, and the unit or other thing to do it for.
type Step struct {
	Op  Op
	For int8
}

// Op says what a step does.
type Op uint8

const (
	opDeploy Op = iota
	opInfiltrators
	opInfiltrate
	opPlay
	opTurn
	opArrive
	opRally
	opMove
	opShooting
	opShoot
	opVolley
	opPanic
	opAssault
	opCharge
	opCombats
	opFight
	opPursue
	opEndTurn
	// MissionOp is the first Op that a mission may define.
	MissionOp
)

// Set is a set of units, by index.
type Set uint32

// Has reports whether the unit with index i is in the set.
func (s Set) Has(i rules.ID) bool { return i >= 0 && s&(1<<i) != 0 }

// Pop removes the lowest index from a set that is not empty, and returns it.
func (s *Set) Pop() int {
	i := bits.TrailingZeros32(uint32(*s))
	*s &= *s - 1
	return i
}

// Length says how long a game lasts.
type Length struct {
	// Turns are always played. PlayOn holds the roll needed for each further one.
	Turns  int
	PlayOn []int8
}

// Game is a game of the base rules. A scenario embeds one.
type Game struct {
	board.Board
	Units []rules.Unit
	// Homes are the deployment zones, which units fall back to. The mission sets them.
	Homes [2]table.Box
	// First is the seat that plays first in every round.
	First rules.Seat
	state
	mission Mission
	// room holds the Units, so that a batch prefetches them with the game.
	room [2 * MaxUnits]rules.Unit
}

// state is the part of a game that assignment copies.
type state struct {
	length Length
	sides  [2]Set
	// soldiers is how many models the armies have. The mission's own come after them.
	soldiers int

	// agenda is a stack, deep enough for three steps for each unit of both armies.
	agenda  [3*2*MaxUnits + 16]Step
	pending int
	asking  Step

	// thinned units have lost models since they were last measured.
	thinned Set
	volley  volley
	// before is each unit's strength as the shooting phase began.
	before [2 * MaxUnits]int8
	// In this assault phase: the units that began it locked, those that have fought, those that may be chased,
	// and the vehicles that each unit has charged.
	locked, fought, routed Set
	storms                 [2 * MaxUnits]Set
}

// Start begins a game with both armies in reserve. The mission then lays the table, sets Homes, adds its own
// models, plans the set-up and calls Advance.
func (g *Game) Start(m Mission, seed uint64, armies *[2]Army, length Length, log *rules.Log) {
	g.Board.Start(seed, len(armies), length.Turns+len(length.PlayOn), log)
	g.Units, g.state, g.mission = g.room[:0], state{length: length}, m
	g.Homes, g.First = [2]table.Box{}, 0
	for seat := range armies {
		for _, squad := range armies[seat].Squads {
			g.enlist(rules.Seat(seat), squad.Cards)
		}
	}
}

func (g *Game) enlist(seat rules.Seat, unit []*rules.Card) {
	first, size, index := rules.ID(len(g.Models)), int8(len(unit)), len(g.Units)
	for _, card := range unit {
		g.Add(card, seat).Unit = rules.ID(index)
	}
	g.sides[seat] |= 1 << index
	g.Units = append(g.Units, rules.Unit{Seat: seat, First: first, Lead: first, Size: size, Left: size, Quarter: -1})
	g.soldiers = len(g.Models)
	g.Units[index].Tally(g.Models)
}

// Copy makes g a copy of o that answers to m.
func (g *Game) Copy(m Mission, o *Game) {
	g.Board.Copy(&o.Board)
	g.Homes, g.First = o.Homes, o.First
	g.Units, g.state, g.mission = append(g.room[:0], o.Units...), o.state, m
}

// View implements rules.Game. The squad game has no secrets.
func (g *Game) View(seat rules.Seat, v *rules.View) {
	g.Board.View(seat, v)
	v.Units = append(v.Units, g.Units...)
	v.MinTurns, v.PlayOn, v.Second = g.length.Turns, g.playOn(), g.Turn > 0 && g.Active != g.First
}

// Then puts steps on the agenda, to be taken in order before any that are already there.
func (g *Game) Then(steps ...Step) {
	for i := len(steps) - 1; i >= 0; i-- {
		g.agenda[g.pending] = steps[i]
		g.pending++
	}
}

// ThenEach puts a step on the agenda for each unit of a set.
func (g *Game) ThenEach(op Op, units Set) {
	for i := len(g.Units) - 1; i >= 0; i-- {
		if units.Has(rules.ID(i)) {
			g.Then(Step{op, int8(i)})
		}
	}
}

// Advance works through the agenda until a seat must decide or the game ends, and then lets go of the log.
func (g *Game) Advance() {
	for steps := 0; g.Phase != rules.Over && !g.waiting(); steps++ {
		if g.pending == 0 || steps == board.MaxSteps {
			panic(board.Endless)
		}
		if len(g.Decision.Options) > 0 { // one with none is closed already
			g.CloseDecision()
		}
		g.pending--
		switch g.asking = g.agenda[g.pending]; {
		case g.asking.Op >= MissionOp:
			g.mission.Run(g.asking)
		case g.asking.Op >= opTurn && (g.wipedOut(0) || g.wipedOut(1)):
			g.finish()
		default:
			g.run(g.asking)
		}
	}
	g.Log = nil
}

// waiting reports whether the open decision offers a choice. One whose only option is to hold needs no answer.
func (g *Game) waiting() bool {
	d := &g.Decision
	if d.Seat != rules.Nobody && len(d.Options) == 0 {
		panic(board.NoOption(d))
	}
	return len(d.Options) > 1 || len(d.Options) == 1 && (d.Options[0].Kind != rules.Hold || d.Insisted)
}

// Apply plays an action for the seat to act.
func (g *Game) Apply(a rules.Action, log *rules.Log) error {
	option, err := g.Decision.Allows(a)
	if err != nil {
		return err
	}
	g.Log = log
	g.CloseDecision()
	if g.asking.Op >= MissionOp || a.Kind.Own() {
		g.mission.Answer(g.asking, a, option)
	} else {
		g.answer(g.asking, a, option)
	}
	g.Advance()
	return nil
}

// Side returns a seat's units.
func (g *Game) Side(seat rules.Seat) Set { return g.sides[seat] }

func (g *Game) both() Set { return g.sides[0] | g.sides[1] }

// wipedOut reports whether a seat has no model left, on the table or in reserve.
func (g *Game) wipedOut(seat rules.Seat) bool {
	for side := g.sides[seat]; side != 0; {
		if g.Units[side.Pop()].Left > 0 {
			return false
		}
	}
	return true
}

// Extras returns the mission's own models, which belong to no unit.
func (g *Game) Extras() []rules.Model { return g.Models[g.soldiers:] }

// Lead returns the model that stands for a unit, which must have one left.
func (g *Game) Lead(u *rules.Unit) *rules.Model { return &g.Models[u.Lead] }

// UnitOf returns the unit of a model in either army.
func (g *Game) UnitOf(id rules.ID) *rules.Unit { return &g.Units[g.Models[id].Unit] }

// Holds reports whether one of the mission's models is held by a model of the unit. The mission then keeps it
// out of the unit's way.
func (g *Game) Holds(u *rules.Unit, extra *rules.Model) bool {
	return extra.Holder != rules.None && g.UnitOf(extra.Holder) == u
}

func (g *Game) index(u *rules.Unit) rules.ID { return g.Models[u.First].Unit }

func (g *Game) only(u *rules.Unit) Set { return 1 << g.index(u) }

// onTable returns those of the units that are on the table.
func (g *Game) onTable(units Set) Set {
	for rest := units; rest != 0; {
		if i := rest.Pop(); !g.Units[i].OnTable() {
			units &^= 1 << i
		}
	}
	return units
}

func (g *Game) enemies(u *rules.Unit) Set { return g.onTable(g.sides[1-u.Seat]) }

// roster lists the models that a unit has left.
type roster struct {
	models [maxUnitSize]*rules.Model
	n      int
}

func (r *roster) all() []*rules.Model { return r.models[:r.n] }

func (g *Game) roster(u *rules.Unit) (r roster) {
	models := u.Of(g.Models)
	for i := range models {
		if m := &models[i]; m.Status == rules.Standing || m.Status == rules.Reserve {
			r.models[r.n] = m
			r.n++
		}
	}
	return r
}

// mark puts a whole unit in some conditions and takes it out of others.
func (g *Game) mark(u *rules.Unit, set, unset rules.Condition) {
	models := u.Of(g.Models)
	if g.Log == nil {
		for i := range models {
			if m := &models[i]; m.OnTable() {
				m.Conditions = m.Conditions&^unset | set
			}
		}
		return
	}
	for i := range models {
		if m := &models[i]; m.OnTable() {
			g.Clear(m, unset)
			g.Set(m, set)
		}
	}
}
