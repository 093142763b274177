package ppo

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/skirmish/skirmish/agents/kernel"
	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/network/networktest"
	"github.com/skirmish/skirmish/env"
)

var (
	allTerms = Loss{Policy: 1, Value: 0.7, Entropy: 0.3, Clone: 0.4, Z: 0.1, Clip: 0.2}
	builders = map[string]Builder{"fused": Fused, "stock": Stock}
)

func newNet(arch string, hidden []int, spec env.Spec, rng *rand.Rand) *Net {
	design, err := network.NewDesign(arch, hidden, spec)
	if err != nil {
		panic(err)
	}
	program, err := design.Bind(spec)
	if err != nil {
		panic(err)
	}
	return NewNet(program, rng)
}

func synthetic(spec env.Spec, n int, rng *rand.Rand) []Sample {
	samples := make([]Sample, n)
	for i := range samples {
		obs, mask := networktest.Observation(spec, rng)
		samples[i] = MadeUp(obs, mask, rng)
	}
	return samples
}

func onEach(t *testing.T, test func(t *testing.T, arch string)) {
	t.Helper()
	for _, arch := range []string{network.MLP, network.Entity} {
		t.Run(arch, func(t *testing.T) { test(t, arch) })
	}
}

// fixture has a head that is far from uniform, a row with one legal action, and rows with no teacher. For an entity
// network, that first row has no entity, and the second has two that are the same.
func fixture(arch string, rows int) (*Net, []Sample) {
	spec, hidden := networktest.Flat(9, 6), []int{16, 32}
	if arch == network.Entity {
		spec, hidden = networktest.Entities(5, 6, 9), []int{16, 16, 32, 16}
	}
	rng := rand.New(rand.NewPCG(3, 4))
	net := newNet(arch, hidden, spec, rng)
	for _, n := range net.nodes(network.Dense) {
		l := net.layer(n)
		for i := range l.size() {
			if i%l.out < n.Width {
				net.Params[l.offset+i] += float32(0.1 * rng.NormFloat64())
			}
		}
	}
	samples := synthetic(spec, rows, rng)
	samples[0].Mask, samples[0].Action, samples[0].Teacher = []uint8{1, 0, 0, 0, 0, 0}, 0, 0
	if arch == network.Entity {
		entities, options := net.Blocks[network.Entities], net.Blocks[network.Options]
		clear(samples[0].Obs[entities.Offset:options.Offset])
		clear(samples[0].Obs[options.At(1, 0):])
		twins := samples[1].Obs[entities.Offset:]
		twins[network.FlagColumn] = 127
		copy(twins[entities.Width:], twins[:entities.Width])
	}
	for i := 1; i < rows; i += 3 {
		samples[i].Teacher = NoTeacher
	}
	net.Standardise(samples)
	return net, samples
}

func learner(tb testing.TB, net *Net, build Builder, minibatch, workers int) *Learner {
	tb.Helper()
	l, err := NewLearner(net, build, minibatch, workers)
	if err != nil {
		tb.Fatal(err)
	}
	return l
}

func gradient(t *testing.T, l *Learner, samples []Sample, loss Loss) ([]float32, Stats) {
	t.Helper()
	grad, stats, err := l.Gradient(samples, loss)
	if err != nil {
		t.Fatal(err)
	}
	return grad, stats
}

func wide(x []float32) []float64 {
	out := make([]float64, len(x))
	for i, v := range x {
		out[i] = float64(v)
	}
	return out
}

// meanLosses is the formula in Loss's comment, in the float64 that finite differences need.
func meanLosses(net *Net, samples []Sample, losses []Loss) []float64 {
	totals, weights := make([]float64, len(losses)), net.Network()
	for _, s := range samples {
		logits, value := net.Exact(weights, s.Obs)
		var sum, negEntropy, taught float64
		for a, legal := range s.Mask {
			sum += float64(legal) * math.Exp(logits[a])
		}
		logP := func(a int) float64 { return logits[a] - math.Log(sum) }
		for a, legal := range s.Mask {
			negEntropy += float64(legal) * math.Exp(logP(a)) * logP(a)
		}
		if s.Teacher != NoTeacher {
			taught = logP(int(s.Teacher))
		}
		r, adv, miss := math.Exp(logP(int(s.Action))-float64(s.LogP)), float64(s.Advantage), value-float64(s.Return)
		for i, c := range losses {
			gain := min(r*adv, min(max(r, 1-float64(c.Clip)), 1+float64(c.Clip))*adv)
			loss := float64(c.Value)*miss*miss/2 + float64(c.Entropy)*negEntropy - float64(c.Policy)*gain - float64(c.Clone)*taught
			loss += float64(c.Z) * math.Log(sum) * math.Log(sum)
			totals[i] += loss / float64(len(samples))
		}
	}
	return totals
}

func wantClose(t *testing.T, got []float32, want []float64) {
	t.Helper()
	largest := max(slices.Max(want), -slices.Min(want))
	for i := range want {
		if !(math.Abs(float64(got[i])-want[i]) < 1e-4*largest) {
			t.Fatalf("element %d is %g, want %g", i, got[i], want[i])
		}
	}
}

func TestBothGraphsMatchFiniteDifferences(t *testing.T) {
	onEach(t, func(t *testing.T, arch string) {
		net, samples := fixture(arch, 7)
		for i := range net.Scale { // so that folding them in rounds nothing
			net.Scale[i], net.Shift[i], net.ObsScale = 1.0/64, 0, 1.0/128
		}
		losses := []Loss{{Policy: 1, Clip: 0.2}, {Value: 1}, {Entropy: 1}, {Clone: 1}, {Z: 1}, allTerms}
		before, want := meanLosses(net, samples, losses), make([][]float64, len(losses))
		for i, p := range net.Params {
			net.Params[i] += 1e-6
			for term, after := range meanLosses(net, samples, losses) {
				want[term] = append(want[term], (after-before[term])/(float64(net.Params[i])-float64(p)))
			}
			net.Params[i] = p
		}
		for name, build := range builders {
			l := learner(t, net, build, len(samples), 1)
			for term, loss := range losses {
				t.Run(fmt.Sprint(name, loss), func(t *testing.T) {
					got, stats := gradient(t, l, samples, loss)
					wantClose(t, got, want[term])
					wantClose(t, []float32{float32(stats.Loss / stats.Samples)}, before[term:][:1])
				})
			}
		}
	})
}

func TestFusedMatchesStockOnEveryKernelAndAnyNumberOfCores(t *testing.T) {
	onEach(t, func(t *testing.T, arch string) {
		net, samples := fixture(arch, 200)
		stock, _ := gradient(t, learner(t, net, Stock, len(samples), 1), samples, allTerms)
		defer kernel.Use(kernel.Current()) //nolint:errcheck // it was available before
		for _, name := range kernel.Available() {
			for workers := 1; workers <= 3; workers++ {
				t.Run(fmt.Sprint(name, "/", workers), func(t *testing.T) {
					if err := kernel.Use(name); err != nil {
						t.Fatal(err)
					}
					l := learner(t, net, Fused, len(samples), workers)
					got, stats := gradient(t, l, samples, allTerms)
					wantClose(t, got, wide(stock))
					if len(l.shards) != workers || stats.Clipped == 0 || stats.Clipped == stats.Samples {
						t.Errorf("%d graphs and %g clipped ratios do not test what they should", len(l.shards), stats.Clipped)
					}
				})
			}
		}
	})
}

func TestChunksAddUpToTheWholeEvenIfSomeHaveNoEntity(t *testing.T) {
	onEach(t, func(t *testing.T, arch string) {
		net, samples := fixture(arch, 20)
		samples = append(samples, samples[0])
		want, _ := gradient(t, learner(t, net, Fused, len(samples), 1), samples, allTerms)
		for _, size := range []int{1, 4} {
			grad := slices.Repeat([]float32{1}, len(want))
			graph, err := Fused(net, grad, size, 1/float32(len(samples)))
			if err != nil {
				t.Fatal(err)
			}
			if n := testing.AllocsPerRun(1, func() { _, _ = graph.Run(samples, allTerms) }); n != 0 {
				t.Errorf("%g allocations", n)
			}
			wantClose(t, grad, wide(want))
		}
	})
}

// Adam would blow any rounding error in a gradient up into a whole step.
func TestAFeatureThatNeverVariesHasNoGradientAtAllAndUsualValuesAreZeros(t *testing.T) {
	const constant, mostly = 2, 3
	net, samples := fixture(network.MLP, 100)
	for i, s := range samples {
		if s.Obs[constant] = 101; i%10 > 0 {
			s.Obs[mostly] = -37
		}
	}
	net.Standardise(samples)
	want, _ := gradient(t, learner(t, net, Stock, len(samples), 1), samples, allTerms)
	l, first := learner(t, net, Fused, len(samples), 1), net.layer(net.Nodes[1])
	got, _ := gradient(t, l, samples, allTerms)
	wantClose(t, got, wide(want))
	if row := got[constant*first.out:][:first.out]; kernel.SumSquares(row) != 0 {
		t.Errorf("the constant feature's gradient is %g", row)
	}
	differences := l.shards[0].graph.(*fusedGraph).readers[net.Nodes[0]].values
	for i, s := range samples {
		if x := differences[i*net.Nodes[0].Stride()+mostly]; (x == 0) != (s.Obs[mostly] == -37) {
			t.Fatalf("%d is read as %g", s.Obs[mostly], x)
		}
	}
}

func TestGorgoniasOwnMachineGetsTheSameFromTheFusedGraph(t *testing.T) {
	onEach(t, func(t *testing.T, arch string) {
		net, samples := fixture(arch, 20)
		want, _ := gradient(t, learner(t, net, Fused, len(samples), 1), samples, allTerms)
		l := learner(t, net, Fused, len(samples), 1)
		f := l.shards[0].graph.(*fusedGraph)
		f.run = func() {
			if err := gorgonia.NewTapeMachine(f.graph).RunAll(); err != nil {
				t.Error(err)
			}
		}
		if got, _ := gradient(t, l, samples, allTerms); !slices.Equal(got, want) {
			t.Error("the gradients differ")
		}
	})
}

func TestBothGraphsTakeTheSameSteps(t *testing.T) {
	onEach(t, func(t *testing.T, arch string) {
		params := map[string][]float32{}
		for name, build := range builders {
			net, samples := fixture(arch, 100)
			u := Update{Loss: allTerms, Epochs: 2, LearningRate: 1e-3, MaxGradNorm: 0.5}
			if _, err := learner(t, net, build, 32, 1).Learn(samples, u, rand.New(rand.NewPCG(1, 1))); err != nil {
				t.Fatal(err)
			}
			params[name] = net.Network().Layers["body.0"].Weight
		}
		wantClose(t, params["fused"], wide(params["stock"]))
	})
}

func TestTheGradientIsClippedByItsGlobalNorm(t *testing.T) {
	net, samples := fixture(network.MLP, 32)
	u := Update{Loss: allTerms, Epochs: 1, LearningRate: 1e-3, MaxGradNorm: 0.01}
	stats, err := learner(t, net, Fused, 32, 1).Learn(samples, u, rand.New(rand.NewPCG(1, 1)))
	if err != nil || stats.GradNorm < 0.1 {
		t.Fatalf("err = %v, norm = %g", err, stats.GradNorm)
	}
	// After one step, Adam's mean is a fixed share of the gradient that it was given.
	wantClose(t, []float32{float32(math.Sqrt(float64(kernel.SumSquares(net.Mean))))}, []float64{0.01 * (1 - beta1)})
}

func TestCloningLearnsTheTeachersActions(t *testing.T) {
	onEach(t, func(t *testing.T, arch string) {
		net, samples := fixture(arch, 64)
		l, loss := learner(t, net, Fused, 64, 1), Loss{Clone: 1}
		if _, err := l.Learn(samples, Update{Loss: loss, Epochs: 200, LearningRate: 1e-2, MaxGradNorm: 1}, rand.New(rand.NewPCG(1, 1))); err != nil {
			t.Fatal(err)
		}
		if _, stats := gradient(t, l, samples, loss); stats.Agreed != stats.Taught {
			t.Errorf("agrees with %g of %g actions", stats.Agreed, stats.Taught)
		}
	})
}

func TestExtremeLogitsGiveAFiniteGradient(t *testing.T) {
	net, samples := fixture(network.MLP, 32)
	for i := range net.Params {
		net.Params[i] *= 30
	}
	samples[1].LogP = -500
	if grad, _ := gradient(t, learner(t, net, Fused, 32, 1), samples, allTerms); kernel.SumSquares(grad) == 0 {
		t.Error("the gradient is zero")
	}
}

func TestAGradientThatIsNotFiniteChangesNothing(t *testing.T) {
	net, samples := fixture(network.MLP, 32)
	before := slices.Clone(net.Params)
	samples[5].Return = float32(math.NaN())
	u := Update{Loss: allTerms, Epochs: 1, LearningRate: 1e-3, MaxGradNorm: 1}
	_, err := learner(t, net, Fused, 32, 1).Learn(samples, u, rand.New(rand.NewPCG(1, 1)))
	if !errors.Is(err, ErrDiverged) || !slices.Equal(net.Params, before) {
		t.Errorf("err = %v, parameters unchanged = %t", err, slices.Equal(net.Params, before))
	}
}

func TestTheExportedNetworkComputesTheSameHoweverItsInputsAreStandardised(t *testing.T) {
	onEach(t, func(t *testing.T, arch string) {
		net, samples := fixture(arch, 16)
		want := meanLosses(net, samples, []Loss{allTerms})
		for range 2 {
			_, stats := gradient(t, learner(t, net, Fused, len(samples), 1), samples, allTerms)
			wantClose(t, []float32{float32(stats.Loss / stats.Samples)}, want)
			net.Restandardise(samples[:3])
		}
	})
}

func BenchmarkLearn(b *testing.B) {
	flat := networktest.Flat(400, 100)
	for _, c := range []struct {
		name, arch string
		hidden     []int
		spec       env.Spec
	}{
		{"fused", network.MLP, []int{256, 256}, flat},
		{"stock", network.MLP, []int{256, 256}, flat},
		{"fused", network.Entity, []int{32, 64, 64, 32}, networktest.Entities(32, 32, 52)},
	} {
		b.Run(c.name+"/"+c.arch, func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 1))
			samples, l := synthetic(c.spec, 4096, rng), learner(b, newNet(c.arch, c.hidden, c.spec, rng), builders[c.name], 512, 1)
			for b.Loop() {
				if _, err := l.Learn(samples, Update{Loss: allTerms, Epochs: 1, LearningRate: 1e-4, MaxGradNorm: 1}, rng); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*len(samples))/b.Elapsed().Seconds(), "samples/s")
		})
	}
}
