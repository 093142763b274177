package env

import (
	"context"
	"errors"
	"slices"

	"github.com/skirmish/skirmish/rules"
)

// Remote is an opponent in a [Batch] whose decisions the caller fetches from elsewhere. Its number tells one from
// another. A call stops each game at such a decision, [Batch.Waiting] lists them all, and [Batch.Answer] carries the
// call on. Once none waits, the Step is just what it would be had an ordinary opponent chosen alike, but that each
// Final was given by the call in which its game ended.
type Remote int32

// WaitingSeat stands in [Step.Seat] for a game that waits on a [Remote]. Its other rows are then not the caller's.
const WaitingSeat = -2

// Act implements [Agent], and always fails.
func (Remote) Act(context.Context, []*Decision, []int32) error {
	return errors.New("a remote agent plays only as a batch's opponent")
}

func (Remote) String() string { return "remote" }

func isRemote(agent Agent) bool {
	_, ok := agent.(Remote)
	return ok
}

// Waiting has a row for each game that waits on a [Remote], in order of game.
type Waiting struct {
	Game, Remote []int32
	Seat         []int8
	// First is 1 until the seat has answered in this episode, or since the game was cloned or copied.
	First []uint8
	// Luck is each row's [Decision.Luck].
	Luck []uint64
	Obs  []int8
	Mask []uint8
}

// Waiting returns the decisions that [Batch.Answer] takes next. They are valid as long as the Step is.
func (b *Batch) Waiting() *Waiting {
	w := &b.remote
	*w = Waiting{w.Game[:0], w.Remote[:0], w.Seat[:0], w.First[:0], w.Luck[:0], w.Obs[:0], w.Mask[:0]}
	for _, i := range b.waitingGames() {
		g, first := &b.games[i], uint8(1)
		if g.answered.Has(g.seat) {
			first = 0
		}
		w.Game, w.Remote = append(w.Game, int32(i)), append(w.Remote, int32(g.setup.opponents[g.seat].(Remote)))
		w.Seat, w.First, w.Luck = append(w.Seat, int8(g.seat)), append(w.First, first), append(w.Luck, g.decision.Luck())
		w.Obs, w.Mask = append(w.Obs, g.obs...), append(w.Mask, g.mask...)
	}
	return w
}

// CountWaiting returns how many rows [Batch.Waiting] has.
func (b *Batch) CountWaiting() int { return len(b.waitingGames()) }

// Waits reports whether any game waits on a [Remote].
func (s *Step) Waits() bool { return slices.Contains(s.Seat, WaitingSeat) }

func (b *Batch) waitingGames() []int {
	b.stopped = b.stopped[:0]
	for i, seat := range b.step.Seat {
		if seat == WaitingSeat {
			b.stopped = append(b.stopped, i)
		}
	}
	return b.stopped
}

// Answer plays an action for each row of [Batch.Waiting], and goes on with the call that stopped there, whose rewards
// and flags it keeps. One illegal action refuses them all, whatever Options.HoldOnIllegal says.
func (b *Batch) Answer(ctx context.Context, actions []int32) (*Step, error) {
	games := b.waitingGames()
	if len(actions) != len(games) || len(games) == 0 {
		return nil, invalid("got %d answers, and %d games wait for one", len(actions), len(games))
	}
	for k, i := range games {
		if g, a := &b.games[i], int(actions[k]); !g.offers(a) {
			return nil, &IllegalError{i, g.refusal(a)}
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	b.call = call{only: games, actions: actions}
	if len(games) <= fewAnswers && !slices.ContainsFunc(games, b.seatsAgent) {
		return b.carryOn(ctx, 1, func(w *worker, _, _ int) error { return w.answer(0, len(w.call.only)) })
	}
	return b.carryOn(ctx, len(games), (*worker).answer)
}

// fewAnswers are not worth sharing among workers, unless an agent may think after them: each is only one move.
const fewAnswers = 48

// seatsAgent reports whether a game has an opponent that is not a Remote.
func (b *Batch) seatsAgent(game int) bool {
	return slices.ContainsFunc(b.games[game].setup.opponents[:], func(a Agent) bool { return a != nil && !isRemote(a) })
}

func errWaiting(game int) error {
	return invalid("game %d waits for its remote opponent, so it must be answered or reset", game)
}

func (w *worker) answer(lo, hi int) error {
	for k := lo; k < hi; k++ {
		g := w.pick(w.call.only, k)
		w.lend(g, 0)
		g.answered |= rules.Only(g.seat)
		if err := g.playOffered(g.menu[w.call.actions[k]]); err != nil {
			return err
		}
		if err := w.route(g); err != nil {
			return err
		}
	}
	return w.reply()
}

// stop leaves a game at a remote opponent's decision.
func (w *worker) stop(g *slot) {
	w.lend(g, 0)
	g.Obs()
	g.Mask()
	w.step.Seat[g.index] = WaitingSeat
}
