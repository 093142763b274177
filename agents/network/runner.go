package network

import (
	"slices"

	"github.com/skirmish/skirmish/agents/kernel"
	"github.com/skirmish/skirmish/env"
)

const (
	// A runner takes enough observations to pay for reading the weights, and few enough that its values stay in cache.
	runnerSize  = 48
	runnerBytes = 2 << 20
)

// Packed is a network laid out for the kernels and bound to a spec. It never changes, so goroutines may share it.
type Packed struct {
	program      *Program
	weights      []kernel.Packed // for each node that is a Dense
	biases       [][]float32
	scale, shift []float32
	// The nodes that each head needs, and that both do.
	logits, value, both []*Node
}

// Pack copies the weights of a valid network.
func (n Network) Pack(spec env.Spec) (*Packed, error) {
	program, err := n.Design().Bind(spec)
	if err != nil {
		return nil, err
	}
	count := len(program.Nodes)
	p := &Packed{
		program: program, weights: make([]kernel.Packed, count), biases: make([][]float32, count),
		scale: slices.Repeat([]float32{spec.ObsScale}, spec.ObsSize), shift: make([]float32, spec.ObsSize),
		logits: program.Needs(program.Logits), value: program.Needs(program.Value), both: program.Nodes,
	}
	weights := make([][]float32, count)
	for _, l := range program.Layers {
		i := l.Node.Index
		weights[i], p.biases[i] = append(weights[i], n.Layers[l.Name].Weight...), append(p.biases[i], n.Layers[l.Name].Bias...)
	}
	for i, node := range program.Nodes {
		if node.Op == Dense {
			p.weights[i].Pack(kernel.RowMajor(weights[i], node.Width, node.In[0].Width).T())
			p.biases[i] = append(p.biases[i], make([]float32, node.Stride()-node.Width)...)
		}
	}
	return p, nil
}

// A Runner is one goroutine's memory for running a network. What it gives for an observation never depends on the others
// in its batch.
type Runner struct {
	*Batch
	packed *Packed
	values [][]float32
	inputs [][][]float32 // for each node, its inputs' values
}

// NewRunner returns a runner with an empty batch.
func (p *Packed) NewRunner() *Runner {
	r := &Runner{Batch: p.program.NewBatch(min(runnerSize, p.program.Fit(runnerBytes))), packed: p}
	for _, n := range r.Nodes {
		var inputs [][]float32
		for _, in := range n.In {
			inputs = append(inputs, r.values[in.Index])
		}
		r.values, r.inputs = append(r.values, r.Values(n)), append(r.inputs, inputs)
	}
	return r
}

// Run computes the batch's logits, its values, or both.
func (r *Runner) Run(logits, value bool) {
	p, nodes := r.packed, r.packed.both
	if !value {
		nodes = p.logits
	} else if !logits {
		nodes = p.value
	}
	for _, n := range nodes {
		switch i := n.Index; n.Op {
		case Read:
			r.Read(n, r.values[i], p.scale, p.shift)
		case Dense:
			r.Dense(n, r.values[i], r.inputs[i][0], &p.weights[i], p.biases[i])
		default:
			r.Combine(n, r.values[i], r.inputs[i])
		}
	}
}

// LogitsOf sets a logit for each action of the ith observation. Those of illegal actions mean nothing.
func (r *Runner) LogitsOf(i int, logits []float32) {
	r.Output(logits, r.Logits, r.values[r.Logits.Node.Index], i)
}

// ValueOf is the return that the seat expects from the ith observation.
func (r *Runner) ValueOf(i int) float32 {
	var value [1]float32
	r.Output(value[:], r.Value, r.values[r.Value.Node.Index], i)
	return value[0]
}
