package ppo

import (
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/skirmish/skirmish/agents/kernel"
	"github.com/skirmish/skirmish/agents/network"
)

const (
	cacheLine = 64
	// chunkBytes bounds the values of the samples that go through the graph together, so that the backward pass finds
	// them in cache.
	chunkBytes = 4 << 20
)

// fusedGraph has an op for each node of the network, and one for the loss. Gorgonia derives the backward pass from them
// and orders both; packages network and kernel do the arithmetic, on only the rows that are in use.
type fusedGraph struct {
	net    *Net
	weight float32
	graph  *gorgonia.ExprGraph
	run    func() // over one chunk

	// The chunk. The first of a run packs the weights and sets the gradient, to which the others add.
	batch       *network.Batch
	samples     []Sample
	first, last bool

	readers map[*network.Node]*reader
	loss    fusedLoss
	packed  kernel.Packed // every op's scratch, since they run one at a time
	touched uint8         // kept so that the compiler leaves the reads in
}

// Fused is the [Builder] that training uses.
func Fused(net *Net, grad []float32, rows int, weight float32) (Graph, error) {
	most := net.Fit(chunkBytes)
	chunks := (rows + most - 1) / most
	f := &fusedGraph{net: net, weight: weight, graph: gorgonia.NewGraph(), batch: net.NewBatch((rows + chunks - 1) / chunks)}
	f.readers = map[*network.Node]*reader{}
	f.loss.dist = softmax{legal: make([]int32, net.Actions), p: make([]float32, net.Actions)}

	var values, params gorgonia.Nodes
	for _, n := range net.Nodes {
		var in gorgonia.Nodes
		for _, from := range n.In {
			in = append(in, values[from.Index])
		}
		switch n.Op {
		case network.Read:
			f.readers[n] = newReader(net, f.batch, n)
			values = append(values, input(f.graph, n.Name, f.readers[n].values, f.batch.Room(n.Rows), n.Stride()))
		case network.Dense:
			l := net.layer(n)
			own := input(f.graph, n.Name+" parameters", l.of(net.Params), l.in+1, l.out)
			values, params = append(values, f.dense(n, l.of(grad)).apply(in[0], own)), append(params, own)
		default:
			values = append(values, f.combine(n).apply(in...))
		}
	}
	if _, err := gorgonia.Grad(f.maskedLoss(values), params...); err != nil {
		return nil, err
	}
	steps, err := schedule(f.graph, f.sum)
	f.run = func() {
		for _, s := range steps {
			s.run(s.inputs)
		}
	}
	return f, err
}

func (f *fusedGraph) Run(samples []Sample, loss Loss) (Stats, error) {
	f.loss.Loss, f.loss.stats, f.first = loss, Stats{}, true
	for len(samples) > 0 {
		n := min(len(samples), f.batch.Room(network.Games))
		f.samples, samples, f.last = samples[:n], samples[n:], n == len(samples)
		f.touched = touch(f.samples)
		f.batch.Clear()
		for i := range f.samples {
			f.batch.Append(f.samples[i].Obs)
		}
		for _, r := range f.readers {
			r.read(f.batch, f.first)
		}
		f.run()
		f.first = false
	}
	return f.loss.stats, nil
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

// rowsOp is an op whose output is like a node's values.
func (f *fusedGraph) rowsOp(name string, like *network.Node, run func(out []float32, in []gorgonia.Value)) *op {
	out := f.batch.Values(like)
	return &op{
		name: name, like: like, out: matrix(out, f.batch.Room(like.Rows), like.Stride()),
		run: func(in []gorgonia.Value) { run(out, in) },
	}
}

// used is the rows of a node's values, or of their gradients, that the chunk has.
func (f *fusedGraph) used(n *network.Node, v gorgonia.Value) kernel.Matrix {
	return f.batch.Matrix(n, floats(v))
}

// dense is a layer's product, bias and ReLU in one op. The gradient of its parameters goes to grad.
func (f *fusedGraph) dense(n *network.Node, grad []float32) *op {
	l, r := f.net.layer(n), f.readers[n.In[0]]
	var weights kernel.Packed
	bias := make([]float32, l.out)
	o := f.rowsOp(n.Name+" forward", n, func(out []float32, in []gorgonia.Value) {
		if params := floats(in[1]); f.first {
			weights.Pack(kernel.RowMajor(params, l.in, l.out))
			if copy(bias, l.bias(params)); r != nil {
				kernel.MulAdd(bias, r.usual, &weights)
			}
		}
		f.batch.Dense(n, out, floats(in[0]), &weights, bias)
	})
	o.wrt = []bool{r == nil, true} // observations need no gradient
	o.derive = func(in gorgonia.Nodes, y, dy *gorgonia.Node) gorgonia.Nodes {
		dy = f.throughReLU(n, y, dy)
		grads := gorgonia.Nodes{nil, f.paramGrad(n, grad).apply(dy, in[0])}
		if o.wrt[0] {
			grads[0] = f.inputGrad(n).apply(dy, in[1])
		}
		return grads
	}
	return o
}

func (f *fusedGraph) throughReLU(n *network.Node, y, dy *gorgonia.Node) *gorgonia.Node {
	if !n.ReLU {
		return dy
	}
	return f.rowsOp(n.Name+" relu gradient", n, func(out []float32, in []gorgonia.Value) {
		kernel.Gate(out, f.used(n, in[0]).Data, floats(in[1]))
	}).apply(dy, y)
}

func (f *fusedGraph) paramGrad(n *network.Node, grad []float32) *op {
	l, r, ones := f.net.layer(n), f.readers[n.In[0]], slices.Repeat([]float32{1}, f.batch.Room(n.Rows))
	// The kernels pass over the zeros of the left-hand side. A head's gradient is zero for every illegal action, or else is
	// one column, so it goes on the left, and gives the transpose.
	var turned kernel.Matrix
	if f.net.isHead(n) {
		turned = kernel.Matrix{Data: make([]float32, n.Width*n.In[0].Stride()), Rows: n.Width, Cols: l.in, RowStride: n.In[0].Stride(), ColStride: 1}
	}
	return &op{
		name: n.Name + " parameter gradient", out: matrix(grad, l.in+1, l.out),
		run: func(in []gorgonia.Value) {
			dy, x := f.used(n, in[0]), f.used(n.In[0], in[1])
			if f.first && (x.Rows == 0 || turned.Data != nil) {
				clear(grad)
				clear(turned.Data)
			}
			if x.Rows > 0 {
				f.packed.Pack(kernel.RowMajor(dy.Data, dy.Rows, l.out))
				f.accumulate(l.bias(grad), kernel.RowMajor(ones, 1, x.Rows))
				if turned.Data == nil {
					f.accumulate(grad, x.T())
				} else {
					f.packed.Pack(x)
					f.accumulate(turned.Data, dy.T())
				}
			}
			if f.last && turned.Data != nil {
				turned.T().CopyTo(grad, l.out)
			}
			if f.last && r != nil {
				f.packed.Pack(kernel.RowMajor(l.bias(grad), 1, l.out))
				kernel.MulAdd(grad, r.usual.T(), &f.packed)
			}
		},
	}
}

// accumulate takes the chunk's part of a gradient, which is a times the scratch.
func (f *fusedGraph) accumulate(grad []float32, a kernel.Matrix) {
	if f.first {
		kernel.Mul(grad, a, &f.packed, nil, false)
	} else {
		kernel.MulAdd(grad, a, &f.packed)
	}
}

func (f *fusedGraph) inputGrad(n *network.Node) *op {
	l := f.net.layer(n)
	var weights kernel.Packed
	return f.rowsOp(n.Name+" input gradient", n.In[0], func(out []float32, in []gorgonia.Value) {
		if f.first {
			weights.Pack(kernel.Matrix{Data: floats(in[1]), Rows: n.Width, Cols: l.in, RowStride: 1, ColStride: l.out})
		}
		if dy := f.used(n, in[0]); dy.Rows > 0 {
			kernel.Mul(out, dy, &weights, nil, false)
		}
	})
}

// combine is a Gather, an Add or a Pool.
func (f *fusedGraph) combine(n *network.Node) *op {
	inputs := make([][]float32, len(n.In))
	o := f.rowsOp(n.Name+" forward", n, func(out []float32, in []gorgonia.Value) {
		for k := range in {
			inputs[k] = floats(in[k])
		}
		f.batch.Combine(n, out, inputs)
	})
	o.wrt = slices.Repeat([]bool{true}, len(n.In))
	o.derive = func(in gorgonia.Nodes, y, dy *gorgonia.Node) (grads gorgonia.Nodes) {
		dy = f.throughReLU(n, y, dy)
		for k, from := range n.In {
			if n.Op == network.Add && from.Rows == n.Rows {
				grads = append(grads, dy)
				continue
			}
			grads = append(grads, f.rowsOp(fmt.Sprint(n.Name, " gradient ", k), from, func(out []float32, v []gorgonia.Value) {
				f.batch.Uncombine(n, k, out, floats(v[0]), floats(v[1]), floats(v[2]))
			}).apply(dy, in[k], y))
		}
		return grads
	}
	return o
}

// sum adds two gradients of one node.
func (f *fusedGraph) sum(n *network.Node) *op {
	return f.rowsOp(n.Name+" gradients", n, func(out []float32, in []gorgonia.Value) {
		copy(out, f.used(n, in[0]).Data)
		kernel.Add(out, f.used(n, in[1]).Data)
	})
}

// maskedLoss adds the whole [Loss] of the chunk as one op, which reads the nodes that hold the heads.
func (f *fusedGraph) maskedLoss(values gorgonia.Nodes) *gorgonia.Node {
	var inputs gorgonia.Nodes
	var backward []*op
	for _, n := range slices.Compact([]*network.Node{f.net.Logits.Node, f.net.Value.Node}) {
		// The forward pass leaves the gradient in this op's output, and nothing comes after the loss to scale it.
		backward = append(backward, f.rowsOp(n.Name+" loss gradient", n, func([]float32, []gorgonia.Value) {}))
		inputs = append(inputs, values[n.Index])
	}
	actions, last, out := f.net.Actions, len(inputs)-1, gorgonia.NewF32(0)
	head, grad := make([]float32, actions+1), make([]float32, actions+1)
	return (&op{
		name: "loss", out: out,
		run: func(in []gorgonia.Value) {
			logits, value, dLogits, dValue := floats(in[0]), floats(in[last]), floats(backward[0].out), floats(backward[last].out)
			for i := range f.samples {
				f.batch.Output(head, f.net.Logits, logits, i)
				f.batch.Output(head[actions:], f.net.Value, value, i)
				f.loss.row(grad, head, &f.samples[i], f.weight)
				f.batch.SetOutput(grad, f.net.Logits, dLogits, i)
				f.batch.SetOutput(grad[actions:], f.net.Value, dValue, i)
			}
			*out = gorgonia.F32(float32(f.loss.stats.Loss) * f.weight)
		},
		wrt: slices.Repeat([]bool{true}, len(inputs)),
		derive: func(_ gorgonia.Nodes, loss, _ *gorgonia.Node) (grads gorgonia.Nodes) {
			for _, o := range backward {
				grads = append(grads, o.apply(loss))
			}
			return grads
		},
	}).apply(inputs...)
}
