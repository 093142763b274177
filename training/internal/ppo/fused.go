package ppo

import (
	"fmt"

	"gorgonia.org/gorgonia"

	"github.com/skirmish/skirmish/agents/kernel"
)

const cacheLine = 64

// fusedGraph has one op for each layer and one for the loss. Gorgonia derives the backward pass from them
// and schedules both; package kernel does the arithmetic.
type fusedGraph struct {
	net    *Net
	weight float32
	run    func() error

	obs     []float32
	samples []Sample
	loss    fusedLoss
	packed  kernel.Packed // every op's scratch, since they run one at a time
	touched uint8         // kept so that the compiler leaves the reads in
}

// Fused is the [Builder] that training uses.
func Fused(net *Net, grad []float32, rows int, weight float32) (Graph, error) {
	f := &fusedGraph{net: net, weight: weight, obs: make([]float32, rows*net.Inputs)}
	f.loss.dist = softmax{legal: make([]int32, net.Actions), p: make([]float32, net.Actions)}

	g := gorgonia.NewGraph()
	x := input(g, "obs", f.obs, rows, net.Inputs)
	var params gorgonia.Nodes
	for i, l := range net.layers() {
		name := fmt.Sprint("layer", i)
		params = append(params, input(g, name, l.of(net.Params), l.in+1, l.out))
		var err error
		if x, err = f.dense(name, l, rows, l.of(grad)).apply(x, params[i]); err != nil {
			return nil, err
		}
	}
	loss, err := f.maskedLoss(rows, x.Shape()[1]).apply(x)
	if err != nil {
		return nil, err
	}
	if _, err := gorgonia.Grad(loss, params...); err != nil {
		return nil, err
	}
	f.run = compile(g)
	return f, nil
}

func (f *fusedGraph) Run(samples []Sample, loss Loss) (Stats, error) {
	f.touched = touch(samples)
	for i := range samples {
		kernel.Widen(f.obs[i*f.net.Inputs:], samples[i].Obs, f.net.Scale, f.net.Shift)
	}
	f.samples, f.loss.Loss, f.loss.stats = samples, loss, Stats{}
	err := f.run()
	return f.loss.stats, err
}

// touch reads a byte from each cache line of the samples. A minibatch is strewn over the whole batch, and in so tight a
// loop the processor waits for many lines at once.
func touch(samples []Sample) (sum uint8) {
	for _, s := range samples {
		for i := 0; i < len(s.Obs); i += cacheLine {
			sum += uint8(s.Obs[i])
		}
		for i := 0; i < len(s.Mask); i += cacheLine {
			sum += s.Mask[i]
		}
		sum += s.Mask[len(s.Mask)-1]
	}
	return sum
}

// dense is a layer's product, bias and ReLU in one op. The gradient of its parameters goes to grad.
func (f *fusedGraph) dense(name string, l layer, rows int, grad []float32) *op {
	out, first := make([]float32, rows*l.out), l.offset == 0
	return &op{
		name: name + " forward", out: matrix(out, rows, l.out),
		run: func(in []gorgonia.Value) {
			x, params := floats(in[0]), floats(in[1])
			f.packed.Pack(kernel.RowMajor(params, l.in, l.out))
			kernel.Mul(out, kernel.RowMajor(x, rows, l.in), &f.packed, l.bias(params), l.relu)
		},
		wrt: []bool{!first, true}, // observations need no gradient
		derive: func(in gorgonia.Nodes, y, dy *gorgonia.Node) (grads gorgonia.Nodes, err error) {
			if l.relu {
				if dy, err = reluGrad(name, l, rows).apply(dy, y); err != nil {
					return nil, err
				}
			}
			grads = make(gorgonia.Nodes, 2)
			if grads[1], err = f.paramGrad(name, l, rows, grad).apply(dy, in[0]); err != nil || first {
				return grads, err
			}
			grads[0], err = f.inputGrad(name, l, rows).apply(dy, in[1])
			return grads, err
		},
	}
}

func reluGrad(name string, l layer, rows int) *op {
	out := make([]float32, rows*l.out)
	return &op{
		name: name + " relu gradient", out: matrix(out, rows, l.out),
		run: func(in []gorgonia.Value) { kernel.Gate(out, floats(in[0]), floats(in[1])) },
	}
}

func (f *fusedGraph) paramGrad(name string, l layer, rows int, out []float32) *op {
	ones := kernel.Matrix{Data: []float32{1}, Rows: 1, Cols: rows}
	return &op{
		name: name + " parameter gradient", out: matrix(out, l.in+1, l.out),
		run: func(in []gorgonia.Value) {
			dy, x := floats(in[0]), floats(in[1])
			f.packed.Pack(kernel.RowMajor(dy, rows, l.out))
			kernel.Mul(out, kernel.RowMajor(x, rows, l.in).T(), &f.packed, nil, false)
			kernel.Mul(l.bias(out), ones, &f.packed, nil, false)
		},
	}
}

func (f *fusedGraph) inputGrad(name string, l layer, rows int) *op {
	out := make([]float32, rows*l.in)
	return &op{
		name: name + " input gradient", out: matrix(out, rows, l.in),
		run: func(in []gorgonia.Value) {
			dy, params := floats(in[0]), floats(in[1])
			f.packed.Pack(kernel.RowMajor(params, l.in, l.out).T())
			kernel.Mul(out, kernel.RowMajor(dy, rows, l.out), &f.packed, nil, false)
		},
	}
}

// maskedLoss is the whole [Loss] of the current samples in one op.
func (f *fusedGraph) maskedLoss(rows, width int) *op {
	out, grad := gorgonia.NewF32(0), make([]float32, rows*width)
	// The forward pass has already left the gradient in grad, and nothing comes after the loss to scale it.
	backward := &op{name: "loss gradient", out: matrix(grad, rows, width), run: func([]gorgonia.Value) {}}
	return &op{
		name: "loss", out: out,
		run: func(in []gorgonia.Value) {
			head := floats(in[0])
			for i := range f.samples {
				f.loss.row(grad[i*width:][:width], head[i*width:][:width], &f.samples[i], f.weight)
			}
			*out = gorgonia.F32(float32(f.loss.stats.Loss) * f.weight)
		},
		wrt: []bool{true},
		derive: func(_ gorgonia.Nodes, loss, _ *gorgonia.Node) (gorgonia.Nodes, error) {
			n, err := backward.apply(loss)
			return gorgonia.Nodes{n}, err
		},
	}
}
