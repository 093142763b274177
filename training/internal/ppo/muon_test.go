package ppo

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/skirmish/skirmish/agents/network"
)

func TestMuonKeepsAMatrixsDirectionsAndEvensItsSingularValues(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, l := range []layer{{in: 70, out: 16}, {in: 9, out: 48}} {
		m := newMuon(l)
		for i := range m.x {
			m.x[i] = float32(rng.NormFloat64() * float64(1+i%l.out%8*i/l.out%5))
		}
		var svd mat.SVD
		var u, v, inBasis mat.Dense
		svd.Factorize(mat.NewDense(l.in, l.out, wide(m.x)), mat.SVDThin)
		svd.UTo(&u)
		svd.VTo(&v)
		m.orthogonalise()
		inBasis.Product(u.T(), mat.NewDense(l.in, l.out, wide(m.x)), &v)
		for i := range min(l.in, l.out) {
			for j, x := range inBasis.RawRowView(i) {
				if i == j && (x < 0.65 || x > 1.25) || i != j && x*x > 1e-6 {
					t.Fatalf("%+v: element %d, %d is %g", l, i, j, x)
				}
			}
		}
	}
}

func TestMuonStepsEveryLayerAndLowersTheLoss(t *testing.T) {
	onEach(t, func(t *testing.T, arch string) {
		net, samples := fixture(arch, 128)
		l, before := learner(t, net, Fused, 128, 2), slices.Clone(net.Params)
		_, first := gradient(t, l, samples, allTerms)
		u := Update{Loss: allTerms, Epochs: 30, LearningRate: 0.01, MaxGradNorm: 1, Muon: true}
		if _, err := l.Learn(samples, u, rand.New(rand.NewPCG(1, 2))); err != nil {
			t.Fatal(err)
		}
		if _, last := gradient(t, l, samples, allTerms); last.Loss > first.Loss-0.15*first.Samples {
			t.Errorf("the summed loss went from %g to %g", first.Loss, last.Loss)
		}
		for _, n := range net.nodes(network.Dense) {
			l := net.layer(n)
			was, is := l.of(before), l.of(net.Params)
			if slices.Equal(was[:l.in*l.out], is[:l.in*l.out]) || slices.Equal(l.bias(was), l.bias(is)) {
				t.Errorf("part of %s did not move", n.Name)
			}
		}
	})
}
