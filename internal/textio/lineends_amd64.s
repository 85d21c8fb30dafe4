//go:build amd64 && !purego

#include "textflag.h"

// SURVEY counts the LFs of 32 bytes into the bytes of Y2, and marks their CRs in Y3.
#define SURVEY(offset) \
	VMOVDQU  offset(SI), Y0; \
	VPCMPEQB Y0, Y8, Y1; \
	VPCMPEQB Y0, Y9, Y0; \
	VPSUBB   Y1, Y2, Y2; \
	VPOR     Y0, Y3, Y3

// func surveyLineEndsAVX2(text []byte) (count int, anyCR bool)
TEXT ·surveyLineEndsAVX2(SB), NOSPLIT, $0-33
	MOVQ         text_base+0(FP), SI
	MOVQ         text_len+8(FP), CX
	MOVL         $0x0d0a, AX
	VMOVD        AX, X0
	VPBROADCASTB X0, Y8
	VPSRLD       $8, X0, X0
	VPBROADCASTB X0, Y9
	VPXOR        Y3, Y3, Y3
	VPXOR        Y4, Y4, Y4 // four totals
	VPXOR        Y7, Y7, Y7

block:
	VPXOR Y2, Y2, Y2
	SURVEY(0)
	SURVEY(32)
	SURVEY(64)
	SURVEY(96)
	VPSADBW Y7, Y2, Y2
	VPADDQ  Y2, Y4, Y4
	ADDQ    $128, SI
	SUBQ    $128, CX
	JGT     block

	VEXTRACTI128 $1, Y4, X0
	VPADDQ       X0, X4, X4
	VPSRLDQ      $8, X4, X0
	VPADDQ       X0, X4, X4
	VMOVQ        X4, AX
	MOVQ         AX, count+24(FP)
	VPTEST       Y3, Y3
	SETNE        anyCR+32(FP)
	VZEROUPPER
	RET
