package network

import (
	"fmt"

	"github.com/skirmish/skirmish/agents/kernel"
)

// A Graph is the steps of a network.
type Graph struct {
	Nodes []*Node // each after its inputs
	// Layers are the parts that have weights.
	Layers []Layer
	// Logits has either an output for each action, or a row for each option. Value has one output.
	Logits, Value Layer
}

// Rows says what a node has a row for.
type Rows uint8

// An observation has one game, and any number of entities that are present and of options that are legal.
const (
	Games Rows = iota
	Entities
	Options
)

// An Op is what a node does.
type Op uint8

// Gather and Add take from an input the row that each of their own concerns. Every row concerns itself and its game, an
// option concerns its entity, and a game the entity that acts. If there are none they take zeros, and if several, the sum.
const (
	// Read takes features from the observation. Its only reader is a Dense, into which their scaling can be folded.
	Read Op = iota
	// Dense is a fully connected layer.
	Dense
	// Gather sets its inputs side by side.
	Gather
	// Add sums its inputs.
	Add
	// Pool gives, for each side of a game and then for the rest, [PoolWeight] times the sum of its entities' rows, and
	// then their maximum. The rows must not be negative, and the maximum of none is 0.
	Pool
)

// PoolWeight is about one over the entities of a side. Unlike a mean, a weighted sum tells a full force from a remnant.
const PoolWeight = 1.0 / 8

// A Node is one step.
type Node struct {
	Index int // in Graph.Nodes
	Name  string
	Op    Op
	In    []*Node
	Rows  Rows
	Width int
	// ReLU follows a Dense or an Add.
	ReLU bool
	// Features are what a Read reads, unless it reads a flat observation whole. For a Pool they are the sides.
	Features []string
}

// Stride is the distance from one of the node's rows to the next.
func (n *Node) Stride() int { return kernel.Pad(n.Width) }

// Column is where the kth input of a Gather or an Add goes.
func (n *Node) Column(k int) (column int) {
	if n.Op == Gather {
		for _, in := range n.In[:k] {
			column += in.Width
		}
	}
	return column
}

// A Layer is Out columns of a Dense node, under the name that their weights have in a file. Heads that read the same
// rows share a node, and so a product.
type Layer struct {
	Name        string
	Node        *Node
	Column, Out int
}

// In is the number of the layer's inputs.
func (l Layer) In() int { return l.Node.In[0].Width }

// Needs returns the nodes that the heads depend on, in order.
func (g *Graph) Needs(heads ...Layer) (nodes []*Node) {
	needed := make([]bool, len(g.Nodes))
	var need func(*Node)
	need = func(n *Node) {
		if !needed[n.Index] {
			needed[n.Index] = true
			for _, in := range n.In {
				need(in)
			}
			nodes = append(nodes, n)
		}
	}
	for _, h := range heads {
		need(h.Node)
	}
	return nodes
}

func (g *Graph) add(n Node) *Node {
	if n.Index = len(g.Nodes); n.Name == "" {
		n.Name = fmt.Sprint("node.", n.Index)
	}
	g.Nodes = append(g.Nodes, &n)
	return &n
}

func (g *Graph) head(name string, x *Node, width int) Layer {
	l := Layer{Name: name, Node: g.add(Node{Name: name, Op: Dense, In: []*Node{x}, Rows: x.Rows, Width: width}), Out: width}
	g.Layers = append(g.Layers, l)
	return l
}

// beside adds a head that reads what another does.
func (g *Graph) beside(other Layer, name string, width int) Layer {
	l := Layer{Name: name, Node: other.Node, Column: other.Node.Width, Out: width}
	l.Node.Width += width
	g.Layers = append(g.Layers, l)
	return l
}

func (g *Graph) dense(name string, x *Node, width int) *Node { return g.head(name, x, width).Node }

func (g *Graph) embed(name string, rows Rows, features []string, width int) *Node {
	return g.dense(name, g.add(Node{Op: Read, Rows: rows, Width: len(features), Features: features}), width)
}

func (g *Graph) gather(rows Rows, inputs ...*Node) *Node {
	n := g.add(Node{Op: Gather, In: inputs, Rows: rows})
	n.Width = n.Column(len(inputs))
	return n
}

func (g *Graph) sum(rows Rows, inputs ...*Node) *Node {
	return g.add(Node{Op: Add, In: inputs, Rows: rows, Width: inputs[0].Width})
}

func (g *Graph) pool(entities *Node, sides []string) *Node {
	return g.add(Node{Op: Pool, In: []*Node{entities}, Rows: Games, Width: 2 * (len(sides) + 1) * entities.Width, Features: sides})
}

func relu(n *Node) *Node {
	n.ReLU = true
	return n
}
