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

var (
	noBias  [maxPanel]float32
	noFloor = float32(math.Inf(-1))
)

// Pad rounds n up to a multiple of [Lanes].
func Pad(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// A Matrix is a view of Data in which element (i, j) is Data[i*RowStride+j*ColStride]. One of the strides must be 1.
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
	if m.Rows < 1 || m.Cols < 1 || min(m.RowStride, m.ColStride) < 0 || m.RowStride != 1 && m.ColStride != 1 ||
		(m.Rows-1)*m.RowStride+(m.Cols-1)*m.ColStride >= len(m.Data) {
		panic(fmt.Sprintf("kernel: a %dx%d matrix with strides %d and %d does not fit in %d numbers",
			m.Rows, m.Cols, m.RowStride, m.ColStride, len(m.Data)))
	}
}

// Packed is the right-hand side of a product, cut into strips in the order that [Mul] reads them.
// Any number of goroutines may call Mul with it at once.
type Packed struct {
	backend    *backend
	data       []float32
	rows, cols int // cols is padded
	own, spare []float32
}

// Pack lays b out in p, reusing p's memory. If b is one strip already it is not copied, so it must not change while p is in use.
func (p *Packed) Pack(b Matrix) {
	b.mustFit()
	p.backend, p.rows, p.cols = active.Load(), b.Rows, Pad(b.Cols)
	if p.cols <= p.backend.panel && b.Cols == p.cols && b.RowStride == p.cols && b.ColStride == 1 {
		p.data = b.Data
		return
	}
	p.own = slices.Grow(p.own[:0], p.rows*p.cols)[:p.rows*p.cols]
	p.data = p.own
	for left := 0; left < p.cols; left += p.backend.panel {
		width := min(p.backend.panel, p.cols-left)
		strip, part := p.data[left*p.rows:][:width*p.rows], b
		if part.Cols = min(width, b.Cols-left); part.Cols < width {
			clear(strip)
		}
		if part.Cols > 0 {
			part.Data = b.Data[left*b.ColStride:]
			part.CopyTo(strip, width)
		}
	}
}

// CopyTo writes m's rows so far apart.
func (m Matrix) CopyTo(dst []float32, stride int) {
	if m.ColStride == 1 {
		for i := range m.Rows {
			copy(dst[i*stride:], m.Data[i*m.RowStride:][:m.Cols])
		}
		return
	}
	column := func(j int) []float32 { return m.Data[j*m.ColStride:][:m.Rows] }
	j := 0
	for ; j+4 <= m.Cols; j += 4 {
		b, c, d := column(j+1), column(j+2), column(j+3)
		for i, a := range column(j) {
			row := dst[i*stride+j:][:4]
			row[0], row[1], row[2], row[3] = a, b[i], c[i], d[i]
		}
	}
	for ; j < m.Cols; j++ {
		for i, x := range column(j) {
			dst[i*stride+j] = x
		}
	}
}

// Mul sets c to a×b, with bias added to every row and, if relu is set, negative results raised to zero.
// The rows of c, and bias unless it is nil, are as long as [Pad] of b's columns.
// The numbers of b must be finite, since a zero in a may be passed over. Mul panics if the sizes disagree.
func Mul(c []float32, a Matrix, b *Packed, bias []float32, relu bool) {
	p := product{c: c, a: a, b: b, bias: bias, floor: noFloor}
	if relu {
		p.floor = 0
	}
	p.run()
}

// MulAdd adds a×b to c, whose rows are as in [Mul]. It may work in b's memory, so b must be the caller's alone.
func MulAdd(c []float32, a Matrix, b *Packed) {
	p := product{c: c, a: a, b: b, floor: noFloor, add: true}
	p.run()
}

// A product is a call to Mul or MulAdd.
type product struct {
	c     []float32
	a     Matrix
	b     *Packed
	bias  []float32
	floor float32
	add   bool
}

func (p *product) run() {
	a, b := p.a, p.b
	a.mustFit()
	if a.Cols != b.rows || len(p.c) < a.Rows*b.cols || (p.bias != nil && len(p.bias) < b.cols) {
		panic(fmt.Sprintf("kernel: cannot multiply %dx%d by %dx%d into %d numbers with a bias of %d",
			a.Rows, a.Cols, b.rows, b.cols, len(p.c), len(p.bias)))
	}
	b.backend.mul(*p)
}

// start is the bias from a column on.
func (p *product) start(column int) []float32 {
	if p.bias == nil {
		return noBias[:]
	}
	return p.bias[column:]
}

// strips multiplies a by one strip of the given width, into the first columns of c.
type strips func(c []float32, stride int, a Matrix, b []float32, width int, bias []float32, floor float32)

// mul does every multiplication, whether or not it is by zero.
func (strip strips) mul(p product) {
	a, b := p.a, p.b
	for top := 0; top < a.Rows; top += blockRows {
		block := a
		block.Data, block.Rows = a.Data[top*a.RowStride:], min(blockRows, a.Rows-top)
		c := p.c[top*b.cols:][:block.Rows*b.cols]
		out := c
		if p.add { // a tile's rows all start alike
			b.spare = slices.Grow(b.spare[:0], len(c))[:len(c)]
			out = b.spare
		}
		for left := 0; left < b.cols; left += b.backend.panel {
			width := min(b.backend.panel, b.cols-left)
			strip(out[left:], b.cols, block, b.data[left*b.rows:], width, p.start(left), p.floor)
		}
		if p.add {
			Add(c, out)
		}
	}
}
