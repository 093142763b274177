package policy

import (
	"math"

	"github.com/skirmish/skirmish/agents/kernel"
)

// A sampler draws actions. Its slices are scratch, with room for every action.
type sampler struct {
	legal   []int32
	weights []float32
}

// sample draws a legal action from the softmax of logits, and gives its log-probability. Finite weights can
// still overflow, so an infinite logit counts as the largest finite number and a NaN as the smallest.
func (s *sampler) sample(logits []float32, mask []uint8, random uint64) (action int32, logP float32) {
	n := 0
	for a, allowed := range mask { // with no branch, which a mask would defeat
		s.legal[n] = int32(a)
		n += int(min(allowed, 1))
	}
	if n == 0 {
		return 0, 0
	}
	legal, weights, top := s.legal[:n], s.weights[:n], float32(-math.MaxFloat32)
	for i, a := range legal {
		x := logits[a]
		if !(x >= -math.MaxFloat32) {
			x = -math.MaxFloat32
		} else if x > math.MaxFloat32 {
			x = math.MaxFloat32
		}
		if weights[i] = x; x > top {
			top = x
		}
	}
	kernel.Exp(weights, top)
	var sum float64
	for _, w := range weights {
		sum += float64(w)
	}
	// The target is below sum, so the running total passes it at an action that has some weight.
	target := float64(random>>16) / (1 << 48) * sum
	i := 0
	for total := float64(weights[0]); total <= target; total += float64(weights[i]) {
		i++
	}
	return legal[i], float32(math.Log(float64(weights[i]) / sum))
}
