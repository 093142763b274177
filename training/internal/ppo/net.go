// Package ppo is the update of masked PPO (Schulman et al., 2017): a network, its loss as a Gorgonia graph,
// and Adam. It knows nothing of games, nor of architectures.
package ppo

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/skirmish/skirmish/agents/network"
)

// A Net is a network in training, with all that a checkpoint needs to carry on from it.
type Net struct {
	*network.Program

	// Scale and Shift standardise the features of each Read, one after another: it gives obs*Scale + Shift.
	Scale, Shift []float32
	// Params holds the Dense nodes one after another.
	Params []float32

	// Adam's moments, and the number of steps that it has taken.
	Mean, Variance []float32
	Steps          int

	offsets []int // of each node, in whichever of those it has a part
}

// A layer is a Dense node's in+1 rows of out numbers within Params: a row of weights for each input, then the biases.
// The rows are padded with zeros.
type layer struct{ in, out, offset int }

func (l layer) size() int                    { return (l.in + 1) * l.out }
func (l layer) of(all []float32) []float32   { return all[l.offset:][:l.size()] }
func (l layer) bias(own []float32) []float32 { return own[l.in*l.out:] }

func (n *Net) layer(dense *network.Node) layer {
	return layer{in: dense.In[0].Width, out: dense.Stride(), offset: n.offsets[dense.Index]}
}

func (n *Net) scaling(read *network.Node) (scale, shift []float32) {
	at := n.offsets[read.Index]
	return n.Scale[at:][:read.Width], n.Shift[at:][:read.Width]
}

func (n *Net) nodes(op network.Op) []*network.Node {
	return slices.DeleteFunc(slices.Clone(n.Nodes), func(node *network.Node) bool { return node.Op != op })
}

func (n *Net) isHead(node *network.Node) bool { return node == n.Logits.Node || node == n.Value.Node }

// NewNet draws a network whose policy is close to uniform and whose values are close to zero.
func NewNet(program *network.Program, rng *rand.Rand) *Net {
	n := &Net{Program: program, offsets: make([]int, len(program.Nodes))}
	for _, node := range n.nodes(network.Read) {
		n.offsets[node.Index] = len(n.Scale)
		n.Scale = append(n.Scale, slices.Repeat([]float32{n.ObsScale}, node.Width)...)
	}
	for _, node := range n.nodes(network.Dense) {
		n.offsets[node.Index] = len(n.Params)
		l, gain := n.layer(node), 1.0
		if n.isHead(node) {
			gain = 0.01
		}
		own := make([]float32, l.size())
		for i := range l.in {
			for j := range node.Width {
				own[i*l.out+j] = float32(rng.NormFloat64() * gain / math.Sqrt(float64(l.in)))
			}
		}
		n.Params = append(n.Params, own...)
	}
	n.Shift, n.Mean, n.Variance = make([]float32, len(n.Scale)), make([]float32, len(n.Params)), make([]float32, len(n.Params))
	return n
}

// Standardise sets the scale and shift of each feature from its spread in samples.
func (n *Net) Standardise(samples []Sample) {
	// A feature that hardly varied in these samples may vary later, and must not then drown the rest.
	const leastSpread = 8

	for _, read := range n.nodes(network.Read) {
		block, rows := n.Blocks[read.Rows], 0
		sum, squares := make([]int64, read.Width), make([]int64, read.Width)
		for _, s := range samples {
			for slot := range block.Slots {
				if !n.Present(s.Obs, read.Rows, slot) {
					continue
				}
				rows++
				for i, column := range n.Columns[read.Index] {
					x := int64(s.Obs[block.At(slot, column)])
					sum[i], squares[i] = sum[i]+x, squares[i]+x*x
				}
			}
		}
		scale, shift := n.scaling(read)
		count := float64(max(1, rows))
		for i := range sum {
			mean := float64(sum[i]) / count
			spread := math.Sqrt(float64(squares[i])/count - mean*mean + leastSpread*leastSpread)
			scale[i], shift[i] = float32(1/spread), float32(-mean/spread)
		}
	}
}

// Restandardise is Standardise for a network that has learnt already: the layers that read features change so that
// their outputs do not.
func (n *Net) Restandardise(samples []Sample) {
	learnt := n.Network()
	n.Standardise(samples)
	n.SetNetwork(learnt)
}

// Network copies the network into a policy's layout. The standardisation is folded into the layers that read features,
// which then read obs*ObsScale.
func (n *Net) Network() network.Network {
	net := n.Design.New()
	n.eachOutput(net, func(weights []float32, bias *float32, own []float32, stride int, scale, shift []float32) {
		*bias = own[len(weights)*stride]
		for i := range weights {
			if weights[i] = own[i*stride]; scale != nil {
				*bias += weights[i] * shift[i]
				weights[i] = weights[i] * scale[i] / n.ObsScale
			}
		}
	})
	return net
}

// SetNetwork undoes [Net.Network]. The two must have the same design.
func (n *Net) SetNetwork(net network.Network) {
	n.eachOutput(net, func(weights []float32, bias *float32, own []float32, stride int, scale, shift []float32) {
		b := *bias
		for i, w := range weights {
			if scale != nil {
				w *= n.ObsScale / scale[i]
				b -= w * shift[i]
			}
			own[i*stride] = w
		}
		own[len(weights)*stride] = b
	})
}

// eachOutput pairs the weights and bias of each output in net with its own, which are every stride-th number of Params
// from some place on. Scale and shift are nil unless the layer reads features.
func (n *Net) eachOutput(net network.Network, visit func(weights []float32, bias *float32, own []float32, stride int, scale, shift []float32)) {
	for _, named := range n.Layers {
		l, linear := n.layer(named.Node), net.Layers[named.Name]
		var scale, shift []float32
		if in := named.Node.In[0]; in.Op == network.Read {
			scale, shift = n.scaling(in)
		}
		for j := range named.Out {
			visit(linear.Weight[j*l.in:][:l.in], &linear.Bias[j], l.of(n.Params)[named.Column+j:], l.out, scale, shift)
		}
	}
}
