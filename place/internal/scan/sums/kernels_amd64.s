//go:build amd64 && !purego

#include "go_asm.h"
#include "textflag.h"

#define NOT_AT_MOST $0x16 // greater, or NaN
#define TO_NEAREST $8
#define TOWARDS_MINUS_INFINITY $9
#define TOWARDS_ZERO $11
#define INFINITY 0x7FF0000000000000

#define BROADCAST(bits, x, y) \
	MOVQ         $bits, AX \
	VMOVQ        AX, x     \
	VPBROADCASTQ x, y

// NEXT moves on by step values, and goes to label while AX is below the count in CX.
#define NEXT(step, label) \
	ADDQ $step, AX \
	CMPQ AX, CX    \
	JLT  label

// WIDEN takes four values into low, high and the dead mask Y7. Given a NaN,
// VMINPD and VMAXPD return the operand written first, so NaNs are passed over.
#define WIDEN(offset, low, high) \
	VMOVUPD offset(SI)(AX*8), Y0    \
	VCMPPD  NOT_AT_MOST, Y2, Y0, Y1 \
	VMINPD  low, Y0, low            \
	VORPD   Y1, Y0, Y0              \
	VORPD   Y1, Y7, Y7              \
	VMAXPD  high, Y0, high

// FOLD joins all the 64-bit lanes of a and b by op, into the lowest of X0.
#define FOLD(op, a, b) \
	op           a, b, Y0   \
	VEXTRACTF128 $1, Y0, X1 \
	op           X1, X0, X0 \
	VPERMILPD    $1, X0, X1 \
	op           X1, X0, X0

// func extentAVX2(values []float64, ceiling float64) (low, high float64, anyDead bool)
TEXT ·extentAVX2(SB), NOSPLIT, $0-49
	MOVQ         values_base+0(FP), SI
	MOVQ         values_len+8(FP), CX
	VBROADCASTSD ceiling+24(FP), Y2
	BROADCAST(INFINITY, X3, Y3)
	BROADCAST(0xFFF0000000000000, X5, Y5) // -Inf
	VMOVAPD      Y3, Y4
	VMOVAPD      Y5, Y6
	VXORPD       Y7, Y7, Y7
	XORQ         AX, AX

loop:
	WIDEN(0, Y3, Y5)
	WIDEN(32, Y4, Y6)
	NEXT(8, loop)
	FOLD(VMINPD, Y3, Y4)
	VMOVSD X0, low+32(FP)
	FOLD(VMAXPD, Y5, Y6)
	VMOVSD X0, high+40(FP)
	VPTEST Y7, Y7
	SETNE  anyDead+48(FP)
	VZEROUPPER
	RET

// func roundDownAVX2(numbers []int32, values []float64, scale, base, top float64)
TEXT ·roundDownAVX2(SB), NOSPLIT, $0-72
	MOVQ         numbers_base+0(FP), DI
	MOVQ         numbers_len+8(FP), CX
	MOVQ         values_base+24(FP), SI
	VBROADCASTSD scale+48(FP), Y1
	VBROADCASTSD base+56(FP), Y2
	VBROADCASTSD top+64(FP), Y3
	XORQ         AX, AX

loop:
	VMULPD      (SI)(AX*8), Y1, Y0
	VROUNDPD    TOWARDS_MINUS_INFINITY, Y0, Y0
	VSUBPD      Y2, Y0, Y0
	VMINPD      Y3, Y0, Y0
	VCVTTPD2DQY Y0, X0
	VMOVDQU     X0, (DI)(AX*4)
	NEXT(4, loop)
	VZEROUPPER
	RET

// func splitTierAVX2(codes []int32, rests, values []float64, ceiling, scale float64, t *tier)
TEXT ·splitTierAVX2(SB), NOSPLIT, $0-96
	MOVQ         codes_base+0(FP), DI
	MOVQ         codes_len+8(FP), CX
	MOVQ         rests_base+24(FP), DX
	MOVQ         values_base+48(FP), SI
	VBROADCASTSD ceiling+72(FP), Y3
	VBROADCASTSD scale+80(FP), Y4
	MOVQ         t+88(FP), AX
	VBROADCASTSD tier_quantum(AX), Y5
	VBROADCASTSD tier_least(AX), Y6
	VBROADCASTSD tier_most(AX), Y7
	VBROADCASTSD tier_place(AX), Y8
	XORQ         AX, AX

loop:
	VMOVUPD     (SI)(AX*8), Y0
	VCMPPD      NOT_AT_MOST, Y3, Y0, Y1
	VORPD       Y1, Y0, Y0              // all ones is a NaN
	VMULPD      Y4, Y0, Y1
	VROUNDPD    TO_NEAREST, Y1, Y1
	VMINPD      Y7, Y1, Y1
	VMAXPD      Y6, Y1, Y1
	VMULPD      Y5, Y1, Y2
	VSUBPD      Y2, Y0, Y0
	VMOVUPD     Y0, (DX)(AX*8)
	VSUBPD      Y6, Y1, Y1
	VMULPD      Y8, Y1, Y1
	VCVTTPD2DQY Y1, X1
	VPADDD      (DI)(AX*4), X1, X1
	VMOVDQU     X1, (DI)(AX*4)
	NEXT(4, loop)
	VZEROUPPER
	RET

// func markDeadAVX2(numbers []int32, values []float64, ceiling float64)
TEXT ·markDeadAVX2(SB), NOSPLIT, $0-56
	MOVQ         numbers_base+0(FP), DI
	MOVQ         numbers_len+8(FP), CX
	MOVQ         values_base+24(FP), SI
	VBROADCASTSD ceiling+48(FP), Y2
	XORQ         AX, AX

loop:
	VMOVUPD (SI)(AX*8), Y0
	VMOVUPD 32(SI)(AX*8), Y1
	VCMPPD  NOT_AT_MOST, Y2, Y0, Y0
	VCMPPD  NOT_AT_MOST, Y2, Y1, Y1
	VSHUFPS $0x88, Y1, Y0, Y0       // half of each mask, in the order 0 1 4 5 2 3 6 7
	VPERMQ  $0xD8, Y0, Y0
	VPSRLD  $31, Y0, Y0
	VMOVDQU Y0, (DI)(AX*4)
	NEXT(8, loop)
	VZEROUPPER
	RET

// func integrateAVX2(row, above []int32)
TEXT ·integrateAVX2(SB), NOSPLIT, $0-48
	MOVQ  row_base+0(FP), DI
	MOVQ  row_len+8(FP), CX
	MOVQ  above_base+24(FP), SI
	VPXOR Y3, Y3, Y3            // the sum so far, in every lane
	XORQ  AX, AX

loop:
	VMOVDQU    (DI)(AX*4), Y0
	VPSLLDQ    $4, Y0, Y1
	VPADDD     Y1, Y0, Y0
	VPSLLDQ    $8, Y0, Y1
	VPADDD     Y1, Y0, Y0         // running sums within each half
	VPSHUFD    $0xFF, Y0, Y1      // the total of each half
	VPERM2I128 $0x01, Y1, Y1, Y2  // the total of the other half
	VPADDD     Y3, Y2, Y2
	VPBLENDD   $0xF0, Y2, Y3, Y4  // what comes before each half
	VPADDD     Y1, Y2, Y3
	VPADDD     Y4, Y0, Y0
	VPADDD     (SI)(AX*4), Y0, Y0
	VMOVDQU    Y0, (DI)(AX*4)
	NEXT(8, loop)
	VZEROUPPER
	RET

// The sums keep a block of 256 bytes in Y0 to Y7 while they run through the recipe.
#define EACH(do, op) \
	do(op, 0, Y0); do(op, 32, Y1); do(op, 64, Y2); do(op, 96, Y3); \
	do(op, 128, Y4); do(op, 160, Y5); do(op, 192, Y6); do(op, 224, Y7)

#define WITH_ITSELF(op, offset, y) op y, y, y
#define WITH_ENTRY(op, offset, y) op offset(DX), y, y
#define INTO_Y8(op, offset, y) op y, Y8, Y8
#define STORE(op, offset, y) op y, offset(DX)

// TERMS applies op to as many entries as count says. Their offsets are at R10.
#define TERMS(op, size, count, again, done) \
	TESTL count, count       \
	JEQ   done               \
again:                       \
	MOVL  (R10), DX          \
	ADDQ  $4, R10            \
	LEAQ  (R11)(DX*size), DX \
	EACH(WITH_ENTRY, op)     \
	DECL  count              \
	JNE   again              \
done:

// SUM_BLOCK stores the sums at place AX of DI, from the entries at SI and the recipe from R8 to R9.
#define SUM_BLOCK(add, subtract, size) \
	EACH(WITH_ITSELF, VPXOR)                            \
	MOVQ R8, R10                                        \
	LEAQ (SI)(AX*size), R11                             \
stage:                                                  \
	MOVL (R10), R12                                     \
	MOVL 4(R10), R13                                    \
	ADDQ $8, R10                                        \
	TERMS(add, size, R12, adding, added)                \
	TERMS(subtract, size, R13, subtracting, subtracted) \
	CMPQ R10, R9                                        \
	JEQ  store                                          \
	EACH(WITH_ITSELF, add)                              \
	JMP  stage                                          \
store:                                                  \
	LEAQ (DI)(AX*size), DX                              \
	EACH(STORE, VMOVDQU)

// NEXT_BLOCK goes to label until AX has been at the last block, CX, which may overlap the one before.
#define NEXT_BLOCK(lanes, label) \
	MOVQ    AX, BX     \
	ADDQ    $lanes, AX \
	CMPQ    AX, CX     \
	CMOVQGT CX, AX     \
	CMPQ    BX, CX     \
	JLT     label

// func sum32Vector(sums, entries []int32, r recipe) int32
TEXT ·sum32Vector(SB), NOSPLIT, $0-76
	MOVQ     sums_base+0(FP), DI
	MOVQ     sums_len+8(FP), CX
	MOVQ     entries_base+24(FP), SI
	MOVQ     r_base+48(FP), R8
	MOVQ     r_len+56(FP), R9
	LEAQ     (R8)(R9*4), R9
	SUBQ     $64, CX
	VPCMPEQD Y8, Y8, Y8              // the least so far; no sum is negative
	XORQ     AX, AX

block:
	SUM_BLOCK(VPADDD, VPSUBD, 4)
	EACH(INTO_Y8, VPMINUD)
	NEXT_BLOCK(64, block)

	FOLD(VPMINUD, Y8, Y8)
	VPSHUFD $1, X0, X1
	VPMINUD X1, X0, X0
	VMOVD   X0, AX
	MOVL    AX, ret+72(FP)
	VZEROUPPER
	RET

// func sum64AVX2(sums, entries []int64, r recipe)
TEXT ·sum64AVX2(SB), NOSPLIT, $0-72
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), CX
	MOVQ entries_base+24(FP), SI
	MOVQ r_base+48(FP), R8
	MOVQ r_len+56(FP), R9
	LEAQ (R8)(R9*4), R9
	SUBQ $32, CX
	XORQ AX, AX

block:
	SUM_BLOCK(VPADDQ, VPSUBQ, 8)
	NEXT_BLOCK(32, block)
	VZEROUPPER
	RET

// AVX2 can't convert between int64 and float64. But a whole number below 2^51 in size
// plus SHIFT is a float whose bits are those of SHIFT plus the number.
#define SHIFT 0x4338000000000000 // 1.5 * 2^52
#define ALL_BUT_SIGN 0x7FFFFFFFFFFFFFFF

// func splitOffAVX2(numbers []int64, rest, values []float64, ceiling, unit float64) float64
TEXT ·splitOffAVX2(SB), NOSPLIT, $0-96
	MOVQ         numbers_base+0(FP), DI
	MOVQ         numbers_len+8(FP), CX
	MOVQ         rest_base+24(FP), DX
	MOVQ         values_base+48(FP), SI
	VBROADCASTSD ceiling+72(FP), Y3
	VBROADCASTSD unit+80(FP), Y4
	BROADCAST(SHIFT, X5, Y5)
	BROADCAST(ALL_BUT_SIGN, X6, Y6)
	VXORPD       Y7, Y7, Y7
	XORQ         AX, AX

loop:
	VMOVUPD  (SI)(AX*8), Y0
	VMINPD   Y3, Y0, Y0
	VDIVPD   Y4, Y0, Y1
	VROUNDPD TOWARDS_ZERO, Y1, Y1
	VADDPD   Y5, Y1, Y2
	VPSUBQ   Y5, Y2, Y2
	VMOVDQU  Y2, (DI)(AX*8)
	VMULPD   Y4, Y1, Y1
	VSUBPD   Y1, Y0, Y0
	VMOVUPD  Y0, (DX)(AX*8)
	VANDPD   Y6, Y0, Y0
	VMAXPD   Y0, Y7, Y7
	NEXT(4, loop)
	FOLD(VMAXPD, Y7, Y7)
	VMOVSD   X0, ret+88(FP)
	VZEROUPPER
	RET

// func addUnitsAVX2(totals []float64, sums []int64, unit, slack float64) float64
TEXT ·addUnitsAVX2(SB), NOSPLIT, $0-72
	MOVQ         totals_base+0(FP), DI
	MOVQ         totals_len+8(FP), CX
	MOVQ         sums_base+24(FP), SI
	VBROADCASTSD unit+48(FP), Y3
	VBROADCASTSD slack+56(FP), Y4
	BROADCAST(SHIFT, X5, Y5)
	BROADCAST(ALL_BUT_SIGN, X6, Y6)
	BROADCAST(INFINITY, X7, Y7)
	XORQ         AX, AX

loop:
	VMOVUPD (DI)(AX*8), Y0
	VANDPD  Y6, Y0, Y1
	VMULPD  Y4, Y1, Y1
	VSUBPD  Y1, Y0, Y0
	VPADDQ  (SI)(AX*8), Y5, Y1
	VSUBPD  Y5, Y1, Y1
	VMULPD  Y3, Y1, Y1
	VADDPD  Y1, Y0, Y0
	VMOVUPD Y0, (DI)(AX*8)
	VMINPD  Y0, Y7, Y7
	NEXT(4, loop)
	FOLD(VMINPD, Y7, Y7)
	VMOVSD  X0, ret+64(FP)
	VZEROUPPER
	RET

// TO_BYTE leaves in y what eight costs become, and takes their values into the least, Y9.
#define TO_BYTE(offset, y) \
	VPXOR   offset(SI)(AX*4), Y4, y \
	VPADDD  Y5, y, y                \
	VPMINSD y, Y9, Y9               \
	VPSUBD  Y6, y, y                \
	VPSRLVD Y7, y, y                \
	VPMINUD Y8, y, y

#define BROADCAST32(x, y) \
	VMOVD        AX, x \
	VPBROADCASTD x, y

// UNSHUFFLE sets Y10 to the permutation that undoes the order that packing leaves.
#define UNSHUFFLE \
	MOVQ      $0x0703060205010400, AX \
	VMOVQ     AX, X10                 \
	VPMOVZXBD X10, Y10

#define STORE_BYTES(convert) \
	convert(0, Y0)        \
	convert(32, Y1)       \
	convert(64, Y2)       \
	convert(96, Y3)       \
	VPACKUSDW Y1, Y0, Y0  \
	VPACKUSDW Y3, Y2, Y2  \
	VPACKUSWB Y2, Y0, Y0  \
	VPERMD    Y0, Y10, Y0 \
	VMOVDQU   Y0, (DI)(AX*1)

// func toBytesVector(bytes []uint8, costs []int32, flip, floor int32, shift int) int32
TEXT ·toBytesVector(SB), NOSPLIT, $0-68
	MOVQ      bytes_base+0(FP), DI
	MOVQ      bytes_len+8(FP), CX
	MOVQ      costs_base+24(FP), SI
	MOVL      flip+48(FP), AX
	BROADCAST32(X4, Y4)
	NOTL      AX
	BROADCAST32(X5, Y5)
	MOVL      floor+52(FP), AX
	BROADCAST32(X6, Y6)
	MOVQ      shift+56(FP), AX
	BROADCAST32(X7, Y7)
	BROADCAST(0x000000FF000000FF, X8, Y8)
	BROADCAST(0x7FFFFFFF7FFFFFFF, X9, Y9)
	UNSHUFFLE
	XORQ      AX, AX

loop:
	STORE_BYTES(TO_BYTE)
	NEXT(32, loop)
	FOLD(VPMINSD, Y9, Y9)
	VPSHUFD   $1, X0, X1
	VPMINSD   X1, X0, X0
	VMOVD     X0, AX
	MOVL      AX, ret+64(FP)
	VZEROUPPER
	RET

#define FLOAT_TO_BYTE(offset, y) \
	VMULPS     offset(SI)(AX*4), Y4, y      \
	VMINPS     Y9, y, Y9                    \
	VMULPS     Y5, y, y                     \
	VROUNDPS   TOWARDS_MINUS_INFINITY, y, y \
	VSUBPS     Y6, y, y                     \
	VMINPS     Y8, y, y                     \
	VCVTTPS2DQ y, y

// func floatsToBytesVector(bytes []uint8, costs []float32, sign, scale, base float32) float32
TEXT ·floatsToBytesVector(SB), NOSPLIT, $0-68
	MOVQ         bytes_base+0(FP), DI
	MOVQ         bytes_len+8(FP), CX
	MOVQ         costs_base+24(FP), SI
	VBROADCASTSS sign+48(FP), Y4
	VBROADCASTSS scale+52(FP), Y5
	VBROADCASTSS base+56(FP), Y6
	BROADCAST(0x437F0000437F0000, X8, Y8) // 255
	BROADCAST(0x7F8000007F800000, X9, Y9) // +Inf
	UNSHUFFLE
	XORQ         AX, AX

loop:
	STORE_BYTES(FLOAT_TO_BYTE)
	NEXT(32, loop)
	FOLD(VMINPS, Y9, Y9)
	VPSHUFD $1, X0, X1
	VMINPS  X1, X0, X0
	VMOVSS  X0, ret+64(FP)
	VZEROUPPER
	RET

// func leastByteSumVector(bytes []uint8, n int, offsets []int32) uint8
TEXT ·leastByteSumVector(SB), NOSPLIT, $0-57
	MOVQ     bytes_base+0(FP), SI
	MOVQ     n+24(FP), CX
	SUBQ     $256, CX
	VPCMPEQD Y8, Y8, Y8
	XORQ     AX, AX

block:
	EACH(WITH_ITSELF, VPXOR)
	MOVQ offsets_base+32(FP), R10
	MOVQ offsets_len+40(FP), R12
	LEAQ (SI)(AX*1), R11
	TERMS(VPADDUSB, 1, R12, adding, added)
	EACH(INTO_Y8, VPMINUB)
	NEXT_BLOCK(256, block)

	FOLD(VPMINUB, Y8, Y8)
	VPMOVZXBW   X0, X0
	VPHMINPOSUW X0, X0
	VMOVD       X0, AX
	MOVB        AX, ret+56(FP)
	VZEROUPPER
	RET
