//go:build arm64 && !purego

#include "textflag.h"

// Go's assembler lacks these instructions. Their operands are the numbers of V registers, with the result last.
#define THREE(code, m, n, d) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define TWO(code, n, d) WORD $(code | (n)<<5 | (d))
#define UQADD_16B(m, n, d) THREE(0x6e200c00, m, n, d)
#define SMIN_4S(m, n, d) THREE(0x4ea06c00, m, n, d)
#define USHL_4S(m, n, d) THREE(0x6ea04400, m, n, d)
#define FMUL_4S(m, n, d) THREE(0x6e20dc00, m, n, d)
#define FSUB_4S(m, n, d) THREE(0x4ea0d400, m, n, d)
#define FCMGT_4S(m, n, d) THREE(0x6ea0e400, m, n, d)
#define FRINTM_4S(n, d) TWO(0x4e219800, n, d)
#define FCVTZS_4S(n, d) TWO(0x4ea1b800, n, d)
#define FMINV_4S(n, d) TWO(0x6eb0f800, n, d)
#define SMINV_4S(n, d) TWO(0x4eb1a800, n, d)
#define UMINV_16B(n, d) TWO(0x6e31a800, n, d)

// STORE_BYTES narrows the 16 numbers in V0 to V3, and stores them at R0.
#define STORE_BYTES \
	VUZP1  V1.H8, V0.H8, V0.H8;    \
	VUZP1  V3.H8, V2.H8, V2.H8;    \
	VUZP1  V2.B16, V0.B16, V0.B16; \
	VST1.P [V0.B16], 16(R0)

// V4 flip, V5 its complement, V6 floor, V7 minus the shift, V8 255, V9 the least.
#define TO_BYTE(v, number) \
	VEOR  V4.B16, v.B16, v.B16; \
	VADD  V5.S4, v.S4, v.S4;    \
	SMIN_4S(number, 9, 9);      \
	VSUB  V6.S4, v.S4, v.S4;    \
	USHL_4S(7, number, number); \
	VUMIN V8.S4, v.S4, v.S4

// func toBytesVector(bytes []uint8, costs []int32, flip, floor int32, shift int) int32
TEXT ·toBytesVector(SB), NOSPLIT, $0-68
	MOVD bytes_base+0(FP), R0
	MOVD bytes_len+8(FP), R2
	MOVD costs_base+24(FP), R1
	MOVW flip+48(FP), R3
	VDUP R3, V4.S4
	MVN  R3, R3
	VDUP R3, V5.S4
	MOVW floor+52(FP), R3
	VDUP R3, V6.S4
	MOVD shift+56(FP), R3
	NEG  R3, R3
	VDUP R3, V7.S4
	MOVD $255, R3
	VDUP R3, V8.S4
	MOVD $0x7fffffff, R3
	VDUP R3, V9.S4

loop:
	VLD1.P 64(R1), [V0.S4, V1.S4, V2.S4, V3.S4]
	TO_BYTE(V0, 0)
	TO_BYTE(V1, 1)
	TO_BYTE(V2, 2)
	TO_BYTE(V3, 3)
	STORE_BYTES
	SUBS   $16, R2
	BNE    loop

	SMINV_4S(9, 0)
	FMOVS F0, R3
	MOVW  R3, ret+64(FP)
	RET

// KEEP_LESS replaces each lane of "least" by v's where that is less, which NaN never is.
#define KEEP_LESS(v, vNumber, least, leastNumber) \
	FCMGT_4S(vNumber, leastNumber, 10); \
	VBIT V10.B16, v.B16, least.B16

// V4 sign, V5 scale, V6 base, V8 255, V9 the least.
#define FLOAT_TO_BYTE(v, number) \
	FMUL_4S(4, number, number);    \
	KEEP_LESS(v, number, V9, 9);   \
	FMUL_4S(5, number, number);    \
	FRINTM_4S(number, number);     \
	FSUB_4S(6, number, number);    \
	VMOV V8.B16, V11.B16;          \
	KEEP_LESS(v, number, V11, 11); \
	FCVTZS_4S(11, number)

// func floatsToBytesVector(bytes []uint8, costs []float32, sign, scale, base float32) float32
TEXT ·floatsToBytesVector(SB), NOSPLIT, $0-68
	MOVD  bytes_base+0(FP), R0
	MOVD  bytes_len+8(FP), R2
	MOVD  costs_base+24(FP), R1
	FMOVS sign+48(FP), F4
	VDUP  V4.S[0], V4.S4
	FMOVS scale+52(FP), F5
	VDUP  V5.S[0], V5.S4
	FMOVS base+56(FP), F6
	VDUP  V6.S[0], V6.S4
	MOVD  $0x437f0000, R3 // 255
	VDUP  R3, V8.S4
	MOVD  $0x7f800000, R3 // +Inf
	VDUP  R3, V9.S4

loop:
	VLD1.P 64(R1), [V0.S4, V1.S4, V2.S4, V3.S4]
	FLOAT_TO_BYTE(V0, 0)
	FLOAT_TO_BYTE(V1, 1)
	FLOAT_TO_BYTE(V2, 2)
	FLOAT_TO_BYTE(V3, 3)
	STORE_BYTES
	SUBS   $16, R2
	BNE    loop

	FMINV_4S(9, 0)
	FMOVS F0, ret+64(FP)
	RET

// NEXT_BLOCK moves R3 on by a block, and the last block back so that it ends with the rest. R2 is that one's start.
#define NEXT_BLOCK(size, block, done) \
	CMP  R2, R3;         \
	BEQ  done;           \
	ADD  $size, R3;      \
	CMP  R2, R3;         \
	CSEL LT, R3, R2, R3; \
	B    block

// func leastByteSumVector(bytes []uint8, n int, offsets []int32) uint8
TEXT ·leastByteSumVector(SB), NOSPLIT, $0-57
	MOVD  bytes_base+0(FP), R0
	MOVD  n+24(FP), R2
	SUB   $64, R2
	MOVD  ZR, R3
	VMOVI $255, V8.B16

block:
	MOVD  offsets_base+32(FP), R4
	MOVD  offsets_len+40(FP), R5
	ADD   R0, R3, R1
	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	VMOVI $0, V2.B16
	VMOVI $0, V3.B16

term:
	MOVW.P 4(R4), R6
	ADD    R1, R6
	VLD1   (R6), [V4.B16, V5.B16, V6.B16, V7.B16]
	UQADD_16B(4, 0, 0)
	UQADD_16B(5, 1, 1)
	UQADD_16B(6, 2, 2)
	UQADD_16B(7, 3, 3)
	SUBS   $1, R5
	BNE    term

	VUMIN V1.B16, V0.B16, V0.B16
	VUMIN V3.B16, V2.B16, V2.B16
	VUMIN V2.B16, V0.B16, V0.B16
	VUMIN V0.B16, V8.B16, V8.B16
	NEXT_BLOCK(64, block, done)

done:
	UMINV_16B(8, 0)
	VMOV V0.B[0], R3
	MOVB R3, ret+56(FP)
	RET

// EACH applies an operation to the eight sums V0 to V7, with V16 to V23 or with themselves.
#define EACH(OP, a, b, c, d, e, f, g, h) \
	OP a.S4, V0.S4, V0.S4; \
	OP b.S4, V1.S4, V1.S4; \
	OP c.S4, V2.S4, V2.S4; \
	OP d.S4, V3.S4, V3.S4; \
	OP e.S4, V4.S4, V4.S4; \
	OP f.S4, V5.S4, V5.S4; \
	OP g.S4, V6.S4, V6.S4; \
	OP h.S4, V7.S4, V7.S4

// TERMS takes so many offsets from R4, and applies the entries that lie there beyond R7.
#define TERMS(OP, count, loop, end) \
	CBZ    count, end;                                \
loop:                                                     \
	MOVW.P 4(R4), R6;                                 \
	ADD    R6<<2, R7, R6;                             \
	VLD1.P 64(R6), [V16.S4, V17.S4, V18.S4, V19.S4];  \
	VLD1   (R6), [V20.S4, V21.S4, V22.S4, V23.S4];    \
	EACH(OP, V16, V17, V18, V19, V20, V21, V22, V23); \
	SUBS   $1, count;                                 \
	BNE    loop;                                      \
end:

// func sum32Vector(sums, entries []int32, r recipe) int32
TEXT ·sum32Vector(SB), NOSPLIT, $0-76
	MOVD sums_base+0(FP), R0
	MOVD sums_len+8(FP), R2
	MOVD entries_base+24(FP), R1
	MOVD r_base+48(FP), R10
	MOVD r_len+56(FP), R5
	ADD  R5<<2, R10, R5
	SUB  $32, R2
	MOVD ZR, R3
	MOVD $0x7fffffff, R6
	VDUP R6, V8.S4

block:
	MOVD R10, R4
	ADD  R3<<2, R1, R7
	EACH(VSUB, V0, V1, V2, V3, V4, V5, V6, V7)

stage:
	CMP    R5, R4
	BEQ    store
	EACH(VADD, V0, V1, V2, V3, V4, V5, V6, V7)
	MOVW.P 4(R4), R8
	MOVW.P 4(R4), R9
	TERMS(VADD, R8, adding, added)
	TERMS(VSUB, R9, subtracting, subtracted)
	B      stage

store:
	ADD    R3<<2, R0, R6
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R6)
	VST1   [V4.S4, V5.S4, V6.S4, V7.S4], (R6)
	SMIN_4S(1, 0, 0)
	SMIN_4S(3, 2, 2)
	SMIN_4S(5, 4, 4)
	SMIN_4S(7, 6, 6)
	SMIN_4S(2, 0, 0)
	SMIN_4S(6, 4, 4)
	SMIN_4S(4, 0, 0)
	SMIN_4S(0, 8, 8)
	NEXT_BLOCK(32, block, done)

done:
	SMINV_4S(8, 0)
	FMOVS F0, R3
	MOVW  R3, ret+72(FP)
	RET
