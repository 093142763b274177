package training

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/skirmish/skirmish/agents/policy"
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

	score float64 // seat's share of the win
}

// settle pays every seat at the end of the game.
func (g *game) settle(e *env.Env, reward policy.Reward) {
	for seat := range g.seats {
		g.seats[seat].estimateAdvantages(reward.Of(e, rules.Seat(seat)))
	}
	g.score = shareOf(e.Result(), g.seat)
}

// decisions counts the policy's, whether or not they were kept.
func decisions(games []*game) (n int) {
	for _, g := range games {
		for seat := range g.seats {
			n += g.seats[seat].decisions
		}
	}
	return n
}

// shareOf is a seat's share of the win.
func shareOf(r rules.Result, seat rules.Seat) float64 {
	if !r.Winners.Has(seat) {
		return 0
	}
	return 1 / float64(bits.OnesCount8(uint8(r.Winners)))
}

// A trajectory is one seat's decisions in a game. If there are more than it has room for, it keeps the first and a
// random few of the rest, whose advantages still count every decision that followed them.
type trajectory struct {
	gamma, lambda float32
	room          int // at least 2

	decisions int
	value     float32 // at the latest decision
	luck      float32 // since then
	// A decision is kept if its lot is no higher than cutoff, which halves whenever the room is full.
	cutoff  uint64
	samples []ppo.Sample
	spans   []span // one for each sample
}

// A span runs from a kept decision up to the next.
type span struct {
	lot   uint64
	value float32
	// The decision's advantage is surprise, plus decay times that of the next one kept.
	surprise, decay float32
}

func (s *span) extend(surprise, decay float32) {
	s.surprise, s.decay = s.surprise+s.decay*surprise, s.decay*decay
}

// A stock is samples that are done with, whose observations and masks can be written over.
type stock []ppo.Sample

func (st *stock) clone(s ppo.Sample) ppo.Sample {
	var old ppo.Sample
	if n := len(*st) - 1; n >= 0 {
		old, *st = (*st)[n], (*st)[:n]
	}
	s.Obs, s.Mask = append(old.Obs[:0], s.Obs...), append(old.Mask[:0], s.Mask...)
	return s
}

// reset keeps the lists of earlier games, unless they are far longer than this one may use.
func (tr *trajectory) reset(room int, gamma, lambda float32) {
	if cap(tr.samples) > 2*room {
		tr.samples, tr.spans = nil, nil
	}
	*tr = trajectory{gamma: gamma, lambda: lambda, room: room, cutoff: math.MaxUint64, samples: tr.samples[:0], spans: tr.spans[:0]}
}

// record copies the sample's observation and mask, which are the Env's. The lot must be random.
func (tr *trajectory) record(s ppo.Sample, value float32, lot uint64, spare *stock) {
	tr.observe(0, value)
	if tr.decisions++; tr.decisions == 1 {
		lot = 0
	}
	for len(tr.samples) == tr.room && lot <= tr.cutoff && tr.cutoff > 0 {
		tr.thin(spare)
	}
	if lot <= tr.cutoff && len(tr.samples) < tr.room {
		tr.samples, tr.spans = append(tr.samples, spare.clone(s)), append(tr.spans, span{lot: lot, value: value, decay: 1})
	}
}

// observe notes what followed the latest decision.
func (tr *trajectory) observe(reward, nextValue float32) {
	if n := len(tr.spans); n > 0 {
		tr.spans[n-1].extend(reward+tr.gamma*(nextValue-tr.luck)-tr.value, tr.gamma*tr.lambda)
	}
	tr.value, tr.luck = nextValue, 0
}

// thin drops about half of the samples.
func (tr *trajectory) thin(spare *stock) {
	tr.cutoff /= 2
	kept := 0
	for i, s := range tr.spans {
		if s.lot > tr.cutoff {
			tr.spans[kept-1].extend(s.surprise, s.decay)
			*spare = append(*spare, tr.samples[i])
			continue
		}
		tr.spans[kept], tr.samples[kept] = s, tr.samples[i]
		kept++
	}
	tr.samples, tr.spans = slices.Delete(tr.samples, kept, len(tr.samples)), tr.spans[:kept]
}

// estimateAdvantages is generalised advantage estimation (Schulman et al., 2016) for a finished game, whose one
// reward follows the seat's last decision. It adds to any advantage that a sample was recorded with.
func (tr *trajectory) estimateAdvantages(reward float32) {
	tr.observe(reward, 0)
	var advantage float32
	for i, s := range slices.Backward(tr.spans) {
		advantage = s.surprise + s.decay*advantage
		tr.samples[i].Advantage += advantage
		tr.samples[i].Return = advantage + s.value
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
func (r *role) learn(p plan, rng *rand.Rand) (ppo.Stats, error) {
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
	return r.learner.Learn(weightiest(r.samples, p.keep), p.update, rng)
}

// weightiest moves to the front, and returns, the share of samples with the largest advantages, good or bad. The rest would
// cost as much to learn from, and hardly move the policy (Ataraxos, arXiv:2511.07312).
func weightiest(samples []ppo.Sample, share float64) []ppo.Sample {
	if share >= 1 {
		return samples
	}
	slices.SortFunc(samples, func(a, b ppo.Sample) int { return cmp.Compare(b.Advantage*b.Advantage, a.Advantage*a.Advantage) })
	return samples[:int(math.Ceil(share*float64(len(samples))))]
}
