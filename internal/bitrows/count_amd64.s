//go:build amd64 && !purego

#include "textflag.h"

DATA onesInNibble<>+0(SB)/8, $0x0302020102010100
DATA onesInNibble<>+8(SB)/8, $0x0403030203020201
GLOBL onesInNibble<>(SB), RODATA|NOPTR, $16

// func countAVX2(band []byte) int64
TEXT ·countAVX2(SB), NOSPLIT, $0-32
	MOVQ           band_base+0(FP), SI
	MOVQ           band_len+8(FP), CX
	VBROADCASTI128 onesInNibble<>(SB), Y14
	MOVQ           $0x0f, AX
	VMOVQ          AX, X13
	VPBROADCASTB   X13, Y13
	VPXOR          Y12, Y12, Y12
	VPXOR          Y0, Y0, Y0              // four sums
	TESTQ          CX, CX
	JEQ            done

vector:
	VMOVDQU (SI), Y1
	VPSRLW  $4, Y1, Y2
	VPAND   Y13, Y1, Y1
	VPAND   Y13, Y2, Y2
	VPSHUFB Y1, Y14, Y1
	VPSHUFB Y2, Y14, Y2
	VPADDB  Y1, Y2, Y1
	VPSADBW Y12, Y1, Y1
	VPADDQ  Y1, Y0, Y0
	ADDQ    $32, SI
	SUBQ    $32, CX
	JGT     vector

done:
	VEXTRACTI128 $1, Y0, X1
	VPADDQ       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDQ       X1, X0, X0
	VMOVQ        X0, ret+24(FP)
	VZEROUPPER
	RET
