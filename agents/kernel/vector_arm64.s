//go:build !purego

#include "textflag.h"

// Go's assembler has no names for these. Each takes register numbers, and sets d to n OP m, or to OP n, in four lanes.
#define OP3(code, m, n, d) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define ADD4(m, n, d) OP3(0x4E20D400, m, n, d)       // FADD
#define SUB4(m, n, d) OP3(0x4EA0D400, m, n, d)       // FSUB
#define MUL4(m, n, d) OP3(0x6E20DC00, m, n, d)       // FMUL
#define DIV4(m, n, d) OP3(0x6E20FC00, m, n, d)       // FDIV
#define PAIRS4(m, n, d) OP3(0x6E20D400, m, n, d)     // FADDP
#define MAX4(m, n, d) OP3(0x4E20F400, m, n, d)       // FMAX
#define EQUAL4(m, n, d) OP3(0x4E20E400, m, n, d)     // FCMEQ
#define ABOVE4(m, n, d) OP3(0x6EA0E400, m, n, d)     // FCMGT
#define ABSABOVE4(m, n, d) OP3(0x6EA0EC00, m, n, d)  // FACGT
#define ANDNOT4(m, n, d) OP3(0x4E601C00, m, n, d)    // BIC
#define SQRT4(n, d) OP3(0x6EA1F800, 0, n, d)         // FSQRT
#define FLOAT4(n, d) OP3(0x4E21D800, 0, n, d)        // SCVTF
#define ROUND4(n, d) OP3(0x4E21A800, 0, n, d)        // FCVTNS
#define EXTEND8(n, d) OP3(0x0F08A400, 0, n, d)       // SXTL, of eight bytes
#define EXTENDLOW(n, d) OP3(0x0F10A400, 0, n, d)     // SXTL, of four halfwords
#define EXTENDHIGH(n, d) OP3(0x4F10A400, 0, n, d)    // SXTL2

// func widenAsm(dst []float32, stride int, rows [][]int8, column int, scale, shift []float32)
TEXT ·widenAsm(SB), NOSPLIT, $0-112
	MOVD dst_base+0(FP), R5
	MOVD stride+24(FP), R6
	MOVD rows_base+32(FP), R7
	MOVD rows_len+40(FP), R8
	MOVD column+56(FP), R9

row:
	MOVD   R5, R0
	MOVD   scale_len+72(FP), R1
	MOVD.P 24(R7), R2
	ADD    R9, R2
	MOVD   scale_base+64(FP), R3
	MOVD   shift_base+88(FP), R4

loop:
	VLD1.P 8(R2), [V1.B8]
	VLD1.P 32(R3), [V2.S4, V3.S4]
	VLD1.P 32(R4), [V4.S4, V5.S4]
	EXTEND8(1, 1)
	EXTENDLOW(1, 0)
	EXTENDHIGH(1, 1)
	FLOAT4(0, 0)
	FLOAT4(1, 1)
	MUL4(2, 0, 0)
	MUL4(3, 1, 1)
	ADD4(4, 0, 0)
	ADD4(5, 1, 1)
	VST1.P [V0.S4, V1.S4], 32(R0)
	SUB    $8, R1
	CMP    $8, R1
	BGE    loop
	CBZ    R1, done

	// A row's last group ends where the row does, since doing a few numbers twice is quicker than doing them singly.
	SUB  $8, R1
	ADD  R1<<2, R0
	ADD  R1, R2
	ADD  R1<<2, R3
	ADD  R1<<2, R4
	MOVD $8, R1
	B    loop

done:
	ADD  R6<<2, R5
	SUB  $1, R8
	CBNZ R8, row
	RET

// Each other routine walks its first argument, whose length is a multiple of 8, with R1 counting down to zero.

// func gateAsm(dst, grad, out []float32)
TEXT ·gateAsm(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD grad_base+24(FP), R2
	MOVD out_base+48(FP), R3
	VEOR V2.B16, V2.B16, V2.B16
	B    test

loop:
	VLD1.P 16(R2), [V0.S4]
	VLD1.P 16(R3), [V1.S4]
	ABOVE4(2, 1, 1)
	VAND   V1.B16, V0.B16, V0.B16
	VST1.P [V0.S4], 16(R0)
	SUB    $4, R1

test:
	CBNZ R1, loop
	RET

// func addAsm(dst, src []float32)
TEXT ·addAsm(SB), NOSPLIT, $0-48
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD src_base+24(FP), R2
	B    test

loop:
	VLD1   (R0), [V0.S4, V1.S4]
	VLD1.P 32(R2), [V2.S4, V3.S4]
	ADD4(2, 0, 0)
	ADD4(3, 1, 1)
	VST1.P [V0.S4, V1.S4], 32(R0)
	SUB    $8, R1

test:
	CBNZ R1, loop
	RET

// func poolAsm(sum, top, x []float32, weight float32)
TEXT ·poolAsm(SB), NOSPLIT, $0-76
	MOVD  sum_base+0(FP), R0
	MOVD  sum_len+8(FP), R1
	MOVD  top_base+24(FP), R2
	MOVD  x_base+48(FP), R3
	MOVWU weight+72(FP), R4
	VDUP  R4, V4.S4
	B     test

loop:
	VLD1   (R0), [V0.S4]
	VLD1   (R2), [V1.S4]
	VLD1.P 16(R3), [V2.S4]
	MAX4(2, 1, 1)
	MUL4(4, 2, 2)
	ADD4(2, 0, 0)
	VST1.P [V0.S4], 16(R0)
	VST1.P [V1.S4], 16(R2)
	SUB    $4, R1

test:
	CBNZ R1, loop
	RET

// func unpoolAsm(dx, x, top, dSum, dTop []float32, weight float32)
TEXT ·unpoolAsm(SB), NOSPLIT, $0-124
	MOVD  dx_base+0(FP), R0
	MOVD  dx_len+8(FP), R1
	MOVD  x_base+24(FP), R2
	MOVD  top_base+48(FP), R3
	MOVD  dSum_base+72(FP), R4
	MOVD  dTop_base+96(FP), R5
	MOVWU weight+120(FP), R6
	VDUP  R6, V5.S4
	B     test

loop:
	VLD1.P 16(R2), [V0.S4]
	VLD1.P 16(R3), [V1.S4]
	VLD1.P 16(R4), [V2.S4]
	VLD1   (R5), [V3.S4]
	EQUAL4(1, 0, 0)
	VAND   V3.B16, V0.B16, V1.B16 // taken
	ANDNOT4(0, 3, 3)              // left
	MUL4(5, 2, 2)
	ADD4(1, 2, 2)
	VST1.P [V3.S4], 16(R5)
	VST1.P [V2.S4], 16(R0)
	SUB    $4, R1

test:
	CBNZ R1, loop
	RET

// HORNER sets to = from*V0 + term.
#define HORNER(from, term, to) \
	VMOV  term.B16, to.B16; \
	VFMLA V0.S4, from.S4, to.S4

// func expAsm(x []float32, top float32, constants *[9]float32)
TEXT ·expAsm(SB), NOSPLIT, $0-40
	MOVD    x_base+0(FP), R0
	MOVD    x_len+8(FP), R1
	MOVWU   top+24(FP), R2
	MOVD    constants+32(FP), R3
	VDUP    R2, V15.S4
	VLD4R.P 16(R3), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD4R.P 16(R3), [V20.S4, V21.S4, V22.S4, V23.S4]
	VLD1R   (R3), [V24.S4]
	B       test

loop:
	VLD1 (R0), [V0.S4]
	SUB4(15, 0, 0)
	ABOVE4(16, 0, 4)
	VAND V4.B16, V0.B16, V0.B16

	// x = n*ln(2) + r, with n whole and r small
	MUL4(17, 0, 1)
	ROUND4(1, 1)
	FLOAT4(1, 2)
	VFMLS V18.S4, V2.S4, V0.S4

	// exp(r), with n then added to its exponent
	HORNER(V19, V20, V2)
	HORNER(V2, V21, V3)
	HORNER(V3, V22, V2)
	HORNER(V2, V23, V3)
	HORNER(V3, V24, V2)
	HORNER(V2, V24, V3)
	VSHL   $23, V1.S4, V1.S4
	VADD   V1.S4, V3.S4, V3.S4
	VAND   V4.B16, V3.B16, V3.B16
	VST1.P [V3.S4], 16(R0)
	SUB    $4, R1

test:
	CBNZ R1, loop
	RET

// func squaresAsm(x []float32) float32
TEXT ·squaresAsm(SB), NOSPLIT, $0-28
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R1
	VEOR V0.B16, V0.B16, V0.B16
	VEOR V1.B16, V1.B16, V1.B16
	B    test

loop:
	VLD1.P 32(R0), [V2.S4, V3.S4]
	VFMLA  V2.S4, V2.S4, V0.S4
	VFMLA  V3.S4, V3.S4, V1.S4
	SUB    $8, R1

test:
	CBNZ  R1, loop
	ADD4(1, 0, 0)
	PAIRS4(0, 0, 0)
	PAIRS4(0, 0, 0)
	FMOVS F0, ret+24(FP)
	RET

// func adamAsm(weight, grad, mean, variance []float32, s AdamStep, tiny float32)
TEXT ·adamAsm(SB), NOSPLIT, $0-120
	MOVD  weight_base+0(FP), R0
	MOVD  weight_len+8(FP), R1
	MOVD  grad_base+24(FP), R2
	MOVD  mean_base+48(FP), R3
	MOVD  variance_base+72(FP), R4
	MOVWU s_Scale+96(FP), R5
	VDUP  R5, V8.S4
	MOVWU s_Beta1+100(FP), R5
	VDUP  R5, V9.S4
	MOVWU s_Beta2+104(FP), R5
	VDUP  R5, V10.S4
	MOVWU s_Rate+108(FP), R5
	VDUP  R5, V11.S4
	MOVWU s_Epsilon+112(FP), R5
	VDUP  R5, V12.S4
	MOVWU tiny+116(FP), R5
	VDUP  R5, V13.S4
	B     test

loop:
	VLD1.P 16(R2), [V0.S4]
	MUL4(8, 0, 0) // g
	MUL4(0, 0, 1) // g²

	// m = g + beta1*(m - g)
	VLD1   (R3), [V2.S4]
	SUB4(0, 2, 2)
	VFMLA  V9.S4, V2.S4, V0.S4
	ABSABOVE4(0, 13, 2)
	ANDNOT4(2, 0, 0)
	VST1.P [V0.S4], 16(R3)

	// v = g² + beta2*(v - g²)
	VLD1   (R4), [V2.S4]
	SUB4(1, 2, 2)
	VFMLA  V10.S4, V2.S4, V1.S4
	ABOVE4(1, 13, 2)
	ANDNOT4(2, 1, 1)
	VST1.P [V1.S4], 16(R4)

	// w -= rate * m / (sqrt(v) + epsilon)
	SQRT4(1, 1)
	ADD4(12, 1, 1)
	DIV4(1, 0, 0)
	VLD1   (R0), [V2.S4]
	VFMLS  V11.S4, V0.S4, V2.S4
	VST1.P [V2.S4], 16(R0)
	SUB    $4, R1

test:
	CBNZ R1, loop
	RET
