//go:build !purego

package kernel

import "testing"

// An observation's zeros come in columns, and a gradient's in rows.
func TestDensityIsNotMisledByWholeRowsOrColumnsOfZeros(t *testing.T) {
	for _, size := range [][2]int{{512, 501}, {64, 64}, {48, 256}} {
		m := RowMajor(make([]float32, size[0]*size[1]), size[0], size[1])
		for i := range m.Data {
			if i%m.Cols%16 < 3 {
				m.Data[i] = 1
			}
		}
		for _, got := range []float32{m.density(), m.T().density()} {
			if got < 0.1 || got > 0.28 {
				t.Errorf("%v: density is %g, want about 0.19", size, got)
			}
		}
	}
}
