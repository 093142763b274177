//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each lane holds a probe, and every lane the same site.
#define AT Y0
#define RADIUS Y1
#define ENTITY Y2
#define GAP Y3
#define IN_REACH Y4
#define APART Y5
#define FAR Y8

// func sweepEights(p *probes, sites *site, n int, out *soundings)
TEXT ·sweepEights(SB), NOSPLIT, $0-32
	MOVQ         p+0(FP), SI
	MOVQ         out+24(FP), DI
	MOVL         $const_far, AX
	VMOVD        AX, X8
	VPBROADCASTD X8, FAR
	XORQ         DX, DX

eight:
	CMPQ    DX, probes_n(SI)
	JGE     done
	VMOVDQU probes_at(SI)(DX*4), AT
	VMOVDQU probes_radius(SI)(DX*4), RADIUS
	VMOVDQU probes_entity(SI)(DX*4), ENTITY
	VMOVDQU FAR, GAP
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
	VMOVDQU GAP, soundings_gap(DI)(DX*4)
	VMOVDQU IN_REACH, soundings_inReach(DI)(DX*4)
	ADDQ    $const_lanes, DX
	JMP     eight

done:
	VZEROUPPER
	RET
