//go:build amd64 && !purego

#include "textflag.h"

// How many of a vector's running totals each of its bytes is in: 32 down to 1.
DATA totals<>+0(SB)/8, $0x191a1b1c1d1e1f20
DATA totals<>+8(SB)/8, $0x1112131415161718
DATA totals<>+16(SB)/8, $0x090a0b0c0d0e0f10
DATA totals<>+24(SB)/8, $0x0102030405060708
GLOBL totals<>(SB), RODATA|NOPTR, $32

// func sumsAVX2(data []byte) [2]uint32
TEXT ·sumsAVX2(SB), NOSPLIT, $0-32
	MOVQ     data_base+0(FP), SI
	MOVQ     data_len+8(FP), CX
	VPXOR    Y0, Y0, Y0          // the sum so far
	VPXOR    Y1, Y1, Y1          // the sum of that before each vector
	VPXOR    Y2, Y2, Y2          // the running totals within the vectors
	VPXOR    Y6, Y6, Y6
	VPCMPEQW Y7, Y7, Y7
	VPSRLW   $15, Y7, Y7
	VMOVDQU  totals<>(SB), Y8

vector:
	VMOVDQU    (SI), Y3
	VPADDD     Y0, Y1, Y1
	VPSADBW    Y6, Y3, Y4
	VPADDD     Y4, Y0, Y0
	VPMADDUBSW Y8, Y3, Y3
	VPMADDWD   Y7, Y3, Y3
	VPADDD     Y3, Y2, Y2
	ADDQ       $32, SI
	SUBQ       $32, CX
	JGT        vector

	VPSLLD       $5, Y1, Y1
	VPADDD       Y2, Y1, Y1
	VPHADDD      Y1, Y0, Y0
	VPHADDD      Y0, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	LEAQ         ret+24(FP), DI
	VMOVQ        X0, (DI)
	VZEROUPPER
	RET
