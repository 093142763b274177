package ppo

import (
	"fmt"

	G "gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/skirmish/skirmish/agents/network"
)

// stockGraph computes what fusedGraph does from Gorgonia's own operations alone. Every slot has a row, whether or not
// it is in use, and rows and columns are picked by multiplying with matrices of 0s and 1s.
type stockGraph struct {
	net     *Net
	rows    int
	width   int // of the logits
	weight  float32
	graph   *G.ExprGraph
	machine G.VM
	// fills set the inputs that follow from the ith sample's observation.
	fills  []func(i int, obs []int8)
	tables int

	// A row for each sample. barred is 0 for a legal action and hugely negative for any other column.
	barred, action, teacher  []float32
	logP, advantage, returns []float32
	// The fields of Loss.
	policy, value, entropy, clone, z, clip *G.Node

	loss   G.Value
	params G.Nodes   // a weight and a bias for each layer
	grads  []G.Value // of those
	grad   []float32
}

// Stock is the [Builder] that Fused is tested and timed against. Of the [Stats], it gives only Loss and Samples. For an
// entity network, its cost grows as the square of rows.
func Stock(net *Net, grad []float32, rows int, weight float32) (Graph, error) {
	s := &stockGraph{net: net, rows: rows, weight: weight, grad: grad, graph: G.NewGraph()}
	var values G.Nodes
	for _, n := range net.Nodes {
		x := s.translate(n, values)
		if n.ReLU {
			x = G.Must(G.Rectify(x))
		}
		values = append(values, x)
	}
	logits := values[net.Logits.Node.Index]
	if net.Logits.Node.Rows == network.Options {
		logits = G.Must(G.Reshape(s.column(logits, net.Logits.Column), tensor.Shape{rows, net.Actions}))
	}
	s.width = logits.Shape()[1]
	loss := s.buildLoss(s.graph, logits, s.column(values[net.Value.Node.Index], net.Value.Column), rows)
	G.Read(loss, &s.loss)
	grads, err := G.Grad(loss, s.params...)
	if err != nil {
		return nil, err
	}
	s.grads = make([]G.Value, len(grads))
	for i, n := range grads {
		G.Read(n, &s.grads[i])
	}
	s.machine = G.NewTapeMachine(s.graph)
	return s, nil
}

func (s *stockGraph) translate(n *network.Node, values G.Nodes) *G.Node {
	net, block := s.net, s.net.Blocks[n.Rows]
	var terms G.Nodes
	switch n.Op {
	case network.Read:
		x, data := s.table(s.rows*block.Slots, n.Width)
		scale, shift := net.scaling(n)
		s.fills = append(s.fills, func(i int, obs []int8) {
			for slot := range block.Slots {
				for j, column := range net.Columns[n.Index] {
					data[(i*block.Slots+slot)*n.Width+j] = float32(obs[block.At(slot, column)])*scale[j] + shift[j]
				}
			}
		})
		return x
	case network.Dense:
		l := net.layer(n)
		own := l.of(net.Params)
		w, b := input(s.graph, n.Name+" weight", own[:l.in*l.out], l.in, l.out), input(s.graph, n.Name+" bias", l.bias(own), 1, l.out)
		s.params = append(s.params, w, b)
		return G.Must(G.BroadcastAdd(G.Must(G.Mul(values[n.In[0].Index], w)), b, nil, []byte{0}))
	case network.Pool:
		in := n.In[0]
		for side := range len(net.Sides) + 1 {
			var sum, top *G.Node
			for slot := range net.Blocks[in.Rows].Slots {
				x := s.take(n.Rows, in.Rows, values[in.Index], func(obs []int8, _, from int) bool {
					return from == slot && net.Present(obs, in.Rows, from) && net.Side(obs, from) == side
				})
				if slot == 0 {
					sum, top = x, x
				} else {
					sum, top = G.Must(G.Add(sum, x)), G.Must(G.Add(top, G.Must(G.Rectify(G.Must(G.Sub(x, top))))))
				}
			}
			terms = append(terms, s.place(sum, n, 2*side*in.Width, network.PoolWeight), s.place(top, n, (2*side+1)*in.Width, 1))
		}
	case network.Gather, network.Add:
		for k, in := range n.In {
			x := s.take(n.Rows, in.Rows, values[in.Index], func(obs []int8, to, from int) bool {
				return net.Concerns(obs, n.Rows, to, in.Rows, from)
			})
			terms = append(terms, s.place(x, n, n.Column(k), 1))
		}
	}
	return G.Must(G.ReduceAdd(terms))
}

func (s *stockGraph) table(rows, cols int) (*G.Node, []float32) {
	data := make([]float32, rows*cols)
	s.tables++
	return input(s.graph, fmt.Sprint("table ", s.tables), data, rows, cols), data
}

// take gives each slot of one kind the sum of the rows of x that it wants.
func (s *stockGraph) take(to, from network.Rows, x *G.Node, wants func(obs []int8, to, from int) bool) *G.Node {
	tos, froms := s.net.Blocks[to].Slots, s.net.Blocks[from].Slots
	wanted, data := s.table(s.rows*tos, s.rows*froms)
	s.fills = append(s.fills, func(i int, obs []int8) {
		for a := range tos {
			for b := range froms {
				data[(i*tos+a)*s.rows*froms+i*froms+b] = float32(count(wants(obs, a, b)))
			}
		}
	})
	return G.Must(G.Mul(wanted, x))
}

// place moves weight*x to some columns of a row as wide as n's.
func (s *stockGraph) place(x *G.Node, n *network.Node, column int, weight float32) *G.Node {
	moves, data := s.table(x.Shape()[1], n.Width)
	for i := range x.Shape()[1] {
		data[i*n.Width+column+i] = weight
	}
	return G.Must(G.Mul(x, moves))
}

func (s *stockGraph) column(x *G.Node, column int) *G.Node {
	pick := make([]float32, x.Shape()[1])
	pick[column] = 1
	s.tables++
	return G.Must(G.Mul(x, vector(s.graph, fmt.Sprint("table ", s.tables), pick)))
}

func vector(g *G.ExprGraph, name string, data []float32) *G.Node {
	return G.NewVector(g, tensor.Float32, G.WithName(name), G.WithShape(len(data)), G.WithValue(tensor.New(tensor.WithBacking(data))))
}

func (s *stockGraph) buildLoss(g *G.ExprGraph, head, values *G.Node, rows int) *G.Node {
	table := func(name string, data *[]float32) *G.Node {
		*data = make([]float32, rows*s.width)
		return input(g, name, *data, rows, s.width)
	}
	list := func(name string, data *[]float32) *G.Node {
		*data = make([]float32, rows)
		return vector(g, name, *data)
	}
	scalar := func(name string) *G.Node { return G.NewScalar(g, tensor.Float32, G.WithName(name)) }
	s.policy, s.value, s.entropy = scalar("policy"), scalar("value"), scalar("entropy")
	s.clone, s.z, s.clip = scalar("clone"), scalar("z"), scalar("clip")

	add := func(a, b *G.Node) *G.Node { return G.Must(G.Add(a, b)) }
	sub := func(a, b *G.Node) *G.Node { return G.Must(G.Sub(a, b)) }
	mul := func(a, b *G.Node) *G.Node { return G.Must(G.HadamardProd(a, b)) }
	sum := func(a *G.Node, along ...int) *G.Node { return G.Must(G.Sum(a, along...)) }
	exp := func(a *G.Node) *G.Node { return G.Must(G.Exp(a)) }
	relu := func(a *G.Node) *G.Node { return G.Must(G.Rectify(a)) }
	subRows := func(a, b *G.Node) *G.Node { return G.Must(G.BroadcastSub(a, b, nil, []byte{1})) }
	one := G.NewConstant(float32(1))

	// Gorgonia's LogSoftMax takes the wrong row maximum, so it is composed here.
	logits := add(head, table("barred", &s.barred))
	top := G.Must(G.Max(logits, 1))
	logits = subRows(logits, top)
	logSum := G.Must(G.Log(sum(exp(logits), 1)))
	logP, drift := subRows(logits, logSum), sum(G.Must(G.Square(add(top, logSum))))
	negEntropy := sum(mul(exp(logP), logP))
	taught := sum(mul(logP, table("teacher", &s.teacher)))

	advantage := list("advantage", &s.advantage)
	ratio := exp(sub(sum(mul(logP, table("action", &s.action)), 1), list("logP", &s.logP)))
	low, high := sub(one, s.clip), add(one, s.clip)
	bounded := sub(add(relu(sub(ratio, low)), low), relu(sub(ratio, high)))
	gain := mul(ratio, advantage)
	gain = sum(sub(gain, relu(sub(gain, mul(bounded, advantage)))))

	miss := sum(G.Must(G.Square(sub(values, list("returns", &s.returns)))))

	costs := add(mul(s.value, mul(miss, G.NewConstant(float32(0.5)))), add(mul(s.entropy, negEntropy), mul(s.z, drift)))
	return mul(sub(costs, add(mul(s.policy, gain), mul(s.clone, taught))), G.NewConstant(s.weight))
}

func (s *stockGraph) Run(samples []Sample, loss Loss) (Stats, error) {
	s.load(samples)
	for node, x := range map[*G.Node]float32{
		s.policy: loss.Policy, s.value: loss.Value, s.entropy: loss.Entropy, s.clone: loss.Clone, s.z: loss.Z, s.clip: loss.Clip,
	} {
		if err := G.Let(node, x); err != nil {
			return Stats{}, err
		}
	}
	s.machine.Reset()
	if err := s.machine.RunAll(); err != nil {
		return Stats{}, err
	}
	rest := s.grad
	for _, v := range s.grads {
		rest = rest[copy(rest, floats(v)):]
	}
	return Stats{Samples: float64(len(samples)), Loss: float64(s.loss.Data().(float32) / s.weight)}, nil
}

func (s *stockGraph) load(samples []Sample) {
	clear(s.action)
	clear(s.teacher)
	for i, sample := range samples {
		for _, fill := range s.fills {
			fill(i, sample.Obs)
		}
		row := i * s.width
		for a := range s.width {
			s.barred[row+a] = -1e9
			if a < len(sample.Mask) && sample.Mask[a] != 0 {
				s.barred[row+a] = 0
			}
		}
		s.action[row+int(sample.Action)] = 1
		if sample.Teacher != NoTeacher {
			s.teacher[row+int(sample.Teacher)] = 1
		}
		s.logP[i], s.advantage[i], s.returns[i] = sample.LogP, sample.Advantage, sample.Return
	}
}
