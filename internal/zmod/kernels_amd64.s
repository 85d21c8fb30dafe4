//go:build amd64 && !purego

#include "textflag.h"

// func xorAVX2(dst, src *byte, blocks int)
TEXT ·xorAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ blocks+16(FP), CX
	JMP  next

block:
	VMOVDQU (SI), Y0
	VPXOR   (DI), Y0, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $32, SI
	ADDQ    $32, DI

next:
	DECQ CX
	JGE  block
	VZEROUPPER
	RET

// SUBMOD sets Y0 = Y0 - y modulo Y12, adding the modulus back where Y0 < y.
#define SUBMOD(y) \
	VPMAXUB  y, Y0, Y3   \
	VPCMPEQB Y3, Y0, Y3  \
	VPANDN   Y12, Y3, Y3 \
	VPSUBB   y, Y0, Y0   \
	VPADDB   Y3, Y0, Y0

// func subtractAVX2(dst, src *byte, blocks int, by *multiples, n uint8)
TEXT ·subtractAVX2(SB), NOSPLIT, $0-33
	MOVQ           dst+0(FP), DI
	MOVQ           src+8(FP), SI
	MOVQ           blocks+16(FP), CX
	MOVQ           by+24(FP), AX
	VBROADCASTI128 (AX), Y10
	VBROADCASTI128 16(AX), Y11
	MOVBLZX        n+32(FP), AX
	VMOVD          AX, X12
	VPBROADCASTB   X12, Y12
	MOVL           $15, AX
	VMOVD          AX, X13
	VPBROADCASTB   X13, Y13
	JMP            next

block:
	VMOVDQU (SI), Y1
	VPSRLW  $4, Y1, Y2
	VPAND   Y13, Y1, Y1
	VPAND   Y13, Y2, Y2
	VPSHUFB Y1, Y10, Y1
	VPSHUFB Y2, Y11, Y2
	VMOVDQU (DI), Y0
	SUBMOD(Y1)
	SUBMOD(Y2)
	VMOVDQU Y0, (DI)
	ADDQ    $32, SI
	ADDQ    $32, DI

next:
	DECQ CX
	JGE  block
	VZEROUPPER
	RET
