package ppo

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skirmish/skirmish/agents/kernel"
	"github.com/skirmish/skirmish/agents/policy"
)

var (
	allTerms = Loss{Policy: 1, Value: 0.7, Entropy: 0.3, Clone: 0.4, Clip: 0.2}
	builders = map[string]Builder{"fused": Fused, "stock": Stock}
)

// fixture has a head that is far from uniform, a row with one legal action, and rows with no teacher.
func fixture(rows int) (*Net, []Sample) {
	rng := rand.New(rand.NewPCG(3, 4))
	net := NewNet(9, []int{16, 32}, 6, rng)
	for i := range net.Params {
		net.Params[i] += float32(0.1 * rng.NormFloat64())
	}
	samples := Synthetic(net, rows, rng)
	samples[0].Mask, samples[0].Action, samples[0].Teacher = []uint8{1, 0, 0, 0, 0, 0}, 0, 0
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

// forward is the network in float64, which finite differences need.
func forward(net *Net, params []float64, obs []int8) []float64 {
	var x []float64
	for i, o := range obs {
		x = append(x, float64(o)*float64(net.Scale[i])+float64(net.Shift[i]))
	}
	for _, l := range net.layers() {
		y := slices.Clone(params[l.offset+l.in*l.out:][:l.out])
		for j := range y {
			for i := range x {
				y[j] += x[i] * params[l.offset+i*l.out+j]
			}
			if l.relu {
				y[j] = max(y[j], 0)
			}
		}
		x = y
	}
	return x
}

// meanLoss is the formula in Loss's comment.
func meanLoss(net *Net, params []float64, samples []Sample, c Loss) (total float64) {
	for _, s := range samples {
		head, sum := forward(net, params, s.Obs), 0.0
		for a, legal := range s.Mask {
			sum += float64(legal) * math.Exp(head[a])
		}
		logP := func(a int) float64 { return head[a] - math.Log(sum) }
		for a, legal := range s.Mask {
			total += float64(c.Entropy) * float64(legal) * math.Exp(logP(a)) * logP(a)
		}
		r, adv, clip := math.Exp(logP(int(s.Action))-float64(s.LogP)), float64(s.Advantage), float64(c.Clip)
		total -= float64(c.Policy) * min(r*adv, min(max(r, 1-clip), 1+clip)*adv)
		miss := head[net.Actions] - float64(s.Return)
		total += float64(c.Value) * miss * miss / 2
		if s.Teacher != NoTeacher {
			total -= float64(c.Clone) * logP(int(s.Teacher))
		}
	}
	return total / float64(len(samples))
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
	net, samples := fixture(13)
	for term, loss := range map[string]Loss{
		"surrogate": {Policy: 1, Clip: 0.2}, "value": {Value: 1}, "entropy": {Entropy: 1}, "clone": {Clone: 1}, "all": allTerms,
	} {
		const h = 1e-6
		params, want := wide(net.Params), make([]float64, len(net.Params))
		before := meanLoss(net, params, samples, loss)
		for i, p := range params {
			params[i] = p + h
			want[i] = (meanLoss(net, params, samples, loss) - before) / h
			params[i] = p
		}
		for name, build := range builders {
			t.Run(term+"/"+name, func(t *testing.T) {
				got, stats := gradient(t, learner(t, net, build, len(samples), 1), samples, loss)
				wantClose(t, got, want)
				wantClose(t, []float32{float32(stats.Loss / stats.Samples)}, []float64{before})
			})
		}
	}
}

func TestFusedMatchesStockOnEveryKernelAndAnyNumberOfCores(t *testing.T) {
	net, samples := fixture(200)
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
}

func TestBothGraphsTakeTheSameSteps(t *testing.T) {
	params := map[string][]float32{}
	for name, build := range builders {
		net, samples := fixture(100)
		u := Update{Loss: allTerms, Epochs: 2, LearningRate: 1e-3, MaxGradNorm: 0.5}
		if _, err := learner(t, net, build, 32, 1).Learn(samples, u, rand.New(rand.NewPCG(1, 1))); err != nil {
			t.Fatal(err)
		}
		params[name] = net.Params
	}
	wantClose(t, params["fused"], wide(params["stock"]))
}

func TestTheGradientIsClippedByItsGlobalNorm(t *testing.T) {
	net, samples := fixture(32)
	u := Update{Loss: allTerms, Epochs: 1, LearningRate: 1e-3, MaxGradNorm: 0.01}
	stats, err := learner(t, net, Fused, 32, 1).Learn(samples, u, rand.New(rand.NewPCG(1, 1)))
	if err != nil || stats.GradNorm < 0.1 {
		t.Fatalf("err = %v, norm = %g", err, stats.GradNorm)
	}
	// After one step, Adam's mean is a fixed share of the gradient that it was given.
	wantClose(t, []float32{float32(math.Sqrt(float64(kernel.SumSquares(net.Mean))))}, []float64{0.01 * (1 - beta1)})
}

func TestCloningLearnsTheTeachersActions(t *testing.T) {
	net, samples := fixture(64)
	l, loss := learner(t, net, Fused, 64, 1), Loss{Clone: 1}
	if _, err := l.Learn(samples, Update{Loss: loss, Epochs: 200, LearningRate: 1e-2, MaxGradNorm: 1}, rand.New(rand.NewPCG(1, 1))); err != nil {
		t.Fatal(err)
	}
	if _, stats := gradient(t, l, samples, loss); stats.Agreed != stats.Taught {
		t.Errorf("agrees with %g of %g actions", stats.Agreed, stats.Taught)
	}
}

func TestExtremeLogitsGiveAFiniteGradient(t *testing.T) {
	net, samples := fixture(32)
	for i := range net.Params {
		net.Params[i] *= 30
	}
	samples[1].LogP = -500
	if grad, _ := gradient(t, learner(t, net, Fused, 32, 1), samples, allTerms); kernel.SumSquares(grad) == 0 {
		t.Error("the gradient is zero")
	}
}

func TestAGradientThatIsNotFiniteChangesNothing(t *testing.T) {
	net, samples := fixture(32)
	before := slices.Clone(net.Params)
	samples[5].Return = float32(math.NaN())
	u := Update{Loss: allTerms, Epochs: 1, LearningRate: 1e-3, MaxGradNorm: 1}
	_, err := learner(t, net, Fused, 32, 1).Learn(samples, u, rand.New(rand.NewPCG(1, 1)))
	if !errors.Is(err, ErrDiverged) || !slices.Equal(net.Params, before) {
		t.Errorf("err = %v, parameters unchanged = %t", err, slices.Equal(net.Params, before))
	}
}

func TestTheExportedNetworkComputesTheSameFromScaledObservations(t *testing.T) {
	const obsScale = 1.0 / 127
	net, samples := fixture(8)
	mlp := net.MLP(obsScale)
	apply := func(l policy.Linear, x []float32, floor float32) []float32 {
		y := slices.Clone(l.Bias)
		for j := range y {
			for i := range x {
				y[j] += l.Weight[j*l.In+i] * x[i]
			}
			y[j] = max(y[j], floor)
		}
		return y
	}
	for _, s := range samples {
		var x []float32
		for _, o := range s.Obs {
			x = append(x, float32(o)*obsScale)
		}
		for _, l := range mlp.Body {
			x = apply(l, x, 0)
		}
		got := append(apply(mlp.Logits, x, -math.MaxFloat32), apply(mlp.Value, x, -math.MaxFloat32)...)
		wantClose(t, got, forward(net, wide(net.Params), s.Obs)[:net.Actions+1])
	}
}

func BenchmarkLearn(b *testing.B) {
	for name, build := range builders {
		b.Run(name, func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 1))
			net := NewNet(400, []int{256, 256}, 100, rng)
			samples, l := Synthetic(net, 4096, rng), learner(b, net, build, 512, 1)
			for b.Loop() {
				if _, err := l.Learn(samples, Update{Loss: allTerms, Epochs: 1, LearningRate: 1e-4, MaxGradNorm: 1}, rng); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*len(samples))/b.Elapsed().Seconds(), "samples/s")
		})
	}
}
