//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// In trace, each lane holds an obstacle, and every lane the same line from P to Q.
#define P Y0
#define Q Y1
#define LINE Y2 // Q - P
#define NORMAL Y3 // LINE turned by a right angle
#define SPAN_MIN Y4
#define SPAN_MAX Y5
#define WHOLE Y6 // LINE's length, squared
#define LENGTH Y7
#define ZERO Y12
#define ONES Y13
#define TURN Y14 // (1, -1)

// WALLS tests eight walls as Box.Crosses does, and adds those that are hit to R8.
#define WALLS(first) \
	VMOVDQU   (surroundings_wallMin+4*first)(DI), Y8; \
	VMOVDQU   (surroundings_wallMax+4*first)(DI), Y9; \
	VPCMPGTW  Y8, SPAN_MAX, Y10;                      \
	VPCMPGTW  SPAN_MIN, Y9, Y11;                      \
	VPAND     Y10, Y11, Y10;                          \
	VPCMPEQD  ONES, Y10, Y10;                         \ // it overlaps the line's span on both axes
	VPSUBW    Y8, Y9, Y11;                            \
	VPABSW    NORMAL, Y15;                            \
	VPMADDWD  Y15, Y11, Y11;                          \ // its breadth across the line
	VPCMPEQD  ZERO, WHOLE, Y15;                       \
	VPSUBD    Y15, Y11, Y11;                          \ // a line of no length straddles everything
	VPSUBW    P, Y8, Y8;                              \
	VPSUBW    P, Y9, Y9;                              \
	VPMADDWD  NORMAL, Y8, Y8;                         \
	VPMADDWD  NORMAL, Y9, Y9;                         \
	VPADDD    Y8, Y9, Y8;                             \
	VPABSD    Y8, Y8;                                 \ // twice the way from the line to its centre
	VPCMPGTD  Y8, Y11, Y8;                            \
	VPAND     Y8, Y10, Y8;                            \
	VMOVMSKPS Y8, AX;                                 \
	SHLL      $(first), AX;                           \
	ORL       AX, R8

// RINGS tests eight rings as Base.Crosses does, and adds those that are hit to R8.
#define RINGS(first) \
	VPSUBW    (surroundings_ringAt+4*first)(DI), P, Y8;   \
	VPSUBW    (surroundings_ringAt+4*first)(DI), Q, Y9;   \
	VMOVDQU   (surroundings_ringRadius+4*first)(DI), Y15; \
	VPMADDWD  Y8, Y8, Y10;                                \
	VPMADDWD  Y9, Y9, Y11;                                \
	VPMINSD   Y10, Y11, Y10;                              \
	VPMADDWD  Y15, Y15, Y11;                              \
	VPCMPGTD  Y10, Y11, Y10;                              \ // the nearer end is inside it
	VPMADDWD  NORMAL, Y8, Y11;                            \
	VPABSD    Y11, Y11;                                   \
	VPMULLD   LENGTH, Y15, Y15;                           \
	VPCMPGTD  Y11, Y15, Y11;                              \ // the endless line crosses it
	VPMADDWD  LINE, Y8, Y8;                               \
	VPMADDWD  LINE, Y9, Y9;                               \
	VPCMPGTD  ZERO, Y9, Y9;                               \
	VPAND     Y8, Y9, Y8;                                 \ // the sign: it lies between the ends
	VBLENDVPS Y8, Y11, Y10, Y8;                           \
	VMOVMSKPS Y8, AX;                                     \
	SHLL      $(const_maxNear+first), AX;                 \
	ORL       AX, R8

// func trace(s *surroundings, from int, to waypoints) waypoints
TEXT ·trace(SB), NOSPLIT, $0-32
	MOVQ         s+0(FP), DI
	MOVQ         from+8(FP), AX
	MOVQ         to+16(FP), SI
	MOVQ         surroundings_walls(DI), R9
	MOVQ         surroundings_rings(DI), R10
	MOVQ         surroundings_met(DI), R11
	XORL         R12, R12
	VPBROADCASTD surroundings_at(DI)(AX*4), P
	MOVL         $0xffff0001, AX
	VMOVD        AX, X14
	VPBROADCASTD X14, TURN
	VPXOR        ZERO, ZERO, ZERO
	VPCMPEQD     ONES, ONES, ONES

line:
	TZCNTQ       SI, BX
	VPBROADCASTD surroundings_at(DI)(BX*4), Q
	VPSUBW       P, Q, LINE
	VPSHUFLW     $0xb1, LINE, NORMAL
	VPSHUFD      $0, NORMAL, NORMAL
	VPSIGNW      TURN, NORMAL, NORMAL
	VPMINSW      P, Q, SPAN_MIN
	VPMAXSW      P, Q, SPAN_MAX
	VPMADDWD     LINE, LINE, WHOLE
	XORL         R8, R8
	WALLS(0)
	CMPQ         R9, $const_lanes
	JLE          rings
	WALLS(const_lanes)

rings:
	TESTQ R10, R10
	JZ    done

	// The root is that of the Go function, and as exact.
	VCVTDQ2PD    X6, X7
	VSQRTSD      X7, X7, X7
	VCVTTPD2DQX  X7, X7
	VPBROADCASTD X7, LENGTH
	RINGS(0)
	CMPQ         R10, $const_lanes
	JLE          done
	RINGS(const_lanes)

done:
	TZCNTL  R8, R8
	MOVB    R8, surroundings_first(DI)(BX*1)
	MOVQ    R12, AX
	BTSQ    BX, AX
	BTQ     R8, R11
	CMOVQCS AX, R12
	BLSRQ   SI, SI
	JNZ     line
	MOVQ    R12, ret+24(FP)
	VZEROUPPER
	RET

#undef P
#undef Q
#undef LINE
#undef NORMAL
#undef SPAN_MIN
#undef SPAN_MAX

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

// func screened(pieces *[MaxPieces]Piece, screens Set, p Point, targets *[lanes]Point) uint8
TEXT ·screened(SB), NOSPLIT, $448-33
	MOVQ         pieces+0(FP), DI
	MOVQ         screens+8(FP), BX
	MOVQ         targets+24(FP), SI
	VBROADCASTSS p_X+16(FP), Y1
	VBROADCASTSS p_Y+20(FP), Y2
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
	IMUL3Q       $Piece__size, AX, AX
	VPBROADCASTQ (Piece_Box+Box_Min)(DI)(AX*1), BOX_MIN
	VPBROADCASTQ (Piece_Box+Box_Max)(DI)(AX*1), BOX_MAX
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
	MOVB      AX, ret+32(FP)
	VZEROUPPER
	RET
