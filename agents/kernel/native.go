//go:build (amd64 || arm64) && !purego

package kernel

import "math"

// assembled is a backend of the given tiles and the processor's vector routines.
func assembled(name string, ts tiles) *backend {
	return &backend{
		name: name, panel: len(ts) * Lanes, strip: ts.strip,
		widen: widenNative, gate: gateNative, add: addNative, pool: poolNative, unpool: unpoolNative,
		exp: expNative, squares: squaresNative, adam: adamNative,
	}
}

// A tile computes a few rows of one strip of a product, wholly in registers. Strides count floats.
type tile struct {
	rows int
	run  func(c *float32, stride int, a *float32, rowStride, colStride, depth int, b, bias *float32, floor float32)
}

// tiles has, for each width in lanes, the tiles of that width from the tallest down to a single row.
type tiles [][]tile

func (ts tiles) strip(c []float32, stride int, a Matrix, b []float32, width int, bias []float32, floor float32) {
	i := 0
	for _, t := range ts[width/Lanes-1] {
		for ; i+t.rows <= a.Rows; i += t.rows {
			t.run(&c[i*stride], stride, &a.Data[i*a.RowStride], a.RowStride, a.ColStride, a.Cols, &b[0], &bias[0], floor)
		}
	}
}

// whole is the part of n numbers that fills one AVX2 register, or two of NEON, at a time.
// The assembly takes that, and Go the rest.
func whole(n int) int { return n &^ 7 }

func widenNative(dst []float32, src []int8, scale, shift []float32) {
	n := whole(len(src))
	if n == 0 {
		widenGo(dst, src, scale, shift)
		return
	}
	widenAsm(dst[:n], src, scale, shift)
	if last := len(src) - 8; n < len(src) { // doing a few twice is quicker than doing the rest in Go
		widenAsm(dst[last:], src[last:], scale[last:], shift[last:])
	}
}

func gateNative(dst, grad, out []float32) {
	n := whole(len(dst))
	gateAsm(dst[:n], grad, out)
	gateGo(dst[n:], grad[n:], out[n:])
}

func addNative(dst, src []float32) {
	n := whole(len(dst))
	addAsm(dst[:n], src)
	addGo(dst[n:], src[n:])
}

func poolNative(sum, top, x []float32, weight float32) {
	n := whole(len(x))
	poolAsm(sum[:n], top, x, weight)
	poolGo(sum[n:], top[n:], x[n:], weight)
}

func unpoolNative(dx, x, top, dSum, dTop []float32, weight float32) {
	n := whole(len(x))
	unpoolAsm(dx[:n], x, top, dSum, dTop, weight)
	unpoolGo(dx[n:], x[n:], top[n:], dSum[n:], dTop[n:], weight)
}

// expConstants ends with the Taylor series of exp, from the sixth power down.
var expConstants = [...]float32{expFloor, math.Log2E, math.Ln2, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1}

func expNative(x []float32, top float32) {
	n := whole(len(x))
	expAsm(x[:n], top, &expConstants)
	var rest [8]float32 // quicker than math.Exp for even one number
	copy(rest[:], x[n:])
	expAsm(rest[:], top, &expConstants)
	copy(x[n:], rest[:])
}

func squaresNative(x []float32) float32 {
	n := whole(len(x))
	return squaresAsm(x[:n]) + squaresGo(x[n:])
}

func adamNative(weight, grad, mean, variance []float32, s AdamStep) {
	n := whole(len(weight))
	adamAsm(weight[:n], grad, mean, variance, s, negligible)
	adamGo(weight[n:], grad[n:], mean[n:], variance[n:], s)
}

//go:noescape
func widenAsm(dst []float32, src []int8, scale, shift []float32)

//go:noescape
func gateAsm(dst, grad, out []float32)

//go:noescape
func addAsm(dst, src []float32)

//go:noescape
func poolAsm(sum, top, x []float32, weight float32)

//go:noescape
func unpoolAsm(dx, x, top, dSum, dTop []float32, weight float32)

//go:noescape
func expAsm(x []float32, top float32, constants *[9]float32)

//go:noescape
func squaresAsm(x []float32) float32

//go:noescape
func adamAsm(weight, grad, mean, variance []float32, s AdamStep, tiny float32)
