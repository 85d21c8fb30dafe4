//go:build amd64 && !purego

#include "textflag.h"

// FLOATS finds the extremes of the cells at SI, given +Inf in Y0 and -Inf in Y1. x + (x - x) makes NaN of an
// infinity, and MIN and MAX keep the extreme so far where the other operand is NaN.
#define STEP(SUB, ADD, MIN, MAX, offset, low, high) \
	VMOVDQU offset(SI), Y4; \
	SUB     Y4, Y4, Y5;     \
	ADD     Y5, Y4, Y4;     \
	MIN     low, Y4, low;   \
	MAX     high, Y4, high

#define FLOATS(SUB, ADD, MIN, MAX) \
	VMOVDQA Y0, Y2;                       \
	VMOVDQA Y1, Y3;                       \
step:                                     \
	STEP(SUB, ADD, MIN, MAX, 0, Y0, Y1);  \
	STEP(SUB, ADD, MIN, MAX, 32, Y2, Y3); \
	ADDQ    $64, SI;                      \
	SUBQ    $64, CX;                      \
	JGT     step;                         \
	MIN     Y2, Y0, Y0;                   \
	MAX     Y3, Y1, Y1

#define RETURN \
	VMOVDQU Y0, (DI);   \
	VMOVDQU Y1, 32(DI); \
	VZEROUPPER;         \
	RET

// func extremesFloat32AVX2(cells []byte) [8]uint64
TEXT ·extremesFloat32AVX2(SB), NOSPLIT, $0-88
	MOVQ     cells_base+0(FP), SI
	MOVQ     cells_len+8(FP), CX
	LEAQ     ret+24(FP), DI
	VPCMPEQD Y1, Y1, Y1
	VPSLLD   $24, Y1, Y0
	VPSRLD   $1, Y0, Y0
	VPSLLD   $23, Y1, Y1
	FLOATS(VSUBPS, VADDPS, VMINPS, VMAXPS)
	RETURN

// func extremesFloat64AVX2(cells []byte) [8]uint64
TEXT ·extremesFloat64AVX2(SB), NOSPLIT, $0-88
	MOVQ     cells_base+0(FP), SI
	MOVQ     cells_len+8(FP), CX
	LEAQ     ret+24(FP), DI
	VPCMPEQD Y1, Y1, Y1
	VPSLLQ   $53, Y1, Y0
	VPSRLQ   $1, Y0, Y0
	VPSLLQ   $52, Y1, Y1
	FLOATS(VSUBPD, VADDPD, VMINPD, VMAXPD)
	RETURN

// No data is the least int32, so the minimum is taken of each cell less 1, which makes no data the greatest.
// func extremesInt32AVX2(cells []byte) [8]uint64
TEXT ·extremesInt32AVX2(SB), NOSPLIT, $0-88
	MOVQ     cells_base+0(FP), SI
	MOVQ     cells_len+8(FP), CX
	LEAQ     ret+24(FP), DI
	VPCMPEQD Y3, Y3, Y3
	VPSRLD   $1, Y3, Y0
	VPSLLD   $31, Y3, Y1

step:
	VPADDD  (SI), Y3, Y4
	VPADDD  32(SI), Y3, Y5
	VPMINSD Y4, Y0, Y0
	VPMINSD Y5, Y0, Y0
	VPMAXSD (SI), Y1, Y1
	VPMAXSD 32(SI), Y1, Y1
	ADDQ    $64, SI
	SUBQ    $64, CX
	JGT     step
	VPSUBD  Y3, Y0, Y0
	RETURN
