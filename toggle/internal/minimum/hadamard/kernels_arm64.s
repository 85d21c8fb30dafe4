//go:build arm64 && !purego

#include "go_asm.h"
#include "textflag.h"

// Each kernel is a macro over the arrangement for a lane size, and jumps to one of its three copies.
#define BY_SIZE(size) \
	CMP $4, size; \
	BEQ words;    \
	BGT doubles

// R0 block, R1 sign rows, R2 packedTerm, R3 terms left, R4 block number.
#define SCATTER(T, loop) \
loop:                                    \
	MOVD  packedTerm_high(R2), R5;   \
	AND   R4, R5;                    \
	FMOVD R5, F0;                    \
	VCNT  V0.B8, V0.B8;              \
	VUADDLV V0.B8, V0;               \
	FMOVD F0, R5;                    \
	AND   $1, R5;                    \
	MOVWU packedTerm_signs(R2), R6;  \
	ADD   R5<<5, R6;                 \
	ADD   R1, R6;                    \
	MOVWU packedTerm_row(R2), R7;    \
	ADD   R0, R7;                    \
	MOVD  packedTerm_weight(R2), R5; \
	VDUP  R5, V0.D2;                 \
	VLD1  (R6), [V2.B16, V3.B16];    \
	VLD1  (R7), [V4.B16, V5.B16];    \
	VEOR  V3.B16, V0.B16, V1.B16;    \
	VEOR  V2.B16, V0.B16, V0.B16;    \
	VSUB  V2.T, V4.T, V4.T;          \
	VSUB  V3.T, V5.T, V5.T;          \
	VADD  V0.T, V4.T, V4.T;          \
	VADD  V1.T, V5.T, V5.T;          \
	VST1  [V4.B16, V5.B16], (R7);    \
	ADD   $packedTerm__size, R2;     \
	SUBS  $1, R3;                    \
	BNE   loop;                      \
	RET

// func scatterVector(block, signs unsafe.Pointer, terms []packedTerm, number uint64, size int)
TEXT ·scatterVector(SB), NOSPLIT, $0-56
	MOVD block+0(FP), R0
	MOVD signs+8(FP), R1
	MOVD terms_base+16(FP), R2
	MOVD terms_len+24(FP), R3
	MOVD number+40(FP), R4
	MOVD size+48(FP), R5
	BY_SIZE(R5)
	SCATTER(H8, halves)
	SCATTER(S4, words)
	SCATTER(D2, doubles)

#define PAIR(T, a, b, sum, difference) \
	VADD b.T, a.T, sum.T; \
	VSUB b.T, a.T, difference.T

// R1 source, R0 destination, R2 end of source, R3 stride, R4 bytes left before the next set of 8 strides,
// R5 seven strides.
#define BUTTERFLIES(T, loop) \
loop:                              \
	MOVD   R1, R6;             \
	MOVD   R0, R7;             \
	VLD1.P (R6)(R3), [V0.B16]; \
	VLD1.P (R6)(R3), [V1.B16]; \
	VLD1.P (R6)(R3), [V2.B16]; \
	VLD1.P (R6)(R3), [V3.B16]; \
	VLD1.P (R6)(R3), [V4.B16]; \
	VLD1.P (R6)(R3), [V5.B16]; \
	VLD1.P (R6)(R3), [V6.B16]; \
	VLD1   (R6), [V7.B16];     \
	PAIR(T, V0, V1, V8, V9);   \
	PAIR(T, V2, V3, V10, V11); \
	PAIR(T, V4, V5, V12, V13); \
	PAIR(T, V6, V7, V14, V15); \
	PAIR(T, V8, V10, V0, V2);  \
	PAIR(T, V9, V11, V1, V3);  \
	PAIR(T, V12, V14, V4, V6); \
	PAIR(T, V13, V15, V5, V7); \
	PAIR(T, V0, V4, V8, V12);  \
	PAIR(T, V1, V5, V9, V13);  \
	PAIR(T, V2, V6, V10, V14); \
	PAIR(T, V3, V7, V11, V15); \
	VST1.P [V8.B16], (R7)(R3);  \
	VST1.P [V9.B16], (R7)(R3);  \
	VST1.P [V10.B16], (R7)(R3); \
	VST1.P [V11.B16], (R7)(R3); \
	VST1.P [V12.B16], (R7)(R3); \
	VST1.P [V13.B16], (R7)(R3); \
	VST1.P [V14.B16], (R7)(R3); \
	VST1   [V15.B16], (R7);     \
	ADD    $16, R1;            \
	ADD    $16, R0;            \
	SUBS   $16, R4;            \
	BNE    loop;               \
	MOVD   R3, R4;             \
	ADD    R5, R1;             \
	ADD    R5, R0;             \
	CMP    R2, R1;             \
	BLO    loop;               \
	RET

// func butterfliesVector(dst, src unsafe.Pointer, bytes, stride, size int)
TEXT ·butterfliesVector(SB), NOSPLIT, $0-40
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD bytes+16(FP), R2
	MOVD stride+24(FP), R3
	MOVD size+32(FP), R6
	ADD  R1, R2
	MOVD R3, R4
	LSL  $3, R3, R5
	SUB  R3, R5
	BY_SIZE(R6)
	BUTTERFLIES(H8, halves)
	BUTTERFLIES(S4, words)
	BUTTERFLIES(D2, doubles)

// ABOVE is CMGT, which Go's assembler lacks: it compares the register of a number with V8, in lanes of 2^log bytes.
#define ABOVE(log, number) WORD $(0x4e283400 | (log)<<22 | (number)<<5 | (number))

// R0 block, R3 offset, R1 bytes, V8 limit.
#define SKIP_RUNS(log, loop) \
loop:                                                    \
	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	VLD1.P 64(R0), [V4.B16, V5.B16, V6.B16, V7.B16]; \
	ABOVE(log, 0); ABOVE(log, 1); ABOVE(log, 2); ABOVE(log, 3); \
	ABOVE(log, 4); ABOVE(log, 5); ABOVE(log, 6); ABOVE(log, 7); \
	VORR   V1.B16, V0.B16, V0.B16;                   \
	VORR   V3.B16, V2.B16, V2.B16;                   \
	VORR   V5.B16, V4.B16, V4.B16;                   \
	VORR   V7.B16, V6.B16, V6.B16;                   \
	VORR   V2.B16, V0.B16, V0.B16;                   \
	VORR   V6.B16, V4.B16, V4.B16;                   \
	VORR   V4.B16, V0.B16, V0.B16;                   \
	VMOV   V0.D[0], R4;                              \
	VMOV   V0.D[1], R5;                              \
	ORR    R5, R4;                                   \
	CBNZ   R4, done;                                 \
	ADD    $128, R3;                                 \
	CMP    R1, R3;                                   \
	BLT    loop;                                     \
	B      done

// func skipRunsVector(block unsafe.Pointer, bytes int, limit uint64, size int) int
TEXT ·skipRunsVector(SB), NOSPLIT, $0-40
	MOVD block+0(FP), R0
	MOVD bytes+8(FP), R1
	MOVD limit+16(FP), R2
	VDUP R2, V8.D2
	MOVD size+24(FP), R2
	MOVD ZR, R3
	BY_SIZE(R2)
	SKIP_RUNS(1, halves)
	SKIP_RUNS(2, words)
	SKIP_RUNS(3, doubles)

done:
	MOVD R3, ret+32(FP)
	RET
