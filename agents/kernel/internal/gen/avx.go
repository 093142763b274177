package main

import (
	"bytes"
	"fmt"
)

const cacheLine = 64

func writeAVX512Tile(w *bytes.Buffer, rows, width int) {
	const floats = 16 // in a register
	op := func(format string, args ...any) { fmt.Fprintf(w, "\t"+format+"\n", args...) }
	reg := func(n int) string { return fmt.Sprint("Z", n) }
	vectors, size := width/floats, 4*floats
	sum := func(row, v int) string { return reg(row*vectors + v) }
	weights := func(v int) string { return reg(rows*vectors + v) }
	spare := func(row int) string { return reg((rows+1)*vectors + row%2) }
	elements := []string{"(SI)", "(SI)(R8*1)", "(SI)(R8*2)", "(R10)", "(R10)(R8*1)", "(R10)(R8*2)"}

	op("MOVQ a+16(FP), SI")
	op("MOVQ rowStride+24(FP), R8")
	op("MOVQ colStride+32(FP), R9")
	op("MOVQ depth+40(FP), CX")
	op("MOVQ b+48(FP), BX")
	op("MOVQ bias+56(FP), AX")
	op("SHLQ $2, R8")
	op("SHLQ $2, R9")
	if rows > 3 {
		op("LEAQ (SI)(R8*2), R10")
		op("ADDQ R8, R10")
	}
	for row := range rows {
		for v := range vectors {
			op("VMOVUPS %d(AX), %s", v*size, sum(row, v))
		}
	}

	// A layer's matrices outgrow the cache, and the processor foresees neither c nor a transposed a. Only the widest
	// tiles have enough arithmetic in a step to hide the prefetches in.
	var prefetches []string
	if vectors == 4 && rows == 6 {
		op("MOVQ c+0(FP), DI")
		op("MOVQ stride+8(FP), DX")
		for range rows {
			for v := range vectors {
				op("PREFETCHT0 %d(DI)", v*size)
			}
			op("LEAQ (DI)(DX*4), DI")
		}
		for v := range vectors {
			prefetches = append(prefetches, fmt.Sprintf("PREFETCHT0 %d(BX)", (6*vectors+v)*size))
		}
		last := 4 * (rows - 1)
		prefetches = append(prefetches,
			fmt.Sprintf("PREFETCHT0 %d(SI)(R9*8)", last),     // a, eight steps on
			fmt.Sprintf("PREFETCHT1 %d(SI)", last+cacheLine), // a, for the tiles that follow
		)
	}

	op("PCALIGN $32")
	w.WriteString("\nloop:\n")
	for v := range vectors {
		op("VMOVUPS %d(BX), %s", v*size, weights(v))
	}
	for row := range rows {
		if prefetches != nil {
			op("%s", prefetches[row])
		}
		op("VBROADCASTSS %s, %s", elements[row], spare(row))
		for v := range vectors {
			op("VFMADD231PS %s, %s, %s", weights(v), spare(row), sum(row, v))
		}
	}
	op("ADDQ R9, SI")
	if rows > 3 {
		op("ADDQ R9, R10")
	}
	op("ADDQ $%d, BX", vectors*size)
	op("DECQ CX")
	op("JNZ loop\n")

	op("MOVQ c+0(FP), DI")
	op("MOVQ stride+8(FP), DX")
	op("VBROADCASTSS floor+64(FP), %s", spare(0))
	for row := range rows {
		if row > 0 {
			op("LEAQ (DI)(DX*4), DI")
		}
		for v := range vectors {
			op("VMAXPS %s, %s, %[1]s", sum(row, v), spare(0)) // in this order, a NaN stays a NaN
			op("VMOVUPS %s, %d(DI)", sum(row, v), v*size)
		}
	}
	op("VZEROUPPER")
	op("RET")
}
