package ppo

import (
	"hash"
	"hash/fnv"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// An op is a custom Gorgonia operation. It writes to an output that it owns, so running a graph of them
// allocates no tensors.
type op struct {
	// name must be unique in its graph: Gorgonia merges nodes whose ops hash alike.
	name string
	out  gorgonia.Value
	run  func(inputs []gorgonia.Value)

	// wrt says which inputs have a gradient, and derive adds the nodes that compute them.
	wrt    []bool
	derive func(inputs gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error)

	signature []hm.Type
}

var _ gorgonia.SDOp = (*op)(nil)

// apply adds the op to the graph of its inputs.
func (o *op) apply(inputs ...*gorgonia.Node) (*gorgonia.Node, error) {
	for _, n := range inputs {
		o.signature = append(o.signature, n.Type())
	}
	o.signature = append(o.signature, gorgonia.TypeOf(o.out))
	return gorgonia.ApplyOp(o, inputs...)
}

func (o *op) Do(inputs ...gorgonia.Value) (gorgonia.Value, error) {
	o.run(inputs)
	return o.out, nil
}

func (o *op) SymDiff(inputs gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error) {
	return o.derive(inputs, output, grad)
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
