// Package warband is the base game of Mordheim and Warhammer Skirmish: single warriors who move, shoot and fight.
//
// A game works through an agenda of steps. A step runs until it needs a decision, and is run again once that is
// answered, until it asks nothing more. A scenario fills the agenda, adds steps of its own, and is told of the few
// moments where its text may differ from the base rules.
package warband

import (
	"fmt"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/board"
	"github.com/skirmish/skirmish/rules/table"
)

// Step is a part of a turn.
type Step uint8

// The steps of a turn, in their usual order. A scenario numbers its own from Own.
const (
	RoutTest Step = iota
	Recover
	Charges
	Flights
	Moves
	Shots
	// LineUp settles who strikes when. Anything that changes Initiative or contact must come before it.
	LineUp
	Strikes
	// AllAlone also closes the combat phase.
	AllAlone
	Own
)

// Hooks is what a scenario's text adds to the base game. Embed Plain to keep the base rules for the rest.
type Hooks interface {
	// Plan is called when the agenda is empty. It must Queue more steps, or Finish the game.
	Plan()
	// Over reports whether the game has ended. It is asked between all steps and decisions.
	Over() bool
	// Run performs one of the scenario's own steps.
	Run(step Step)
	// Extend may add options to the move decision that is open for m.
	Extend(m *rules.Model)
	// Answer is shown every answer first, and reports whether it has dealt with it.
	Answer(a Answer) bool
	// MayLeave reports whether m may walk off the table.
	MayLeave(m *rules.Model) bool
	// Unseen reports whether m's enemies do not know that it is there. They cannot then intercept it, or find it hiding.
	Unseen(m *rules.Model) bool
	// Catches is asked when a charger has reached its target. If it reports false the charge has failed.
	Catches(charger, target *rules.Model) bool
	// Removed tells that m has just gone out of action or off the table. By is who struck the blow, or nil.
	Removed(m, by *rules.Model)
}

// Plain is the base game's answer to each optional part of Scenario.
type Plain struct{}

// Run has no step to perform.
func (Plain) Run(Step) {}

// Answer leaves every answer to the base rules.
func (Plain) Answer(Answer) bool { return false }

// Extend adds nothing.
func (Plain) Extend(*rules.Model) {}

// MayLeave keeps everyone on the table.
func (Plain) MayLeave(*rules.Model) bool { return false }

// Unseen has everyone in the open.
func (Plain) Unseen(*rules.Model) bool { return false }

// Catches lets every charge strike home.
func (Plain) Catches(_, _ *rules.Model) bool { return true }

// Removed notes nothing.
func (Plain) Removed(_, _ *rules.Model) {}

// Answer is a decision with the action that was chosen. Target is the option's, and so can be trusted.
type Answer struct {
	Seat     rules.Seat
	Question rules.Question
	// Actor is nil if the decision has none.
	Actor *rules.Model
	rules.Option
	To   table.Point
	Zone rules.Zone
}

// Game is a warband game. A scenario embeds it, and passes itself to Start.
type Game struct {
	board.Board
	scenario Hooks
	progress
}

// progress is the flat part of a game, beyond the board.
type progress struct {
	agenda      [24]Step
	step, steps uint8
	// Cursor is a step's own counter. It is 0 when the step begins.
	Cursor int
	// quarry is the target of the charge that is waiting on an interception.
	quarry rules.ID
	// unusual is set if any model's sheet is. Without it, a turn skips all that only such warriors need.
	unusual bool
	// infiltrating is set while the open placement is an infiltrator's, and refuge is a place that will do.
	infiltrating bool
	refuge       table.Point
	casting
	melee
}

// Start empties the game. The scenario then lays the table, adds the models, and calls Advance.
func (g *Game) Start(s Hooks, seed uint64, seats, turnLimit int, log *rules.Log) {
	g.Board.Start(seed, seats, turnLimit, log)
	g.scenario, g.progress = s, progress{}
}

// Add brings a model into the game, in reserve. The pointer is good until the next Add.
func (g *Game) Add(card *rules.Card, seat rules.Seat) *rules.Model {
	g.unusual = g.unusual || sheetOf(card).unusual
	return g.Board.Add(card, seat)
}

// Copy makes g a copy of o that answers to s.
func (g *Game) Copy(s Hooks, o *Game) {
	g.Board.Copy(&o.Board)
	g.scenario, g.progress = s, o.progress
}

// Queue adds steps to the end of the agenda.
func (g *Game) Queue(steps ...Step) {
	if g.step == g.steps {
		g.step, g.steps = 0, 0
	}
	if int(g.steps)+len(steps) > len(g.agenda) {
		panic(fmt.Sprintf("the agenda holds at most %d steps", len(g.agenda)))
	}
	for _, s := range steps {
		g.agenda[g.steps] = s
		g.steps++
	}
}

// Abandon drops the agenda and any open decision. It is for Resample, and not for a running step.
func (g *Game) Abandon() {
	g.step, g.steps, g.Cursor, g.casting = 0, 0, 0, casting{}
	g.CloseDecision()
}

// Apply implements rules.Game.
func (g *Game) Apply(a rules.Action, log *rules.Log) error {
	option, err := g.Decision.Allows(a)
	if err != nil {
		return err
	}
	g.Log = log
	g.answer(option, a.To)
	g.Advance()
	return nil
}

// Advance plays on until someone has a real choice or the game is over, and then lets go of the log.
func (g *Game) Advance() {
	for d, steps := &g.Decision, 0; g.Phase != rules.Over; steps++ {
		switch {
		case steps == board.MaxSteps:
			panic(board.Endless)
		case d.Seat != rules.Nobody && len(d.Options) == 0:
			panic(board.NoOption(d))
		case d.Seat != rules.Nobody && (len(d.Options) > 1 || d.Insisted || d.Options[0].Kind.HasDestination()):
			g.Log = nil
			return
		case d.Seat != rules.Nobody:
			g.answer(d.Options[0], table.Point{})
		case g.scenario.Over():
			g.Finish()
		case g.step == g.steps:
			g.scenario.Plan()
		default:
			g.run(g.agenda[g.step])
			if d.Seat == rules.Nobody && g.step < g.steps {
				g.step, g.Cursor = g.step+1, 0
			}
		}
	}
	g.Log = nil
}

func (g *Game) run(step Step) {
	switch step {
	case RoutTest:
		g.offerRout()
	case Recover:
		g.recover()
	case Charges:
		g.Enter(rules.Movement)
		g.offerCharge()
	case Flights:
		g.flights()
	case Moves:
		g.Enter(rules.Movement)
		g.offerMove()
	case Shots:
		g.Enter(rules.Shooting)
		g.offerShot()
	case LineUp:
		g.Enter(rules.Combat)
		g.lineUp()
	case Strikes:
		g.offerStrike()
	case AllAlone:
		g.allAlone()
	default:
		g.scenario.Run(step)
	}
}

func (g *Game) answer(option rules.Option, to table.Point) {
	d := &g.Decision
	a := Answer{Seat: d.Seat, Question: d.Question, Option: option, To: to, Zone: d.Zone}
	if d.Actor != rules.None {
		a.Actor = &g.Models[d.Actor]
	}
	g.CloseDecision()
	if !g.scenario.Answer(a) {
		g.Resolve(a)
	}
}

// Resolve plays an answer by the base rules. A scenario calls it to wrap them.
func (g *Game) Resolve(a Answer) {
	switch a.Question {
	case rules.AskDeploy:
		g.place(a)
	case rules.AskRout:
		g.testRout(a.Kind == rules.Rout)
	case rules.AskCharge:
		if g.spurred.Reach != 0 {
			g.answerSpur(a)
		} else if a.Kind == rules.Charge {
			g.Charge(a.Actor, &g.Models[a.Target])
		}
	case rules.AskIntercept:
		g.answerIntercept(a)
	case rules.AskMove:
		g.move(a)
	case rules.AskShoot:
		g.answerShot(a)
	case rules.AskCast:
		if a.Kind == rules.Cast {
			g.BeginCasting(a.Actor, a.Target)
		}
	case rules.AskAim:
		g.cast(a.Actor, &g.Models[a.Target])
	case rules.AskFight:
		g.strike(a.Actor, &g.Models[a.Target])
	}
}

// Enter opens a phase, unless it is open already.
func (g *Game) Enter(phase rules.Phase) {
	if g.Phase != phase {
		g.Begin(phase)
	}
}

// BeginTurn starts a seat's turn, or with Nobody the neutral models'. The scenario counts the rounds.
func (g *Game) BeginTurn(seat rules.Seat) {
	g.Active = seat
	g.Begin(rules.Recovery)
	for i := range g.Models {
		m := &g.Models[i]
		m.Conditions &^= rules.Moved | rules.Ran | rules.FailedCharge | rules.StoodUp | rules.Rallied | rules.Wary | rules.Acted
		if m.Seat == seat && m.OnTable() {
			g.LookRound(m)
		}
	}
}

// Next advances the cursor to the active seat's next model on the table. It returns nil when none is left.
func (g *Game) Next() *rules.Model {
	for g.Cursor < len(g.Models) {
		m := &g.Models[g.Cursor]
		g.Cursor++
		if m.Seat == g.Active && m.OnTable() {
			return m
		}
	}
	return nil
}

// Remove takes a model off the table. By is who put it out of action, or nil.
func (g *Game) Remove(m *rules.Model, status rules.Status, by *rules.Model) {
	engaged := m.Has(rules.Engaged)
	g.SetStatus(m, status)
	g.Clear(m, ^g.Lasting)
	if g.unusual {
		g.lapse(m)
		Refresh(m)
		m.Spent = spentLife * uint16(one(status == rules.OutOfAction))
	}
	if engaged {
		g.disengage()
	}
	g.scenario.Removed(m, by)
}
