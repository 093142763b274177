package kernel_test

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/agents/kernel"
)

func use(tb testing.TB, name string) {
	tb.Helper()
	before := kernel.Current()
	if err := kernel.Use(name); err != nil {
		tb.Skip(err)
	}
	tb.Cleanup(func() { _ = kernel.Use(before) })
}

// onEach names every instruction set, so that one which this processor lacks shows up as skipped.
func onEach(t *testing.T, test func(t *testing.T, rng *rand.Rand)) {
	t.Helper()
	for _, name := range []string{"avx512", "avx2", "neon", "portable"} {
		t.Run(name, func(t *testing.T) {
			use(t, name)
			test(t, rand.New(rand.NewPCG(1, 2)))
		})
	}
}

func noise(rng *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(rng.NormFloat64())
	}
	return x
}

// anyLayout is a matrix that may have gaps between its rows, and may be a transpose.
func anyLayout(rng *rand.Rand, rows, cols int) kernel.Matrix {
	if rng.IntN(2) == 0 {
		return anyLayout(rng, cols, rows).T()
	}
	stride := cols + rng.IntN(3)
	return kernel.Matrix{Data: noise(rng, (rows-1)*stride+cols), Rows: rows, Cols: cols, RowStride: stride, ColStride: 1}
}

// thin keeps so many numbers in 100, and zeroes the rest.
func thin(rng *rand.Rand, x []float32, kept int) {
	for i := range x {
		if rng.IntN(100) >= kept {
			x[i] = 0
		}
	}
}

func at(m kernel.Matrix, i, j int) float64 { return float64(m.Data[i*m.RowStride+j*m.ColStride]) }

func product(a, b kernel.Matrix) []float32 {
	var packed kernel.Packed
	packed.Pack(b)
	c := make([]float32, a.Rows*kernel.Pad(b.Cols))
	kernel.Mul(c, a, &packed, nil, false)
	return c
}

func near(got float32, want float64) bool {
	return math.Abs(float64(got)-want) <= 1e-4*(1+math.Abs(want))
}

func TestMulMatchesTheDefinitionAndWritesNothingElse(t *testing.T) {
	onEach(t, func(t *testing.T, rng *rand.Rand) {
		var packed kernel.Packed
		for trial := range 120 {
			m, k, n := 1+trial, 1+rng.IntN(140), 1+rng.IntN(140)
			if trial%20 == 19 {
				m += 180
			}
			a, b, relu, stride := anyLayout(rng, m, k), anyLayout(rng, k, n), rng.IntN(2) == 0, kernel.Pad(n)
			bias := noise(rng, stride)
			c := noise(rng, (m+1)*stride)
			before, add := slices.Clone(c), !relu && rng.IntN(2) == 0
			thin(rng, a.Data, []int{1, 25, 100}[trial%3])
			if packed.Pack(b); add {
				kernel.MulAdd(c, a, &packed)
			} else {
				kernel.Mul(c, a, &packed, bias, relu)
			}
			for i := range m {
				for j := range stride {
					want := float64(bias[j])
					if add {
						want = float64(before[i*stride+j])
					}
					for p := 0; p < k && j < n; p++ {
						want += at(a, i, p) * at(b, p, j)
					}
					if relu {
						want = max(want, 0)
					}
					if got := c[i*stride+j]; !near(got, want) {
						t.Fatalf("%dx%dx%d: c[%d, %d] = %g, want %g", m, k, n, i, j, got, want)
					}
				}
			}
			if !slices.Equal(c[m*stride:], before[m*stride:]) {
				t.Fatalf("%dx%dx%d: wrote past the last row", m, k, n)
			}
		}
	})
}

func TestARowIsTheSameAloneAsInABatch(t *testing.T) {
	onEach(t, func(t *testing.T, rng *rand.Rand) {
		const m, k = 107, 133
		for _, n := range []int{80, 96, 112} {
			// In the batch, the first columns have their zeros passed over and the rest do not. Alone, all do.
			a, b := noise(rng, m*k), anyLayout(rng, k, n)
			for i := range m {
				thin(rng, a[i*k:][:64], 20)
				thin(rng, a[i*k+64:][:k-64], 90)
			}
			batch := product(kernel.RowMajor(a, m, k), b)
			for i := range m {
				if !slices.Equal(product(kernel.RowMajor(a[i*k:], 1, k), b), batch[i*n:][:n]) {
					t.Fatalf("row %d of %d columns differs", i, n)
				}
			}
		}
	})
}

// No processor runs all three, so they meet at a checksum.
func TestEveryAssemblyProductAgreesBitForBit(t *testing.T) {
	onEach(t, func(t *testing.T, rng *rand.Rand) {
		if kernel.Current() == "portable" {
			t.Skip("it may round differently")
		}
		const m, k, n = 23, 200, 150
		x := make([]float32, m*k+k*n)
		for i := range x {
			x[i] = rng.Float32() - 0.5
		}
		sum := crc32.NewIEEE()
		if err := binary.Write(sum, binary.LittleEndian, product(kernel.RowMajor(x, m, k), kernel.RowMajor(x[m*k:], k, n))); err != nil {
			t.Fatal(err)
		}
		if got, want := sum.Sum32(), uint32(0x4e9b3037); got != want {
			t.Errorf("checksum = %#x, want %#x", got, want)
		}
	})
}

func TestReLUDoesNotHideANaN(t *testing.T) {
	onEach(t, func(t *testing.T, _ *rand.Rand) {
		const n = 40
		var packed kernel.Packed
		packed.Pack(kernel.RowMajor(slices.Repeat([]float32{1}, n), n, 1))
		a := kernel.RowMajor(make([]float32, n*n), n, n)
		a.Data[0] = float32(math.NaN())
		for _, a := range []kernel.Matrix{a, a.T()} {
			c := make([]float32, n*kernel.Lanes)
			if kernel.Mul(c, a, &packed, nil, true); !math.IsNaN(float64(c[0])) {
				t.Errorf("got %g", c[0])
			}
		}
	})
}

func TestSizesThatDisagreePanicBeforeAnyAssemblyRuns(t *testing.T) {
	var packed kernel.Packed
	packed.Pack(kernel.RowMajor(make([]float32, 4*16), 4, 16))
	a, c := kernel.RowMajor(make([]float32, 8), 2, 4), make([]float32, 32)
	for name, call := range map[string]func(){
		"short a":     func() { kernel.Mul(c, kernel.RowMajor(a.Data[:7], 2, 4), &packed, nil, false) },
		"short c":     func() { kernel.Mul(c[:31], a, &packed, nil, false) },
		"short bias":  func() { kernel.Mul(c, a, &packed, c[:15], false) },
		"wrong depth": func() { kernel.Mul(c, kernel.RowMajor(a.Data, 1, 8), &packed, nil, false) },
		"two strides": func() {
			kernel.Mul(c, kernel.Matrix{Data: c, Rows: 2, Cols: 4, RowStride: 8, ColStride: 2}, &packed, nil, false)
		},
		"unpacked b": func() { kernel.Mul(c, a, new(kernel.Packed), nil, false) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if msg, _ := recover().(string); !strings.HasPrefix(msg, "kernel:") {
					t.Errorf("panic = %q", msg)
				}
			}()
			call()
		})
	}
}

func TestVectorRoutinesMatchTheirDefinitionsAtEveryLength(t *testing.T) {
	onEach(t, func(t *testing.T, rng *rand.Rand) {
		for n := range 40 {
			x, y, bytes := noise(rng, n), noise(rng, n), make([]int8, n)
			for i := range bytes {
				bytes[i] = int8(rng.IntN(256) - 128)
			}
			wide, gated, sum, squares := make([]float32, 2*n+2), noise(rng, n), slices.Clone(x), 0.0
			kernel.Widen(wide, n+1, [][]int8{make([]int8, n+1), append([]int8{9}, bytes...)}, 1, x, y)
			if !slices.Equal(wide[:n], y) || wide[n] != 0 || wide[2*n+1] != 0 {
				t.Fatalf("Widen of %d gave %g", n, wide)
			}
			wide = wide[n+1:]
			kernel.Gate(gated, x, y)
			kernel.Add(sum, y)
			for i := range n {
				passed := x[i]
				if y[i] <= 0 {
					passed = 0
				}
				if wide[i] != float32(float32(bytes[i])*x[i])+y[i] || gated[i] != passed || sum[i] != x[i]+y[i] {
					t.Fatalf("element %d of %d: Widen %g, Gate %g, Add %g", i, n, wide[i], gated[i], sum[i])
				}
				squares += float64(x[i] * x[i])
			}
			if got := kernel.SumSquares(x); !near(got, squares) {
				t.Fatalf("SumSquares of %d = %g, want %g", n, got, squares)
			}
		}
	})
}

func TestAPoolsGradientGoesToTheFirstRowThatGaveItsTop(t *testing.T) {
	onEach(t, func(t *testing.T, rng *rand.Rand) {
		const weight = 0.3
		for n := range 40 {
			x, y := noise(rng, n), noise(rng, n)
			rows, sum, top := [][]float32{x, y, x}, make([]float32, n), make([]float32, n)
			for _, row := range rows {
				kernel.Pool(sum, top, row, weight)
			}
			dSum, dTop, dx := noise(rng, n), noise(rng, n), noise(rng, n)
			left := slices.Clone(dTop)
			for r, row := range rows {
				kernel.Unpool(dx, row, top, dSum, left, weight)
				for i := range n {
					want := float64(weight * dSum[i])
					if r < 2 && row[i] == top[i] {
						want += float64(dTop[i])
					}
					if !near(sum[i], float64(weight*(2*x[i]+y[i]))) || top[i] != max(0, x[i], y[i]) || !near(dx[i], want) {
						t.Fatalf("row %d, element %d of %d: sum %g, top %g, gradient %g", r, i, n, sum[i], top[i], dx[i])
					}
				}
			}
		}
	})
}

func TestExpIsAccurateAndGivesHopelessLogitsNoWeight(t *testing.T) {
	onEach(t, func(t *testing.T, _ *rand.Rand) {
		const top = 5
		logits := []float32{float32(math.NaN()), float32(math.Inf(-1)), -math.MaxFloat32}
		for i := range 1000 {
			logits = append(logits, top-float32(i)/25)
		}
		slices.Reverse(logits[2:]) // so that the ragged end has weight
		got := slices.Clone(logits)
		kernel.Exp(got, top)
		for i, x := range logits {
			want := 0.0
			if x-top > -30 {
				want = math.Exp(float64(x - top))
			}
			if !(math.Abs(float64(got[i])-want) <= 1e-6*want) {
				t.Fatalf("exp(%g - %d) = %g, want %g", x, top, got[i], want)
			}
		}
	})
}

func TestAdamFollowsThePaperAndFlushesIdleMoments(t *testing.T) {
	onEach(t, func(t *testing.T, rng *rand.Rand) {
		const n = 21
		step := kernel.AdamStep{Scale: 0.5, Beta1: 0.8, Beta2: 0.9, Rate: 0.1, Epsilon: 0.01}
		weight, grad, mean, variance := noise(rng, n), noise(rng, n), noise(rng, n), slices.Repeat([]float32{2}, n)
		weight0, mean0 := slices.Clone(weight), slices.Clone(mean)
		kernel.Adam(weight, grad, mean, variance, step)
		for i := range n {
			g := 0.5 * float64(grad[i])
			m, v := 0.8*float64(mean0[i])+0.2*g, 0.9*2+0.1*g*g
			if w := float64(weight0[i]) - 0.1*m/(math.Sqrt(v)+0.01); !near(mean[i], m) || !near(variance[i], v) || !near(weight[i], w) {
				t.Fatalf("element %d: got %g, %g, %g, want %g, %g, %g", i, mean[i], variance[i], weight[i], m, v, w)
			}
		}
		clear(grad)
		for range 700 {
			kernel.Adam(weight, grad, mean, variance, step)
		}
		if !slices.Equal(mean, grad) || !slices.Equal(variance, grad) {
			t.Errorf("idle moments are %g and %g, want zeros", mean, variance)
		}
	})
}

func TestUseNamesTheChoicesWhenRefused(t *testing.T) {
	if err := kernel.Use("mmx"); err == nil || !strings.Contains(err.Error(), "portable") {
		t.Errorf("err = %v", err)
	}
}

func BenchmarkMul(b *testing.B) {
	const m, k, n = 512, 400, 256
	rng := rand.New(rand.NewPCG(1, 2))
	for _, name := range kernel.Available() {
		sparse := noise(rng, m*k)
		thin(rng, sparse, 20)
		for layout, a := range map[string]kernel.Matrix{
			"plain":      kernel.RowMajor(noise(rng, m*k), m, k),
			"transposed": kernel.RowMajor(noise(rng, m*k), k, m).T(),
			"sparse":     kernel.RowMajor(sparse, m, k),
		} {
			b.Run(name+"/"+layout, func(b *testing.B) {
				use(b, name)
				var packed kernel.Packed
				packed.Pack(kernel.RowMajor(noise(rng, k*n), k, n))
				c := make([]float32, m*n)
				for b.Loop() {
					kernel.Mul(c, a, &packed, nil, true)
				}
				b.ReportMetric(2*m*k*n*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
			})
		}
	}
}
