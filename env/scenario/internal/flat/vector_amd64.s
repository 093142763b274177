//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// POINT copies a point from the arguments into each 64-bit lane of a register.
#define POINT(x, y, to) \
	VBROADCASTSS x, Y0; \
	VBROADCASTSS y, Y1; \
	VPUNPCKLDQ   Y1, Y0, to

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

// PAIR loads the place, conditions, seat and status of the kth of eight models, and of the one four after it.
#define PAIR(k, low, both) \
	VMOVDQU     (model_At+k*model__size)(BX), low; \
	VINSERTI128 $1, (model_At+(k+4)*model__size)(BX), both, both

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
	VMOVDQU      X0, (roll_keys+8*k)(DI)(CX*8); \
	VEXTRACTI128 $1, Y0, (roll_keys+8*k+32)(DI)(CX*8)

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

#define BYTES(value, low, to) \
	MOVL         $value, AX; \
	VMOVD        AX, low;    \
	VPBROADCASTB low, to

// func callRoll(r *roll, first *rules.Model, n int, origin table.Point)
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
	FLAGGED(FLAGS, Y5, roll_Marked)
	FLAGGED(MORE_FLAGS, Y6, roll_HasMoved)
	VMOVDQU SEATS(SP)(CX*1), Y0
	VMOVDQU Y9, Y1
	EQUAL(roll_seats)
	FOUR_EQUAL(roll_seats+Set__size)
	VMOVDQU STATUSES(SP)(CX*1), Y0
	VPXOR   Y1, Y1, Y1
	FOUR_EQUAL(roll_Statuses)
	FOUR_EQUAL(roll_Statuses+4*Set__size)
	FOUR_EQUAL(roll_Statuses+8*Set__size)
	ADDQ    $4, DI
	ADDQ    $32, CX
	CMPQ    CX, DX
	JLT     thirtyTwo
	VZEROUPPER
	RET

// PLACES loads places k and k+4 into one register, so that nearly every place's better neighbour is in the same lane.
#define PLACES(k, to) \
	VMOVQ   (8*k)(DI), to; \
	VMOVHPD (8*k+32)(DI), to, to

#define STORE_PLACES(k, from) \
	VMOVQ   from, (8*k)(DI); \
	VMOVHPD from, (8*k+32)(DI)

// func insertKeys(places *[lanes]int64, keys []int64, some set)
TEXT ·insertKeys(SB), NOSPLIT, $0-48
	MOVQ places+0(FP), DI
	MOVQ keys_base+8(FP), SI
	MOVQ some_low+32(FP), BX
	MOVQ some_high+40(FP), DX
	PLACES(0, X0)
	PLACES(1, X1)
	PLACES(2, X2)
	PLACES(3, X3)

	TESTQ BX, BX
	JZ    nextWord

key:
	TZCNTQ    BX, AX
	VMOVDDUP  (SI)(AX*8), X4
	VUNPCKLPD X3, X4, X5
	VMINPD    X4, X5, X5
	VMINPD    X4, X0, X6
	VMINPD    X4, X1, X7
	VMINPD    X4, X2, X4
	VMAXPD    X5, X0, X0
	VMAXPD    X6, X1, X1
	VMAXPD    X7, X2, X2
	VMAXPD    X4, X3, X3
	BLSRQ     BX, BX
	JNZ       key

nextWord:
	ADDQ  $(64*8), SI
	XCHGQ BX, DX
	TESTQ BX, BX
	JNZ   key
	STORE_PLACES(0, X0)
	STORE_PLACES(1, X1)
	STORE_PLACES(2, X2)
	STORE_PLACES(3, X3)
	RET

// SCALE divides by the unit, rounding towards zero.
#define SCALE(from, to) \
	VPABSD  from, to;    \
	VPSRLD  X12, to, to; \
	VPSIGND from, to, to

// func sightFours(s *sighting, n int, origin table.Point, ahead *way, unit int)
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
	BYTES((256-const_Full), X13, X13)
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

// func fanOut(menu *[headings]rules.Action, ways *[headings]way, origin table.Point, d table.Dist, k rules.Kind)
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
