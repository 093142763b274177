// Package env offers the scenarios as Gym-style environments: an [Env] is one game, and a [Batch] steps many on all
// cores into flat tensors.
//
// A scenario, a seed and the actions taken fix a game, whatever the batch size, worker count or platform. A refused
// call changes nothing, and stepping does not allocate unless games are recorded.
package env

import (
	"context"
	"fmt"

	"github.com/skirmish/skirmish/env/encode/entities"
	"github.com/skirmish/skirmish/rules"
)

// Env is one game, in which the caller takes every seat's decisions. It is not safe for concurrent use.
//
// The slices that it returns are its own: they are valid until the game changes, and must not be changed.
type Env struct {
	game     rules.Game
	scenario *Scenario
	seat     rules.Seat
	// known says which of view, menu, obs and mask describe the pending decision.
	known     parts
	decisions [rules.MaxSeats]uint32
	// structured holds the seats whose last action from the caller was no index.
	structured rules.Seats
	// steps counts the decisions that a batch's caller has taken.
	steps int
	seed  uint64
	// In a batch, obs and mask are rows of its tensors, and view is on loan from a worker.
	view *rules.View
	menu []rules.Action
	obs  []int8
	mask []uint8

	records  bool
	history  *history
	decision Decision
	// spareMenu takes the menu of an observation that is not the pending decision's.
	spareMenu []rules.Action
	// allowed, in an interpreter's shadow, is the flat menu that the options must come from.
	allowed []rules.Action
	// interpreter is made by the first Run.
	interpreter *Interpreter
	// serial, once it has been asked for, and epoch are what [Decision.Game] returns.
	serial, epoch uint64
}

type parts uint8

const (
	viewPart parts = 1 << iota
	menuPart
	obsPart
	maskPart
)

// New returns an Env at the start of the game with seed 0.
func New(s *Scenario) *Env { return newEnv(s, false) }

// NewRecorded is like [New], but the Env keeps the actions and events of each game for [Env.Recording].
func NewRecorded(s *Scenario) *Env { return newEnv(s, true) }

func newEnv(s *Scenario, records bool) *Env {
	e := &Env{records: records}
	e.adopt(s)
	e.Reset(0)
	return e
}

// adopt readies e for a scenario's games, keeping the buffers that it can.
func (e *Env) adopt(s *Scenario) {
	if e.scenario == s && e.game != nil {
		return
	}
	if e.fit(&s.spec) {
		e.view = new(rules.View)
	}
	e.scenario, e.game, e.decision = s, s.rules.NewGame(), Decision{e}
}

// fit gives e the buffers that a spec calls for, and reports whether they are new.
func (e *Env) fit(spec *Spec) bool {
	if len(e.obs) == spec.ObsSize && len(e.menu) == spec.Actions {
		return false
	}
	e.obs, e.mask = make([]int8, spec.ObsSize), make([]uint8, spec.Actions)
	e.menu, e.spareMenu = make([]rules.Action, spec.Actions), nil
	return true
}

// Reset starts the game that seed stands for.
func (e *Env) Reset(seed uint64) {
	e.seed, e.steps, e.decisions, e.history, e.structured = seed, 0, [rules.MaxSeats]uint32{}, nil, 0
	e.epoch++
	if e.records {
		e.history = new(history)
		e.game.Reset(seed, &e.history.log)
		e.history.noteStart(e.game)
	} else {
		e.game.Reset(seed, nil)
	}
	e.changed()
}

func (e *Env) changed() { e.seat, e.known = e.game.ToAct(), 0 }

// Step plays the action with an index for the seat to act. If the mask forbids it, the error wraps rules.ErrIllegal.
func (e *Env) Step(action int) error {
	if !e.offers(action) {
		return e.refusal(action)
	}
	e.structured &^= rules.Only(e.seat)
	err := e.play(e.menu[action])
	for err == nil && e.deputed() {
		err = e.playOffered(e.Menu()[0])
	}
	return err
}

func (e *Env) offers(action int) bool {
	menu := e.Menu()
	return action >= 0 && action < len(menu) && menu[action].Kind != 0
}

func (e *Env) refusal(action int) error {
	spec := &e.scenario.spec
	switch {
	case e.Over():
		return errOver
	case action < 0 || action >= spec.Actions:
		return fmt.Errorf("%w: %d is not an action from 0 to %d", rules.ErrIllegal, action, spec.Actions-1)
	}
	return fmt.Errorf("%w: %d (%s) is masked for %s", rules.ErrIllegal, action, spec.ActionNames[action], spec.Seats[e.seat])
}

// Play is Step for a structured action, which may name any destination or spell, and not only those on the menu.
func (e *Env) Play(a rules.Action) error {
	seat := e.seat
	err := e.play(a)
	if err == nil {
		e.structured |= rules.Only(seat)
	}
	return err
}

func (e *Env) play(a rules.Action) error {
	var err error
	if e.history == nil {
		err = e.game.Apply(a, nil)
	} else {
		err = e.history.apply(e.game, &e.ownView().Decision, a)
	}
	if err != nil {
		return err
	}
	e.decisions[e.seat]++
	e.changed()
	return nil
}

// Run lets agents play, one for each seat in order, until the game is over or a seat with no agent must decide.
func (e *Env) Run(ctx context.Context, agents ...Agent) (err error) {
	defer catch(e.scenario.rules.Name(), &err)
	if e.interpreter == nil {
		e.interpreter = new(Interpreter)
	}
	decisions, actions := []*Decision{&e.decision}, []rules.Action{{}}
	for !e.Over() {
		if int(e.seat) >= len(agents) || agents[e.seat] == nil {
			if e.deputed() && e.playOffered(e.Menu()[0]) == nil {
				continue
			}
			break
		}
		agent := agents[e.seat]
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := e.interpreter.Ask(ctx, agent, decisions, actions); err != nil {
			return err
		}
		if EncodingOf(agent) == Entities { // it casts for itself, even right after the caller's next Step
			e.structured |= rules.Only(e.seat)
		}
		if err := e.playOffered(actions[0]); err != nil {
			return err
		}
	}
	return nil
}

// vet checks an agent's choice. A refusal is not the caller's fault, so it does not wrap rules.ErrIllegal.
func (e *Env) vet(agent Agent, action int32) error {
	if e.offers(int(action)) {
		return nil
	}
	return fmt.Errorf("%s failed in the game with seed %d: %s", nameOf(agent), e.seed, e.refusal(int(action)).Error())
}

// playOffered plays an action that is known to be legal, so a refusal is a fault in the game or its encoder.
func (e *Env) playOffered(a rules.Action) error {
	if err := e.play(a); err != nil {
		return fmt.Errorf("the game with seed %d refused an action that it had offered: %s", e.seed, err.Error())
	}
	return nil
}

// Scenario returns what is being played.
func (e *Env) Scenario() *Scenario { return e.scenario }

// Seed returns the seed that the game was started or last resampled with.
func (e *Env) Seed() uint64 { return e.seed }

// Seat returns the seat to act, or rules.Nobody when the game is over.
func (e *Env) Seat() rules.Seat { return e.seat }

// Over reports whether the game has ended.
func (e *Env) Over() bool { return e.seat == rules.Nobody }

// Decision returns the pending decision, or nil when the game is over. [Decision.For] readies it for an [Agent].
func (e *Env) Decision() *Decision {
	if e.Over() {
		return nil
	}
	return &e.decision
}

func (e *Env) ownView() *rules.View {
	if e.known&viewPart == 0 {
		e.View(max(e.seat, 0), e.view)
		e.known |= viewPart
	}
	return e.view
}

// Obs returns the observation of the seat to act, or the first seat's when the game is over.
func (e *Env) Obs() []int8 {
	if e.known&obsPart == 0 {
		e.encode(e.obs)
		e.known |= obsPart
	}
	return e.obs
}

// Menu holds the action that each index stands for, or the zero Action where that index is illegal.
func (e *Env) Menu() []rules.Action {
	if e.known&menuPart == 0 {
		e.encode(nil)
	}
	return e.menu
}

func (e *Env) encode(obs []int8) {
	if e.allowed == nil {
		e.scenario.encoder.Encode(e.ownView(), obs, e.menu)
	} else {
		e.scenario.encoder.(*entities.Encoder).EncodeWithin(e.ownView(), obs, e.menu, e.allowed)
	}
	if q := e.view.Decision.Question; (q == rules.AskCast || q == rules.AskAim) && e.scenario.spec.Encoding == Flat {
		e.deputise(e.view)
	}
	if e.known |= menuPart; e.menu[0].Kind == 0 && !e.Over() {
		panic(fmt.Sprintf("scenario %s breaks the contract: action 0 must be legal in every decision, but is masked in %q, in the game with seed %d",
			e.scenario.rules.Name(), e.view.Decision.Question, e.seed))
	}
}

// Mask holds 1 for each legal action, and 0 for the rest. Action 0 is legal until the game is over.
func (e *Env) Mask() []uint8 {
	if e.known&maskPart == 0 {
		fillMask(e.mask, e.Menu())
		e.known |= maskPart
	}
	return e.mask
}

// fillMask takes eight actions at a time, since the loop would otherwise cost more than its work.
func fillMask(mask []uint8, menu []rules.Action) {
	legal := func(a *rules.Action) (bit uint8) {
		if a.Kind != 0 {
			bit = 1
		}
		return bit
	}
	for ; len(menu) >= 8; mask, menu = mask[8:], menu[8:] {
		m, a := (*[8]uint8)(mask), (*[8]rules.Action)(menu)
		m[0], m[1], m[2], m[3] = legal(&a[0]), legal(&a[1]), legal(&a[2]), legal(&a[3])
		m[4], m[5], m[6], m[7] = legal(&a[4]), legal(&a[5]), legal(&a[6]), legal(&a[7])
	}
	for i := range menu {
		mask[i] = legal(&menu[i])
	}
}

// View overwrites v with what a seat knows, or with everything for rules.Referee. It is valid until the game changes.
func (e *Env) View(seat rules.Seat, v *rules.View) {
	e.game.View(seat, v)
	v.Vocabulary = e.scenario.vocabulary
}

// Observe overwrites obs with any seat's observation, whether or not it is to act.
func (e *Env) Observe(seat rules.Seat, obs []int8) {
	if e.spareMenu == nil {
		e.spareMenu = make([]rules.Action, len(e.menu))
	}
	e.known &^= viewPart
	e.View(seat, e.view)
	e.scenario.encoder.Encode(e.view, obs, e.spareMenu)
}

// ObserveState is [Env.Observe] for a critic. It leaves the options of an entities observation empty, and so is quicker.
func (e *Env) ObserveState(seat rules.Seat, obs []int8) {
	encoder, ok := e.scenario.encoder.(*entities.Encoder)
	if !ok {
		e.Observe(seat, obs)
		return
	}
	e.known &^= viewPart
	e.View(seat, e.view)
	encoder.EncodeState(e.view, obs)
}

// RolledSince reports whether any die has been rolled since the game was the same as an earlier copy. It is always false
// for a game that is not built on a board.Board.
func (e *Env) RolledSince(earlier *Env) bool {
	type marked interface{ DiceMark() uint64 }
	now, ok := e.game.(marked)
	then, same := earlier.game.(marked)
	return ok && same && now.DiceMark() != then.DiceMark()
}

// Return is what a seat is paid, from -1 to 1. It is 0 until the game is over.
func (e *Env) Return(seat rules.Seat) float32 {
	return float32(e.game.Result().Returns[seat]) / rules.Win
}

// Result is zero until the game is over.
func (e *Env) Result() rules.Result { return e.game.Result() }

// Outcome describes a finished game, and is zero for any other.
func (e *Env) Outcome() rules.Outcome {
	if !e.Over() {
		return rules.Outcome{}
	}
	return e.game.Outcome()
}

// Clone returns a copy that has the same coming dice and, if e is recorded, the same history.
func (e *Env) Clone() *Env {
	c := &Env{records: e.records}
	c.CopyFrom(e)
	return c
}

// CopyFrom is Clone into an Env that exists already. Only a recorded Env takes the history, and if other has none, its
// events begin here.
func (e *Env) CopyFrom(other *Env) {
	if e != other {
		e.copyAs(other.scenario, other)
	}
}

// copyAs is CopyFrom under either encoding of the other's scenario.
func (e *Env) copyAs(s *Scenario, other *Env) {
	e.adopt(s)
	e.game.CopyFrom(other.game)
	e.epoch++
	e.seed, e.steps, e.decisions, e.history, e.structured = other.seed, other.steps, other.decisions, nil, other.structured
	if e.records {
		e.history = other.history.clone()
	}
	e.changed()
}

// Resample redraws from seed the coming dice, the agents' luck and all that a seat does not know. That seat's view
// stays as it was, so for rules.Referee only the dice and luck change. A recorded game keeps only the events that the
// seat has seen, and adds those to come. No seed and actions lead to it, so it has no [Env.Recording].
func (e *Env) Resample(seat rules.Seat, seed uint64) error {
	if err := e.scenario.checkViewer(seat); err != nil {
		return err
	}
	e.resample(seat, seed)
	return nil
}

func (s *Scenario) checkViewer(seat rules.Seat) error {
	if seats := len(s.spec.Seats); seat != rules.Referee && (seat < 0 || int(seat) >= seats) {
		return invalid("%d is not a seat from 0 to %d", seat, seats-1)
	}
	return nil
}

func (e *Env) resample(seat rules.Seat, seed uint64) {
	e.game.Resample(seat, seed)
	e.seed, e.decisions = seed, [rules.MaxSeats]uint32{}
	if e.history != nil {
		e.history = e.history.knownTo(seat)
	}
	e.changed()
}
