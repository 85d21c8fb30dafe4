//go:build arm64 && !purego

#include "go_asm.h"
#include "textflag.h"

// func sumRowsNEON(dst, src *uint64, sources *uint32, runs []run)
TEXT ·sumRowsNEON(SB), NOSPLIT, $0-48
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD sources+16(FP), R2
	MOVD runs_base+24(FP), R3
	MOVD runs_len+32(FP), R4

run:
	MOVWU run_count(R3), R5
	MOVWU run_size(R3), R6

row:
	MOVWU.P 4(R2), R8
	ADD     R8<<3, R1, R8
	VLD1    (R8), [V0.D2, V1.D2, V2.D2, V3.D2]
	SUBS    $1, R6, R7
	BEQ     store

term:
	MOVWU.P 4(R2), R8
	ADD     R8<<3, R1, R8
	VLD1    (R8), [V4.D2, V5.D2, V6.D2, V7.D2]
	VADD    V4.D2, V0.D2, V0.D2
	VADD    V5.D2, V1.D2, V1.D2
	VADD    V6.D2, V2.D2, V2.D2
	VADD    V7.D2, V3.D2, V3.D2
	SUBS    $1, R7
	BNE     term

store:
	VST1.P [V0.D2, V1.D2, V2.D2, V3.D2], 64(R0)
	SUBS   $1, R5
	BNE    row
	ADD    $run__size, R3
	SUBS   $1, R4
	BNE    run
	RET
