//go:build amd64 && !purego

#include "go_asm.h"
#include "textflag.h"

// A patch is Y0 to Y7, two for each row. DI destination, R8 its stride, SI source, R9 its stride,
// R10 and R11 three strides of each, CX patches left, R12 and R13 the start and the end of the taps.
#define START_PATCHES \
	SHLQ $3, R8;            \
	SHLQ $3, R9;            \
	LEAQ (R8)(R8*2), R10;   \
	LEAQ (R9)(R9*2), R11;   \
	IMULQ $tap__size, R13;  \
	ADDQ R12, R13

// STEP takes in the entries of the tap at BX.
#define EACH_ENTRY(STEP) \
	MOVQ tap_offset(BX), AX;  \
	LEAQ (SI)(AX*8), AX;      \
	STEP((AX), Y0);           \
	STEP(32(AX), Y1);         \
	STEP((AX)(R9*1), Y2);     \
	STEP(32(AX)(R9*1), Y3);   \
	STEP((AX)(R9*2), Y4);     \
	STEP(32(AX)(R9*2), Y5);   \
	STEP((AX)(R11*1), Y6);    \
	STEP(32(AX)(R11*1), Y7);  \
	ADDQ $tap__size, BX

#define END_PATCH(nextPatch) \
	VMOVUPD Y0, (DI);           \
	VMOVUPD Y1, 32(DI);         \
	VMOVUPD Y2, (DI)(R8*1);     \
	VMOVUPD Y3, 32(DI)(R8*1);   \
	VMOVUPD Y4, (DI)(R8*2);     \
	VMOVUPD Y5, 32(DI)(R8*2);   \
	VMOVUPD Y6, (DI)(R10*1);    \
	VMOVUPD Y7, 32(DI)(R10*1);  \
	ADDQ    $64, SI;            \
	ADDQ    $64, DI;            \
	DECQ    CX;                 \
	JNZ     nextPatch;          \
	VZEROUPPER;                 \
	RET

#define ZERO(entry, sum) VXORPD sum, sum, sum
#define WEIGH(entry, sum) VMULPD entry, Y8, Y9; VADDPD Y9, sum, sum
#define LOAD(entry, most) VMOVUPD entry, most
#define RAISE(entry, most) VMAXPD entry, most, most

// func weighPatchesAVX2(dst *float64, dstStride int, src *float64, srcStride, patches int, taps []tap)
TEXT ·weighPatchesAVX2(SB), NOSPLIT, $0-64
	MOVQ dst+0(FP), DI
	MOVQ dstStride+8(FP), R8
	MOVQ src+16(FP), SI
	MOVQ srcStride+24(FP), R9
	MOVQ patches+32(FP), CX
	MOVQ taps_base+40(FP), R12
	MOVQ taps_len+48(FP), R13
	START_PATCHES

nextPatch:
	MOVQ R12, BX
	EACH_ENTRY(ZERO)
	MOVQ R12, BX

nextTap:
	VBROADCASTSD tap_weight(BX), Y8
	EACH_ENTRY(WEIGH)
	CMPQ         BX, R13
	JNE          nextTap
	END_PATCH(nextPatch)

// func maxPatchesAVX2(dst *float64, dstStride int, src *float64, srcStride, patches int, taps []tap)
TEXT ·maxPatchesAVX2(SB), NOSPLIT, $0-64
	MOVQ dst+0(FP), DI
	MOVQ dstStride+8(FP), R8
	MOVQ src+16(FP), SI
	MOVQ srcStride+24(FP), R9
	MOVQ patches+32(FP), CX
	MOVQ taps_base+40(FP), R12
	MOVQ taps_len+48(FP), R13
	START_PATCHES

nextPatch:
	MOVQ R12, BX
	EACH_ENTRY(LOAD)

nextTap:
	CMPQ BX, R13
	JEQ  done
	EACH_ENTRY(RAISE)
	JMP  nextTap

done:
	END_PATCH(nextPatch)

#define LOAD_COLUMNS \
	MOVQ pooledColumns_lows(AX), R8;    \
	MOVQ pooledColumns_highs(AX), R9;   \
	MOVQ pooledColumns_sums(AX), R10;   \
	MOVQ pooledColumns_squares(AX), R11

#define BROADCAST_BITS(bits, low, all) \
	MOVQ         $bits, AX; \
	VMOVQ        AX, low;   \
	VBROADCASTSD low, all

// Where an operand is NaN, VMINPD and VMAXPD give the one that is written first.
#define POOL(entry, low, high, sum, squares) \
	VMOVUPD entry, Y8;        \
	VMINPD  low, Y8, low;     \
	VMAXPD  high, Y8, high;   \
	VSUBPD  Y15, Y8, Y8;      \
	VADDPD  Y8, sum, sum;     \
	VMULPD  Y8, Y8, Y8;       \
	VADDPD  Y8, squares, squares

// func poolColumnsAVX2(c *pooledColumns, values *float64, stride, rows, width int, sample float64)
TEXT ·poolColumnsAVX2(SB), NOSPLIT, $0-48
	MOVQ         c+0(FP), AX
	LOAD_COLUMNS
	MOVQ         values+8(FP), SI
	MOVQ         stride+16(FP), DX
	MOVQ         width+32(FP), CX
	VBROADCASTSD sample+40(FP), Y15
	BROADCAST_BITS(0x7ff0000000000000, X13, Y13)
	BROADCAST_BITS(0xfff0000000000000, X14, Y14)
	XORL         DI, DI

nextColumns:
	VMOVAPD Y13, Y0
	VMOVAPD Y13, Y1
	VMOVAPD Y14, Y2
	VMOVAPD Y14, Y3
	VXORPD  Y4, Y4, Y4
	VXORPD  Y5, Y5, Y5
	VXORPD  Y6, Y6, Y6
	VXORPD  Y7, Y7, Y7
	LEAQ    (SI)(DI*8), AX
	MOVQ    rows+24(FP), BX

nextRow:
	POOL((AX), Y0, Y2, Y4, Y6)
	POOL(32(AX), Y1, Y3, Y5, Y7)
	LEAQ    (AX)(DX*8), AX
	DECQ    BX
	JNZ     nextRow
	VMOVUPD Y0, (R8)(DI*8)
	VMOVUPD Y1, 32(R8)(DI*8)
	VMOVUPD Y2, (R9)(DI*8)
	VMOVUPD Y3, 32(R9)(DI*8)
	VMOVUPD Y4, (R10)(DI*8)
	VMOVUPD Y5, 32(R10)(DI*8)
	VMOVUPD Y6, (R11)(DI*8)
	VMOVUPD Y7, 32(R11)(DI*8)
	ADDQ    $8, DI
	CMPQ    DI, CX
	JLT     nextColumns
	VZEROUPPER
	RET

#define POOL_PAIRS(JOIN, columns) \
	VMOVUPD   (columns)(DI*8), Y0;        \
	VUNPCKLPD 32(columns)(DI*8), Y0, Y1;  \
	VUNPCKHPD 32(columns)(DI*8), Y0, Y2;  \
	JOIN      Y2, Y1, Y1;                 \
	VPERMPD   $0xd8, Y1, Y1;              \
	VMOVUPD   Y1, (columns)(DI*4)

// func poolPairsAVX2(c *pooledColumns, width int)
TEXT ·poolPairsAVX2(SB), NOSPLIT, $0-16
	MOVQ c+0(FP), AX
	LOAD_COLUMNS
	MOVQ width+8(FP), CX
	XORL DI, DI

next:
	POOL_PAIRS(VMINPD, R8)
	POOL_PAIRS(VMAXPD, R9)
	POOL_PAIRS(VADDPD, R10)
	POOL_PAIRS(VADDPD, R11)
	ADDQ $8, DI
	CMPQ DI, CX
	JLT  next
	VZEROUPPER
	RET

// func copyOrInfinityAVX2(dst, values *float64, width int, sign float64)
TEXT ·copyOrInfinityAVX2(SB), NOSPLIT, $0-32
	MOVQ         dst+0(FP), DI
	MOVQ         values+8(FP), SI
	MOVQ         width+16(FP), CX
	VBROADCASTSD sign+24(FP), Y1
	BROADCAST_BITS(0x7ff0000000000000, X2, Y2)
	XORL         AX, AX

next:
	VMULPD  (SI)(AX*8), Y1, Y0
	VMINPD  Y2, Y0, Y0
	VMOVUPD Y0, (DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     next
	VZEROUPPER
	RET

#define AT_LEAST $0x1d // and neither is NaN

// FOUR_SITES shifts the bits of four more sites into AX.
#define FOUR_SITES(offset) \
	VCMPPD    AT_LEAST, offset(SI), Y0, Y1; \
	VMOVMSKPD Y1, BX;                       \
	SHLL      $4, AX;                       \
	ORL       BX, AX

// func atMostAVX2(values *[patchSites]float64, limit float64) siteSet
TEXT ·atMostAVX2(SB), NOSPLIT, $0-20
	MOVQ         values+0(FP), SI
	VBROADCASTSD limit+8(FP), Y0
	XORL         AX, AX
	FOUR_SITES(224)
	FOUR_SITES(192)
	FOUR_SITES(160)
	FOUR_SITES(128)
	FOUR_SITES(96)
	FOUR_SITES(64)
	FOUR_SITES(32)
	FOUR_SITES(0)
	MOVL         AX, ret+16(FP)
	VZEROUPPER
	RET

// func rootsOfVariancesAVX2(squares, sums *float64, width int, ofSquares, ofSums, slack float64)
TEXT ·rootsOfVariancesAVX2(SB), NOSPLIT, $0-48
	MOVQ         squares+0(FP), DI
	MOVQ         sums+8(FP), SI
	MOVQ         width+16(FP), CX
	VBROADCASTSD ofSquares+24(FP), Y2
	VBROADCASTSD ofSums+32(FP), Y3
	VBROADCASTSD slack+40(FP), Y4
	VXORPD       Y5, Y5, Y5
	XORL         AX, AX

next:
	VMOVUPD (SI)(AX*8), Y1
	VMULPD  Y1, Y1, Y1
	VMULPD  Y3, Y1, Y1
	VMULPD  (DI)(AX*8), Y2, Y0
	VSUBPD  Y1, Y0, Y0
	VSUBPD  Y4, Y0, Y0
	VMAXPD  Y0, Y5, Y0
	VSQRTPD Y0, Y0
	VMOVUPD Y0, (DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     next
	VZEROUPPER
	RET

// ROUGH_TAP applies OP to the sums of four rows, with the entries at the end that stands at an offset from BX.
#define ROUGH_TAP(OP, offset) \
	MOVLQSX offset(BX), AX;      \
	LEAQ    (SI)(AX*2), AX;      \
	OP      (AX), Y0, Y0;        \
	OP      (AX)(R9*1), Y1, Y1;  \
	OP      (AX)(R9*2), Y2, Y2;  \
	OP      (AX)(R11*1), Y3, Y3

// func lowerToRoughSumsAVX2(least []uint16, entries *uint16, stride int, ends []int32)
TEXT ·lowerToRoughSumsAVX2(SB), NOSPLIT, $0-64
	MOVQ         least_base+0(FP), DI
	MOVQ         least_len+8(FP), CX
	MOVQ         entries+24(FP), SI
	MOVQ         stride+32(FP), R9
	MOVQ         ends_base+40(FP), R12
	MOVQ         ends_len+48(FP), AX
	LEAQ         (R12)(AX*4), R13
	SHLQ         $1, R9
	LEAQ         (R9)(R9*2), R11
	SHRQ         $1, AX
	VMOVQ        AX, X4
	VPBROADCASTW X4, Y4

nextPair:
	VMOVDQA Y4, Y0
	VMOVDQA Y4, Y1
	VMOVDQA Y4, Y2
	VMOVDQA Y4, Y3
	MOVQ    R12, BX

nextSpan:
	ROUGH_TAP(VPSUBW, 0)
	ROUGH_TAP(VPADDW, 4)
	ADDQ         $8, BX
	CMPQ         BX, R13
	JNE          nextSpan
	VPMINUW      Y1, Y0, Y0
	VPMINUW      Y3, Y2, Y2
	VPMINUW      Y2, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPHMINPOSUW  X0, X0
	VPHMINPOSUW  X1, X1
	VPUNPCKLWD   X1, X0, X0
	VMOVD        (DI), X1
	VPMINUW      X1, X0, X0
	VMOVD        X0, (DI)
	ADDQ         $4, DI
	ADDQ         $32, SI
	SUBQ         $2, CX
	JGT          nextPair
	VZEROUPPER
	RET
