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
	b := s.batchToStep(r)
	if b == nil {
		return r.err
	}
	only, games := b.only(r), b.Len()
	if only != nil {
		games = len(only)
	}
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
	step, err := b.ResetGames(ctx, only, seeds)
	return s.putStep(b, step, err)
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
	step, err := b.Clone(ctx, game, only)
	if errors.Is(err, env.ErrInvalid) && (game.Over() || !b.fits(game.Scenario())) {
		return refuse(BadConfig, "the replay: %v", err)
	}
	return s.putStep(b, step, err)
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
	b := s.batchToStep(r)
	if b == nil {
		return r.err
	}
	tensor(r.need("actions"), b.actions, func(f field) int32 { return int32(f.integer(math.MinInt32, math.MaxInt32)) })
	if r.err != nil {
		return r.err
	}
	step, err := b.Step(ctx, b.actions)
	return s.putStep(b, step, err)
}

func (s *Session) play(ctx context.Context, r *request) error {
	b := s.batchToStep(r)
	if b == nil {
		return r.err
	}
	game, action := b.index(r.need("env")), readAction(r.need("action"))
	if r.err != nil {
		return r.err
	}
	step, err := b.Play(ctx, game, action)
	return s.putStep(b, step, err)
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
	}
	return action
}

func (s *Session) clone(ctx context.Context, r *request) error {
	b, from := s.batchToStep(r), r.need("from").fields()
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
	seat, redraw := rules.Seat(asSeat.choice(b.spec.Seats...)), seed.seed()
	if r.err != nil {
		return r.err
	}
	var step *env.Step
	var err error
	if asSeat.given() {
		step, err = b.CloneResampled(ctx, game, only, seat, redraw)
	} else {
		step, err = b.Clone(ctx, game, only)
	}
	return s.putStep(b, step, err)
}

// putStep replies with the Step that a call returned, or passes its error on.
func (s *Session) putStep(b *batch, step *env.Step, err error) error {
	if err != nil {
		return err
	}
	b.now = step
	s.freeUnloaded(b)
	w := s.reply
	putTensor(w, "obs", step.Obs)
	putTensor(w, "mask", step.Mask)
	putTensor(w, "seat", step.Seat)
	putTensor(w, "reward", step.Reward)
	putTensor(w, "terminated", step.Terminated)
	putTensor(w, "truncated", step.Truncated)
	if b.options.HoldOnIllegal {
		putTensor(w, "illegal", step.Illegal)
	}
	putExtra(w, "all_obs", step.AllObs)
	putExtra(w, "full_obs", step.FullObs)
	putFinals(w, step.Final, b.spec.Seats, false)
	return nil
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
