package ppo

import (
	"math"
	"math/rand/v2"
)

// MadeUp draws the rest of a sample, for tests and benchmarks. The old probabilities are far enough from uniform that some ratios get clipped.
func MadeUp(obs []int8, mask []uint8, rng *rand.Rand) Sample {
	var legal []int32
	for a, allowed := range mask {
		if allowed == 1 {
			legal = append(legal, int32(a))
		}
	}
	s := Sample{Obs: obs, Mask: mask}
	s.Action, s.Teacher = legal[rng.IntN(len(legal))], legal[rng.IntN(len(legal))]
	s.LogP = float32(0.2*rng.NormFloat64() - math.Log(float64(len(legal))))
	s.Advantage, s.Return = float32(rng.NormFloat64()), float32(rng.NormFloat64())
	return s
}
