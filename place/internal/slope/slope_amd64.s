//go:build amd64 && !purego

#include "go_asm.h"
#include "textflag.h"

#define GREATER $0x1E // and false for NaN

#define BROADCAST(bits, x, y) \
	MOVL         $bits, AX \
	VMOVD        AX, x     \
	VPBROADCASTD x, y

// func riseAVX2(across, down, above, at, below []float32)
TEXT ·riseAVX2(SB), NOSPLIT, $0-120
	MOVQ   across_base+0(FP), DI
	MOVQ   across_len+8(FP), CX
	MOVQ   down_base+24(FP), DX
	MOVQ   above_base+48(FP), R8
	MOVQ   at_base+72(FP), R9
	MOVQ   below_base+96(FP), R10
	VXORPS Y9, Y9, Y9
	XORQ   AX, AX

loop:
	VMOVUPS (R8)(AX*4), Y0   // the four corners
	VMOVUPS 8(R8)(AX*4), Y1
	VMOVUPS (R10)(AX*4), Y2
	VMOVUPS 8(R10)(AX*4), Y3

	VSUBPS  Y0, Y1, Y4
	VSUBPS  Y2, Y3, Y5
	VADDPS  Y5, Y4, Y4
	VMOVUPS 8(R9)(AX*4), Y5
	VSUBPS  (R9)(AX*4), Y5, Y5
	VADDPS  Y5, Y5, Y5
	VADDPS  Y5, Y4, Y4
	VMULPS  4(R9)(AX*4), Y9, Y5
	VADDPS  Y5, Y4, Y4
	VMOVUPS Y4, (DI)(AX*4)

	VSUBPS  Y0, Y2, Y4
	VSUBPS  Y1, Y3, Y5
	VADDPS  Y5, Y4, Y4
	VMOVUPS 4(R10)(AX*4), Y5
	VSUBPS  4(R8)(AX*4), Y5, Y5
	VADDPS  Y5, Y5, Y5
	VADDPS  Y5, Y4, Y4
	VMOVUPS Y4, (DX)(AX*4)

	ADDQ $8, AX
	CMPQ AX, CX
	JLT  loop
	VZEROUPPER
	RET

// HORNER takes the sum in Y3 on by one coefficient. Y2 holds the square.
#define HORNER(coefficient) \
	VMULPS Y2, Y3, Y3 \
	VADDPS coefficient, Y3, Y3

// func degreesAVX2(slopes, across, down []float32, factors *Gradient, polynomial *[8]float32)
// The first loop leaves the tangents in slopes. Two short loops overlap their long chains better than one.
TEXT ·degreesAVX2(SB), NOSPLIT, $0-88
	MOVQ         slopes_base+0(FP), DI
	MOVQ         slopes_len+8(FP), CX
	MOVQ         across_base+24(FP), SI
	MOVQ         down_base+48(FP), DX
	MOVQ         factors+72(FP), BX
	VBROADCASTSS Gradient_XAcross(BX), Y8
	VBROADCASTSS Gradient_XDown(BX), Y9
	VBROADCASTSS Gradient_YAcross(BX), Y10
	VBROADCASTSS Gradient_YDown(BX), Y11
	VXORPS       Y12, Y12, Y12
	XORQ         AX, AX

tangents:
	VMOVUPS (SI)(AX*4), Y0
	VMOVUPS (DX)(AX*4), Y1
	VMULPS  Y8, Y0, Y2
	VMULPS  Y9, Y1, Y3
	VADDPS  Y3, Y2, Y2
	VMULPS  Y10, Y0, Y3
	VMULPS  Y11, Y1, Y4
	VADDPS  Y4, Y3, Y3
	VMULPS  Y2, Y2, Y2
	VMULPS  Y3, Y3, Y3
	VADDPS  Y3, Y2, Y2
	VSQRTPS Y2, Y2
	VADDPS  Y1, Y0, Y0
	VMULPS  Y12, Y0, Y0
	VADDPS  Y0, Y2, Y2
	VMOVUPS Y2, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     tangents

	MOVQ         polynomial+80(FP), BX
	VBROADCASTSS (BX), Y8
	VBROADCASTSS 4(BX), Y9
	VBROADCASTSS 8(BX), Y10
	VBROADCASTSS 12(BX), Y11
	VBROADCASTSS 16(BX), Y12
	VBROADCASTSS 20(BX), Y13
	VBROADCASTSS 24(BX), Y14
	VBROADCASTSS 28(BX), Y15
	BROADCAST(0x3F800000, X6, Y6) // 1
	BROADCAST(0x42B40000, X7, Y7) // 90
	XORQ         AX, AX

angles:
	VMOVUPS   (DI)(AX*4), Y0
	VCMPPS    GREATER, Y6, Y0, Y1
	VDIVPS    Y0, Y6, Y2
	VMINPS    Y0, Y2, Y0          // the tangent or its reciprocal, whichever is at most 1
	VMULPS    Y0, Y0, Y2
	VMULPS    Y2, Y8, Y3
	VADDPS    Y9, Y3, Y3
	HORNER(Y10)
	HORNER(Y11)
	HORNER(Y12)
	HORNER(Y13)
	HORNER(Y14)
	HORNER(Y15)
	VMULPS    Y0, Y3, Y3
	VSUBPS    Y3, Y7, Y4
	VBLENDVPS Y1, Y4, Y3, Y3
	VMOVUPS   Y3, (DI)(AX*4)
	ADDQ      $8, AX
	CMPQ      AX, CX
	JLT       angles
	VZEROUPPER
	RET
