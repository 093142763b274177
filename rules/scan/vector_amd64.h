// POINT copies a point from the arguments into each 64-bit lane of a register.
#define POINT(x, y, to) \
	VBROADCASTSS x, Y0; \
	VBROADCASTSS y, Y1; \
	VPUNPCKLDQ   Y1, Y0, to

#define BYTES(value, low, to) \
	MOVL         $value, AX; \
	VMOVD        AX, low;    \
	VPBROADCASTB low, to

// PAIR loads the place, conditions, seat and status of the kth of eight models, and of the one four after it.
#define PAIR(k, low, both) \
	VMOVDQU     (model_At+k*model__size)(BX), low; \
	VINSERTI128 $1, (model_At+(k+4)*model__size)(BX), both, both
