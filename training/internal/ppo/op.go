package ppo

import (
	"cmp"
	"fmt"
	"hash"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/skirmish/skirmish/agents/network"
)

// An op is a custom Gorgonia operation. It writes to an output that it owns, so running a graph of them
// allocates no tensors.
type op struct {
	// name must be unique in its graph: Gorgonia merges nodes whose ops hash alike.
	name string
	out  gorgonia.Value
	// like is the node whose rows and width the output has, if any.
	like *network.Node
	run  func(inputs []gorgonia.Value)

	// wrt says which inputs have a gradient, and derive adds the nodes that compute them.
	wrt    []bool
	derive func(inputs gorgonia.Nodes, output, grad *gorgonia.Node) gorgonia.Nodes

	signature []hm.Type
}

var _ gorgonia.SDOp = (*op)(nil)

// apply adds the op to the graph of its inputs. Its signature is made from them, so that cannot fail.
func (o *op) apply(inputs ...*gorgonia.Node) *gorgonia.Node {
	for _, n := range inputs {
		o.signature = append(o.signature, n.Type())
	}
	o.signature = append(o.signature, gorgonia.TypeOf(o.out))
	return gorgonia.Must(gorgonia.ApplyOp(o, inputs...))
}

func (o *op) Do(inputs ...gorgonia.Value) (gorgonia.Value, error) {
	o.run(inputs)
	return o.out, nil
}

func (o *op) SymDiff(inputs gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error) {
	return o.derive(inputs, output, grad), nil
}

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) {
	return o.out.Shape().Clone(), nil
}

func (o *op) DiffWRT(int) []bool    { return o.wrt }
func (o *op) Arity() int            { return len(o.signature) - 1 }
func (o *op) Type() hm.Type         { return hm.NewFnType(o.signature...) }
func (o *op) ReturnsPtr() bool      { return false }
func (o *op) CallsExtern() bool     { return false }
func (o *op) OverwritesInput() int  { return -1 }
func (o *op) String() string        { return o.name }
func (o *op) WriteHash(h hash.Hash) { _, _ = h.Write([]byte(o.name)) }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}

// A step is an op with the values that it reads.
type step struct {
	*op
	inputs []gorgonia.Value
}

// schedule lists the ops of both passes of g, in Gorgonia's order. Its own machines would run them on another thread,
// which is often woken on a core that has a shard already.
//
// Where a node has several readers, Gorgonia adds up their gradients. Sum stands in for its addition, which would
// allocate, and go over the rows that are not in use.
func schedule(g *gorgonia.ExprGraph, sum func(like *network.Node) *op) (steps []step, err error) {
	sorted, err := gorgonia.Sort(g)
	if err != nil {
		return nil, err
	}
	ops := map[*gorgonia.Node]*op{}
	for _, n := range slices.Backward(sorted) {
		var s step
		var first *op
		for children := g.From(n.ID()); children.Next(); {
			child := children.Node().(*gorgonia.Node)
			value := child.Value()
			if o := ops[child]; o != nil {
				value, first = o.out, cmp.Or(first, o)
			}
			s.inputs = append(s.inputs, value)
		}
		switch o, own := n.Op().(*op); {
		case own:
			s.op = o
		case s.inputs == nil:
			continue
		case len(s.inputs) == 2 && first != nil && strings.HasPrefix(n.Op().String(), "+"):
			s.op = sum(first.like)
		default:
			return nil, fmt.Errorf("the graph has the unexpected operation %v", n.Op())
		}
		ops[n], steps = s.op, append(steps, s)
	}
	return steps, nil
}

// matrix is a new tensor over data. Machines may share numbers, but never a tensor.
func matrix(data []float32, rows, cols int) *tensor.Dense {
	return tensor.New(tensor.WithShape(rows, cols), tensor.WithBacking(data))
}

// input is a node that reads data afresh on each run. Its name must be unique in the graph.
func input(g *gorgonia.ExprGraph, name string, data []float32, rows, cols int) *gorgonia.Node {
	return gorgonia.NewMatrix(g, tensor.Float32,
		gorgonia.WithName(name), gorgonia.WithShape(rows, cols), gorgonia.WithValue(matrix(data, rows, cols)))
}

func floats(v gorgonia.Value) []float32 { return v.(*tensor.Dense).Float32s() }
