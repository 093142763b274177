//go:build !purego

#include "textflag.h"

// PLACES loads places k and k+4 into one register, so that nearly every place's better neighbour is in the same lane.
#define PLACES(k, to) \
	VMOVQ   (8*k)(DI), to; \
	VMOVHPD (8*k+32)(DI), to, to

#define STORE_PLACES(k, from) \
	VMOVQ   from, (8*k)(DI); \
	VMOVHPD from, (8*k+32)(DI)

// func insertKeys(places *[lanes]int64, keys []int64, some Set)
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
