//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each lane holds a probe, and ends with its four features as four bytes.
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
CONSTANT(full, const_full)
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

// In sweepEights every lane holds the same site.
#define AT Y0
#define RADIUS Y1
#define ENTITY Y2
#define GAP Y3
#define IN_REACH Y4
#define APART Y5
#define FIRST Y8

// func sweepEights(p *probes, sites *site, n int, out *soundings)
TEXT ·sweepEights(SB), NOSPLIT, $0-32
	MOVQ         p+0(FP), SI
	MOVQ         out+24(FP), DI
	VPXOR        ZERO, ZERO, ZERO
	VMOVDQU      full<>(SB), FULL
	XORQ         DX, DX

eight:
	CMPQ    DX, probes_n(SI)
	JGE     done
	VMOVDQU probes_at(SI)(DX*4), AT
	VMOVDQU probes_radius(SI)(DX*4), RADIUS
	VMOVDQU probes_entity(SI)(DX*4), ENTITY
	VMOVDQU far<>(SB), GAP
	MOVQ    sites+8(FP), BX
	MOVQ    n+16(FP), CX

	// Count down from all of them, for each that is out of reach.
	VMOVD        CX, X4
	VPBROADCASTD X4, IN_REACH

site:
	DECQ         CX
	JL           store
	VPBROADCASTD site_grain(BX), APART
	VPSUBW       APART, AT, APART
	VPMADDWD     APART, APART, APART
	VCVTDQ2PS    APART, APART
	VSQRTPS      APART, APART
	VCVTTPS2DQ   APART, APART
	VPSLLD       $const_grainBits, APART, APART
	VPSUBD       RADIUS, APART, APART
	VPBROADCASTD site_entity(BX), Y6
	VPCMPEQD     Y6, ENTITY, Y6
	VPSRLD       $2, Y6, Y6
	VPADDD       Y6, APART, APART               // a probe is very far from itself
	VPBROADCASTD site_reach(BX), Y7
	VPCMPGTD     Y7, APART, Y7
	VPADDD       Y7, IN_REACH, IN_REACH
	VPBROADCASTD (site_Base+const_radiusAt)(BX), Y7
	VPSUBD       Y7, APART, APART
	VPMINSD      APART, GAP, GAP
	ADDQ         $site__size, BX
	JMP          site

store:
	TESTQ        DX, DX
	JNZ          scale
	VPBROADCASTD X3, FIRST

scale:
	VPSUBD  GAP, FIRST, Y5
	VPABSD  Y5, Y6
	VPMULLD six<>(SB), Y6, Y6
	VPSRLD  $9, Y6, Y6
	VPMINSD FULL, Y6, Y6
	VPSIGND Y5, Y6, Y5
	VPSLLD  $16, Y5, Y5             // Change
	VPADDD  six<>(SB), IN_REACH, Y6
	VPSLLD  $3, Y6, Y6
	VPSLLD  $5, IN_REACH, Y7
	VPMINSD Y6, Y7, Y6
	VPMINSD FULL, Y6, Y6
	VPSLLD  $8, Y6, Y6              // Count
	LENGTH(GAP, Y7)
	VPOR    Y5, Y6, Y5
	VPOR    Y5, GAP, GAP
	VMOVDQU GAP, (DI)(DX*4)
	ADDQ    $const_lanes, DX
	JMP     eight

done:
	VZEROUPPER
	RET

// In locateEights every lane holds the same piece, or the table's size, as grains.
#define LOW Y5
#define HIGH Y6
#define SIZE Y8
#define SCALE Y9

// NEAREST keeps the least square of the way from eight probes to a piece.
#define NEAREST(i, least) \
	VPMAXSW  (probes_at+32*i)(SI), LOW, Y7; \
	VPMINSW  HIGH, Y7, Y7;                  \
	VPSUBW   (probes_at+32*i)(SI), Y7, Y7;  \
	VPMADDWD Y7, Y7, Y7;                    \
	VPMINUD  Y7, least, least

// func locateEights(p *probes, pieces []table.Piece, cover table.Set, size grain, scale int32, out *footings)
TEXT ·locateEights(SB), NOSPLIT, $0-56
	MOVQ    p+0(FP), SI
	MOVQ    pieces_base+8(FP), CX
	MOVQ    cover+32(FP), BX
	MOVQ    out+48(FP), DI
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
	IMUL3Q         $const_pieceSize, AX, AX
	VBROADCASTI128 const_boxAt(CX)(AX*1), Y7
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
	VPBROADCASTW size_x+40(FP), Y0
	VPBROADCASTW size_y+42(FP), Y1
	VPUNPCKLWD   Y1, Y0, SIZE
	VBROADCASTSS scale+44(FP), SCALE
	XORQ         DX, DX

eight:
	CMPQ     DX, probes_n(SI)
	JGE      done
	VPMINSW  probes_at(SI)(DX*4), SIZE, Y0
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
	VPSUBD   probes_radius(SI)(DX*4), Y0, Y0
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
