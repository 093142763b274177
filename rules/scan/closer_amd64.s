//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// order undoes what packing does to the order of the targets, which it moves in pairs.
DATA order<>+0(SB)/8, $0x0b0a030209080100
DATA order<>+8(SB)/8, $0x0f0e07060d0c0504
DATA order<>+16(SB)/8, $0x0b0a030209080100
DATA order<>+24(SB)/8, $0x0f0e07060d0c0504
GLOBL order<>(SB), RODATA|NOPTR, $32

#define P Y4
#define LIMIT Y5

// EIGHT leaves a sign bit for each of eight targets that is closer. A step that does not fit 16 bits saturates.
#define EIGHT(i, signs) \
	VPSUBD    (Targets_points+64*i)(SI), P, signs; \
	VPSUBD    (Targets_points+64*i+32)(SI), P, Y6; \
	VPACKSSDW Y6, signs, signs;                    \
	VPMADDWD  signs, signs, signs;                 \
	VPSUBD    LIMIT, signs, signs

// func closerAll(targets *Targets, p table.Point, limit int32) uint32
TEXT ·closerAll(SB), NOSPLIT, $0-28
	MOVQ         targets+0(FP), SI
	POINT(p_X+8(FP), p_Y+12(FP), P)
	VBROADCASTSS limit+16(FP), LIMIT
	EIGHT(0, Y0)
	EIGHT(1, Y1)
	EIGHT(2, Y2)
	EIGHT(3, Y3)
	VPACKSSDW    Y1, Y0, Y0
	VPACKSSDW    Y3, Y2, Y2
	VPACKSSWB    Y2, Y0, Y0
	VPERMQ       $0xd8, Y0, Y0
	VPSHUFB      order<>(SB), Y0, Y0
	VPMOVMSKB    Y0, AX
	MOVQ         Targets_n(SI), CX
	BZHIL        CX, AX, AX
	MOVL         AX, ret+24(FP)
	VZEROUPPER
	RET
