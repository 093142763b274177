// POINT copies a point from the arguments into each 64-bit lane of a register.
#define POINT(x, y, to) \
	VBROADCASTSS x, Y0; \
	VBROADCASTSS y, Y1; \
	VPUNPCKLDQ   Y1, Y0, to

#define BYTES(value, low, to) \
	MOVL         $value, AX; \
	VMOVD        AX, low;    \
	VPBROADCASTB low, to
