package ppo

import (
	"math"
	"math/rand/v2"

	"github.com/skirmish/skirmish/agents/network/networktest"
	"github.com/skirmish/skirmish/env"
)

// Synthetic makes samples of no game, for tests and benchmarks, from a spec of package networktest. The old
// probabilities are far enough from uniform that some ratios get clipped.
func Synthetic(spec env.Spec, n int, rng *rand.Rand) []Sample {
	samples := make([]Sample, n)
	for i := range samples {
		var s Sample
		var legal []int32
		s.Obs, s.Mask = networktest.Observation(spec, rng)
		for a, allowed := range s.Mask {
			if allowed == 1 {
				legal = append(legal, int32(a))
			}
		}
		s.Action, s.Teacher = legal[rng.IntN(len(legal))], legal[rng.IntN(len(legal))]
		s.LogP = float32(0.2*rng.NormFloat64() - math.Log(float64(len(legal))))
		s.Advantage, s.Return = float32(rng.NormFloat64()), float32(rng.NormFloat64())
		samples[i] = s
	}
	return samples
}
