package export

import "github.com/skirmish/skirmish/agents/network"

// model returns a network as an ONNX file. Every slot has a row, whether or not it is in use, and masks and choices of
// rows are arithmetic on 0s and 1s. That rounds nothing, and some runtimes lack boolean tensors.
func model(scenario, role string, program *network.Program, net network.Network) []byte {
	t := translator{Program: program, net: net, values: make([]string, len(program.Nodes))}
	for _, n := range program.Nodes {
		if n != program.Logits.Node && n != program.Value.Node {
			t.values[n.Index] = t.translate(n)
		}
	}
	t.linear("value", program.Value)
	logits := t.linear("logits.unmasked", program.Logits)
	if program.Logits.Node.Rows == network.Options {
		logits = t.reshape(logits, -1, program.Actions)
	}
	t.named("logits", "Add", nil, t.node("Mul", logits, "mask"), t.node("Mul", t.not("mask"), t.scalar(maskedLogit)))
	return t.file(scenario, role, program.ObsSize, program.Actions)
}

// A translator gives each node of a network a tensor of [batch*slots, width].
type translator struct {
	graph
	*network.Program
	net    network.Network
	values []string
}

func (t *translator) translate(n *network.Node) (x string) {
	var parts []string
	switch n.Op {
	case network.Read:
		if n.Features == nil {
			return "obs"
		}
		return t.reshape(t.columns(n.Rows, t.Columns[n.Index]...), -1, n.Width)
	case network.Dense:
		for _, l := range t.Layers {
			if l.Node == n {
				parts = append(parts, t.linear(l.Name+".out", l))
			}
		}
	case network.Pool:
		parts = t.pool(n.In[0])
	case network.Gather, network.Add:
		for _, in := range n.In {
			parts = append(parts, t.concerned(n.Rows, in))
		}
	}
	switch x = parts[0]; {
	case n.Op == network.Add:
		for _, part := range parts[1:] {
			x = t.node("Add", x, part)
		}
	case len(parts) > 1:
		x = t.with("Concat", attribute("axis", 1), parts...)
	}
	if n.ReLU {
		x = t.node("Relu", x)
	}
	return x
}

// linear keeps the names and layout that the weights have in a policy file.
func (t *translator) linear(output string, layer network.Layer) string {
	l := t.net.Layers[layer.Name]
	weight, bias := t.floats(layer.Name+".weight", l.Weight, l.Out, l.In), t.floats(layer.Name+".bias", l.Bias, l.Out)
	return t.named(output, "Gemm", attribute("transB", 1), t.values[layer.Node.In[0].Index], weight, bias)
}

// columns picks [batch, slots, columns] from the observations.
func (t *translator) columns(rows network.Rows, columns ...int) string {
	block := t.Blocks[rows]
	var places []int
	for slot := range block.Slots {
		for _, column := range columns {
			places = append(places, block.At(slot, column))
		}
	}
	return t.with("Gather", attribute("axis", 1), "obs", t.integers(places, block.Slots, len(columns)))
}

// flag is [batch, entities, 1], with 1 for each entity whose column is positive.
func (t *translator) flag(column int) string { return t.positive(t.columns(network.Entities, column)) }

func (t *translator) positive(x string) string { return t.node("Sign", t.node("Relu", x)) }

func (t *translator) not(x string) string { return t.node("Sub", t.scalar(1), x) }

// bySlot is a node's values as [batch, slots, width].
func (t *translator) bySlot(n *network.Node) string {
	return t.reshape(t.values[n.Index], -1, t.Blocks[n.Rows].Slots, n.Width)
}

// total sums [batch, slots, width] over its slots.
func (t *translator) total(x string) string {
	return t.with("ReduceSum", attribute("keepdims", 0), x, t.integers([]int{1}, 1))
}

func (t *translator) pool(entities *network.Node) (parts []string) {
	rest := t.node("Mul", t.bySlot(entities), t.flag(network.FlagColumn))
	for side := range len(t.Sides) + 1 {
		own := rest
		if side < len(t.Sides) {
			flag := t.flag(t.Sides[side])
			own, rest = t.node("Mul", rest, flag), t.node("Mul", rest, t.not(flag))
		}
		parts = append(parts,
			t.node("Mul", t.total(own), t.scalar(network.PoolWeight)),
			t.with("ReduceMax", append(axes(1), attribute("keepdims", 0)...), own))
	}
	return parts
}

// concerned gives each slot of one kind the row of in that it concerns.
func (t *translator) concerned(to network.Rows, in *network.Node) string {
	slots := t.Blocks[to].Slots
	switch in.Rows {
	case to:
		return t.values[in.Index]
	case network.Games:
		zeros := t.floats(t.fresh("constant"), make([]float32, slots), slots, 1)
		return t.reshape(t.node("Add", t.bySlot(in), zeros), -1, in.Width)
	}
	entities := t.node("Mul", t.bySlot(in), t.flag(network.FlagColumn))
	if to == network.Games {
		return t.total(t.node("Mul", entities, t.flag(t.Acting)))
	}
	// An option's entity is scaled like any feature, so it picks the place that is within half a step.
	places := make([]float32, t.Blocks[network.Entities].Slots)
	for i := range places {
		places[i] = float32(i+1) * t.ObsScale
	}
	gap := t.node("Abs", t.node("Sub", t.columns(network.Options, network.EntityColumn), t.floats(t.fresh("constant"), places, len(places))))
	return t.reshape(t.node("MatMul", t.positive(t.node("Sub", t.scalar(t.ObsScale/2), gap)), entities), -1, in.Width)
}
