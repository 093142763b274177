//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// In screened, each 64-bit lane holds a target, and every lane the same piece. Comparisons are left in sign bits.
#define P Y0
#define BOX_MIN Y1
#define BOX_MAX Y2
#define CENTRE Y3 // twice the step from P to the piece's centre
#define CENTRE_Y Y4
#define SIZE Y5
#define SIZE_Y Y6

// What is known of four lines lies in the frame.
#define Q 0
#define SPAN_MIN 32
#define SPAN_MAX 64
#define LINE 96
#define LINE_Y 128
#define RUN 160 // LINE without its signs
#define RUN_Y 192
#define HALF 224

#define LINES(from, half) \
	VMOVDQU from(SI), Y1;            \
	VMOVDQU Y1, (half+Q)(SP);        \
	VPMINSD P, Y1, Y2;               \
	VMOVDQU Y2, (half+SPAN_MIN)(SP); \
	VPMAXSD P, Y1, Y2;               \
	VMOVDQU Y2, (half+SPAN_MAX)(SP); \
	VPSUBD  P, Y1, Y1;               \
	VMOVDQU Y1, (half+LINE)(SP);     \
	VPSRLQ  $32, Y1, Y2;             \
	VMOVDQU Y2, (half+LINE_Y)(SP);   \
	VPABSD  Y1, Y1;                  \
	VMOVDQU Y1, (half+RUN)(SP);      \
	VPABSD  Y2, Y2;                  \
	VMOVDQU Y2, (half+RUN_Y)(SP)

// SCREEN tests four lines as Table.Sees does, and adds those that the piece stops to hidden.
#define SCREEN(half, hidden) \
	VPMULDQ  (half+LINE)(SP), CENTRE_Y, Y7;    \
	VPMULDQ  (half+LINE_Y)(SP), CENTRE, Y8;    \
	VPSUBQ   Y8, Y7, Y7;                       \ // twice the way from the line to its centre
	VPMULDQ  (half+RUN)(SP), SIZE_Y, Y8;       \
	VPMULDQ  (half+RUN_Y)(SP), SIZE, Y9;       \
	VPADDQ   Y8, Y9, Y8;                       \ // its breadth across the line
	VPCMPGTQ Y7, Y8, Y9;                       \
	VPADDQ   Y7, Y8, Y7;                       \
	VPCMPGTQ Y12, Y7, Y7;                      \
	VPAND    Y7, Y9, Y7;                       \ // the line straddles it
	VPSUBD   (half+SPAN_MAX)(SP), BOX_MIN, Y8; \
	VPCMPGTD (half+SPAN_MIN)(SP), BOX_MAX, Y9; \
	VPAND    Y8, Y9, Y8;                       \
	VPAND    Y8, Y7, Y7;                       \
	VPSLLQ   $32, Y8, Y8;                      \
	VPAND    Y8, Y7, Y7;                       \ // and its span overlaps it on both axes
	VPCMPGTD (half+Q)(SP), BOX_MIN, Y8;        \
	VPSUBD   (half+Q)(SP), BOX_MAX, Y9;        \
	VPOR     Y8, Y9, Y8;                       \
	VPSLLQ   $32, Y8, Y9;                      \
	VPOR     Y8, Y9, Y8;                       \
	VPAND    Y8, Y7, Y7;                       \ // and the target is outside it
	VPOR     Y7, hidden, hidden

// func screened(pieces []table.Piece, screens table.Set, p table.Point, targets *[lanes]table.Point) uint8
TEXT ·screened(SB), NOSPLIT, $448-49
	MOVQ         pieces_base+0(FP), DI
	MOVQ         screens+24(FP), BX
	MOVQ         targets+40(FP), SI
	VBROADCASTSS p_X+32(FP), Y1
	VBROADCASTSS p_Y+36(FP), Y2
	VPUNPCKLDQ   Y2, Y1, P
	LINES(0, 0)
	LINES(32, HALF)
	VPXOR        Y10, Y10, Y10
	VPXOR        Y11, Y11, Y11
	VPXOR        Y12, Y12, Y12

piece:
	TZCNTQ       BX, AX
	JCS          done
	BLSRQ        BX, BX
	IMUL3Q       $piece__size, AX, AX
	VPBROADCASTQ (piece_Box+box_Min)(DI)(AX*1), BOX_MIN
	VPBROADCASTQ (piece_Box+box_Max)(DI)(AX*1), BOX_MAX
	VPSUBD       BOX_MIN, P, Y7
	VPSUBD       P, BOX_MAX, Y8
	VPOR         Y7, Y8, Y9
	VTESTPS      Y9, Y9
	JZ           piece // one can see out of it
	VPSUBD       Y7, Y8, CENTRE
	VPADDD       Y7, Y8, SIZE
	VPSRLQ       $32, CENTRE, CENTRE_Y
	VPSRLQ       $32, SIZE, SIZE_Y
	SCREEN(0, Y10)
	SCREEN(HALF, Y11)
	JMP          piece

done:
	VMOVMSKPD Y10, AX
	VMOVMSKPD Y11, BX
	SHLL      $4, BX
	ORL       BX, AX
	MOVB      AX, ret+48(FP)
	VZEROUPPER
	RET
