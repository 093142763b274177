package training

import (
	"fmt"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

// A reroller measures luck: how much better a move's dice left a seat, in the critic's eyes, than they do on average.
// Whatever the critic's faults that has a mean of zero, so taking it out of an advantage removes noise and adds no bias
// (Montgomery, 2000).
type reroller struct {
	// before is the game as it stood, and again is where its move is played again.
	before, again *env.Env
	obs           []int8
	value         [1]float32
}

func newReroller(s *env.Scenario) *reroller {
	return &reroller{before: env.New(s), again: env.New(s), obs: make([]int8, s.Spec().ObsSize)}
}

// play makes a move at a table. If that rolled dice, it notes each seat's luck.
func (w *worker) play(r *round, t *table, move func(*env.Env) error) error {
	if r.rerolls == 0 {
		return move(t.Env)
	}
	dice := w.rerollers[t.Scenario()]
	if dice == nil {
		dice = newReroller(t.Scenario())
		w.rerollers[t.Scenario()] = dice
	}
	dice.before.CopyFrom(t.Env)
	if err := move(t.Env); err != nil || !t.RolledSince(dice.before) {
		return err
	}
	actual, seed := dice.rate(r, t.Env), env.GameSeed(dice.before.Decision().Luck(), 2)
	for i := range r.rerolls {
		dice.again.CopyFrom(dice.before)
		if err := dice.again.Resample(rules.Referee, env.GameSeed(seed, i)); err != nil {
			return err
		}
		if err := move(dice.again); err != nil {
			return fmt.Errorf("with other dice: %w", err)
		}
		for seat, other := range dice.rate(r, dice.again) {
			// The actual roll is as good a sample of the average as the others.
			t.game.seats[seat].luck += (actual[seat] - other) / float32(r.rerolls+1)
		}
	}
	return nil
}

// rate is the return that each seat can expect. The critic learns only from seats that are to act, so it is asked about
// that one, and the others share the opposite.
func (d *reroller) rate(r *round, e *env.Env) (values [rules.MaxSeats]float32) {
	seats, judge := rules.Seat(len(e.Scenario().Spec().Seats)), e.Seat()
	if e.Over() {
		for seat := range seats {
			values[seat] = r.reward.Of(e, seat)
		}
		return values
	}
	if r.onlyJudge != rules.Nobody {
		judge = r.onlyJudge
	}
	e.ObserveState(judge, d.obs)
	r.learner.Values(judge, d.obs, d.value[:])
	for seat := range seats {
		values[seat] = -d.value[0] / float32(max(seats-1, 1))
	}
	values[judge] = d.value[0]
	return values
}
