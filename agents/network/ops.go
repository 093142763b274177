package network

import "github.com/skirmish/skirmish/agents/kernel"

// Read sets the values of a Read to its features, each times its scale plus its shift.
func (b *Batch) Read(n *Node, out, scale, shift []float32) {
	stride := n.Stride()
	for _, r := range b.runs[n.Index] {
		scale, shift := scale[r.at:], shift[r.at:]
		for i, row := range b.rows[n.Rows] {
			kernel.Widen(out[i*stride+r.at:], row[r.column:][:r.n], scale, shift)
		}
	}
}

// Dense sets the values of a Dense from those of its input.
func (b *Batch) Dense(n *Node, out, in []float32, weights *kernel.Packed, bias []float32) {
	if x := b.Matrix(n.In[0], in); x.Rows > 0 {
		kernel.Mul(out, x, weights, bias, n.ReLU)
	}
}

// Combine sets the values of a Gather, an Add or a Pool from those of its inputs.
func (b *Batch) Combine(n *Node, out []float32, inputs [][]float32) {
	out = b.Matrix(n, out).Data
	clear(out)
	for k, in := range n.In {
		x, width, stride, inStride := inputs[k], in.Width, n.Stride(), in.Stride()
		switch {
		case n.Op == Pool:
			for i, l := range b.linked(Entities, Games) {
				pool := out[int(l.from)*stride+2*int(b.pools[i])*width:]
				kernel.Pool(pool, pool[width:], x[i*inStride:][:width], PoolWeight)
			}
		case n.Op == Add && in.Rows == n.Rows:
			kernel.Add(out, x[:len(out)])
		default:
			column := n.Column(k)
			for _, l := range b.linked(n.Rows, in.Rows) {
				kernel.Add(out[int(l.to)*stride+column:], x[int(l.from)*inStride:][:width])
			}
		}
	}
	if n.ReLU {
		kernel.Gate(out, out, out)
	}
}

// Uncombine is the derivative of [Batch.Combine], without its ReLU. It sets dIn, the gradient of the kth input, from
// dOut. A Pool also needs the values that went in and came out.
func (b *Batch) Uncombine(n *Node, k int, dIn, dOut, in, out []float32) {
	width, stride, inStride := n.In[k].Width, n.Stride(), n.In[k].Stride()
	if n.Op == Pool {
		b.unclaimed = append(b.unclaimed[:0], b.Matrix(n, dOut).Data...)
		for i, l := range b.linked(Entities, Games) {
			sum := int(l.from)*stride + 2*int(b.pools[i])*width
			kernel.Unpool(dIn[i*inStride:], in[i*inStride:][:width], out[sum+width:], dOut[sum:], b.unclaimed[sum+width:], PoolWeight)
		}
		return
	}
	clear(b.Matrix(n.In[k], dIn).Data)
	column := n.Column(k)
	for _, l := range b.linked(n.Rows, n.In[k].Rows) {
		kernel.Add(dIn[int(l.from)*inStride:], dOut[int(l.to)*stride+column:][:width])
	}
}
