package training

import (
	"math/bits"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/training/internal/ppo"
)

// A game is one training game, and what the policy saw and did in it.
type game struct {
	scenario *env.Scenario
	seed     uint64
	opponent *opponent
	seat     rules.Seat // the policy's, unless it has them all

	// One side may move many models running, and may be paid long after its last move, so each seat has a
	// trajectory of its own.
	seats [rules.MaxSeats]trajectory
	// obs and masks back the samples' slices.
	obs   []int8
	masks []uint8

	score float64 // seat's share of the win
}

type trajectory struct {
	samples []ppo.Sample
	values  []float32
}

func (g *game) clear() {
	g.obs, g.masks = g.obs[:0], g.masks[:0]
	for i, tr := range g.seats {
		g.seats[i] = trajectory{tr.samples[:0], tr.values[:0]}
	}
}

// record copies the sample's observation and mask, which are the Env's.
func (g *game) record(seat rules.Seat, s ppo.Sample, value float32) {
	g.obs, g.masks = append(g.obs, s.Obs...), append(g.masks, s.Mask...)
	s.Obs, s.Mask = g.obs[len(g.obs)-len(s.Obs):], g.masks[len(g.masks)-len(s.Mask):]
	tr := &g.seats[seat]
	tr.samples, tr.values = append(tr.samples, s), append(tr.values, value)
}

// settle pays every seat at the end of the game.
func (g *game) settle(e *env.Env, gamma, lambda float32) {
	for seat, tr := range g.seats {
		tr.estimateAdvantages(e.Return(rules.Seat(seat)), gamma, lambda)
	}
	g.score = shareOf(e.Result(), g.seat)
}

// shareOf is a seat's share of the win.
func shareOf(r rules.Result, seat rules.Seat) float64 {
	if !r.Winners.Has(seat) {
		return 0
	}
	return 1 / float64(bits.OnesCount8(uint8(r.Winners)))
}

// estimateAdvantages is generalised advantage estimation (Schulman et al., 2016) for a finished game, whose one
// reward follows the seat's last decision.
func (tr trajectory) estimateAdvantages(reward, gamma, lambda float32) {
	var nextValue, advantage float32
	for i := len(tr.samples) - 1; i >= 0; i-- {
		advantage = reward + gamma*nextValue - tr.values[i] + gamma*lambda*advantage
		tr.samples[i].Advantage, tr.samples[i].Return = advantage, advantage+tr.values[i]
		reward, nextValue = 0, tr.values[i]
	}
}

// appendSamples appends the decisions of the seats that a role plays.
func (g *game) appendSamples(dst []ppo.Sample, role string) []ppo.Sample {
	for seat, r := range g.scenario.Spec().Roles {
		if r == role {
			dst = append(dst, g.seats[seat].samples...)
		}
	}
	return dst
}

// learn updates the role's network from its samples.
func (r *role) learn(u ppo.Update, rng *rand.Rand) (ppo.Stats, error) {
	if len(r.samples) == 0 {
		return ppo.Stats{}, nil
	}
	switch {
	case r.net.Steps > 0:
	case r.trained:
		r.net.Restandardise(r.samples)
	default: // the heads are still near zero, so the samples' probabilities stay true
		r.net.Standardise(r.samples)
	}
	r.returns, r.advantages = r.returns[:0], r.advantages[:0]
	for _, s := range r.samples {
		r.returns, r.advantages = append(r.returns, float64(s.Return)), append(r.advantages, float64(s.Advantage))
	}
	mean, spread := stat.PopMeanStdDev(r.advantages, nil)
	for i, a := range r.advantages {
		r.samples[i].Advantage = float32((a - mean) / (spread + 1e-6))
	}
	return r.learner.Learn(r.samples, u, rng)
}
