// Package ppo is the update of masked PPO (Schulman et al., 2017): a network, its loss as a Gorgonia graph,
// and Adam. It knows nothing of games.
package ppo

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/skirmish/skirmish/agents/kernel"
	"github.com/skirmish/skirmish/agents/policy"
)

// A Net is a network in training, with all that a checkpoint needs to carry on from it.
type Net struct {
	Inputs  int
	Hidden  []int // multiples of kernel.Lanes
	Actions int

	// Scale and Shift standardise each input: the first layer reads obs*Scale + Shift.
	Scale, Shift []float32
	// Params holds the layers one after another.
	Params []float32

	// Adam's moments, and the number of steps that it has taken.
	Mean, Variance []float32
	Steps          int
}

// A layer is in+1 rows of out numbers within Params: a row of weights for each input, then the biases.
// The last layer is both heads: the logits, then the value, then padding.
type layer struct {
	in, out, offset int
	relu            bool
}

func (l layer) size() int                  { return (l.in + 1) * l.out }
func (l layer) of(all []float32) []float32 { return all[l.offset:][:l.size()] }
func (l layer) bias(own []float32) []float32 {
	return own[l.in*l.out:]
}

func (n *Net) layers() []layer {
	var all []layer
	in, offset := n.Inputs, 0
	for i, out := range append(slices.Clone(n.Hidden), kernel.Pad(n.Actions+1)) {
		all = append(all, layer{in: in, out: out, offset: offset, relu: i < len(n.Hidden)})
		in, offset = out, offset+all[i].size()
	}
	return all
}

// NewNet draws a network whose policy is close to uniform and whose values are close to zero.
func NewNet(inputs int, hidden []int, actions int, rng *rand.Rand) *Net {
	n := &Net{
		Inputs: inputs, Hidden: hidden, Actions: actions,
		Scale: slices.Repeat([]float32{1.0 / math.MaxInt8}, inputs), Shift: make([]float32, inputs),
	}
	for _, l := range n.layers() {
		own, gain, used := make([]float32, l.size()), 1.0, l.out
		if !l.relu {
			gain, used = 0.01, actions+1
		}
		for i := range l.in {
			for j := range used {
				own[i*l.out+j] = float32(rng.NormFloat64() * gain / math.Sqrt(float64(l.in)))
			}
		}
		n.Params = append(n.Params, own...)
	}
	n.Mean, n.Variance = make([]float32, len(n.Params)), make([]float32, len(n.Params))
	return n
}

// Standardise sets the scale and shift of each input from its spread in samples.
func (n *Net) Standardise(samples []Sample) {
	// An input that hardly varied in these samples may vary later, and must not then drown the rest.
	const leastSpread = 8

	sum, squares := make([]int64, n.Inputs), make([]int64, n.Inputs)
	for _, s := range samples {
		for i, x := range s.Obs {
			sum[i] += int64(x)
			squares[i] += int64(x) * int64(x)
		}
	}
	count := float64(max(1, len(samples)))
	for i := range sum {
		mean := float64(sum[i]) / count
		spread := math.Sqrt(float64(squares[i])/count - mean*mean + leastSpread*leastSpread)
		n.Scale[i], n.Shift[i] = float32(1/spread), float32(-mean/spread)
	}
}

// Restandardise is Standardise for a network that has learnt already: the first layer changes so that its outputs
// do not.
func (n *Net) Restandardise(samples []Sample) {
	scale, shift := slices.Clone(n.Scale), slices.Clone(n.Shift)
	n.Standardise(samples)
	l := n.layers()[0]
	own := l.of(n.Params)
	bias := l.bias(own)
	for i := range l.in {
		row := own[i*l.out:][:l.out]
		for j, w := range row {
			row[j] = w * scale[i] / n.Scale[i]
			bias[j] += w*shift[i] - row[j]*n.Shift[i]
		}
	}
}

// SetMLP undoes [Net.MLP]. The two must have the same shape.
func (n *Net) SetMLP(mlp policy.MLP, obsScale float32) {
	for i := range n.Scale {
		n.Scale[i], n.Shift[i] = obsScale, 0
	}
	layers := n.layers()
	for i, linear := range mlp.Body {
		n.setLinear(layers[i], 0, linear)
	}
	n.setLinear(layers[len(mlp.Body)], 0, mlp.Logits)
	n.setLinear(layers[len(mlp.Body)], n.Actions, mlp.Value)
}

func (n *Net) setLinear(l layer, first int, linear policy.Linear) {
	own := l.of(n.Params)
	copy(l.bias(own)[first:], linear.Bias)
	for j := range linear.Out {
		for i := range l.in {
			own[i*l.out+first+j] = linear.Weight[j*l.in+i]
		}
	}
}

// MLP copies the network into a policy's layout. The standardisation is folded into the first layer, which
// then reads obs*obsScale.
func (n *Net) MLP(obsScale float32) policy.MLP {
	layers := n.layers()
	head := layers[len(layers)-1]
	mlp := policy.MLP{Logits: n.linear(head, 0, n.Actions), Value: n.linear(head, n.Actions, 1)}
	for _, l := range layers[:len(layers)-1] {
		mlp.Body = append(mlp.Body, n.linear(l, 0, l.out))
	}
	first := mlp.Body[0]
	for j := range first.Out {
		row, bias := first.Weight[j*first.In:][:first.In], first.Bias[j]
		for i, w := range row {
			bias += w * n.Shift[i]
			row[i] = w * n.Scale[i] / obsScale
		}
		first.Bias[j] = bias
	}
	return mlp
}

// linear copies count of a layer's outputs, starting from first.
func (n *Net) linear(l layer, first, count int) policy.Linear {
	own := l.of(n.Params)
	out := policy.Linear{In: l.in, Out: count, Weight: make([]float32, l.in*count)}
	out.Bias = slices.Clone(l.bias(own)[first:][:count])
	for j := range count {
		for i := range l.in {
			out.Weight[j*l.in+i] = own[i*l.out+first+j]
		}
	}
	return out
}
