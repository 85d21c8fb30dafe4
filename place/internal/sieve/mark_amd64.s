//go:build amd64 && !purego

#include "textflag.h"

#define NOT_AT_LEAST $0x19 // less, or NaN
#define NOT_AT_MOST $0x16  // greater, or NaN

// Each of these sets the lanes of y whose cells lie outside the interval from Y6 to Y7.
#define OUTSIDE_INT(offset, y) \
	VMOVDQU  offset(SI), y \
	VPCMPGTD y, Y6, Y4     \
	VPCMPGTD Y7, y, y      \
	VPOR     Y4, y, y

#define OUTSIDE_FLOAT(offset, y) \
	VMOVUPS offset(SI), y           \
	VCMPPS  NOT_AT_LEAST, Y6, y, Y4 \
	VCMPPS  NOT_AT_MOST, Y7, y, y   \
	VORPS   Y4, y, y

// Packing works within each half of a register. This order of the groups of four bytes undoes that.
#define LOAD_ORDER \
	MOVQ      $0x0703060205010400, AX \
	VMOVQ     AX, X5                  \
	VPMOVZXBD X5, Y5

// MARK32 sets a bit for each of 32 cells that isn't outside, and goes to label while CX counts more.
#define MARK32(label) \
	VPACKSSDW Y1, Y0, Y0 \
	VPACKSSDW Y3, Y2, Y2 \
	VPACKSSWB Y2, Y0, Y0 \
	VPERMD    Y0, Y5, Y0 \
	VPMOVMSKB Y0, AX     \
	NOTL      AX         \
	ORL       AX, (DI)   \
	ADDQ      $128, SI   \
	ADDQ      $4, DI     \
	DECQ      CX         \
	JNZ       label

// func markInt32AVX2(words []uint64, cells []int32, least, most int32)
TEXT ·markInt32AVX2(SB), NOSPLIT, $0-56
	MOVQ         words_base+0(FP), DI
	MOVQ         words_len+8(FP), CX
	MOVQ         cells_base+24(FP), SI
	VBROADCASTSS least+48(FP), Y6
	VBROADCASTSS most+52(FP), Y7
	LOAD_ORDER
	ADDQ         CX, CX

loop:
	OUTSIDE_INT(0, Y0)
	OUTSIDE_INT(32, Y1)
	OUTSIDE_INT(64, Y2)
	OUTSIDE_INT(96, Y3)
	MARK32(loop)
	VZEROUPPER
	RET

// func markFloat32AVX2(words []uint64, cells []float32, least, most float32)
TEXT ·markFloat32AVX2(SB), NOSPLIT, $0-56
	MOVQ         words_base+0(FP), DI
	MOVQ         words_len+8(FP), CX
	MOVQ         cells_base+24(FP), SI
	VBROADCASTSS least+48(FP), Y6
	VBROADCASTSS most+52(FP), Y7
	LOAD_ORDER
	ADDQ         CX, CX

loop:
	OUTSIDE_FLOAT(0, Y0)
	OUTSIDE_FLOAT(32, Y1)
	OUTSIDE_FLOAT(64, Y2)
	OUTSIDE_FLOAT(96, Y3)
	MARK32(loop)
	VZEROUPPER
	RET
