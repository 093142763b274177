//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// Eight lanes read from 4*(16-n) bytes in have the first n set.
DATA lanes<>+0(SB)/8, $-1
DATA lanes<>+8(SB)/8, $-1
DATA lanes<>+16(SB)/8, $-1
DATA lanes<>+24(SB)/8, $-1
DATA lanes<>+32(SB)/8, $-1
DATA lanes<>+40(SB)/8, $-1
DATA lanes<>+48(SB)/8, $-1
DATA lanes<>+56(SB)/8, $-1
GLOBL lanes<>(SB), RODATA|NOPTR, $128

#define UNEQUAL $4 // true of a NaN

// MARK32 sets a register to the marks of 32 numbers. Packing shuffles them, and Y7 puts them back in order.
#define MARK32(from, marks) \
	VCMPPS    UNEQUAL, (from), Y0, Y1   \
	VCMPPS    UNEQUAL, 32(from), Y0, Y2 \
	VCMPPS    UNEQUAL, 64(from), Y0, Y3 \
	VCMPPS    UNEQUAL, 96(from), Y0, Y4 \
	VPACKSSDW Y2, Y1, Y1                \
	VPACKSSDW Y4, Y3, Y3                \
	VPACKSSWB Y3, Y1, Y1                \
	VPERMD    Y1, Y7, Y1                \
	VPMOVMSKB Y1, marks

// func markRows(marks *uint64, a *float32, rows, depth, rowStride int) (marked int)
TEXT ·markRows(SB), NOSPLIT, $0-48
	MOVQ      marks+0(FP), DI
	MOVQ      a+8(FP), SI
	MOVQ      rows+16(FP), R8
	MOVQ      depth+24(FP), CX
	MOVQ      rowStride+32(FP), R9
	XORQ      R10, R10
	VXORPS    Y0, Y0, Y0
	MOVQ      $0x0703060205010400, AX
	VMOVQ     AX, X7
	VPMOVZXBD X7, Y7
	SUBQ      $32, CX

row: // its first 32 numbers and its last 32, which may overlap
	LEAQ    (SI)(CX*4), DX
	MARK32(SI, AX)
	MARK32(DX, BX)
	SHLQ    CX, BX
	ORQ     BX, AX
	MOVQ    AX, (DI)
	POPCNTQ AX, AX
	ADDQ    AX, R10
	LEAQ    (SI)(R9*4), SI
	ADDQ    $8, DI
	DECQ    R8
	JNZ     row
	MOVQ    R10, marked+40(FP)
	VZEROUPPER
	RET

// SHIFTIN doubles the marks of eight rows, and adds 1 to those that have a number in the column at DX.
#define SHIFTIN(offset, lanes, marks) \
	VMASKMOVPS offset(DX), lanes, Y1 \
	VCMPPS     UNEQUAL, Y1, Y0, Y1   \
	VPADDD     marks, marks, marks   \
	VPSUBD     Y1, marks, marks

// JOIN stores the marks of eight rows from their halves.
#define JOIN(offset, low, high) \
	VPUNPCKLDQ high, low, Y1     \
	VPUNPCKHDQ high, low, Y8     \
	VPERM2I128 $0x20, Y8, Y1, Y9 \
	VPERM2I128 $0x31, Y8, Y1, Y1 \
	VMOVDQU    Y9, offset(DI)    \
	VMOVDQU    Y1, (offset+32)(DI)

// func markColumns(marks *uint64, a *float32, rows, depth, colStride int) (marked int)
TEXT ·markColumns(SB), NOSPLIT, $0-48
	MOVQ   marks+0(FP), DI
	MOVQ   a+8(FP), SI
	MOVQ   rows+16(FP), R8
	MOVQ   depth+24(FP), R10
	MOVQ   colStride+32(FP), R9
	SHLQ   $2, R9
	LEAQ   -1(R10), AX
	IMULQ  R9, AX
	ADDQ   AX, SI                // the last column
	LEAQ   lanes<>(SB), R11
	XORQ   R12, R12
	VXORPS Y0, Y0, Y0

sixteen:
	MOVQ    $16, AX
	SUBQ    R8, AX
	MOVQ    $0, BX
	CMOVQLT BX, AX
	VMOVUPS (R11)(AX*4), Y2
	VMOVUPS 32(R11)(AX*4), Y3
	VPXOR   Y4, Y4, Y4
	VPXOR   Y5, Y5, Y5
	VPXOR   Y6, Y6, Y6
	VPXOR   Y7, Y7, Y7
	MOVQ    SI, DX
	MOVQ    R10, CX
	JMP     test

high:
	SHIFTIN(0, Y2, Y6)
	SHIFTIN(32, Y3, Y7)
	SUBQ R9, DX
	DECQ CX

test:
	CMPQ CX, $32
	JGT  high

low:
	SHIFTIN(0, Y2, Y4)
	SHIFTIN(32, Y3, Y5)
	SUBQ R9, DX
	DECQ CX
	JNZ  low

	JOIN(0, Y4, Y6)
	JOIN(64, Y5, Y7)
	MOVQ $16, CX

count:
	POPCNTQ (DI), AX
	ADDQ    AX, R12
	ADDQ    $8, DI
	DECQ    CX
	JNZ     count
	ADDQ    $64, SI
	SUBQ    $16, R8
	JGT     sixteen
	MOVQ    R12, marked+40(FP)
	VZEROUPPER
	RET

// Both routines over a block keep it in R15, c in DI, start in R8, a in SI, a's colStride in R9, and the rows left in R11.
#define ENTER \
	MOVQ block_c(R15), DI         \
	MOVQ block_start(R15), R8     \
	MOVQ block_a(R15), SI         \
	MOVQ block_colStride(R15), R9 \
	MOVQ block_rows(R15), R11

// Each of these does a step to every register of a row's sums.
#define SUMS16(step) step(0, Y0); step(32, Y1)
#define SUMS32(step) SUMS16(step); step(64, Y2); step(96, Y3)
#define SUMS48(step) SUMS32(step); step(128, Y4); step(160, Y5)
#define SUMS64(step) SUMS48(step); step(192, Y6); step(224, Y7)
#define SECOND32(step) step(0, Y4); step(32, Y5); step(64, Y6); step(96, Y7)

#define BEGIN(offset, sum) VMOVUPS offset(R8), sum
#define GAIN(offset, sum) VFMADD231PS offset(DX), Y14, sum
#define GAINBOTH(offset, sum, second) VMOVUPS offset(DX), Y12; VFMADD231PS Y12, Y14, sum; VFMADD231PS Y12, Y13, second

// In this order, a NaN stays a NaN.
#define FINISH(offset, sum) VMAXPS sum, Y15, sum; VMOVUPS sum, offset(DI)

// SKIP is skipAsm for one width. The end of a row's marks cannot be foreseen, but it is found in integers while the
// multiplications are still queued.
#define SKIP(SUMS, width, row, mark, done, next) \
row:                                \
	MOVQ         (R10), CX          \
	MOVQ         block_busy(R15), AX \
	ORQ          CX, AX             \
	JZ           next               \
	SUMS(BEGIN)                     \
	TESTQ        CX, CX             \
	JZ           done               \
	PCALIGN      $16                \
mark:                               \
	TZCNTQ       CX, AX             \
	IMUL3Q       $(4*width), AX, DX \
	IMULQ        R9, AX             \
	ADDQ         BX, DX             \
	VBROADCASTSS (SI)(AX*4), Y14    \
	SUMS(GAIN)                      \
	LEAQ         -1(CX), AX         \
	ANDQ         AX, CX             \
	JNZ          mark               \
done:                               \
	SUMS(FINISH)                    \
next:                               \
	LEAQ         (DI)(R12*4), DI    \
	LEAQ         (R8)(R13*4), R8    \
	LEAQ         (SI)(R14*4), SI    \
	ADDQ         $8, R10            \
	DECQ         R11                \
	JNZ          row                \
	VZEROUPPER                      \
	RET

// func skipAsm(k *block)
TEXT ·skipAsm(SB), NOSPLIT, $0-8
	MOVQ         k+0(FP), R15
	ENTER
	MOVQ         block_b(R15), BX
	MOVQ         block_marks(R15), R10
	MOVQ         block_stride(R15), R12
	MOVQ         block_startStride(R15), R13
	MOVQ         block_rowStride(R15), R14
	VBROADCASTSS block_floor(R15), Y15
	MOVQ         block_width(R15), AX
	CMPQ         AX, $32
	JLT          row16
	JEQ          pair
	CMPQ         AX, $48
	JEQ          row48
	SKIP(SUMS64, 64, row64, mark64, done64, next64)
	SKIP(SUMS48, 48, row48, mark48, done48, next48)
	SKIP(SUMS16, 16, row16, mark16, done16, next16)
	SKIP(SUMS32, 32, row32, mark32, done32, next32)

	// Four sums would each wait on the step before. So rows of 32 go in pairs, over what either has marked.
pair:
	CMPQ R11, $1
	JEQ  row32
	SUMS32(BEGIN)
	LEAQ (R8)(R13*4), R8
	SECOND32(BEGIN)
	MOVQ (R10), CX
	ORQ  8(R10), CX
	JZ   paired
	PCALIGN $16

either:
	TZCNTQ       CX, AX
	IMUL3Q       $(4*32), AX, DX
	IMULQ        R9, AX
	ADDQ         BX, DX
	LEAQ         (SI)(AX*4), AX
	VBROADCASTSS (AX), Y14
	VBROADCASTSS (AX)(R14*4), Y13
	GAINBOTH(0, Y0, Y4)
	GAINBOTH(32, Y1, Y5)
	GAINBOTH(64, Y2, Y6)
	GAINBOTH(96, Y3, Y7)
	LEAQ         -1(CX), AX
	ANDQ         AX, CX
	JNZ          either

paired:
	SUMS32(FINISH)
	LEAQ (DI)(R12*4), DI
	SECOND32(FINISH)
	LEAQ (DI)(R12*4), DI
	LEAQ (R8)(R13*4), R8
	LEAQ (SI)(R14*8), SI
	ADDQ $16, R10
	SUBQ $2, R11
	JNZ  pair
	VZEROUPPER
	RET

// TILE does a step to each of six rows: its element of a, and the two registers of its sums.
#define TILE(step) \
	step((AX), Y0, Y1)        \
	step((AX)(R14*1), Y2, Y3) \
	step((AX)(R14*2), Y4, Y5) \
	step((DX), Y6, Y7)        \
	step((DX)(R14*1), Y8, Y9) \
	step((DX)(R14*2), Y10, Y11)

#define BEGINROW(element, left, right) VMOVUPS (AX), left; VMOVUPS 32(AX), right; LEAQ (AX)(CX*4), AX
#define GAINROW(element, left, right) VBROADCASTSS element, Y14; VFMADD231PS Y12, Y14, left; VFMADD231PS Y13, Y14, right
#define FINISHROW(element, left, right) \
	VMAXPS  left, Y15, left   \
	VMAXPS  right, Y15, right \
	VMOVUPS left, (AX)        \
	VMOVUPS right, 32(AX)     \
	LEAQ    (AX)(CX*4), AX

// func tileAsm(k *block)
TEXT ·tileAsm(SB), NOSPLIT, $0-8
	MOVQ k+0(FP), R15
	ENTER
	MOVQ block_rowStride(R15), R14
	MOVQ block_width(R15), R12
	SHLQ $2, R14
	SHLQ $2, R12

rows:
	XORQ R13, R13 // the tile's first column, in bytes

columns:
	LEAQ (R8)(R13*1), AX
	MOVQ block_startStride(R15), CX
	TILE(BEGINROW)
	MOVQ SI, AX
	LEAQ (SI)(R14*2), DX
	ADDQ R14, DX
	MOVQ block_b(R15), BX
	ADDQ R13, BX
	MOVQ block_depth(R15), CX
	PCALIGN $32

step:
	VMOVUPS (BX), Y12
	VMOVUPS 32(BX), Y13
	TILE(GAINROW)
	LEAQ    (AX)(R9*4), AX
	LEAQ    (DX)(R9*4), DX
	ADDQ    R12, BX
	DECQ    CX
	JNZ     step

	VBROADCASTSS block_floor(R15), Y15
	LEAQ         (DI)(R13*1), AX
	MOVQ         block_stride(R15), CX
	TILE(FINISHROW)
	ADDQ         $64, R13
	CMPQ         R13, R12
	JLT          columns

	IMUL3Q $(4*const_tileRows), block_stride(R15), AX
	ADDQ   AX, DI
	IMUL3Q $(4*const_tileRows), block_startStride(R15), AX
	ADDQ   AX, R8
	IMUL3Q $const_tileRows, R14, AX
	ADDQ   AX, SI
	SUBQ   $const_tileRows, R11
	JNZ    rows
	VZEROUPPER
	RET
