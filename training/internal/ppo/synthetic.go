package ppo

import (
	"math"
	"math/rand/v2"
)

// Synthetic makes samples of no game, for tests and benchmarks. About half of the actions are legal, and the
// old probabilities are far enough from uniform that some ratios get clipped.
func Synthetic(net *Net, n int, rng *rand.Rand) []Sample {
	samples := make([]Sample, n)
	for i := range samples {
		s := Sample{Obs: make([]int8, net.Inputs), Mask: make([]uint8, net.Actions)}
		for j := range s.Obs {
			s.Obs[j] = int8(rng.IntN(255) - 127)
		}
		var legal []int32
		for a := range s.Mask {
			if a == 0 || rng.IntN(2) == 0 {
				s.Mask[a], legal = 1, append(legal, int32(a))
			}
		}
		s.Action, s.Teacher = legal[rng.IntN(len(legal))], legal[rng.IntN(len(legal))]
		s.LogP = float32(0.2*rng.NormFloat64() - math.Log(float64(len(legal))))
		s.Advantage, s.Return = float32(rng.NormFloat64()), float32(rng.NormFloat64())
		samples[i] = s
	}
	return samples
}
