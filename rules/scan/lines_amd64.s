//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// A kernel takes the lines from the last to the first, and shifts their bits into AX.
#define FROM Y14

// BEGIN leaves in CX the first of the last few lines.
#define BEGIN(few) \
	MOVQ         l+0(FP), SI;          \
	VPBROADCASTQ Lines_from(SI), FROM; \
	XORL         AX, AX;               \
	MOVQ         Lines_n(SI), CX;      \
	DECQ         CX;                   \
	ANDQ         $-few, CX;            \
	JL           done

// drawFours works in doubles, which hold all its whole numbers exactly. A quotient that is not whole is too far from
// one that is for rounding to reach it.
//
// func drawFours(l *Lines) uint32
TEXT ·drawFours(SB), NOSPLIT, $0-12
	BEGIN(4)

four:
	VMOVDQU     Lines_Goals(SI)(CX*8), X0
	VMOVDQU     (Lines_Goals+16)(SI)(CX*8), X1
	VPSUBD      X14, X0, X0
	VPSUBD      X14, X1, X1
	VSHUFPS     $0x88, X1, X0, X2
	VSHUFPS     $0xdd, X1, X0, X3
	VCVTDQ2PD   X2, Y2                         // x
	VCVTDQ2PD   X3, Y3                         // y
	VCVTDQ2PD   Lines_reach(SI)(CX*4), Y4
	VMULPD      Y2, Y2, Y5
	VMULPD      Y3, Y3, Y6
	VADDPD      Y5, Y6, Y5
	VMULPD      Y4, Y4, Y6
	VCMPPD      $1, Y5, Y6, Y6                 // it is out of reach
	VSQRTPD     Y5, Y5
	VROUNDPD    $3, Y5, Y5
	VMULPD      Y4, Y2, Y0
	VMULPD      Y4, Y3, Y1
	VDIVPD      Y5, Y0, Y0
	VDIVPD      Y5, Y1, Y1
	VBLENDVPD   Y6, Y0, Y2, Y2
	VBLENDVPD   Y6, Y1, Y3, Y3
	VCVTTPD2DQY Y2, X2
	VCVTTPD2DQY Y3, X3
	VPUNPCKLDQ  X3, X2, X0
	VPUNPCKHDQ  X3, X2, X1
	VPACKSSDW   X1, X0, X2
	VMOVDQU     X2, Lines_steps(SI)(CX*4)
	VPADDD      X14, X0, X0
	VPADDD      X14, X1, X1
	VMOVDQU     X0, Lines_Ends(SI)(CX*8)
	VMOVDQU     X1, (Lines_Ends+16)(SI)(CX*8)
	VMOVMSKPD   Y6, BX
	SHLL        $4, AX
	ORL         BX, AX
	SUBQ        $4, CX
	JGE         four

done:
	MOVL AX, ret+8(FP)
	VZEROUPPER
	RET

// In the next two each lane holds a line's step, and every lane the same box, as pairs of 16 bits.
#define STEP Y0
#define LOW Y1
#define HIGH Y2
#define FOUND Y3
#define ZERO Y13

// BOX loads the next box, as seen from the start. What saturation cuts off it is beyond every line.
#define BOX \
	VBROADCASTI128 (BX), HIGH;       \
	VPSUBD         FROM, HIGH, HIGH; \
	VPACKSSDW      HIGH, HIGH, HIGH; \
	VPSHUFD        $0x00, HIGH, LOW; \
	VPSHUFD        $0x55, HIGH, HIGH; \
	ADDQ           $box__size, BX

// NEXT_EIGHT takes the sign bits of those that were found.
#define NEXT_EIGHT \
	VMOVMSKPS FOUND, BX;        \
	SHLL      $const_lanes, AX; \
	ORL       BX, AX;           \
	SUBQ      $const_lanes, CX; \
	JGE       eight

#define LEFT Y4
#define RIGHT Y5
#define BACKWARD Y6 // each half of LEFT that is negative
#define SPAN_MIN Y7
#define SPAN_MAX Y8

// func crossEights(l *Lines, boxes []table.Box) uint32
TEXT ·crossEights(SB), NOSPLIT, $0-36
	BEGIN(const_lanes)
	VPXOR ZERO, ZERO, ZERO

eight:
	MOVQ     boxes_base+8(FP), BX
	MOVQ     boxes_len+16(FP), DX
	VMOVDQU  Lines_steps(SI)(CX*4), STEP
	VPSHUFLW $0xb1, STEP, Y9
	VPSHUFHW $0xb1, Y9, Y9
	VPSUBW   Y9, ZERO, Y10
	VPBLENDW $0x55, Y10, Y9, LEFT
	VPSUBW   LEFT, ZERO, RIGHT
	VPSRAW   $15, LEFT, BACKWARD
	VPMINSW  STEP, ZERO, SPAN_MIN
	VPMAXSW  STEP, ZERO, SPAN_MAX
	VPXOR    FOUND, FOUND, FOUND

box:
	BOX
	VPBLENDVB BACKWARD, HIGH, LOW, Y9
	VPBLENDVB BACKWARD, LOW, HIGH, Y10
	VPMADDWD  LEFT, Y9, Y9             // a corner lies to the right
	VPMADDWD  RIGHT, Y10, Y10          // and one to the left
	VPAND     Y9, Y10, Y9
	VPCMPGTW  LOW, SPAN_MAX, Y10
	VPCMPGTW  SPAN_MIN, HIGH, Y11
	VPAND     Y10, Y11, Y10
	VPSLLD    $16, Y10, Y11
	VPAND     Y10, Y9, Y9
	VPAND     Y11, Y9, Y9              // and the line's span overlaps it on both axes
	VPOR      Y9, FOUND, FOUND
	DECQ      DX
	JG        box
	NEXT_EIGHT

done:
	MOVL AX, ret+32(FP)
	VZEROUPPER
	RET

#define LIMIT Y4

// func endEights(l *Lines, boxes []table.Box, limit int32) uint32
TEXT ·endEights(SB), NOSPLIT, $0-44
	BEGIN(const_lanes)
	VBROADCASTSS limit+32(FP), LIMIT

eight:
	MOVQ     boxes_base+8(FP), BX
	MOVQ     boxes_len+16(FP), DX
	VMOVDQU  Lines_steps(SI)(CX*4), STEP
	VPCMPEQD FOUND, FOUND, FOUND

box:
	BOX
	VPMAXSW  LOW, STEP, Y5
	VPMINSW  HIGH, Y5, Y5
	VPSUBSW  STEP, Y5, Y5
	VPMADDWD Y5, Y5, Y5
	VPMINUD  Y5, FOUND, FOUND
	DECQ     DX
	JG       box
	VPMAXUD  LIMIT, FOUND, FOUND
	VPCMPEQD LIMIT, FOUND, FOUND
	NEXT_EIGHT

done:
	MOVL AX, ret+40(FP)
	VZEROUPPER
	RET

// CRAMP leaves in a register a bit for each of eight lines that has STEP in its room.
#define CRAMP(i, to) \
	VPSUBSW   (Lines_steps+32*i)(SI), STEP, Y1; \
	VMOVDQU   (Lines_room+32*i)(SI), Y2;        \
	VPMADDWD  Y1, Y1, Y1;                       \
	VPMADDWD  Y2, Y2, Y2;                       \
	VPMAXUD   Y2, Y1, Y1;                       \
	VPCMPEQD  Y2, Y1, Y1;                       \
	VMOVMSKPS Y1, to;                           \
	SHLL      $(8*i), to

// func crampAll(l *Lines, step table.Point) uint32
TEXT ·crampAll(SB), NOSPLIT, $0-20
	MOVQ      l+0(FP), SI
	POINT(step_X+8(FP), step_Y+12(FP), STEP)
	VPACKSSDW STEP, STEP, STEP
	CRAMP(0, AX)
	CRAMP(1, BX)
	CRAMP(2, CX)
	CRAMP(3, DX)
	ORL       BX, AX
	ORL       DX, CX
	ORL       CX, AX
	MOVL      AX, ret+16(FP)
	VZEROUPPER
	RET
