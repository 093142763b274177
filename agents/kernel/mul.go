package kernel

import (
	"fmt"
	"math"
	"slices"
)

const (
	// Lanes is the multiple to which the rows of a product are padded, so that no tile needs a ragged edge.
	Lanes = 16
	// blockRows of the left-hand matrix stay in cache while every strip of the right-hand one passes by.
	blockRows = 96
	// maxPanel is the widest strip of any backend.
	maxPanel = 64
)

var noBias [maxPanel]float32

// Pad rounds n up to a multiple of [Lanes].
func Pad(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// A Matrix is a view of Data in which element (i, j) is Data[i*RowStride+j*ColStride].
type Matrix struct {
	Data                 []float32
	Rows, Cols           int
	RowStride, ColStride int
}

// RowMajor views data as rows that follow each other with no gap.
func RowMajor(data []float32, rows, cols int) Matrix {
	return Matrix{Data: data, Rows: rows, Cols: cols, RowStride: cols, ColStride: 1}
}

// T is the transpose of m. It copies nothing.
func (m Matrix) T() Matrix {
	return Matrix{Data: m.Data, Rows: m.Cols, Cols: m.Rows, RowStride: m.ColStride, ColStride: m.RowStride}
}

// mustFit stands in for the bounds checks that assembly lacks.
func (m Matrix) mustFit() {
	if m.Rows < 1 || m.Cols < 1 || m.RowStride < 0 || m.ColStride < 0 ||
		(m.Rows-1)*m.RowStride+(m.Cols-1)*m.ColStride >= len(m.Data) {
		panic(fmt.Sprintf("kernel: a %dx%d matrix with strides %d and %d does not fit in %d numbers",
			m.Rows, m.Cols, m.RowStride, m.ColStride, len(m.Data)))
	}
}

// Packed is the right-hand side of a product, cut into strips in the order that [Mul] reads them.
// Any number of goroutines may multiply by it at once.
type Packed struct {
	backend    *backend
	data       []float32
	rows, cols int // cols is padded
}

// Pack copies b into p, reusing p's memory.
func (p *Packed) Pack(b Matrix) {
	b.mustFit()
	p.backend, p.rows, p.cols = active.Load(), b.Rows, Pad(b.Cols)
	p.data = slices.Grow(p.data[:0], p.rows*p.cols)[:p.rows*p.cols]
	if p.cols <= p.backend.panel && b.Cols == p.cols && b.RowStride == p.cols && b.ColStride == 1 { // it is one strip already
		copy(p.data, b.Data)
		return
	}
	for left := 0; left < p.cols; left += p.backend.panel {
		width := min(p.backend.panel, p.cols-left)
		strip, filled := p.data[left*p.rows:][:width*p.rows], min(width, b.Cols-left)
		if filled < width {
			clear(strip)
		}
		for i := 0; i < p.rows && filled > 0; i++ {
			gather(strip[i*width:][:filled], b.Data[i*b.RowStride+left*b.ColStride:], b.ColStride)
		}
	}
}

func gather(dst, src []float32, stride int) {
	if stride == 1 && len(dst) == Lanes { // a row of the narrowest strips is too short to pay for a call
		row := [Lanes]float32(src)
		*(*[Lanes]float32)(dst) = row
		return
	}
	if stride == 1 {
		copy(dst, src)
		return
	}
	for j := range dst {
		dst[j] = src[j*stride]
	}
}

// Mul sets c to a×b, with bias added to every row and, if relu is set, negative results raised to zero.
// The rows of c, and bias unless it is nil, are as long as [Pad] of b's columns.
// Mul panics if the sizes disagree.
func Mul(c []float32, a Matrix, b *Packed, bias []float32, relu bool) {
	a.mustFit()
	if a.Cols != b.rows || len(c) < a.Rows*b.cols || (bias != nil && len(bias) < b.cols) {
		panic(fmt.Sprintf("kernel: cannot multiply %dx%d by %dx%d into %d numbers with a bias of %d",
			a.Rows, a.Cols, b.rows, b.cols, len(c), len(bias)))
	}
	floor := float32(math.Inf(-1))
	if relu {
		floor = 0
	}
	for top := 0; top < a.Rows; top += blockRows {
		block := a
		block.Data, block.Rows = a.Data[top*a.RowStride:], min(blockRows, a.Rows-top)
		for left := 0; left < b.cols; left += b.backend.panel {
			start := noBias[:]
			if bias != nil {
				start = bias[left:]
			}
			width := min(b.backend.panel, b.cols-left)
			b.backend.strip(c[top*b.cols+left:], b.cols, block, b.data[left*b.rows:], width, start, floor)
		}
	}
}
