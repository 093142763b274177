package policy

import (
	"math"
	"testing"
)

func TestTheSamplerSurvivesExtremeLogitsAndLuck(t *testing.T) {
	inf, nan := float32(math.Inf(1)), float32(math.NaN())
	mask, s := []uint8{1, 0, 1, 1, 0}, sampler{legal: make([]int32, 5), weights: make([]float32, 5)}
	for _, tc := range []struct {
		logits      []float32
		first, last int32 // the actions drawn by the least and the most luck
	}{
		{[]float32{0, inf, 0, 0, nan}, 0, 3},
		{[]float32{-1e30, 0, 1e30, -1e30, 0}, 2, 2},
		{[]float32{0, 0, inf, inf, 0}, 2, 3},
		{[]float32{nan, 0, -5, nan, 0}, 2, 2},
		{[]float32{nan, 0, nan, nan, 0}, 0, 3},
		{[]float32{-inf, 0, -inf, -inf, 0}, 0, 3},
	} {
		for luck, want := range map[uint64]int32{0: tc.first, math.MaxUint64: tc.last} {
			if got, logP := s.sample(tc.logits, mask, luck); got != want || !(logP <= 0 && logP > -2) {
				t.Errorf("%g with luck %d: action %d at log p %g, want %d", tc.logits, luck, got, logP, want)
			}
		}
	}
}
