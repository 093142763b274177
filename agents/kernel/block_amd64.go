//go:build !purego

package kernel

// The AVX2 product leaves out multiplications by zero, which are most of those by an observation and over half of those
// by a ReLU's output or gradient. The rest are summed in the usual order, so the result is the same.

const (
	// markedDepth is the bits in a row's marks. So many rows of a strip fill half of the first cache.
	markedDepth = 64
	// leastDepth is the fewest columns that markRows takes.
	leastDepth = 32
	// markedRows is a multiple of the tile's rows, and of the 16 that markColumns takes at a time.
	markedRows = 192
	tileRows   = 6
)

// breakEven is, by a strip's width in lanes, how many of 100 numbers may be other than zero before the tile is quicker.
// A narrow strip has too few sums to keep the processor busy a row at a time.
var breakEven = [maxPanel / Lanes]int{30, 60, 55, 65}

// A block is some rows and columns of a, and the part of one strip of b that they multiply. Strides count floats.
type block struct {
	// The sums begin as start, which is c itself, or else a bias with a stride of 0.
	c, start, a, b                            *float32
	stride, startStride, rowStride, colStride int
	rows, depth, width                        int
	marks                                     *uint64
	// busy is 0 if a row of c stays as it is when that of a has no marks.
	busy  int
	floor float32
}

func mulAVX2(p product) {
	var marks [markedRows]uint64
	for top := 0; top < p.a.Rows; top += markedRows {
		for near := 0; near < p.a.Cols; {
			depth := p.a.Cols - near
			if depth > markedDepth {
				depth = min(markedDepth, depth-leastDepth) // so that the last is not too shallow to mark quickly
			}
			p.mulBlock(marks[:min(markedRows, p.a.Rows-top)], top, near, depth)
			near += depth
		}
	}
}

// mulBlock multiplies a row of a for each of marks, from top down, and so many columns from near on.
func (p *product) mulBlock(marks []uint64, top, near, depth int) {
	a, b, rows := &p.a, p.b, len(marks)
	corner := Matrix{a.Data[top*a.RowStride+near*a.ColStride:], rows, depth, a.RowStride, a.ColStride}
	marked := corner.mark(marks)
	k := block{stride: b.cols, rowStride: a.RowStride, colStride: a.ColStride, depth: depth, floor: noFloor}
	fresh := near == 0 && !p.add
	if near+depth == a.Cols {
		k.floor = p.floor
	}
	if fresh || k.floor != noFloor {
		k.busy = 1
	}
	for left := 0; left < b.cols; left += maxPanel {
		k.width = min(maxPanel, b.cols-left)
		k.b = &b.data[left*b.rows+near*k.width]
		sparse := 100*marked < breakEven[k.width/Lanes-1]*rows*depth
		for i := 0; i < rows; i += k.rows {
			k.c, k.a, k.marks = &p.c[(top+i)*b.cols+left], &corner.Data[i*a.RowStride], &marks[i]
			if k.start, k.startStride = k.c, k.stride; fresh {
				k.start, k.startStride = &p.start(left)[0], 0
			}
			if k.rows = rows - i; sparse || k.rows < tileRows {
				skipAsm(&k)
			} else {
				k.rows -= k.rows % tileRows
				tileAsm(&k)
			}
		}
	}
}

// mark sets a word for each row, with a bit for each number that is not zero, and counts those bits. Marks must have room
// for a multiple of 16 rows.
func (m *Matrix) mark(marks []uint64) (marked int) {
	switch {
	case m.ColStride == 1 && m.Cols >= leastDepth:
		return markRows(&marks[0], &m.Data[0], m.Rows, m.Cols, m.RowStride)
	case m.RowStride == 1:
		return markColumns(&marks[0], &m.Data[0], m.Rows, m.Cols, m.ColStride)
	}
	// So few columns are not worth looking at, and a zero that is marked does no harm.
	for i := range marks {
		marks[i] = 1<<m.Cols - 1
	}
	return m.Rows * m.Cols
}

// mulAVX512 leaves to AVX2 what that does better. AVX-512's tiles take about 2 cycles over a number for which skipAsm takes 7,
// unless there are too few rows to share b, and they cannot add to c.
func mulAVX512(p product) {
	if p.add || p.a.Rows < 3 || p.a.density() < 2.0/7 {
		mulAVX2(p)
	} else {
		strips(tilesAVX512.strip).mul(p)
	}
}

// density estimates the share of m's numbers that are not zero.
func (m Matrix) density() float32 {
	const probes, step = 89, 55 // a Fibonacci lattice
	n := 0
	for i := range probes {
		if m.Data[i*m.Rows/probes*m.RowStride+i*step%probes*m.Cols/probes*m.ColStride] != 0 {
			n++
		}
	}
	return float32(n) / probes
}

// markRows needs the columns of a to be neighbours, and markColumns its rows.
//
//go:noescape
func markRows(marks *uint64, a *float32, rows, depth, rowStride int) (marked int)

//go:noescape
func markColumns(marks *uint64, a *float32, rows, depth, colStride int) (marked int)

// skipAsm goes a row at a time, over the marked numbers alone.
//
//go:noescape
func skipAsm(k *block)

// tileAsm goes over every number, of a multiple of tileRows rows.
//
//go:noescape
func tileAsm(k *block)
