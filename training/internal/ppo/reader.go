package ppo

import (
	"github.com/skirmish/skirmish/agents/kernel"
	"github.com/skirmish/skirmish/agents/network"
)

// A reader gives a Read's standardised features as the sum of two parts: the usual row, and how each row differs from it.
// Most features have their commonest value most of the time, so the differences are mostly zeros, which the kernels pass
// over. The usual row is multiplied only once, into the bias of the layer that follows and into its weights' gradient.
type reader struct {
	node   *network.Node
	net    *Net
	usual  kernel.Matrix
	values []float32 // the differences

	commonest []int8
	shift     []float32 // which takes the commonest to zero
}

func newReader(net *Net, b *network.Batch, n *network.Node) *reader {
	return &reader{
		node: n, net: net, usual: kernel.RowMajor(make([]float32, n.Width), 1, n.Width), values: b.Values(n),
		commonest: make([]int8, n.Width), shift: make([]float32, n.Width),
	}
}

// read takes a chunk's features. The first chunk of a run says what is usual, so a checkpoint need not.
func (r *reader) read(b *network.Batch, first bool) {
	scale, shift := r.net.scaling(r.node)
	if first {
		b.Commonest(r.node, r.commonest)
		for i, x := range r.commonest {
			scaled := float32(float32(x) * scale[i]) // rounded as Widen rounds it, so that the difference is exactly zero
			r.usual.Data[i], r.shift[i] = scaled+shift[i], -scaled
		}
	}
	b.Read(r.node, r.values, scale, r.shift)
}
