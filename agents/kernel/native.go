//go:build (amd64 || arm64) && !purego

package kernel

import "math"

// assembled is a backend of the given product and the processor's vector routines.
func assembled(name string, panel int, mul func(product)) *backend {
	return &backend{
		name: name, panel: panel, mul: mul,
		widen: widenAsm, gate: gateAsm, add: addAsm, pool: poolAsm, unpool: unpoolAsm,
		exp: expNative, squares: squaresAsm, adam: adamNative,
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

// expConstants ends with the Taylor series of exp, from the sixth power down.
var expConstants = [...]float32{expFloor, math.Log2E, math.Ln2, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1}

func expNative(x []float32, top float32) {
	n := whole(len(x))
	expAsm(x[:n], top, &expConstants)
	if n < len(x) {
		var rest [group]float32 // quicker than math.Exp for even one number
		copy(rest[:], x[n:])
		expAsm(rest[:], top, &expConstants)
		copy(x[n:], rest[:])
	}
}

func adamNative(weight, grad, mean, variance []float32, s AdamStep) {
	adamAsm(weight, grad, mean, variance, s, negligible)
}

//go:noescape
func widenAsm(dst []float32, stride int, rows [][]int8, column int, scale, shift []float32)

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
