//go:build !purego

#include "textflag.h"

// An action is three 32-bit words, and begins with its kind. Eight fill three registers, with every kind in a lane
// of its own: 0, 3, 6, 1 in the low half and 4, 7, 2, 5 in the high. This shuffle puts each in its place.
DATA kinds<>+0(SB)/8, $0x8008808004800c00
DATA kinds<>+8(SB)/8, $-1
DATA kinds<>+16(SB)/8, $0x04800c0080088080
DATA kinds<>+24(SB)/8, $-1
GLOBL kinds<>(SB), RODATA|NOPTR, $32

#define EIGHT \
	VMOVDQU      (SI), Y0;              \
	VPBLENDD     $0x92, 32(SI), Y0, Y0; \
	VPBLENDD     $0x24, 64(SI), Y0, Y0; \
	VPSHUFB      Y2, Y0, Y0;            \
	VEXTRACTI128 $1, Y0, X1;            \
	VPOR         X1, X0, X0;            \
	VPMINUB      X3, X0, X0;            \
	VMOVQ        X0, (DI)

// func fillEights(mask *uint8, menu *rules.Action, n int)
TEXT ·fillEights(SB), NOSPLIT, $0-24
	MOVQ     mask+0(FP), DI
	MOVQ     menu+8(FP), SI
	MOVQ     n+16(FP), CX
	VMOVDQU  kinds<>(SB), Y2
	VPCMPEQB X3, X3, X3
	VPABSB   X3, X3
	LEAQ     -8(DI)(CX*1), AX
	IMUL3Q   $12, CX, CX
	LEAQ     -96(SI)(CX*1), BX

next:
	EIGHT
	ADDQ $96, SI
	ADDQ $8, DI
	CMPQ DI, AX
	JCS  next

	// The last eight may overlap the eight before them.
	MOVQ AX, DI
	MOVQ BX, SI
	EIGHT
	VZEROUPPER
	RET
