//go:build amd64 && !purego

#include "go_asm.h"
#include "textflag.h"

// Two rows of a patch are four vectors. DI destination, SI values, R8 anchor, R9 stride and R10 that in bytes,
// R12 and R13 the start and the end of the runs.
#define START \
	LEAQ  (SI)(R8*8), R8;  \
	LEAQ  (R9*8), R10;     \
	IMULQ $run__size, R13; \
	ADDQ  R12, R13

#define CLEAR(a, b, c, d) VXORPD a, a, a; VXORPD b, b, b; VXORPD c, c, c; VXORPD d, d, d

// FIND_RUN points AX at the cells of the run at BX, and sets CX to their number.
#define FIND_RUN \
	MOVQ  run_Row(BX), AX;  \
	IMULQ R9, AX;           \
	ADDQ  run_From(BX), AX; \
	LEAQ  (R8)(AX*8), AX;   \
	MOVQ  run_To(BX), CX;   \
	SUBQ  run_From(BX), CX

// NEXT_RUN adds the sums Y4 to Y7, times the run's weight, to Y0 to Y3.
#define NEXT_RUN(label) \
	VBROADCASTSD run_Weight(BX), Y15;                 \
	VMULPD       Y15, Y4, Y4; VADDPD Y4, Y0, Y0;      \
	VMULPD       Y15, Y5, Y5; VADDPD Y5, Y1, Y1;      \
	VMULPD       Y15, Y6, Y6; VADDPD Y6, Y2, Y2;      \
	VMULPD       Y15, Y7, Y7; VADDPD Y7, Y3, Y3;      \
	ADDQ         $run__size, BX;                      \
	CMPQ         BX, R13;                             \
	JNE          label

#define STORE(to) VMOVUPD Y0, (to); VMOVUPD Y1, 32(to); VMOVUPD Y2, 64(to); VMOVUPD Y3, 96(to)

// ADD_CELL adds the cell at AX of each site, moves on, and sets the flags by the cells that are left.
#define ADD_CELL(a, b, c, d) \
	VADDPD (AX), a, a;          \
	VADDPD 32(AX), b, b;        \
	VADDPD (AX)(R10*1), c, c;   \
	VADDPD 32(AX)(R10*1), d, d; \
	ADDQ   $8, AX;              \
	DECQ   CX

// func weighRunsAVX2(dst *float64, values []float64, anchor, stride int, runs []tiles.Run)
TEXT ·weighRunsAVX2(SB), NOSPLIT, $0-72
	MOVQ dst+0(FP), DI
	MOVQ values_base+8(FP), SI
	MOVQ anchor+32(FP), R8
	MOVQ stride+40(FP), R9
	MOVQ runs_base+48(FP), R12
	MOVQ runs_len+56(FP), R13
	START
	CLEAR(Y0, Y1, Y2, Y3)
	MOVQ R12, BX

nextRun:
	FIND_RUN
	CLEAR(Y4, Y5, Y6, Y7)
	CLEAR(Y8, Y9, Y10, Y11)

nextPair:
	ADD_CELL(Y4, Y5, Y6, Y7)
	JZ  summed
	ADD_CELL(Y8, Y9, Y10, Y11)
	JNZ nextPair

summed:
	VADDPD Y8, Y4, Y4
	VADDPD Y9, Y5, Y5
	VADDPD Y10, Y6, Y6
	VADDPD Y11, Y7, Y7
	NEXT_RUN(nextRun)
	STORE(DI)
	VZEROUPPER
	RET

// The origins are in Y8 to Y11. For the second pass, the means wait at DI.
#define FROM_ORIGIN(cell, origin, mean, sum) VMOVUPD cell, Y12; VSUBPD origin, Y12, Y12; VADDPD Y12, sum, sum
#define SQUARED(cell, origin, mean, sum) \
	VMOVUPD cell, Y12;        \
	VSUBPD  origin, Y12, Y12; \
	VSUBPD  mean, Y12, Y12;   \
	VMULPD  Y12, Y12, Y12;    \
	VADDPD  Y12, sum, sum

// PASS sets Y0 to Y3 to the weighted sum of a term of each cell.
#define PASS(TERM, nextRun, nextCell) \
	CLEAR(Y0, Y1, Y2, Y3);                \
	MOVQ R12, BX;                         \
nextRun:                                  \
	FIND_RUN;                             \
	CLEAR(Y4, Y5, Y6, Y7);                \
nextCell:                                 \
	TERM((AX), Y8, (DI), Y4);             \
	TERM(32(AX), Y9, 32(DI), Y5);         \
	TERM((AX)(R10*1), Y10, 64(DI), Y6);   \
	TERM(32(AX)(R10*1), Y11, 96(DI), Y7); \
	ADDQ $8, AX;                          \
	DECQ CX;                              \
	JNZ  nextCell;                        \
	NEXT_RUN(nextRun)

// func squaredDeviationsAVX2(
//	dst *float64, values []float64, anchor, stride int, runs []tiles.Run, origin int, weight float64)
TEXT ·squaredDeviationsAVX2(SB), NOSPLIT, $0-88
	MOVQ         dst+0(FP), DI
	MOVQ         values_base+8(FP), SI
	MOVQ         anchor+32(FP), R8
	MOVQ         stride+40(FP), R9
	MOVQ         runs_base+48(FP), R12
	MOVQ         runs_len+56(FP), R13
	MOVQ         origin+72(FP), AX
	VBROADCASTSD weight+80(FP), Y14
	START
	LEAQ         (SI)(AX*8), AX
	VMOVUPD      (AX), Y8
	VMOVUPD      32(AX), Y9
	VMOVUPD      (AX)(R10*1), Y10
	VMOVUPD      32(AX)(R10*1), Y11
	PASS(FROM_ORIGIN, meanRun, meanCell)
	VDIVPD       Y14, Y0, Y0
	VDIVPD       Y14, Y1, Y1
	VDIVPD       Y14, Y2, Y2
	VDIVPD       Y14, Y3, Y3
	STORE(DI)
	PASS(SQUARED, squareRun, squareCell)
	STORE(DI)
	VZEROUPPER
	RET
