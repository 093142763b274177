package tabletop

import (
	"context"
	"math"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
)

const (
	// rerolls is how many other throws of an action's dice it is compared with.
	rerolls = 7
	// sequels is how often each of two choices is played on, to compare them.
	sequels = 20
)

// judge rates positions and actions for one seat.
type judge struct {
	seat rules.Seat
	// critic is nil where there is no champion of every seat.
	critic env.Critic
	// trial is in the critic's encoding.
	trial       *env.Env
	obs         []int8
	view        rules.View
	interpreter env.Interpreter
}

func newJudge(t *Table, s *env.Scenario, seat rules.Seat) (*judge, error) {
	j, able := &judge{seat: seat}, true
	for seat := range s.Spec().Seats {
		able = able && t.advises(rules.Seat(seat))
	}
	if able {
		var err error
		if s, err = s.WithEncoding(env.EncodingOf(t.Adviser)); err != nil {
			return nil, err
		}
		j.critic = t.Adviser
	}
	j.trial, j.obs = env.New(s), make([]int8, s.Spec().ObsSize)
	return j, nil
}

// try rates an action with the game's own dice, and on average. The game's own are as good a sample as any.
func (j *judge) try(e *env.Env, a rules.Action) (actual, mean float64, err error) {
	j.trial.CopyFrom(e)
	if err := j.trial.Play(a); err != nil {
		return 0, 0, err
	}
	if actual = j.rate(j.trial); !j.trial.RolledSince(e) {
		return actual, actual, nil
	}
	sum := actual
	for i := range rerolls {
		j.trial.CopyFrom(e)
		j.trial.Reseed(env.GameSeed(e.Decision().Luck(), i), false)
		if err := j.trial.Play(a); err != nil {
			return 0, 0, err
		}
		sum += j.rate(j.trial)
	}
	return actual, sum / (rerolls + 1), nil
}

// rate asks the critic about the seat that is to act, the only kind that it learnt from. The others share the opposite.
func (j *judge) rate(e *env.Env) float64 {
	switch {
	case e.Over():
		return float64(e.Return(j.seat))
	case j.critic == nil:
		e.View(j.seat, &j.view)
		return float64(env.Potential(&j.view))
	}
	var value [1]float32
	e.ObserveState(e.Seat(), j.obs)
	j.critic.Values(e.Seat(), j.obs, value[:])
	rating := min(max(float64(value[0]), -1), 1)
	switch {
	case math.IsNaN(rating): // finite weights can still overflow
		return 0
	case e.Seat() == j.seat:
		return rating
	}
	return -rating / float64(len(e.Scenario().Spec().Seats)-1)
}

// compare says how much better one action leaves the seat than another, or 0 if that is within two standard errors. The
// champion plays on from each, with the same dice, to the decider's next turn. That way one seat rates both, where two
// who know different secrets would disagree about the very same position.
func (j *judge) compare(ctx context.Context, e *env.Env, a, b rules.Action) (float64, error) {
	var sum, squares float64
	for i := range sequels {
		var ratings [2]float64
		for k, action := range [...]rules.Action{a, b} {
			j.trial.CopyFrom(e)
			j.trial.Reseed(env.GameSeed(e.Decision().Luck(), rerolls+i), false)
			err := j.trial.Play(action)
			for err == nil && !j.trial.Over() && (j.trial.Seat() != e.Seat() || turnOf(j.trial) == turnOf(e)) {
				if action, err = consult(ctx, &j.interpreter, j.critic, j.trial.Decision()); err == nil {
					err = j.trial.Play(action)
				}
			}
			if err != nil {
				return 0, err
			}
			ratings[k] = j.rate(j.trial)
		}
		gain := ratings[0] - ratings[1]
		sum, squares = sum+gain, squares+gain*gain
	}
	mean := sum / sequels
	if variance := (squares/sequels - mean*mean) / (sequels - 1); mean*mean <= 4*variance {
		return 0, nil
	}
	return mean, nil
}

func turnOf(e *env.Env) int { return e.Decision().View().Turn }
