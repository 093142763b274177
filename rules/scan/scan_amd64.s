//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// FOUR adds to AX those that pass of the four models at SI, the first of which has index CX. A model's place and the
// eight bytes that a filter tests lie side by side, so one load takes both.
//
// Y6 keeps the greatest of Nobody less an admitted distance. Those are the bits of ordinary positive doubles, which
// sort as integers do, and AVX2 has a maximum only for doubles.
#define FOUR \
	VMOVDQU     model_At(SI), X0;                         \
	VMOVDQU     (model_At+model__size)(SI), X1;           \
	VINSERTI128 $1, (model_At+2*model__size)(SI), Y0, Y0; \
	VINSERTI128 $1, (model_At+3*model__size)(SI), Y1, Y1; \
	VPUNPCKHQDQ Y1, Y0, Y2;                               \
	VPUNPCKLQDQ Y1, Y0, Y0;                               \
	VPSUBD      Y8, Y0, Y0;                               \
	VPSRLQ      $32, Y0, Y1;                              \
	VPMULDQ     Y0, Y0, Y0;                               \
	VPMULDQ     Y1, Y1, Y1;                               \
	VPADDQ      Y1, Y0, Y0;                               \
	VPXOR       Y7, Y0, Y1;                               \
	VPCMPGTQ    Y9, Y0, Y0;                               \ // too far
	VPAND       Y10, Y2, Y2;                              \
	VPSUBB      Y11, Y2, Y2;                              \
	VPSUBUSB    Y12, Y2, Y2;                              \
	VPCMPEQQ    Y13, Y2, Y2;                              \ // admitted
	VPAND       Y2, Y1, Y1;                               \
	VMAXPD      Y1, Y6, Y6;                               \
	VPANDN      Y2, Y0, Y0;                               \
	VMOVMSKPD   Y0, BX;                                   \
	SHLXQ       CX, BX, BX;                               \
	ORQ         BX, AX

// func sift(first *rules.Model, n int, p table.Point, limit int64, f Filter) (near uint64, nearest int64)
TEXT ·sift(SB), NOSPLIT, $0-72
	MOVQ         first+0(FP), SI
	MOVQ         n+8(FP), DX
	VBROADCASTSS p_X+16(FP), Y0
	VBROADCASTSS p_Y+20(FP), Y1
	VPUNPCKLDQ   Y1, Y0, Y8
	VPBROADCASTQ limit+24(FP), Y9
	VPBROADCASTQ f_mask+32(FP), Y10
	VPBROADCASTQ f_low+40(FP), Y11
	VPBROADCASTQ f_span+48(FP), Y12
	VPXOR        Y13, Y13, Y13
	VPXOR        Y6, Y6, Y6
	VPCMPEQQ     Y7, Y7, Y7
	VPSRLQ       $2, Y7, Y7 // Nobody
	XORL         AX, AX
	XORL         CX, CX
	SUBQ         $const_sifted, DX
	IMUL3Q       $model__size, DX, DI
	ADDQ         SI, DI

next:
	FOUR
	ADDQ $(const_sifted*model__size), SI
	ADDQ $const_sifted, CX
	CMPQ CX, DX
	JLT  next

	// The last four may overlap the four before them.
	MOVQ DI, SI
	MOVQ DX, CX
	FOUR
	MOVQ AX, near+56(FP)

	VEXTRACTI128 $1, Y6, X0
	VMAXPD       X0, X6, X6
	VPSHUFD      $0x4e, X6, X0
	VMAXPD       X0, X6, X6
	VPXOR        X7, X6, X6
	VMOVQ        X6, nearest+64(FP)
	VZEROUPPER
	RET
