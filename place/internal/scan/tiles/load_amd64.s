//go:build amd64 && !purego

#include "textflag.h"

#define EQUAL $0x00

// END_LOOP moves on by four values, and returns once AX has reached the count in CX.
#define END_LOOP \
	ADDQ $4, AX \
	CMPQ AX, CX \
	JLT  loop   \
	VZEROUPPER  \
	RET

// func loadInt32AVX2(values []float64, costs []int32, sign float64, stride int)
TEXT ·loadInt32AVX2(SB), NOSPLIT, $0-64
	MOVQ         values_base+0(FP), DI
	MOVQ         values_len+8(FP), CX
	MOVQ         costs_base+24(FP), SI
	VBROADCASTSD sign+48(FP), Y2
	MOVQ         $0xC1E0000000000000, AX // -2^31
	VMOVQ        AX, X3
	VPBROADCASTQ X3, Y3
	MOVQ         stride+56(FP), DX
	LEAQ         (SI)(DX*4), DX
	XORQ         AX, AX

loop:
	PREFETCHT0 (DX)(AX*4)
	VCVTDQ2PD (SI)(AX*4), Y0
	VCMPPD    EQUAL, Y3, Y0, Y1
	VMULPD    Y2, Y0, Y0
	VORPD     Y1, Y0, Y0        // all ones is a NaN
	VMOVUPD   Y0, (DI)(AX*8)
	END_LOOP

// STORE_FINITE stores Y0 times the sign in Y2, with NaN for an infinity.
#define STORE_FINITE \
	VSUBPD  Y0, Y0, Y1 \
	VMULPD  Y2, Y0, Y0 \
	VADDPD  Y1, Y0, Y0 \
	VMOVUPD Y0, (DI)(AX*8)

// func loadFloat32AVX2(values []float64, costs []float32, sign float64, stride int)
TEXT ·loadFloat32AVX2(SB), NOSPLIT, $0-64
	MOVQ         values_base+0(FP), DI
	MOVQ         values_len+8(FP), CX
	MOVQ         costs_base+24(FP), SI
	VBROADCASTSD sign+48(FP), Y2
	MOVQ         stride+56(FP), DX
	LEAQ         (SI)(DX*4), DX
	XORQ         AX, AX

loop:
	PREFETCHT0 (DX)(AX*4)
	VCVTPS2PD (SI)(AX*4), Y0
	STORE_FINITE
	END_LOOP

// func loadFloat64AVX2(values, costs []float64, sign float64, stride int)
TEXT ·loadFloat64AVX2(SB), NOSPLIT, $0-64
	MOVQ         values_base+0(FP), DI
	MOVQ         values_len+8(FP), CX
	MOVQ         costs_base+24(FP), SI
	VBROADCASTSD sign+48(FP), Y2
	MOVQ         stride+56(FP), DX
	LEAQ         (SI)(DX*8), DX
	XORQ         AX, AX

loop:
	PREFETCHT0 (DX)(AX*8)
	VMOVUPD (SI)(AX*8), Y0
	STORE_FINITE
	END_LOOP
