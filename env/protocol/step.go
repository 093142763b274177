package protocol

import (
	"context"
	"errors"
	"math"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules"
)

func (s *Session) reset(ctx context.Context, r *request) error {
	b := s.batchOf(&r.fields)
	if b == nil {
		return r.err
	}
	only := b.only(r)
	games := b.count(only)
	var seeds []uint64
	switch seed, each, line := r.get("seed"), r.get("seeds"), r.get("replay"); {
	case seed.given() && each.given(), line.given() && (seed.given() || each.given()):
		r.refuse(BadRequest, "reset takes one of seed, seeds and replay")
	case line.given():
		return s.resume(ctx, b, only, line)
	case each.given():
		seeds = make([]uint64, games)
		tensor(each, seeds, field.seed)
	case seed.given():
		seeds = spread(seed.seed(), only, games)
	}
	if r.err != nil {
		return r.err
	}
	return s.answerStep(b, 0, func() (*env.Step, error) { return b.ResetGames(ctx, only, seeds) })
}

// resume puts games where a replay's actions lead.
func (s *Session) resume(ctx context.Context, b *batch, only []int, line field) error {
	if r := line.of; !line.is(wire.String) || !line.within(replay.MaxSize) || r.err != nil {
		return r.err
	}
	recorded, err := replay.Parse(line.Bytes())
	if err != nil {
		return err
	}
	game, err := recorded.Resume(ctx)
	if err != nil {
		return err
	}
	err = s.answerCopy(b, only, func() (*env.Step, error) { return b.Clone(ctx, game, only) })
	if errors.Is(err, env.ErrInvalid) && (game.Over() || !b.fits(game.Scenario())) {
		return refuse(BadConfig, "the replay: %v", err)
	}
	return err
}

// spread gives each game the seed that it has when the whole batch is reset with seed.
func spread(seed uint64, only []int, games int) []uint64 {
	seeds := make([]uint64, games)
	for k := range seeds {
		i := k
		if only != nil {
			i = only[k]
		}
		seeds[k] = env.GameSeed(seed, i)
	}
	return seeds
}

func (s *Session) step(ctx context.Context, r *request) error {
	b := s.batchOf(&r.fields)
	if b == nil {
		return r.err
	}
	tensor(r.need("actions"), b.actions, func(f field) int32 { return int32(f.integer(math.MinInt32, math.MaxInt32)) })
	if r.err != nil {
		return r.err
	}
	return s.answerStep(b, b.Len(), func() (*env.Step, error) { return b.Step(ctx, b.actions) })
}

func (s *Session) play(ctx context.Context, r *request) error {
	b := s.batchOf(&r.fields)
	if b == nil {
		return r.err
	}
	game, action := b.index(r.need("env")), readAction(r.need("action"))
	if r.err != nil {
		return r.err
	}
	if err := checkTarget(b, game, action); err != nil {
		return err
	}
	return s.answerStep(b, 1, func() (*env.Step, error) { return b.Play(ctx, game, action) })
}

// checkTarget refuses a target that the action's option would pass over. Other faults are for the batch to find.
func checkTarget(b *batch, index int, action rules.Action) error {
	if action.Target == rules.None || b.Menu(index) == nil {
		return nil
	}
	game, err := b.Game(index)
	if err != nil {
		return err
	}
	if option, err := game.Decision().View().Decision.Allows(action); err == nil && option.Target == rules.None {
		return refuse(BadRequest, "action.target is given, but this %v has no target", action.Kind)
	}
	return nil
}

func readAction(f field) rules.Action {
	m := f.fields()
	m.allow("kind", "target", "to")
	given := replay.Action{Kind: m.need("kind").text()}
	if target := m.get("target"); target.given() {
		given.Target = new(target.integer(0, math.MaxInt8))
	}
	if to := m.get("to"); to.given() {
		given.To = new(replay.Point)
		if copy(given.To[:], list(to, len(given.To), field.number)) != len(given.To) {
			to.invalid("must be two numbers, [x, y]")
		}
	}
	action, err := given.Rules()
	if err != nil {
		f.of.refuse(BadRequest, "%v", configs.Under(f.name, err))
	} else if given.To != nil && !action.Kind.HasDestination() {
		m.get("to").invalid("is given, but a %v has no destination", action.Kind)
	}
	return action
}

func (s *Session) clone(ctx context.Context, r *request) error {
	b, from := s.batchOf(&r.fields), r.need("from").fields()
	from.allow("batch", "env")
	_, game := s.gameOf(from)
	if r.err != nil {
		return r.err
	}
	only := b.only(r)
	asSeat, seed := r.get("as_seat"), r.get("seed")
	if asSeat.given() != seed.given() {
		r.refuse(BadRequest, "as_seat and seed go together: the seed redraws what that seat does not know")
	}
	seat, redraw := b.viewer(asSeat), seed.seed()
	if r.err != nil {
		return r.err
	}
	return s.answerCopy(b, only, func() (*env.Step, error) {
		if asSeat.given() {
			return b.CloneResampled(ctx, game, only, seat, redraw)
		}
		return b.Clone(ctx, game, only)
	})
}

// answerCopy is answerStep for a call that copies in a game, which brings its scenario.
func (s *Session) answerCopy(b *batch, only []int, call func() (*env.Step, error)) error {
	return b.admitScenario(func() error { return s.answerStep(b, b.count(only), call) })
}

// answerStep replies with the Step of a call that can end at most so many games.
func (s *Session) answerStep(b *batch, endings int, call func() (*env.Step, error)) error {
	if err := s.checkStepFits(b); err != nil {
		return err
	}
	var step *env.Step
	err := s.move(b, b.forecast(1, int64(endings)), func() (err error) {
		if step, err = call(); err != nil {
			return err
		}
		if step.Waits() {
			putWaiting(s.reply, b.Waiting())
		} else {
			putStep(s.reply, step, b.options.HoldOnIllegal)
		}
		putFinals(s.reply, step.Final, b.spec.Seats, false)
		return nil
	})
	if err == nil {
		b.now, s.awaits = step, step.Waits()
	}
	return err
}

func putStep(w *reply, step *env.Step, withIllegal bool) {
	putTensor(w, "obs", step.Obs)
	putTensor(w, "mask", step.Mask)
	putTensor(w, "seat", step.Seat)
	putTensor(w, "reward", step.Reward)
	putTensor(w, "terminated", step.Terminated)
	putTensor(w, "truncated", step.Truncated)
	if withIllegal {
		putTensor(w, "illegal", step.Illegal)
	}
	putExtra(w, "all_obs", step.AllObs)
	putExtra(w, "full_obs", step.FullObs)
}

func putFinals(w *reply, finals []env.Final, seats []string, withStep bool) {
	w.putMaps("final", len(finals), func(i int) {
		final := &finals[i]
		w.putInt("env", uint64(final.Game))
		w.putSeed("seed", final.Seed)
		if withStep {
			w.putInt("step", uint64(final.Step))
		}
		putTensor(w, "obs", final.Obs)
		w.put("outcome", replay.OutcomeOf(final.Outcome, seats))
	})
}
