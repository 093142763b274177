//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// callRoll first turns the models into columns of bytes, in its frame, and then each 32 of those into bits.
#define COLUMN 160
#define FLAGS (0*COLUMN) // the first byte of Conditions
#define MORE_FLAGS (1*COLUMN) // and the second
#define SEATS (2*COLUMN)
#define STATUSES (3*COLUMN)

// The indexes within eight models, in the order that PAIR gives them.
DATA pairOrder<>+0(SB)/8, $0
DATA pairOrder<>+8(SB)/8, $1
DATA pairOrder<>+16(SB)/8, $4
DATA pairOrder<>+24(SB)/8, $5
GLOBL pairOrder<>(SB), RODATA|NOPTR, $32

// KEY turns the points in Y0 into keys. Y8 is the origin, and Y3 holds the keys that they would have at no distance.
#define KEY \
	VPSUBD  Y8, Y0, Y0;  \
	VPSRLQ  $32, Y0, Y1; \
	VPMULDQ Y0, Y0, Y0;  \
	VPMULDQ Y1, Y1, Y1;  \
	VPADDQ  Y1, Y0, Y0;  \
	VPSLLQ  $8, Y0, Y0;  \
	VPSUBQ  Y0, Y3, Y0

// KEYS writes the keys of two PAIRs, from the kth on.
#define KEYS(k, a, b) \
	VPUNPCKLQDQ  b, a, Y0;                      \
	KEY;                                        \
	VMOVDQU      X0, (Roll_Keys+8*k)(DI)(CX*8); \
	VEXTRACTI128 $1, Y0, (Roll_Keys+8*k+32)(DI)(CX*8)

// EQUAL writes the bits of the bytes of Y0 that equal those of Y1, and counts Y1 up.
#define EQUAL(to) \
	VPCMPEQB  Y0, Y1, Y2;   \
	VPMOVMSKB Y2, AX;       \
	MOVL      AX, (to)(DI); \
	VPSUBB    Y9, Y1, Y1

#define FOUR_EQUAL(to) EQUAL(to); EQUAL(to+Set__size); EQUAL(to+2*Set__size); EQUAL(to+3*Set__size)

// FLAGGED writes the bits of a column's bytes that have a flag.
#define FLAGGED(column, flag, to) \
	VPAND     column(SP)(CX*1), flag, Y2; \
	VPCMPEQB  flag, Y2, Y2;               \
	VPMOVMSKB Y2, AX;                     \
	MOVL      AX, to(DI)

// func callRoll(r *Roll, first *rules.Model, n int, origin table.Point)
TEXT ·callRoll(SB), 0, $640-32
	MOVQ     r+0(FP), DI
	MOVQ     first+8(FP), SI
	MOVQ     n+16(FP), DX
	POINT(origin_X+24(FP), origin_Y+28(FP), Y8)
	VPCMPEQB Y9, Y9, Y9
	VPSRLQ   $2, Y9, Y10 // nearestKey
	VPSUBQ   pairOrder<>(SB), Y10, Y10
	VPADDQ   Y9, Y9, Y11
	LEAQ     -const_lanes(DX), R8
	XORL     CX, CX

eight:
	CMPQ         CX, R8
	CMOVQGT      R8, CX     // the last eight may overlap the eight before them
	IMUL3Q       $model__size, CX, BX
	ADDQ         SI, BX
	PAIR(0, X4, Y4)
	PAIR(1, X5, Y5)
	PAIR(2, X6, Y6)
	PAIR(3, X7, Y7)
	VMOVQ        CX, X3
	VPBROADCASTQ X3, Y3
	VPSUBQ       Y3, Y10, Y3
	KEYS(0, Y4, Y5)
	VPADDQ       Y11, Y3, Y3
	KEYS(2, Y6, Y7)
	VPUNPCKHBW   Y5, Y4, Y4
	VPUNPCKHBW   Y7, Y6, Y6
	VPUNPCKLWD   Y6, Y4, Y0 // four models' bytes of Conditions, a byte at a time
	VPUNPCKHWD   Y6, Y4, Y1 // and their IDs, seats, statuses and wounds
	VSHUFPS      $0x94, Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPUNPCKLDQ   X1, X0, X2
	VPUNPCKHDQ   X1, X0, X0
	VMOVQ        X2, FLAGS(SP)(CX*1)
	VMOVHPD      X2, MORE_FLAGS(SP)(CX*1)
	VMOVQ        X0, SEATS(SP)(CX*1)
	VMOVHPD      X0, STATUSES(SP)(CX*1)
	ADDQ         $const_lanes, CX
	CMPQ         CX, DX
	JLT          eight

	// What follows the last model is in no set.
	VPXOR   Y0, Y0, Y0
	VMOVDQU Y0, FLAGS(SP)(DX*1)
	VMOVDQU Y0, MORE_FLAGS(SP)(DX*1)
	VPADDB  Y9, Y9, Y0
	VMOVDQU Y0, SEATS(SP)(DX*1)
	VMOVDQU Y0, STATUSES(SP)(DX*1)
	BYTES(const_markedFlag, X5, Y5)
	BYTES(const_movedFlag, X6, Y6)
	XORL    CX, CX

thirtyTwo:
	FLAGGED(FLAGS, Y5, Roll_Marked)
	FLAGGED(MORE_FLAGS, Y6, Roll_HasMoved)
	VMOVDQU SEATS(SP)(CX*1), Y0
	VMOVDQU Y9, Y1
	EQUAL(Roll_seats)
	FOUR_EQUAL(Roll_seats+Set__size)
	VMOVDQU STATUSES(SP)(CX*1), Y0
	VPXOR   Y1, Y1, Y1
	FOUR_EQUAL(Roll_Statuses)
	FOUR_EQUAL(Roll_Statuses+4*Set__size)
	FOUR_EQUAL(Roll_Statuses+8*Set__size)
	ADDQ    $4, DI
	ADDQ    $32, CX
	CMPQ    CX, DX
	JLT     thirtyTwo
	VZEROUPPER
	RET

DATA firstFour<>+0(SB)/8, $0
DATA firstFour<>+8(SB)/8, $1
DATA firstFour<>+16(SB)/8, $2
DATA firstFour<>+24(SB)/8, $3
GLOBL firstFour<>(SB), RODATA|NOPTR, $32

// func keyFours(keys *[table.MaxPieces]int64, pieces *[table.MaxPieces]table.Piece, n int, origin table.Point)
TEXT ·keyFours(SB), NOSPLIT, $0-32
	MOVQ     keys+0(FP), DI
	MOVQ     pieces+8(FP), SI
	MOVQ     n+16(FP), DX
	POINT(origin_X+24(FP), origin_Y+28(FP), Y8)
	VPCMPEQB Y9, Y9, Y9
	VPSRLQ   $2, Y9, Y3 // nearestKey
	VPSUBQ   firstFour<>(SB), Y3, Y3
	VPSLLQ   $2, Y9, Y9 // -4

four:
	VMOVDQU     piece_Box(SI), X0
	VMOVDQU     (piece_Box+piece__size)(SI), X1
	VINSERTI128 $1, (piece_Box+2*piece__size)(SI), Y0, Y0
	VINSERTI128 $1, (piece_Box+3*piece__size)(SI), Y1, Y1
	VPUNPCKHQDQ Y1, Y0, Y2
	VPUNPCKLQDQ Y1, Y0, Y0
	VPMAXSD     Y8, Y0, Y0
	VPMINSD     Y2, Y0, Y0 // the nearest points
	KEY
	VMOVDQU     Y0, (DI)
	VPADDQ      Y9, Y3, Y3
	ADDQ        $(4*piece__size), SI
	ADDQ        $32, DI
	SUBQ        $4, DX
	JGT         four
	VZEROUPPER
	RET
