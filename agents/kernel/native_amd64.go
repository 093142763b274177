//go:build !purego

package kernel

import (
	"math"

	"golang.org/x/sys/cpu"
)

func native() []*backend {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := backend{
		name: "avx2", panel: 16, strip: tilesAVX2.strip,
		widen: widenX86, gate: gateX86, add: addX86, exp: expX86, squares: squaresX86, adam: adamX86,
	}
	if !cpu.X86.HasAVX512F {
		return []*backend{&avx2}
	}
	// The vector routines wait on memory, so wider registers would gain them little.
	avx512 := avx2
	avx512.name, avx512.panel, avx512.strip = "avx512", 64, tilesAVX512.strip
	return []*backend{&avx512, &avx2}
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

// whole is the part of n numbers that fills AVX2 registers. The assembly takes that, and Go the rest.
func whole(n int) int { return n &^ 7 }

func widenX86(dst []float32, src []int8, scale, shift []float32) {
	n := whole(len(src))
	widenAVX2(dst[:n], src, scale, shift)
	widenGo(dst[n:], src[n:], scale[n:], shift[n:])
}

func gateX86(dst, grad, out []float32) {
	n := whole(len(dst))
	gateAVX2(dst[:n], grad, out)
	gateGo(dst[n:], grad[n:], out[n:])
}

func addX86(dst, src []float32) {
	n := whole(len(dst))
	addAVX2(dst[:n], src)
	addGo(dst[n:], src[n:])
}

// expConstants ends with the Taylor series of exp, from the sixth power down.
var expConstants = [...]float32{expFloor, math.Log2E, math.Ln2, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1}

func expX86(x []float32, top float32) {
	n := whole(len(x))
	expAVX2(x[:n], top, &expConstants)
	var rest [8]float32 // quicker than math.Exp for even one number
	copy(rest[:], x[n:])
	expAVX2(rest[:], top, &expConstants)
	copy(x[n:], rest[:])
}

func squaresX86(x []float32) float32 {
	n := whole(len(x))
	return squaresAVX2(x[:n]) + squaresGo(x[n:])
}

func adamX86(weight, grad, mean, variance []float32, s AdamStep) {
	n := whole(len(weight))
	adamAVX2(weight[:n], grad, mean, variance, s, negligible)
	adamGo(weight[n:], grad[n:], mean[n:], variance[n:], s)
}

//go:noescape
func widenAVX2(dst []float32, src []int8, scale, shift []float32)

//go:noescape
func gateAVX2(dst, grad, out []float32)

//go:noescape
func addAVX2(dst, src []float32)

//go:noescape
func expAVX2(x []float32, top float32, constants *[9]float32)

//go:noescape
func squaresAVX2(x []float32) float32

//go:noescape
func adamAVX2(weight, grad, mean, variance []float32, s AdamStep, tiny float32)
