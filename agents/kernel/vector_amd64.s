//go:build !purego

#include "textflag.h"

// A row's last group ends where the row does, since doing a few numbers twice is quicker than doing them singly.
#define WIDEN(at) \
	VPMOVSXBD (SI)(at*1), Y0     \
	VCVTDQ2PS Y0, Y0             \
	VMULPS    (R8)(at*4), Y0, Y0 \
	VADDPS    (R9)(at*4), Y0, Y0 \
	VMOVUPS   Y0, (DI)(at*4)

// func widenAsm(dst []float32, stride int, rows [][]int8, column int, scale, shift []float32)
TEXT ·widenAsm(SB), NOSPLIT, $0-112
	MOVQ dst_base+0(FP), DI
	MOVQ stride+24(FP), R10
	MOVQ rows_base+32(FP), BX
	MOVQ rows_len+40(FP), DX
	MOVQ column+56(FP), R11
	MOVQ scale_base+64(FP), R8
	MOVQ scale_len+72(FP), CX
	MOVQ shift_base+88(FP), R9
	SUBQ $8, CX

row:
	MOVQ (BX), SI
	ADDQ R11, SI
	XORQ AX, AX

loop:
	WIDEN(AX)
	ADDQ $8, AX
	CMPQ AX, CX
	JLT  loop
	WIDEN(CX)
	ADDQ $24, BX
	LEAQ (DI)(R10*4), DI
	DECQ DX
	JNZ  row
	VZEROUPPER
	RET

// Each other routine walks its first argument, whose length is a multiple of 8, with AX counting up to CX.

// func gateAsm(dst, grad, out []float32)
TEXT ·gateAsm(SB), NOSPLIT, $0-72
	MOVQ   dst_base+0(FP), DI
	MOVQ   dst_len+8(FP), CX
	MOVQ   grad_base+24(FP), SI
	MOVQ   out_base+48(FP), R8
	VXORPS Y1, Y1, Y1
	XORQ   AX, AX
	JMP    test

loop:
	VCMPPS  $1, (R8)(AX*4), Y1, Y0 // 0 < out
	VANDPS  (SI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	ADDQ    $8, AX

test:
	CMPQ AX, CX
	JLT  loop
	VZEROUPPER
	RET

// func addAsm(dst, src []float32)
TEXT ·addAsm(SB), NOSPLIT, $0-48
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	XORQ AX, AX
	JMP  test

loop:
	VMOVUPS (DI)(AX*4), Y0
	VADDPS  (SI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	ADDQ    $8, AX

test:
	CMPQ AX, CX
	JLT  loop
	VZEROUPPER
	RET

// func poolAsm(sum, top, x []float32, weight float32)
TEXT ·poolAsm(SB), NOSPLIT, $0-76
	MOVQ         sum_base+0(FP), DI
	MOVQ         sum_len+8(FP), CX
	MOVQ         top_base+24(FP), R8
	MOVQ         x_base+48(FP), SI
	VBROADCASTSS weight+72(FP), Y2
	XORQ         AX, AX
	JMP          test

loop:
	VMOVUPS (SI)(AX*4), Y0
	VMULPS  Y0, Y2, Y1
	VADDPS  (DI)(AX*4), Y1, Y1
	VMAXPS  (R8)(AX*4), Y0, Y0
	VMOVUPS Y1, (DI)(AX*4)
	VMOVUPS Y0, (R8)(AX*4)
	ADDQ    $8, AX

test:
	CMPQ AX, CX
	JLT  loop
	VZEROUPPER
	RET

// func unpoolAsm(dx, x, top, dSum, dTop []float32, weight float32)
TEXT ·unpoolAsm(SB), NOSPLIT, $0-124
	MOVQ         dx_base+0(FP), DI
	MOVQ         dx_len+8(FP), CX
	MOVQ         x_base+24(FP), SI
	MOVQ         top_base+48(FP), R8
	MOVQ         dSum_base+72(FP), R9
	MOVQ         dTop_base+96(FP), R10
	VBROADCASTSS weight+120(FP), Y4
	XORQ         AX, AX
	JMP          test

loop:
	VMOVUPS (SI)(AX*4), Y0
	VCMPPS  $0, (R8)(AX*4), Y0, Y0 // x == top
	VMOVUPS (R10)(AX*4), Y1
	VANDPS  Y1, Y0, Y2             // taken
	VANDNPS Y1, Y0, Y1             // left
	VMULPS  (R9)(AX*4), Y4, Y3
	VADDPS  Y2, Y3, Y3
	VMOVUPS Y1, (R10)(AX*4)
	VMOVUPS Y3, (DI)(AX*4)
	ADDQ    $8, AX

test:
	CMPQ AX, CX
	JLT  loop
	VZEROUPPER
	RET

// func expAsm(x []float32, top float32, constants *[9]float32)
TEXT ·expAsm(SB), NOSPLIT, $0-40
	MOVQ         x_base+0(FP), DI
	MOVQ         x_len+8(FP), CX
	MOVQ         constants+32(FP), SI
	VBROADCASTSS top+24(FP), Y4
	VBROADCASTSS 0(SI), Y5
	VBROADCASTSS 4(SI), Y6
	VBROADCASTSS 8(SI), Y7
	VBROADCASTSS 12(SI), Y8
	VBROADCASTSS 16(SI), Y9
	VBROADCASTSS 20(SI), Y10
	VBROADCASTSS 24(SI), Y11
	VBROADCASTSS 28(SI), Y12
	VBROADCASTSS 32(SI), Y13
	XORQ         AX, AX
	JMP          test

loop:
	VMOVUPS (DI)(AX*4), Y0
	VSUBPS  Y4, Y0, Y0
	VCMPPS  $1, Y0, Y5, Y3 // floor < x
	VANDPS  Y3, Y0, Y0

	// x = n*ln(2) + r, with n whole and r small
	VMULPS       Y6, Y0, Y1
	VCVTPS2DQ    Y1, Y1
	VCVTDQ2PS    Y1, Y2
	VFNMADD231PS Y7, Y2, Y0

	// exp(r) by Horner's rule, with n then added to its exponent
	VMOVUPS     Y8, Y2
	VFMADD213PS Y9, Y0, Y2
	VFMADD213PS Y10, Y0, Y2
	VFMADD213PS Y11, Y0, Y2
	VFMADD213PS Y12, Y0, Y2
	VFMADD213PS Y13, Y0, Y2
	VFMADD213PS Y13, Y0, Y2
	VPSLLD      $23, Y1, Y1
	VPADDD      Y1, Y2, Y2
	VANDPS      Y3, Y2, Y2
	VMOVUPS     Y2, (DI)(AX*4)
	ADDQ        $8, AX

test:
	CMPQ AX, CX
	JLT  loop
	VZEROUPPER
	RET

// func squaresAsm(x []float32) float32
TEXT ·squaresAsm(SB), NOSPLIT, $0-28
	MOVQ   x_base+0(FP), SI
	MOVQ   x_len+8(FP), CX
	VXORPS Y0, Y0, Y0
	XORQ   AX, AX
	JMP    test

loop:
	VMOVUPS     (SI)(AX*4), Y1
	VFMADD231PS Y1, Y1, Y0
	ADDQ        $8, AX

test:
	CMPQ         AX, CX
	JLT          loop
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+24(FP)
	VZEROUPPER
	RET

// func adamAsm(weight, grad, mean, variance []float32, s AdamStep, tiny float32)
TEXT ·adamAsm(SB), NOSPLIT, $0-120
	MOVQ         weight_base+0(FP), DI
	MOVQ         weight_len+8(FP), CX
	MOVQ         grad_base+24(FP), SI
	MOVQ         mean_base+48(FP), R8
	MOVQ         variance_base+72(FP), R9
	VBROADCASTSS s_Scale+96(FP), Y8
	VBROADCASTSS s_Beta1+100(FP), Y9
	VBROADCASTSS s_Beta2+104(FP), Y10
	VBROADCASTSS s_Rate+108(FP), Y11
	VBROADCASTSS s_Epsilon+112(FP), Y12
	VBROADCASTSS tiny+116(FP), Y13
	VPCMPEQD     Y14, Y14, Y14
	VPSRLD       $1, Y14, Y14           // every bit but the sign
	XORQ         AX, AX
	JMP          test

loop:
	VMULPS (SI)(AX*4), Y8, Y0 // g
	VMULPS Y0, Y0, Y1         // g²

	// m = g + beta1*(m - g)
	VMOVUPS     (R8)(AX*4), Y2
	VSUBPS      Y0, Y2, Y2
	VFMADD231PS Y9, Y2, Y0
	VANDPS      Y14, Y0, Y2
	VCMPPS      $5, Y13, Y2, Y2 // not |m| < tiny
	VANDPS      Y2, Y0, Y0
	VMOVUPS     Y0, (R8)(AX*4)

	// v = g² + beta2*(v - g²)
	VMOVUPS     (R9)(AX*4), Y2
	VSUBPS      Y1, Y2, Y2
	VFMADD231PS Y10, Y2, Y1
	VCMPPS      $5, Y13, Y1, Y2
	VANDPS      Y2, Y1, Y1
	VMOVUPS     Y1, (R9)(AX*4)

	// w -= rate * m / (sqrt(v) + epsilon)
	VSQRTPS      Y1, Y1
	VADDPS       Y12, Y1, Y1
	VDIVPS       Y1, Y0, Y0
	VMOVUPS      (DI)(AX*4), Y2
	VFNMADD231PS Y11, Y0, Y2
	VMOVUPS      Y2, (DI)(AX*4)
	ADDQ         $8, AX

test:
	CMPQ AX, CX
	JLT  loop
	VZEROUPPER
	RET
