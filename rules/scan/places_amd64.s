//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A row is three registers of eight numbers. A macro takes the offset of one of them, and of four numbers where it works
// in doubles. A set of places is gathered in AX from the last place down.

#define SPREAD(value, low, to) \
	MOVL         value, AX; \
	VMOVD        AX, low;   \
	VPBROADCASTD low, to

#define GATHER(signs) \
	VMOVMSKPS signs, BX; \
	SHLL      $8, AX;    \
	ORL       BX, AX

#define WEST Y8
#define SOUTH Y9
#define EAST Y10
#define NORTH Y11

// The root of a single-precision square is within a half of the truth, so when rounded it is right or one too many.
// What is left of the square is small enough to come out exact from sums that wrap.
#define DISTANCES(at) \
	VPMAXSD   (Places_x+at)(SI), WEST, Y0;  \
	VPMAXSD   (Places_y+at)(SI), SOUTH, Y1; \
	VPMINSD   EAST, Y0, Y0;                 \
	VPMINSD   NORTH, Y1, Y1;                \
	VPSUBD    (Places_x+at)(SI), Y0, Y0;    \
	VPSUBD    (Places_y+at)(SI), Y1, Y1;    \
	VCVTDQ2PS Y0, Y2;                       \
	VCVTDQ2PS Y1, Y3;                       \
	VMULPS    Y2, Y2, Y2;                   \
	VMULPS    Y3, Y3, Y3;                   \
	VADDPS    Y3, Y2, Y2;                   \
	VSQRTPS   Y2, Y2;                       \
	VCVTPS2DQ Y2, Y2;                       \
	VPMULLD   Y0, Y0, Y0;                   \
	VPMULLD   Y1, Y1, Y1;                   \
	VPMULLD   Y2, Y2, Y3;                   \
	VPADDD    Y1, Y0, Y0;                   \
	VPSUBD    Y3, Y0, Y0;                   \
	VPSRAD    $31, Y0, Y0;                  \
	VPADDD    Y0, Y2, Y2;                   \
	VMOVDQU   Y2, at(DI)

// func rowDistances(out *Row, p *Places, to table.Box)
TEXT ·rowDistances(SB), NOSPLIT, $0-32
	MOVQ         out+0(FP), DI
	MOVQ         p+8(FP), SI
	VBROADCASTSS to_Min_X+16(FP), WEST
	VBROADCASTSS to_Min_Y+20(FP), SOUTH
	VBROADCASTSS to_Max_X+24(FP), EAST
	VBROADCASTSS to_Max_Y+28(FP), NORTH
	DISTANCES(0)
	CMPQ         Places_n(SI), $const_lanes
	JLE          done
	DISTANCES(32)
	DISTANCES(64)

done:
	VZEROUPPER
	RET

// OUTSIDE leaves in the signs of Y0 the places that the box does not hold.
#define OUTSIDE(at) \
	VPCMPGTD (Places_x+at)(SI), WEST, Y0;  \
	VPSUBD   (Places_x+at)(SI), EAST, Y1;  \
	VPCMPGTD (Places_y+at)(SI), SOUTH, Y2; \
	VPSUBD   (Places_y+at)(SI), NORTH, Y3; \
	VPOR     Y1, Y0, Y0;                   \
	VPOR     Y3, Y2, Y2;                   \
	VPOR     Y2, Y0, Y0

// func rowIn(p *Places, b table.Box) uint32
TEXT ·rowIn(SB), NOSPLIT, $0-28
	MOVQ         p+0(FP), SI
	VBROADCASTSS b_Min_X+8(FP), WEST
	VBROADCASTSS b_Min_Y+12(FP), SOUTH
	VBROADCASTSS b_Max_X+16(FP), EAST
	VBROADCASTSS b_Max_Y+20(FP), NORTH
	OUTSIDE(64)
	VMOVMSKPS    Y0, AX
	OUTSIDE(32)
	GATHER(Y0)
	OUTSIDE(0)
	GATHER(Y0)
	NOTL         AX
	MOVL         AX, ret+24(FP)
	VZEROUPPER
	RET

// A band is 3 times 2048 wide.
#define BAND(bands, less, to) \
	VPSUBD   less, Y0, Y1;  \
	VPMAXSD  Y6, Y1, Y1;    \
	VPSRLD   $11, Y1, Y1;   \
	VPMULHUW Y7, Y1, Y1;    \
	VPERMD   bands, Y1, to; \
	VPCMPGTD Y1, Y8, Y1;    \
	VPAND    Y1, to, to

#define LOOK_UP(at) \
	VMOVDQU at(SI), Y0; \
	BAND((BX), Y4, Y2); \
	BAND((DX), Y5, Y3); \
	VPMAXSD Y2, Y3, Y2; \
	VMOVDQU Y2, at(DI)

// func rowLookUp(out, distances *Row, a, b Ranged)
TEXT ·rowLookUp(SB), NOSPLIT, $0-48
	MOVQ         out+0(FP), DI
	MOVQ         distances+8(FP), SI
	MOVQ         a_bands+16(FP), BX
	VBROADCASTSS a_less+24(FP), Y4
	MOVQ         b_bands+32(FP), DX
	VBROADCASTSS b_less+40(FP), Y5
	VPCMPEQD     Y6, Y6, Y6
	VPSUBD       Y6, Y4, Y4 // a band includes its far end
	VPSUBD       Y6, Y5, Y5
	VPXOR        Y6, Y6, Y6
	SPREAD($(65536/3+1), X7, Y7)
	SPREAD($const_lanes, X8, Y8)
	LOOK_UP(0)
	LOOK_UP(32)
	LOOK_UP(64)
	VZEROUPPER
	RET

// Doubles hold these products exactly, and a quotient that is not whole never rounds to one that is.
#define CLIMB_FOUR(from, to) \
	VCVTDQ2PD   from, Y2;   \
	VMULPD      Y6, Y2, Y2; \
	VDIVPD      Y5, Y2, Y2; \
	VMINPD      Y7, Y2, Y2; \
	VCVTTPD2DQY Y2, to

#define CLIMB(at) \
	VPSUBD       at(SI), Y4, Y0; \
	VPMAXSD      Y8, Y0, Y0;     \
	VEXTRACTI128 $1, Y0, X1;     \
	CLIMB_FOUR(X0, X0);          \
	CLIMB_FOUR(X1, X1);          \
	VINSERTI128  $1, X1, Y0, Y0; \
	VPMAXSD      at(DI), Y0, Y0; \
	VMOVDQU      Y0, at(DI)

// func rowClimb(out, distances *Row, s Slope, n int)
TEXT ·rowClimb(SB), NOSPLIT, $0-40
	MOVQ         out+0(FP), DI
	MOVQ         distances+8(FP), SI
	VBROADCASTSS s_End+16(FP), Y4
	VBROADCASTSS s_Run+20(FP), X5
	VBROADCASTSS s_Rise+24(FP), X6
	VBROADCASTSS s_Top+28(FP), X7
	VCVTDQ2PD    X5, Y5
	VCVTDQ2PD    X6, Y6
	VCVTDQ2PD    X7, Y7
	VPXOR        Y8, Y8, Y8
	CLIMB(0)
	CMPQ         n+32(FP), $const_lanes
	JLE          done
	CLIMB(32)
	CLIMB(64)

done:
	VZEROUPPER
	RET

// func rowRead(out, distances *Row, c *Chart, unit table.Dist, weight int32, n int)
TEXT ·rowRead(SB), NOSPLIT, $0-40
	MOVQ         out+0(FP), DI
	MOVQ         distances+8(FP), SI
	MOVQ         c+16(FP), BX
	VBROADCASTSS unit+24(FP), Y4
	VBROADCASTSS weight+28(FP), Y5
	MOVQ         n+32(FP), CX
	VCVTDQ2PS    Y4, Y4
	SPREAD($255, X6, Y6)

eight:
	VCVTDQ2PS  (SI), Y0
	VDIVPS     Y4, Y0, Y0
	VCVTTPS2DQ Y0, Y0
	VPMINUD    Y6, Y0, Y0 // without sign, so that what lies beyond the places stays in the chart
	VPXOR      Y1, Y1, Y1
	VPCMPEQD   Y2, Y2, Y2
	VPGATHERDD Y2, (BX)(Y0*4), Y1
	VPMULLD    Y5, Y1, Y1
	VPMAXSD    (DI), Y1, Y1
	VMOVDQU    Y1, (DI)
	ADDQ       $32, SI
	ADDQ       $32, DI
	SUBQ       $const_lanes, CX
	JGT        eight
	VZEROUPPER
	RET

#define ABOVE(at) \
	VMOVDQU  at(SI), Y0;     \
	VPCMPGTD at(DI), Y0, Y0; \
	GATHER(Y0)

// func rowAbove(a, b *Row) uint32
TEXT ·rowAbove(SB), NOSPLIT, $0-20
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	XORL AX, AX
	ABOVE(64)
	ABOVE(32)
	ABOVE(0)
	MOVL AX, ret+16(FP)
	VZEROUPPER
	RET

// toSign is how far each place's bit lies below the sign.
DATA toSign<>+0(SB)/8, $0x0000001e0000001f
DATA toSign<>+8(SB)/8, $0x0000001c0000001d
DATA toSign<>+16(SB)/8, $0x0000001a0000001b
DATA toSign<>+24(SB)/8, $0x0000001800000019
GLOBL toSign<>(SB), RODATA|NOPTR, $32

// KEEP stores Y1 in place of Y0 for those of the next eight places that are in the set in Y4.
#define KEEP(at) \
	VPSLLVD   toSign<>(SB), Y4, Y2; \
	VPSRLD    $8, Y4, Y4;           \
	VBLENDVPS Y2, Y1, Y0, Y0;       \
	VMOVDQU   Y0, at(DI)

#define THIRD(at) \
	VMOVDQU    at(DI), Y0; \
	VCVTDQ2PS  Y0, Y1;     \
	VDIVPS     Y5, Y1, Y1; \
	VCVTTPS2DQ Y1, Y1;     \
	KEEP(at)

// func rowThird(r *Row, some uint32)
TEXT ·rowThird(SB), NOSPLIT, $0-12
	MOVQ         r+0(FP), DI
	VBROADCASTSS some+8(FP), Y4
	SPREAD($3, X5, Y5)
	VCVTDQ2PS    Y5, Y5
	THIRD(0)
	THIRD(32)
	THIRD(64)
	VZEROUPPER
	RET

#define RAISE(at) \
	VMOVDQU at(DI), Y0;     \
	VPMAXSD at(SI), Y0, Y1; \
	KEEP(at)

// func rowRaise(out, r *Row, some uint32)
TEXT ·rowRaise(SB), NOSPLIT, $0-20
	MOVQ         out+0(FP), DI
	MOVQ         r+8(FP), SI
	VBROADCASTSS some+16(FP), Y4
	RAISE(0)
	RAISE(32)
	RAISE(64)
	VZEROUPPER
	RET

#define SUM(at) \
	VMOVDQU at(DI), Y0;     \
	VPADDD  at(SI), Y0, Y0; \
	VMOVDQU Y0, at(DI)

// func rowSum(out, r *Row)
TEXT ·rowSum(SB), NOSPLIT, $0-16
	MOVQ out+0(FP), DI
	MOVQ r+8(FP), SI
	SUM(0)
	SUM(32)
	SUM(64)
	VZEROUPPER
	RET

// In rowHidden, the frame holds the step to each place from the point that is looked at, in doubles, and how much
// woodland each line has crossed.
#define STEP_X 0
#define STEP_Y 192
#define WOODED 384

#define TO_X Y12
#define TO_Y Y13
#define NO_SIGN Y14
#define TO X15 // the point, twice over

// These are doubles. The centre is twice the step to that of the piece.
#define CENTRE_X Y4
#define CENTRE_Y Y5
#define WIDTH Y6
#define DEPTH Y7

#define STEPS(at) \
	VMOVDQU   (Places_x+at)(SI), X0; \
	VMOVDQU   (Places_y+at)(SI), X1; \
	VPSUBD    X12, X0, X0;           \
	VPSUBD    X13, X1, X1;           \
	VCVTDQ2PD X0, Y0;                \
	VCVTDQ2PD X1, Y1;                \
	VMOVUPD   Y0, (STEP_X+2*at)(SP); \
	VMOVUPD   Y1, (STEP_Y+2*at)(SP)

// PIECE pops a piece from a set. It leaves its address in DX, and the steps to its sides in X0.
#define PIECE(set) \
	TZCNTQ  set, DX;              \
	BLSRQ   set, set;             \
	IMUL3Q  $piece__size, DX, DX; \
	ADDQ    DI, DX;               \
	VMOVDQU (DX), X0;             \
	VPSUBD  TO, X0, X0

#define MEASURE \
	VPSHUFD     $0x4e, X0, X1;       \
	VPADDD      X0, X1, X2;          \
	VPSUBD      X0, X1, X1;          \
	VPUNPCKLQDQ X1, X2, X1;          \
	VCVTDQ2PD   X1, Y1;              \
	VPERMPD     $0x00, Y1, CENTRE_X; \
	VPERMPD     $0x55, Y1, CENTRE_Y; \
	VPERMPD     $0xaa, Y1, WIDTH;    \
	VPERMPD     $0xff, Y1, DEPTH

// BESIDE leaves Box.beside in Y0, for the four steps at an offset from a register.
#define BESIDE(at, base) \
	VMULPD (STEP_X+at)(base), CENTRE_Y, Y0; \
	VMULPD (STEP_Y+at)(base), CENTRE_X, Y1; \
	VANDPD (STEP_X+at)(base), NO_SIGN, Y2;  \
	VANDPD (STEP_Y+at)(base), NO_SIGN, Y3;  \
	VSUBPD Y1, Y0, Y0;                      \
	VMULPD DEPTH, Y2, Y2;                   \
	VMULPD WIDTH, Y3, Y3;                   \
	VANDPD NO_SIGN, Y0, Y0;                 \
	VADDPD Y3, Y2, Y2;                      \
	VSUBPD Y2, Y0, Y0

#define THROUGH_FOUR(at) \
	BESIDE(at, SP);   \
	VMOVMSKPD Y0, BX; \
	SHLL      $4, CX; \
	ORL       BX, CX

// THROUGH leaves in CX the open places whose endless line passes through the piece.
#define THROUGH(few) \
	CMPL R10, $0xffff; \
	JLS  few;          \
	THROUGH_FOUR(160); \
	THROUGH_FOUR(128); \
few:                   \
	THROUGH_FOUR(96);  \
	THROUGH_FOUR(64);  \
	THROUGH_FOUR(32);  \
	THROUGH_FOUR(0);   \
	ANDL R10, CX

#define SPANS(places, to, low, high) \
	VPMAXSD  places, to, Y1; \
	VPMINSD  places, to, Y2; \
	VPCMPGTD low, Y1, Y1;    \
	VPCMPGTD Y2, high, Y2;   \
	VPAND    Y1, Y0, Y0;     \
	VPAND    Y2, Y0, Y0

// BEYOND gathers the places that are outside the piece, and whose line's span overlaps it.
#define BEYOND(at) \
	OUTSIDE(at);                                  \
	SPANS((Places_x+at)(SI), TO_X, WEST, EAST);   \
	SPANS((Places_y+at)(SI), TO_Y, SOUTH, NORTH); \
	GATHER(Y0)

// SLAB narrows the stretch from Y2 to Y3 of four lines of length Y1 to what lies between two sides, as Box.Clip does.
// It borrows Y12 to Y14.
#define SLAB(step, low, high) \
	VMOVUPD step(R11), Y12; \
	VSUBPD  low, Y12, Y13;  \
	VSUBPD  high, Y12, Y14; \
	VMULPD  Y1, Y13, Y13;   \
	VMULPD  Y1, Y14, Y14;   \
	VDIVPD  Y12, Y13, Y13;  \
	VDIVPD  Y12, Y14, Y14;  \
	VMINPD  Y13, Y14, Y12;  \
	VMAXPD  Y13, Y14, Y14;  \
	VMAXPD  Y12, Y2, Y2;    \
	VMINPD  Y14, Y3, Y3

#define DROP_SIGNS \
	VPCMPEQD NO_SIGN, NO_SIGN, NO_SIGN; \
	VPSRLQ   $1, NO_SIGN, NO_SIGN

// func rowHidden(p *Places, pieces []table.Piece, walls, woods table.Set, to table.Point, among uint32) uint32
TEXT ·rowHidden(SB), NOSPLIT, $480-68
	MOVQ         p+0(FP), SI
	MOVQ         pieces_base+8(FP), DI
	MOVQ         walls+32(FP), R8
	MOVQ         woods+40(FP), R9
	MOVL         among+56(FP), R10 // the places that are open: not yet found to be hidden
	VBROADCASTSS to_X+48(FP), TO_X
	VBROADCASTSS to_Y+52(FP), TO_Y
	VPUNPCKLDQ   X13, X12, TO
	DROP_SIGNS
	STEPS(0)
	STEPS(16)
	STEPS(32)
	STEPS(48)
	STEPS(64)
	STEPS(80)

wall:
	TESTQ R8, R8
	JZ    woods
	PIECE(R8)

	// One can see into a piece.
	VPXOR        X1, X1, X1
	VPSUBD       X0, X1, X1
	VPBLENDD     $12, X0, X1, X1
	VTESTPS      X1, X1
	JZ           wall
	MEASURE
	THROUGH(fewByWall)
	JZ           wall
	VBROADCASTSS 0(DX), WEST
	VBROADCASTSS 4(DX), SOUTH
	VBROADCASTSS 8(DX), EAST
	VBROADCASTSS 12(DX), NORTH
	BEYOND(64)
	BEYOND(32)
	BEYOND(0)
	ANDL         AX, CX
	ANDNL        R10, CX, R10
	JNZ          wall
	JMP          done

woods:
	VPXOR   Y0, Y0, Y0
	VMOVDQU Y0, (WOODED+0)(SP)
	VMOVDQU Y0, (WOODED+32)(SP)
	VMOVDQU Y0, (WOODED+64)(SP)

wood:
	TESTQ     R9, R9
	JZ        done
	PIECE(R9)
	MEASURE
	VCVTDQ2PD X0, Y0
	VPERMPD   $0x00, Y0, WEST
	VPERMPD   $0x55, Y0, SOUTH
	VPERMPD   $0xaa, Y0, EAST
	VPERMPD   $0xff, Y0, NORTH
	THROUGH(fewByWood)
	JZ        wood

	// Clip the next four lines of which any passes through.
clip:
	TZCNTL   CX, DX
	ANDL     $~3, DX
	MOVL     $15, BX
	SHLXL    DX, BX, BX
	ANDNL    CX, BX, CX
	LEAQ     0(SP)(DX*8), R11
	BESIDE(0, R11)
	VMOVUPD  STEP_X(R11), Y1
	VMOVUPD  STEP_Y(R11), Y2
	VMULPD   Y1, Y1, Y1
	VMULPD   Y2, Y2, Y2
	VADDPD   Y2, Y1, Y1
	VSQRTPD  Y1, Y1
	VROUNDPD $3, Y1, Y1
	VXORPD   Y2, Y2, Y2
	VMOVAPD  Y1, Y3
	SLAB(STEP_X, WEST, EAST)
	SLAB(STEP_Y, SOUTH, NORTH)
	DROP_SIGNS

	// A line that misses, or passes by, enters where it leaves.
	VMINPD      Y3, Y2, Y2
	VBLENDVPD   Y0, Y2, Y3, Y2
	VCVTTPD2DQY Y2, X2
	VCVTTPD2DQY Y3, X3
	VPSUBD      X2, X3, X3
	VPADDD      WOODED(SP)(DX*4), X3, X3
	VMOVDQU     X3, WOODED(SP)(DX*4)
	SPREAD($const_woodsSight, X2, X2)
	VPCMPGTD    X2, X3, X3
	VMOVMSKPS   X3, BX
	SHLXL       DX, BX, BX
	ANDNL       R10, BX, R10
	TESTL       CX, CX
	JNZ         clip
	JMP         wood

done:
	XORL among+56(FP), R10
	MOVL R10, ret+64(FP)
	VZEROUPPER
	RET
