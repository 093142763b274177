//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each lane holds a site that is measured from, and ends with its four features as four bytes.
#define ZERO Y14
#define FULL Y13

// CONSTANT declares eight copies of a word.
#define CONSTANT(name, word) \
	DATA name<>+0(SB)/8, $((word)*0x100000001);  \
	DATA name<>+8(SB)/8, $((word)*0x100000001);  \
	DATA name<>+16(SB)/8, $((word)*0x100000001); \
	DATA name<>+24(SB)/8, $((word)*0x100000001); \
	GLOBL name<>(SB), RODATA|NOPTR, $32

CONSTANT(six, 6)
CONSTANT(sixty, 60)
CONSTANT(full, 127)
CONSTANT(eights, 0x08080808)
CONSTANT(far, const_far)
CONSTANT(beside, const_besideCover+1)
CONSTANT(last, const_lastGrain*0x10001)

// LENGTH is the function Length, in place.
#define LENGTH(d, spare) \
	VPMAXSD ZERO, d, d;            \
	VPMULLD six<>(SB), d, spare;   \
	VPSRLD  $10, spare, spare;     \
	VPSRLD  $10, d, d;             \
	VPADDD  sixty<>(SB), d, d;     \
	VPMINSD spare, d, d;           \
	VPMINSD FULL, d, d

// numbers has the first eight, each in all four bytes of its lane.
DATA numbers<>+0(SB)/8, $0x0101010100000000
DATA numbers<>+8(SB)/8, $0x0303030302020202
DATA numbers<>+16(SB)/8, $0x0505050504040404
DATA numbers<>+24(SB)/8, $0x0707070706060606
GLOBL numbers<>(SB), RODATA|NOPTR, $32

// In sweepEights every lane holds the same other site.
#define AT Y0
#define RADIUS Y1
#define NUMBER Y2
#define GAP Y3
#define IN_REACH Y4
#define APART Y5
#define FIRST Y8

// func sweepEights(s *Sites, first, n int, others []uint8, out *Soundings)
TEXT ·sweepEights(SB), NOSPLIT, $0-56
	MOVQ         s+0(FP), SI
	MOVQ         first+8(FP), R8
	MOVQ         n+16(FP), R9
	MOVQ         others_base+24(FP), BX
	MOVQ         out+48(FP), DI
	VPXOR        ZERO, ZERO, ZERO
	VMOVDQU      full<>(SB), FULL
	VMOVD        R8, X2
	VPBROADCASTB X2, NUMBER
	VPADDB       numbers<>(SB), NUMBER, NUMBER
	MOVQ         R8, DX
	ADDQ         R8, R9

eight:
	VMOVDQU Sites_at(SI)(DX*4), AT
	VMOVDQU Sites_radius(SI)(DX*4), RADIUS
	VMOVDQU far<>(SB), GAP
	MOVQ    others_len+32(FP), CX

	// Count down from all of them, for each that is out of reach.
	VMOVD        CX, X4
	VPBROADCASTD X4, IN_REACH
	DECQ         CX
	JL           store

other:
	MOVBLZX      (BX)(CX*1), AX
	VPBROADCASTD Sites_at(SI)(AX*4), APART
	VPSUBW       APART, AT, APART
	VPMADDWD     APART, APART, APART
	VCVTDQ2PS    APART, APART
	VSQRTPS      APART, APART
	VCVTTPS2DQ   APART, APART
	VPSLLD       $const_grainBits, APART, APART
	VPSUBD       RADIUS, APART, APART
	VPBROADCASTB (BX)(CX*1), Y6
	VPCMPEQD     Y6, NUMBER, Y6
	VPSRLD       $2, Y6, Y6
	VPADDD       Y6, APART, APART               // a site is very far from itself
	VPBROADCASTD Sites_reach(SI)(AX*4), Y7
	VPCMPGTD     Y7, APART, Y7
	VPADDD       Y7, IN_REACH, IN_REACH
	VPBROADCASTD Sites_radius(SI)(AX*4), Y7
	VPSUBD       Y7, APART, APART
	VPMINSD      APART, GAP, GAP
	DECQ         CX
	JGE          other

store:
	CMPQ         DX, R8
	JNE          scale
	VPBROADCASTD X3, FIRST

scale:
	VPSUBD  GAP, FIRST, Y5
	VPABSD  Y5, Y6
	VPMULLD six<>(SB), Y6, Y6
	VPSRLD  $9, Y6, Y6
	VPMINSD FULL, Y6, Y6
	VPSIGND Y5, Y6, Y5
	VPSLLW  $8, Y5, Y5
	VPBLENDW $0xaa, ZERO, Y5, Y5    // Change
	VPADDD  six<>(SB), IN_REACH, Y6
	VPSLLD  $3, Y6, Y6
	VPSLLD  $5, IN_REACH, Y7
	VPMINSD Y6, Y7, Y6
	VPMINSD FULL, Y6, Y6
	VPSLLD  $16, Y6, Y6             // Count
	LENGTH(GAP, Y7)
	VPOR    Y5, Y6, Y5
	VPOR    Y5, GAP, GAP
	VMOVDQU GAP, (DI)(DX*4)
	VPADDB  eights<>(SB), NUMBER, NUMBER
	ADDQ    $const_lanes, DX
	CMPQ    DX, R9
	JL      eight
	VZEROUPPER
	RET

// In locateForty every lane holds the same piece, or the table's size, as grains.
#define LOW Y5
#define HIGH Y6
#define SIZE Y8
#define SCALE Y9

// NEAREST keeps the least square of the way from eight sites to a piece.
#define NEAREST(i, least) \
	VPMAXSW  (Sites_at+32*i)(SI), LOW, Y7; \
	VPMINSW  HIGH, Y7, Y7;                  \
	VPSUBW   (Sites_at+32*i)(SI), Y7, Y7;  \
	VPMADDWD Y7, Y7, Y7;                    \
	VPMINUD  Y7, least, least

// func locateForty(s *Sites, first, n int, pieces []table.Piece, cover table.Set, size grain, scale int32, out *Footings)
TEXT ·locateForty(SB), NOSPLIT, $0-72
	MOVQ    s+0(FP), SI
	MOVQ    first+8(FP), AX
	MOVQ    pieces_base+24(FP), CX
	MOVQ    cover+48(FP), BX
	MOVQ    out+64(FP), DI
	LEAQ    (SI)(AX*4), SI
	LEAQ    (DI)(AX*4), DI
	VPXOR   ZERO, ZERO, ZERO
	VMOVDQU full<>(SB), FULL
	VMOVDQU far<>(SB), Y0
	VMOVDQU Y0, Y1
	VMOVDQU Y0, Y2
	VMOVDQU Y0, Y3
	VMOVDQU Y0, Y4

piece:
	TZCNTQ         BX, AX
	JCS            found
	BLSRQ          BX, BX
	IMUL3Q         $piece__size, AX, AX
	VBROADCASTI128 piece_Box(CX)(AX*1), Y7
	VPSRAD         $const_grainBits, Y7, Y7
	VPACKUSDW      Y7, Y7, Y7
	VPMINUW        last<>(SB), Y7, Y7
	VPSHUFD        $0x00, Y7, LOW
	VPSHUFD        $0x55, Y7, HIGH
	NEAREST(0, Y0)
	NEAREST(1, Y1)
	NEAREST(2, Y2)
	NEAREST(3, Y3)
	NEAREST(4, Y4)
	JMP            piece

found:
	VMOVDQU      Y0, (DI)
	VMOVDQU      Y1, 32(DI)
	VMOVDQU      Y2, 64(DI)
	VMOVDQU      Y3, 96(DI)
	VMOVDQU      Y4, 128(DI)
	VPBROADCASTW size_x+56(FP), Y0
	VPBROADCASTW size_y+58(FP), Y1
	VPUNPCKLWD   Y1, Y0, SIZE
	VBROADCASTSS scale+60(FP), SCALE
	XORQ         DX, DX

eight:
	CMPQ     DX, n+16(FP)
	JGE      done
	VPMINSW  Sites_at(SI)(DX*4), SIZE, Y0
	VPSUBW   Y0, SIZE, Y1
	VPSUBW   Y1, Y0, Y2                       // twice the way from the centre
	VPSLLD   $16, Y2, Y3
	VPSRAD   $16, Y3, Y3
	VPMULLD  SCALE, Y3, Y3
	VPSRLD   $const_scaleBits, Y3, Y3         // x
	VPSRAD   $16, Y2, Y2
	VPMULLD  SCALE, Y2, Y2
	VPSRLD   $const_scaleBits, Y2, Y2
	VPSLLD   $8, Y2, Y2                       // y
	VPMINSW  Y0, Y1, Y0
	VPSRLD   $16, Y0, Y1
	VPMINSW  Y0, Y1, Y0
	VPSLLD   $const_grainBits, Y0, Y0
	VPSUBD   Sites_radius(SI)(DX*4), Y0, Y0
	LENGTH(Y0, Y1)
	VPSLLD   $16, Y0, Y0                      // edgeGap
	VPCMPEQD (DI)(DX*4), ZERO, Y4
	VPSRLD   $25, Y4, Y4
	VMOVDQU  beside<>(SB), Y1
	VPCMPGTD (DI)(DX*4), Y1, Y1
	VPSRLD   $26, Y1, Y1
	VPOR     Y1, Y4, Y4
	VPSLLD   $24, Y4, Y4                      // cover
	VPOR     Y2, Y3, Y2
	VPOR     Y0, Y4, Y0
	VPOR     Y0, Y2, Y0
	VMOVDQU  Y0, (DI)(DX*4)
	ADDQ     $const_lanes, DX
	JMP      eight

done:
	VZEROUPPER
	RET
