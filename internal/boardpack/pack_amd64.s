//go:build amd64 && !purego

#include "textflag.h"

// func packAVX2(c *chunk, words *uint64, stride int, text *byte, step, count int) int
TEXT ·packAVX2(SB), NOSPLIT, $0-56
	MOVQ    c+0(FP), AX
	VMOVDQU (AX), Y0    // off
	VMOVDQU 32(AX), Y1  // on
	MOVL    64(AX), R8  // cells
	MOVL    68(AX), R9  // shift
	MOVQ    words+8(FP), DI
	MOVQ    stride+16(FP), R10
	SHLQ    $3, R10
	MOVQ    text+24(FP), SI
	MOVQ    step+32(FP), R11
	MOVQ    count+40(FP), CX

board:
	VMOVDQU   (SI), Y2
	VPCMPEQB  Y0, Y2, Y3
	VPCMPEQB  Y1, Y2, Y2
	VPOR      Y3, Y2, Y2
	VPMOVMSKB Y2, AX
	VPMOVMSKB Y3, BX
	INCL      AX
	JNZ       done       // some byte is neither
	NOTL      BX
	PEXTL     R8, BX, BX
	SHLXQ     R9, BX, BX
	ORQ       BX, (DI)
	ADDQ      R11, SI
	ADDQ      R10, DI
	DECQ      CX
	JNZ       board

done:
	MOVQ count+40(FP), AX
	SUBQ CX, AX
	MOVQ AX, ret+48(FP)
	VZEROUPPER
	RET
