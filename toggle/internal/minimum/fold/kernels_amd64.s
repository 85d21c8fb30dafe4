//go:build amd64 && !purego

#include "go_asm.h"
#include "textflag.h"

// func sumRowsAVX2(dst, src *uint64, sources *uint32, runs []run)
TEXT ·sumRowsAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ sources+16(FP), BX
	MOVQ runs_base+24(FP), R8
	MOVQ runs_len+32(FP), R9

nextRun:
	MOVL run_count(R8), CX
	MOVL run_size(R8), R10

nextRow:
	LEAQ    (BX)(R10*4), DX // the end of this row's sources
	MOVL    (BX), AX
	VMOVDQU (SI)(AX*8), Y0
	VMOVDQU 32(SI)(AX*8), Y1
	ADDQ    $4, BX
	CMPQ    BX, DX
	JEQ     store

nextSource:
	MOVL   (BX), AX
	VPADDQ (SI)(AX*8), Y0, Y0
	VPADDQ 32(SI)(AX*8), Y1, Y1
	ADDQ   $4, BX
	CMPQ   BX, DX
	JNE    nextSource

store:
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	ADDQ    $64, DI
	DECL    CX
	JNZ     nextRow
	ADDQ    $run__size, R8
	DECQ    R9
	JNZ     nextRun
	VZEROUPPER
	RET

#define MAX16(from, most) VPMAXSW from, most, most
#define MAX32(from, most) VPMAXSD from, most, most
#define MAX64(from, most) \
	VMOVDQU   from, Y5;     \
	VPCMPGTQ  most, Y5, Y6; \
	VPBLENDVB Y6, Y5, most, most

// SI row, R8 run, R9 runs left, Y2 and Y3 the sum, Y4 the threshold.
// It leaves all ones in the lanes of Y0 where both halves of the sum fall short.
#define SUM_MAXIMA(MAX, GREATER, nextRun, nextGroup, nextRow, add) \
nextRun:                     \
	MOVL    run_count(R8), CX; \
	MOVL    run_size(R8), R10; \
	SHLQ    $6, R10;         \
nextGroup:                   \
	LEAQ    (SI)(R10*1), DX; \
	VMOVDQU (SI), Y0;        \
	VMOVDQU 32(SI), Y1;      \
	ADDQ    $64, SI;         \
	CMPQ    SI, DX;          \
	JEQ     add;             \
nextRow:                     \
	MAX(0(SI), Y0);          \
	MAX(32(SI), Y1);         \
	ADDQ    $64, SI;         \
	CMPQ    SI, DX;          \
	JNE     nextRow;         \
add:                         \
	VPADDQ  Y0, Y2, Y2;      \
	VPADDQ  Y1, Y3, Y3;      \
	DECL    CX;              \
	JNZ     nextGroup;       \
	ADDQ    $run__size, R8;  \
	DECQ    R9;              \
	JNZ     nextRun;         \
	GREATER Y2, Y4, Y0;      \
	GREATER Y3, Y4, Y1;      \
	VPAND   Y1, Y0, Y0;      \
	JMP     done

// func sumMaximaAVX2(sum *row, table *uint64, groups []run, threshold uint64, laneBits int) bool
TEXT ·sumMaximaAVX2(SB), NOSPLIT, $0-57
	MOVQ         sum+0(FP), DI
	MOVQ         table+8(FP), SI
	MOVQ         groups_base+16(FP), R8
	MOVQ         groups_len+24(FP), R9
	VPBROADCASTQ threshold+40(FP), Y4
	MOVQ         laneBits+48(FP), AX
	VPXOR        Y2, Y2, Y2
	VPXOR        Y3, Y3, Y3
	CMPQ         AX, $32
	JEQ          run32
	JGT          run64
	SUM_MAXIMA(MAX16, VPCMPGTW, run16, group16, row16, add16)
	SUM_MAXIMA(MAX32, VPCMPGTD, run32, group32, row32, add32)
	SUM_MAXIMA(MAX64, VPCMPGTQ, run64, group64, row64, add64)

done:
	VMOVDQU   Y2, (DI)
	VMOVDQU   Y3, 32(DI)
	VPMOVMSKB Y0, AX
	INCL      AX
	SETNE     ret+56(FP)
	VZEROUPPER
	RET
