package ppo

import (
	"fmt"

	G "gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// stockGraph computes what fusedGraph does from Gorgonia's own operations alone.
type stockGraph struct {
	net     *Net
	width   int // of the head
	weight  float32
	machine G.VM

	// A row for each sample. barred is 0 for a legal action and hugely negative for any other column.
	obs, barred, action, teacher []float32
	logP, advantage, returns     []float32
	// The fields of Loss.
	policy, value, entropy, clone, clip *G.Node

	loss  G.Value
	grads []G.Value // a weight and a bias for each layer
	grad  []float32
}

// Stock is the [Builder] that Fused is tested and timed against. Of the [Stats], it gives only Loss and Samples.
func Stock(net *Net, grad []float32, rows int, weight float32) (Graph, error) {
	s := &stockGraph{net: net, weight: weight, grad: grad, obs: make([]float32, rows*net.Inputs)}
	g := G.NewGraph()
	x := input(g, "obs", s.obs, rows, net.Inputs)
	var params G.Nodes
	for i, l := range net.layers() {
		own := l.of(net.Params)
		w := input(g, fmt.Sprint("weight", i), own[:l.in*l.out], l.in, l.out)
		b := input(g, fmt.Sprint("bias", i), l.bias(own), 1, l.out)
		params, s.width = append(params, w, b), l.out
		x = G.Must(G.BroadcastAdd(G.Must(G.Mul(x, w)), b, nil, []byte{0}))
		if l.relu {
			x = G.Must(G.Rectify(x))
		}
	}
	loss := s.buildLoss(g, x, rows)
	G.Read(loss, &s.loss)
	grads, err := G.Grad(loss, params...)
	if err != nil {
		return nil, err
	}
	s.grads = make([]G.Value, len(grads))
	for i, n := range grads {
		G.Read(n, &s.grads[i])
	}
	s.machine = G.NewTapeMachine(g)
	return s, nil
}

func (s *stockGraph) buildLoss(g *G.ExprGraph, head *G.Node, rows int) *G.Node {
	table := func(name string, data *[]float32) *G.Node {
		*data = make([]float32, rows*s.width)
		return input(g, name, *data, rows, s.width)
	}
	vector := func(name string, data *[]float32, n int) *G.Node {
		*data = make([]float32, n)
		return G.NewVector(g, tensor.Float32, G.WithName(name), G.WithShape(n), G.WithValue(tensor.New(tensor.WithBacking(*data))))
	}
	scalar := func(name string) *G.Node { return G.NewScalar(g, tensor.Float32, G.WithName(name)) }
	s.policy, s.value, s.entropy, s.clone, s.clip = scalar("policy"), scalar("value"), scalar("entropy"), scalar("clone"), scalar("clip")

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
	logits = subRows(logits, G.Must(G.Max(logits, 1)))
	logP := subRows(logits, G.Must(G.Log(sum(exp(logits), 1))))
	negEntropy := sum(mul(exp(logP), logP))
	taught := sum(mul(logP, table("teacher", &s.teacher)))

	advantage := vector("advantage", &s.advantage, rows)
	ratio := exp(sub(sum(mul(logP, table("action", &s.action)), 1), vector("logP", &s.logP, rows)))
	low, high := sub(one, s.clip), add(one, s.clip)
	bounded := sub(add(relu(sub(ratio, low)), low), relu(sub(ratio, high)))
	gain := mul(ratio, advantage)
	gain = sum(sub(gain, relu(sub(gain, mul(bounded, advantage)))))

	var pick []float32
	values := G.Must(G.Mul(head, vector("pick value", &pick, s.width)))
	pick[s.net.Actions] = 1
	miss := sum(G.Must(G.Square(sub(values, vector("returns", &s.returns, rows)))))

	costs := add(mul(s.value, mul(miss, G.NewConstant(float32(0.5)))), mul(s.entropy, negEntropy))
	return mul(sub(costs, add(mul(s.policy, gain), mul(s.clone, taught))), G.NewConstant(s.weight))
}

func (s *stockGraph) Run(samples []Sample, loss Loss) (Stats, error) {
	s.load(samples)
	for node, x := range map[*G.Node]float32{
		s.policy: loss.Policy, s.value: loss.Value, s.entropy: loss.Entropy, s.clone: loss.Clone, s.clip: loss.Clip,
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
		for j, x := range sample.Obs {
			s.obs[i*s.net.Inputs+j] = float32(x)*s.net.Scale[j] + s.net.Shift[j]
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
