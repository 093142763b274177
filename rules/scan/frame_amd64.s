//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// SCALE divides by the unit, rounding towards zero.
#define SCALE(from, to) \
	VPABSD  from, to;    \
	VPSRLD  X12, to, to; \
	VPSIGND from, to, to

// func sightFours(s *Sighting, n int, origin table.Point, ahead *way, unit int)
TEXT ·sightFours(SB), NOSPLIT, $0-40
	MOVQ         s+0(FP), DI
	MOVQ         n+8(FP), DX
	POINT(origin_X+16(FP), origin_Y+20(FP), Y8)
	MOVQ         ahead+24(FP), AX
	VPBROADCASTD (AX), X9
	VPMOVSXWD    X9, Y9
	VPSRLQ       $32, Y9, Y10
	VMOVQ        unit+32(FP), X12
	MOVQ         $0x4330000000000000, AX // 2^52, whose last bits count units
	VMOVQ        AX, X11
	VPBROADCASTQ X11, Y11
	BYTES((256-const_full), X13, X13)
	XORL         CX, CX

four:
	VMOVDQU      Sighting_At(DI)(CX*8), Y0
	VPSUBD       Y8, Y0, Y0
	VPSRLQ       $32, Y0, Y1
	VPMULDQ      Y0, Y0, Y2
	VPMULDQ      Y1, Y1, Y3
	VPADDQ       Y3, Y2, Y2
	VPOR         Y11, Y2, Y2
	VSUBPD       Y11, Y2, Y2
	VSQRTPD      Y2, Y2                       // the table's own root, and as exact
	VCVTTPD2DQY  Y2, X2
	VPSUBD       Sighting_Gap(DI)(CX*4), X2, X2
	VMOVDQU      X2, Sighting_Gap(DI)(CX*4)
	VPMULDQ      Y9, Y0, Y3
	VPMULDQ      Y10, Y1, Y4
	VPADDQ       Y4, Y3, Y3
	VPSRLQ       $const_unitBits, Y3, Y3      // ahead, in the low half of each lane
	VPMULDQ      Y9, Y1, Y1
	VPMULDQ      Y10, Y0, Y0
	VPSUBQ       Y0, Y1, Y1
	VPSLLQ       $(32-const_unitBits), Y1, Y1 // and to the left, in the high half
	VPBLENDD     $0xaa, Y1, Y3, Y3
	SCALE(Y3, Y0)
	SCALE(X2, X4)
	VEXTRACTI128 $1, Y0, X1
	VPACKSSDW    X1, X0, X0
	VPACKSSDW    X4, X4, X4
	VPACKSSWB    X4, X0, X0
	VPMAXSB      X13, X0, X0
	VMOVQ        X0, Sighting_Place(DI)(CX*2)
	VPEXTRD      $2, X0, Sighting_Away(DI)(CX*1)
	ADDQ         $4, CX
	CMPQ         CX, DX
	JLT          four
	VZEROUPPER
	RET
