package policy

import (
	"math"
	"slices"

	"github.com/skirmish/skirmish/agents/kernel"
)

// chunk is how many rows go through the layers together: enough to pay for reading the weights, and few
// enough that the activations stay in cache.
const chunk = 48

// A network is an MLP packed for the kernels. It never changes, so workers share it.
type network struct {
	layers       []dense // the last is both heads: the logits, then the value
	scale, shift []float32
	actions      int
}

type dense struct {
	in, out int
	weights kernel.Packed
	bias    []float32
}

func newNetwork(m MLP, obsScale float32) *network {
	heads := Linear{
		In: m.Logits.In, Out: m.Logits.Out + 1,
		Weight: slices.Concat(m.Logits.Weight, m.Value.Weight), Bias: slices.Concat(m.Logits.Bias, m.Value.Bias),
	}
	inputs := m.Body[0].In
	n := &network{scale: slices.Repeat([]float32{obsScale}, inputs), shift: make([]float32, inputs), actions: m.Logits.Out}
	for _, l := range append(slices.Clone(m.Body), heads) {
		d := dense{in: l.In, out: l.Out, bias: make([]float32, kernel.Pad(l.Out))}
		d.weights.Pack(kernel.RowMajor(l.Weight, l.Out, l.In).T())
		copy(d.bias, l.Bias)
		n.layers = append(n.layers, d)
	}
	return n
}

// widest is the longest row that any layer reads or writes.
func (n *network) widest() int {
	width := len(n.scale)
	for i := range n.layers {
		width = max(width, len(n.layers[i].bias))
	}
	return width
}

// load makes obs the given row of the input x.
func (n *network) load(x []float32, row int, obs []int8) {
	kernel.Widen(x[row*len(n.scale):], obs[:len(n.scale)], n.scale, n.shift)
}

// forward runs the loaded rows of x through the layers, overwriting both x and spare.
func (n *network) forward(x, spare []float32, rows int) kernel.Matrix {
	m := kernel.RowMajor(x, rows, len(n.scale))
	for i := range n.layers {
		l, y := &n.layers[i], spare
		kernel.Mul(y, m, &l.weights, l.bias, i < len(n.layers)-1)
		spare, m = m.Data, kernel.Matrix{Data: y, Rows: rows, Cols: l.out, RowStride: len(l.bias), ColStride: 1}
	}
	return m
}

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
