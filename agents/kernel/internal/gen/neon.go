package main

import (
	"bytes"
	"fmt"
	"strings"
)

// fmax is FMAX on four floats, which Go's assembler has no name for. It keeps a NaN.
const fmax = 0x4E20F400

// writeNEONTile keeps a pointer into a for each row, in R10 and up, because a broadcast load takes no offset.
func writeNEONTile(w *bytes.Buffer, rows, width int) {
	const weights, spare = 24, 28 // the first of four registers each; the sums come before them
	op := func(format string, args ...any) { fmt.Fprintf(w, "\t"+format+"\n", args...) }
	vectors := width / 4
	group := func(first int) string {
		names := make([]string, vectors)
		for v := range names {
			names[v] = fmt.Sprintf("V%d.S4", first+v)
		}
		return "[" + strings.Join(names, ", ") + "]"
	}

	op("MOVD a+16(FP), R10")
	op("MOVD rowStride+24(FP), R1")
	op("MOVD colStride+32(FP), R2")
	op("MOVD depth+40(FP), R3")
	op("MOVD b+48(FP), R4")
	op("MOVD bias+56(FP), R5")
	op("LSL $2, R2")
	for row := range rows {
		if row > 0 {
			op("ADD R1<<2, R%d, R%d", 9+row, 10+row)
		}
		op("VLD1 (R5), %s", group(row*vectors))
	}

	op("PCALIGN $16")
	w.WriteString("\nloop:\n")
	op("VLD1.P %d(R4), %s", 4*width, group(weights))
	for row := range rows {
		op("VLD1R.P (R%d)(R2), [V%d.S4]", 10+row, spare+row%4)
		for v := range vectors {
			op("VFMLA V%d.S4, V%d.S4, V%d.S4", weights+v, spare+row%4, row*vectors+v)
		}
	}
	op("SUBS $1, R3")
	op("BNE loop\n")

	op("MOVD c+0(FP), R0")
	op("MOVD stride+8(FP), R1")
	op("MOVWU floor+64(FP), R2")
	op("LSL $2, R1")
	op("VDUP R2, V%d.S4", spare)
	for row := range rows {
		for sum := row * vectors; sum < (row+1)*vectors; sum++ {
			op("WORD $%#08x // VFMAX V%d.S4, V%d.S4, V%[3]d.S4", fmax|spare<<16|sum<<5|sum, spare, sum)
		}
		op("VST1.P %s, (R0)(R1)", group(row*vectors))
	}
	op("RET")
}
