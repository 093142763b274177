package network

// Exact computes a network of the program's design for one observation, plainly and in float64. It is slow, but unlike
// the kernels it gives the same on every processor. The logits of illegal actions mean nothing.
func (p *Program) Exact(net Network, obs []int8) (logits []float64, value float64) {
	e := exact{p, net, obs, make([][][]float64, len(p.Nodes))}
	for _, n := range p.Nodes {
		for slot := range p.Blocks[n.Rows].Slots {
			row := make([]float64, n.Width)
			if p.Present(obs, n.Rows, slot) {
				e.compute(row, n, slot)
			}
			e.values[n.Index] = append(e.values[n.Index], row)
		}
	}
	for _, row := range e.values[p.Logits.Node.Index] {
		logits = append(logits, row[p.Logits.Column:][:p.Logits.Out]...)
	}
	return logits, e.values[p.Value.Node.Index][0][p.Value.Column]
}

type exact struct {
	*Program
	net    Network
	obs    []int8
	values [][][]float64 // by node, slot and column
}

// compute converts each product, which keeps a compiler from fusing it with the sum.
func (e exact) compute(out []float64, n *Node, slot int) {
	switch n.Op {
	case Read:
		for i, column := range e.Columns[n.Index] {
			out[i] = float64(float32(e.obs[e.Blocks[n.Rows].At(slot, column)]) * e.ObsScale)
		}
	case Dense:
		for _, l := range e.Layers {
			if l.Node != n {
				continue
			}
			linear := e.net.Layers[l.Name]
			for j := range l.Out {
				sum := float64(linear.Bias[j])
				for i, x := range e.values[n.In[0].Index][slot] {
					sum += float64(float64(linear.Weight[j*linear.In+i]) * x)
				}
				out[l.Column+j] = sum
			}
		}
	case Pool:
		for entity, row := range e.values[n.In[0].Index] {
			pool := out[2*e.Side(e.obs, entity)*len(row):]
			for i, x := range row {
				pool[i], pool[len(row)+i] = pool[i]+float64(PoolWeight*x), max(pool[len(row)+i], x)
			}
		}
	case Gather, Add:
		for k, in := range n.In {
			for from, row := range e.values[in.Index] {
				for i := 0; i < len(row) && e.Concerns(e.obs, n.Rows, slot, in.Rows, from); i++ {
					out[n.Column(k)+i] += row[i]
				}
			}
		}
	}
	for i := 0; i < len(out) && n.ReLU; i++ {
		out[i] = max(out[i], 0)
	}
}
