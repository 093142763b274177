package ppo

import (
	"math"

	"github.com/skirmish/skirmish/agents/kernel"
)

const (
	momentum = 0.9
	// Each Newton-Schulz step maps a singular value s to a·s + b·s³ + c·s⁵. Five bring all but the least near to 1.
	newtonSchulzSteps = 5
	nsA, nsB, nsC     = 3.4445, -4.7750, 2.0315
	// adamRMS is the usual size of Adam's step at a rate of 1. Matching it lets one rate serve both optimisers.
	adamRMS = 0.2
	// negligible is flushed to zero, since a momentum that decays into denormals slows every product.
	negligible = 1e-20
)

// A muon steps one hidden layer's weights along their momentum with its singular values made equal (Jordan et al.,
// 2024). Observations are strongly correlated, so a plain gradient is mostly a few directions that are learnt already.
type muon struct {
	layer
	x, next, gram, poly []float32
	packed              kernel.Packed
}

func newMuon(l layer) *muon {
	return &muon{
		layer: l, x: make([]float32, l.in*l.out), next: make([]float32, l.in*l.out),
		gram: make([]float32, l.out*l.out), poly: make([]float32, l.out*l.out),
	}
}

// step keeps its momentum where Adam would keep its mean.
func (m *muon) step(net *Net, grad []float32, rate, scale float32) {
	n := len(m.x)
	weights, mean, grad := net.Params[m.offset:][:n], net.Mean[m.offset:][:n], grad[m.offset:][:n]
	for i, g := range grad {
		g *= (1 - momentum) * scale
		v := momentum*mean[i] + g
		if v*v < negligible {
			v, g = 0, 0
		}
		mean[i], m.x[i] = v, momentum*v+g // Nesterov's look ahead
	}
	if !m.orthogonalise() {
		return
	}
	rate *= adamRMS * float32(math.Sqrt(float64(max(m.in, m.out))))
	for i, x := range m.x {
		weights[i] -= rate * x
	}
}

// orthogonalise reports false if x is zero.
func (m *muon) orthogonalise() bool {
	squares := kernel.SumSquares(m.x)
	if squares == 0 {
		return false
	}
	shrink := float32(1 / math.Sqrt(float64(squares)))
	for i := range m.x {
		m.x[i] *= shrink
	}
	gram, poly := kernel.RowMajor(m.gram, m.out, m.out), kernel.RowMajor(m.poly, m.out, m.out)
	for range newtonSchulzSteps {
		x := kernel.RowMajor(m.x, m.in, m.out)
		m.multiply(m.gram, x.T(), x)
		m.multiply(m.poly, gram, gram)
		for i, g := range m.gram {
			m.poly[i] = nsB*g + nsC*m.poly[i]
		}
		for i := range m.out {
			m.poly[i*m.out+i] += nsA
		}
		m.multiply(m.next, x, poly)
		m.x, m.next = m.next, m.x
	}
	return true
}

func (m *muon) multiply(product []float32, a, b kernel.Matrix) {
	m.packed.Pack(b)
	kernel.Mul(product, a, &m.packed, nil, false)
}
