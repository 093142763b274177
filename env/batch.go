package env

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/skirmish/skirmish/rules"
)

// Skip is the action that leaves a game untouched.
const Skip = -1

// Batch steps many games of one encoding and seat count. It is not safe for concurrent use, and holds no goroutine
// between calls, so it needs no closing.
//
// A call that is refused, or whose context has already ended, changes nothing. If one fails midway, because its
// context ends or a game or agent panics, every game must be reset before it is stepped again.
type Batch struct {
	scenario *Scenario
	options  Options
	games    []slot
	step     Step
	crew     crew
	call     call
	ledger   ledger
	backup   backup
	// These are scratch space for the games that wait on a Remote.
	stopped []int
	remote  Waiting
}

// Step is the state of a batch after a call, as row-major tensors. It belongs to the batch: the next call overwrites
// it, and it must not be changed.
type Step struct {
	// Obs is [games, obs size], for the seat to act. A finished game keeps the observation that its episode ended on:
	// that of the caller's seat that moved last or, if truncated, was to move next.
	Obs []int8
	// Mask is [games, actions], with 1 for each legal action.
	Mask []uint8
	// Seat is the seat to act in each game, -1 if it is finished, or [WaitingSeat].
	Seat []int8
	// Reward is [games, seats], summed over the caller's move and the opponents' replies.
	Reward []float32
	// Terminated and Truncated are 1 only in the step that ends an episode, and never both.
	Terminated, Truncated []uint8
	// Illegal is 1 where HoldOnIllegal replaced the action.
	Illegal []uint8
	// AllObs is [games, seats, obs size], if asked for.
	AllObs []int8
	// FullObs is Obs with nothing hidden, if asked for.
	FullObs []int8
	// Final has the episodes that just ended, in order of game.
	Final []Final
}

// Final is the end of an episode.
type Final struct {
	// Game is its index in the batch, and Step its row in a Rollout.
	Game, Step int
	Seed       uint64
	// Obs is [seats, obs size].
	Obs       []int8
	Truncated bool
	// Outcome has only its Result unless Options.Outcomes is set. A truncated game has no winners.
	Outcome rules.Outcome
	// Recording is nil unless the game was recorded.
	Recording *Recording
}

// slot is one game's place in a batch.
type slot struct {
	Env
	index       int
	setup, next *setup
	// The seed of the slot's next episode is EpisodeSeed(firstSeed, episodes).
	firstSeed uint64
	episodes  int
	stage     stage
	// mover is the caller's seat that moved last.
	mover rules.Seat
	// answered holds the seats in which a Remote has moved.
	answered rules.Seats
	// resumed is set from a clone until the caller's next move.
	resumed bool
	// falseStarts counts the episodes running that ended before the caller's first decision.
	falseStarts int16
	potential   [rules.MaxSeats]float32
	// accounted is its entry in the ledger.
	accounted int
	// footprint is where the game lay when it was last shown.
	footprint [4][]byte
}

type stage uint8

const (
	unstarted stage = iota
	// starting lasts until the caller's first decision.
	starting
	playing
	finished
)

// call holds the arguments of the call in progress, where workers read them without a closure being allocated.
type call struct {
	actions []int32
	meant   []rules.Action
	only    []int
	seeds   []uint64
	agent   Agent
}

// NewBatch returns a batch whose games must be reset, or cloned into, before they are stepped.
func NewBatch(s *Scenario, games int, options Options) (*Batch, error) {
	if games < 1 || games > MaxGames {
		return nil, invalid("a batch holds 1 to %d games, not %d", MaxGames, games)
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	opponents, err := s.seatOpponents(options.Opponents, options.Spectate)
	if err != nil {
		return nil, err
	}
	if options.Discount == 0 {
		options.Discount = 1
	}
	seats, size, actions := len(s.spec.Seats), s.spec.ObsSize, s.spec.Actions
	b := &Batch{scenario: s, options: options, games: make([]slot, games), step: Step{
		Obs: make([]int8, games*size), Mask: make([]uint8, games*actions), Seat: make([]int8, games),
		Reward:     make([]float32, games*seats),
		Terminated: make([]uint8, games), Truncated: make([]uint8, games), Illegal: make([]uint8, games),
	}}
	if options.AllObs {
		b.step.AllObs = make([]int8, games*seats*size)
	}
	if options.FullObs {
		b.step.FullObs = make([]int8, games*size)
	}
	first, menus, seed := newSetup(s, opponents), make([]rules.Action, games*actions), rand.Uint64()
	for i := range b.games {
		g := &b.games[i]
		g.index, g.setup, g.next, g.firstSeed, g.records = i, first, first, GameSeed(seed, i), options.Record
		g.obs, g.mask, g.menu = row(b.step.Obs, i, size), row(b.step.Mask, i, actions), row(menus, i, actions)
		b.step.Seat[i] = int8(rules.Nobody)
	}
	b.crew.hire(b, options.Workers)
	return b, nil
}

func row[T any](tensor []T, i, width int) []T { return tensor[i*width : (i+1)*width : (i+1)*width] }

// Len returns the number of games.
func (b *Batch) Len() int { return len(b.games) }

// Scenario returns the scenario that the batch was made with.
func (b *Batch) Scenario() *Scenario { return b.scenario }

// Reset starts every game anew. Game i gets GameSeed(seed, i), and its later episodes follow from that.
func (b *Batch) Reset(ctx context.Context, seed uint64) (*Step, error) {
	seeds := make([]uint64, len(b.games))
	for i := range seeds {
		seeds[i] = GameSeed(seed, i)
	}
	return b.ResetGames(ctx, nil, seeds)
}

// ResetGames starts anew the games listed in only, or all of them if only is nil, with a seed for each. If seeds is
// nil they go on to their next episodes, which are random if they were never seeded. An episode that the opponents
// end before the caller's first decision is passed over.
func (b *Batch) ResetGames(ctx context.Context, only []int, seeds []uint64) (*Step, error) {
	n, err := b.count(only)
	if err != nil {
		return nil, err
	}
	if seeds != nil && len(seeds) != n {
		return nil, invalid("got %d seeds for %d games", len(seeds), n)
	}
	b.call = call{only: only, seeds: seeds}
	return b.change(ctx, n, (*worker).reset)
}

// count checks a list of games, and returns how many it stands for.
func (b *Batch) count(only []int) (int, error) {
	if only == nil {
		return len(b.games), nil
	}
	var listed [MaxGames / 64]uint64
	for _, i := range only {
		if err := b.checkIndex(i); err != nil {
			return 0, err
		}
		if listed[i/64]&(1<<(i%64)) != 0 {
			return 0, invalid("game %d is listed twice", i)
		}
		listed[i/64] |= 1 << (i % 64)
	}
	return len(only), nil
}

func (b *Batch) checkIndex(i int) error {
	if i < 0 || i >= len(b.games) {
		return invalid("there is no game %d in a batch of %d", i, len(b.games))
	}
	return nil
}

func (b *Batch) checkStarted(i int) error {
	if err := b.checkIndex(i); err != nil {
		return err
	}
	if b.games[i].stage == unstarted {
		return invalid("game %d must be reset first", i)
	}
	return nil
}

// pick returns the kth of the listed games.
func (b *Batch) pick(only []int, k int) *slot {
	if only != nil {
		k = only[k]
	}
	return &b.games[k]
}

// Step plays an action in each game, and then the opponents' replies. [Skip] leaves a game untouched, and a finished
// game ignores its action. One illegal action refuses the whole step, with an [*IllegalError].
func (b *Batch) Step(ctx context.Context, actions []int32) (*Step, error) {
	if len(actions) != len(b.games) {
		return nil, invalid("got %d actions for %d games", len(actions), len(b.games))
	}
	width := b.scenario.spec.Actions
	for i, a := range actions {
		switch {
		case a != Skip && b.step.Seat[i] == WaitingSeat:
			return nil, errWaiting(i)
		case a == Skip || a >= 0 && int(a) < width && b.step.Mask[i*width+int(a)] != 0:
		case b.step.Seat[i] < 0:
			if err := b.checkStarted(i); err != nil {
				return nil, err
			}
		case !b.options.HoldOnIllegal:
			return nil, &IllegalError{i, b.games[i].refusal(int(a))}
		}
	}
	b.call = call{actions: actions}
	return b.change(ctx, len(b.games), (*worker).advance)
}

// Play is Step for a structured action in one game. It leaves the other games untouched.
func (b *Batch) Play(ctx context.Context, game int, action rules.Action) (*Step, error) {
	if err := b.checkStarted(game); err != nil {
		return nil, err
	}
	g := &b.games[game]
	if g.stage == finished {
		return nil, &IllegalError{game, errOver}
	}
	if b.step.Seat[game] == WaitingSeat {
		return nil, errWaiting(game)
	}
	b.crew.workers[0].lend(g, 0)
	_, refused := g.ownView().Decision.Allows(action)
	if refused != nil && !b.options.HoldOnIllegal {
		return nil, &IllegalError{game, refused}
	}
	return b.change(ctx, 1, func(w *worker, _, _ int) error {
		if refused != nil {
			action, b.step.Illegal[game] = g.menu[0], 1
		}
		if err := w.move(g, action, true); err != nil {
			return err
		}
		return w.reply()
	})
}

// Game returns a copy of one game, to look at, record or play on.
func (b *Batch) Game(i int) (*Env, error) {
	if err := b.checkStarted(i); err != nil {
		return nil, err
	}
	return b.games[i].Clone(), nil
}

// Clone makes the games listed in only, or all of them if only is nil, copies of a game that is not over. They share
// its config and coming dice, and opponents move at once if it is their turn. Later episodes are each slot's own.
func (b *Batch) Clone(ctx context.Context, from *Env, only []int) (*Step, error) {
	return b.clone(ctx, from, only, rules.Nobody, 0)
}

// CloneResampled is Clone, with game i then resampled from GameSeed(seed, i) to fit what a seat knows, as by
// [Env.Resample].
func (b *Batch) CloneResampled(ctx context.Context, from *Env, only []int, seat rules.Seat, seed uint64) (*Step, error) {
	if err := b.scenario.checkViewer(seat); err != nil {
		return nil, err
	}
	return b.clone(ctx, from, only, seat, seed)
}

func (b *Batch) clone(ctx context.Context, from *Env, only []int, seat rules.Seat, seed uint64) (*Step, error) {
	n, err := b.count(only)
	if err != nil {
		return nil, err
	}
	s, err := b.scenario.admit(from.scenario)
	if err != nil {
		return nil, err
	}
	if b.options.Spectate {
		return nil, invalid("a spectator's games are played from their seeds, and cannot be cloned into")
	}
	if from.Over() {
		return nil, invalid("the game is over, so it cannot be played on")
	}
	return b.change(ctx, n, func(w *worker, lo, hi int) error {
		for k := lo; k < hi; k++ {
			g := b.pick(only, k)
			g.copyAs(s, from)
			if seat != rules.Nobody {
				g.resample(seat, GameSeed(seed, g.index))
			}
			w.resume(g)
			if err := w.route(g); err != nil {
				return err
			}
		}
		return w.reply()
	})
}

// Act sets actions to what an agent would do in each game, or to [Skip] where the game is finished. It changes no
// game, even if it fails. An agent of the other encoding chooses as in [Interpreter.Act].
func (b *Batch) Act(ctx context.Context, agent Agent, actions []int32) error {
	return b.advise(ctx, call{actions: actions, agent: agent}, len(actions))
}

// Ask is Act for structured actions, which are just what an agent of either encoding means. A finished game gets the
// zero Action.
func (b *Batch) Ask(ctx context.Context, agent Agent, actions []rules.Action) error {
	return b.advise(ctx, call{meant: actions, agent: agent}, len(actions))
}

func (b *Batch) advise(ctx context.Context, c call, room int) error {
	if room != len(b.games) {
		return invalid("got room for %d actions for %d games", room, len(b.games))
	}
	if c.agent == nil {
		return invalid("the agent is nil")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	b.call = c
	return b.crew.run(ctx, len(b.games), (*worker).advise)
}

// Menu holds the structured action that each index stands for in one game, or the zero Action where it is illegal. It
// is nil if the game is finished or there is none, and is valid as long as the Step is.
func (b *Batch) Menu(game int) []rules.Action {
	if b.checkIndex(game) != nil || b.step.Seat[game] < 0 {
		return nil
	}
	return b.games[game].menu
}

// change runs a job that changes games, and gathers the Step.
func (b *Batch) change(ctx context.Context, n int, j job) (*Step, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	b.clearFlags(0, len(b.games))
	return b.carryOn(ctx, n, j)
}

// carryOn is change for a job that adds to the last call's rewards and flags.
func (b *Batch) carryOn(ctx context.Context, n int, j job) (*Step, error) {
	err := b.crew.run(ctx, n, j)
	b.step.Final = b.crew.gatherFinals(b.step.Final)
	if err != nil {
		b.abandon()
		return nil, err
	}
	return &b.step, nil
}

// DropFinals empties [Step.Final], and frees the room that a long rollout took for its own, so that an idle batch holds
// little but its games.
func (b *Batch) DropFinals() {
	b.step.Final = slices.Delete(b.step.Final, 0, len(b.step.Final))
	if cap(b.step.Final) > 2*len(b.games) {
		b.step.Final = nil
	}
	for _, w := range b.crew.workers {
		if cap(w.finals) > 4*len(b.games)/len(b.crew.workers) {
			w.finals, w.finalObs = nil, nil
		}
	}
}

func (b *Batch) clearFlags(lo, hi int) {
	seats := len(b.scenario.spec.Seats)
	clear(b.step.Reward[lo*seats : hi*seats])
	clear(b.step.Terminated[lo:hi])
	clear(b.step.Truncated[lo:hi])
	clear(b.step.Illegal[lo:hi])
}

// abandon drops every game after a failed call. The caller has missed that call's rewards, and a game that panicked
// may be in any state.
func (b *Batch) abandon() {
	clear(b.step.Obs)
	clear(b.step.Mask)
	clear(b.step.AllObs)
	clear(b.step.FullObs)
	for i := range b.games {
		g := &b.games[i]
		g.stage, g.setup, g.game, g.falseStarts, b.step.Seat[i] = unstarted, g.next, nil, 0, int8(rules.Nobody)
	}
}
