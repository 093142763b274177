package network

import "github.com/skirmish/skirmish/agents/kernel"

// Read sets the values of a Read to its features, each times its scale plus its shift.
func (b *Batch) Read(n *Node, out, scale, shift []float32) {
	for _, r := range b.runs[n.Index] {
		kernel.Widen(out[r.at:], n.Stride(), b.rows[n.Rows], r.column, scale[r.at:][:r.n], shift[r.at:])
	}
}

// Commonest estimates, from a few rows, the value that each feature of a Read has most often.
func (b *Batch) Commonest(n *Node, values []int8) {
	var few [24][]int8
	rows := b.rows[n.Rows]
	if len(rows) == 0 {
		clear(values)
		return
	}
	for i := range few {
		few[i] = rows[i*len(rows)/len(few)]
	}
	for i, column := range b.Columns[n.Index] {
		var seen [256]uint8
		best := 0 // a count, and then the value's byte
		for _, row := range &few {
			x := uint8(row[column])
			seen[x]++
			best = max(best, int(seen[x])<<8|int(x))
		}
		values[i] = int8(best)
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
	for k, in := range n.In {
		alike := n.Op == Add && in.Rows == n.Rows
		if k == 0 && alike {
			copy(out, inputs[0])
			continue
		}
		if k == 0 {
			clear(out)
		}
		x, width, stride, inStride := inputs[k], in.Width, n.Stride(), in.Stride()
		switch {
		case n.Op == Pool:
			for i, l := range b.linked(Entities, Games) {
				pool := out[int(l.from)*stride+2*int(b.pools[i])*width:]
				kernel.Pool(pool, pool[width:], x[i*inStride:][:width], PoolWeight)
			}
		case alike:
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
