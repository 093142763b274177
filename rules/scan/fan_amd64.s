//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// An action is three 32-bit words. These spread four destinations over twelve words, and leave gaps for the rest.
DATA spread<>+0(SB)/8, $0x0000000000000000
DATA spread<>+8(SB)/8, $0x0000000000000001
DATA spread<>+16(SB)/8, $0x0000000300000002
DATA spread<>+24(SB)/8, $0x0000000400000000
DATA spread<>+32(SB)/8, $0x0000000000000005
DATA spread<>+40(SB)/8, $0x0000000700000006
DATA spread<>+48(SB)/8, $0
DATA spread<>+56(SB)/8, $0
GLOBL spread<>(SB), RODATA|NOPTR, $64

#define FOUR_MOVES(k) \
	VPMOVSXWD (4*k)(SI), Y0;           \
	VPABSD    Y0, Y1;                  \
	VPMULLD   Y9, Y1, Y1;              \
	VPSRLD    $const_unitBits, Y1, Y1; \
	VPSIGND   Y0, Y1, Y1;              \
	VPADDD    Y8, Y1, Y1;              \
	VPERMD    Y1, Y11, Y0;             \
	VPERMD    Y1, Y12, Y1;             \
	VPBLENDD  $0x49, Y10, Y0, Y0;      \
	VPBLENDD  $0x02, X10, X1, X1;      \
	VMOVDQU   Y0, (12*k)(DI);          \
	VMOVDQU   X1, (12*k+32)(DI)

// func fanOut(menu *[Headings]rules.Action, ways *[Headings]way, origin table.Point, d table.Dist, k rules.Kind)
TEXT ·fanOut(SB), NOSPLIT, $0-29
	MOVQ         menu+0(FP), DI
	MOVQ         ways+8(FP), SI
	POINT(origin_X+16(FP), origin_Y+20(FP), Y8)
	VBROADCASTSS d+24(FP), Y9
	MOVBLZX      k+28(FP), AX
	ORL          $0xff00, AX // no target
	VMOVD        AX, X10
	VPBROADCASTD X10, Y10
	VMOVDQU      spread<>+0(SB), Y11
	VMOVDQU      spread<>+32(SB), Y12
	FOUR_MOVES(0)
	FOUR_MOVES(4)
	FOUR_MOVES(8)
	FOUR_MOVES(12)
	VZEROUPPER
	RET
