//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// FAULTS leaves a zero word for each model that the filter admits.
#define FAULTS(words) \
	VPAND    Y10, words, words; \
	VPSUBB   Y11, words, words; \
	VPSUBUSB Y12, words, words

// EIGHT adds to AX those that pass of the eight models at BX, the first of which has index CX.
#define EIGHT \
	PAIR(0, X0, Y0);         \
	PAIR(1, X1, Y1);         \
	PAIR(2, X2, Y2);         \
	PAIR(3, X3, Y3);         \
	VPUNPCKLQDQ Y1, Y0, Y4;  \
	VPUNPCKLQDQ Y3, Y2, Y5;  \
	VPSUBD      Y8, Y4, Y4;  \
	VPSUBD      Y8, Y5, Y5;  \
	VPACKSSDW   Y5, Y4, Y4;  \
	VPMADDWD    Y4, Y4, Y4;  \ // squared distances
	VPMINUD     Y9, Y4, Y5;  \
	VPUNPCKHQDQ Y1, Y0, Y0;  \
	VPUNPCKHQDQ Y3, Y2, Y2;  \
	FAULTS(Y0);              \
	FAULTS(Y2);              \
	VPACKSSDW   Y2, Y0, Y0;  \
	VPXOR       Y4, Y5, Y5;  \
	VPOR        Y5, Y0, Y0;  \
	VPCMPEQD    Y13, Y0, Y0; \
	VMOVMSKPS   Y0, SI;      \
	SHLXQ       CX, SI, SI;  \
	ORQ         SI, AX

// func sift(first *rules.Model, n int, p table.Point, limit uint32, f Filter) uint64
TEXT ·sift(SB), NOSPLIT, $0-64
	MOVQ         first+0(FP), BX
	MOVQ         n+8(FP), DX
	POINT(p_X+16(FP), p_Y+20(FP), Y8)
	VBROADCASTSS limit+24(FP), Y9
	VPBROADCASTQ f_mask+32(FP), Y10
	VPBROADCASTQ f_low+40(FP), Y11
	VPBROADCASTQ f_span+48(FP), Y12
	VPXOR        Y13, Y13, Y13
	XORL         AX, AX
	XORL         CX, CX
	SUBQ         $const_lanes, DX
	IMUL3Q       $model__size, DX, DI
	ADDQ         BX, DI

next:
	EIGHT
	ADDQ $(const_lanes*model__size), BX
	ADDQ $const_lanes, CX
	CMPQ CX, DX
	JLT  next

	// The last eight may overlap the eight before them.
	MOVQ DI, BX
	MOVQ DX, CX
	EIGHT
	MOVQ AX, ret+56(FP)
	VZEROUPPER
	RET
