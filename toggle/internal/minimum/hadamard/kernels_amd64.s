//go:build amd64 && !purego

#include "go_asm.h"
#include "textflag.h"

// Each kernel is a macro over the instructions for a lane size, and jumps to one of
// its three copies.
#define BY_SIZE(size) \
	CMPQ size, $4; \
	JEQ  dwords;   \
	JGT  qwords

// DI block, R8 sign rows, SI packedTerm, CX terms left, DX block number.
#define SCATTER(ADD, SUB, loop) \
loop:                                   \
	MOVQ         packedTerm_high(SI), AX;     \
	ANDQ         DX, AX;                \
	POPCNTQ      AX, AX;                \
	ANDL         $1, AX;                \
	SHLL         $5, AX;                \
	ADDL         packedTerm_signs(SI), AX;    \
	MOVL         packedTerm_row(SI), BX;      \
	VPBROADCASTQ packedTerm_weight(SI), Y0;   \
	VMOVDQU      (R8)(AX*1), Y1;        \
	VPXOR        Y1, Y0, Y0;            \
	SUB          Y1, Y0, Y0;            \
	ADD          (DI)(BX*1), Y0, Y0;    \
	VMOVDQU      Y0, (DI)(BX*1);        \
	ADDQ         $packedTerm__size, SI;       \
	DECQ         CX;                    \
	JNZ          loop;                  \
	VZEROUPPER;                         \
	RET

// func scatterVector(block, signs unsafe.Pointer, terms []packedTerm, number uint64, size int)
TEXT ·scatterVector(SB), NOSPLIT, $0-56
	MOVQ block+0(FP), DI
	MOVQ signs+8(FP), R8
	MOVQ terms_base+16(FP), SI
	MOVQ terms_len+24(FP), CX
	MOVQ number+40(FP), DX
	MOVQ size+48(FP), AX
	BY_SIZE(AX)
	SCATTER(VPADDW, VPSUBW, words)
	SCATTER(VPADDD, VPSUBD, dwords)
	SCATTER(VPADDQ, VPSUBQ, qwords)

#define PAIR(ADD, SUB, a, b, sum, difference) \
	ADD b, a, sum; \
	SUB b, a, difference

// SI source, DI destination, CX end of source, BX stride, R8-R10 three, five and seven
// strides, DX bytes left before the next set of 8 strides.
#define BUTTERFLIES(ADD, SUB, loop) \
loop:                                        \
	VMOVDQU (SI), Y0;                        \
	VMOVDQU (SI)(BX*1), Y1;                  \
	VMOVDQU (SI)(BX*2), Y2;                  \
	VMOVDQU (SI)(R8*1), Y3;                  \
	VMOVDQU (SI)(BX*4), Y4;                  \
	VMOVDQU (SI)(R9*1), Y5;                  \
	VMOVDQU (SI)(R8*2), Y6;                  \
	VMOVDQU (SI)(R10*1), Y7;                 \
	PAIR(ADD, SUB, Y0, Y1, Y8, Y9);          \
	PAIR(ADD, SUB, Y2, Y3, Y10, Y11);        \
	PAIR(ADD, SUB, Y4, Y5, Y12, Y13);        \
	PAIR(ADD, SUB, Y6, Y7, Y14, Y15);        \
	PAIR(ADD, SUB, Y8, Y10, Y0, Y2);         \
	PAIR(ADD, SUB, Y9, Y11, Y1, Y3);         \
	PAIR(ADD, SUB, Y12, Y14, Y4, Y6);        \
	PAIR(ADD, SUB, Y13, Y15, Y5, Y7);        \
	PAIR(ADD, SUB, Y0, Y4, Y8, Y12);         \
	PAIR(ADD, SUB, Y1, Y5, Y9, Y13);         \
	PAIR(ADD, SUB, Y2, Y6, Y10, Y14);        \
	PAIR(ADD, SUB, Y3, Y7, Y11, Y15);        \
	VMOVDQU Y8, (DI);                        \
	VMOVDQU Y9, (DI)(BX*1);                  \
	VMOVDQU Y10, (DI)(BX*2);                 \
	VMOVDQU Y11, (DI)(R8*1);                 \
	VMOVDQU Y12, (DI)(BX*4);                 \
	VMOVDQU Y13, (DI)(R9*1);                 \
	VMOVDQU Y14, (DI)(R8*2);                 \
	VMOVDQU Y15, (DI)(R10*1);                \
	ADDQ    $32, SI;                         \
	ADDQ    $32, DI;                         \
	SUBQ    $32, DX;                         \
	JNZ     loop;                            \
	MOVQ    BX, DX;                          \
	ADDQ    R10, SI;                         \
	ADDQ    R10, DI;                         \
	CMPQ    SI, CX;                          \
	JCS     loop;                            \
	VZEROUPPER;                              \
	RET

// func butterfliesVector(dst, src unsafe.Pointer, bytes, stride, size int)
TEXT ·butterfliesVector(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ bytes+16(FP), CX
	MOVQ stride+24(FP), BX
	MOVQ size+32(FP), AX
	ADDQ SI, CX
	MOVQ BX, DX
	LEAQ (BX)(BX*2), R8
	LEAQ (BX)(BX*4), R9
	LEAQ (R8)(BX*4), R10
	BY_SIZE(AX)
	BUTTERFLIES(VPADDW, VPSUBW, words)
	BUTTERFLIES(VPADDD, VPSUBD, dwords)
	BUTTERFLIES(VPADDQ, VPSUBQ, qwords)

#define ABOVE(GREATER, offset, result) \
	VMOVDQU offset(SI)(AX*1), result; \
	GREATER Y0, result, result

// SI block, AX offset, CX bytes, Y0 limit.
#define SKIP_RUNS(GREATER, loop) \
loop:                        \
	ABOVE(GREATER, 0, Y1);   \
	ABOVE(GREATER, 32, Y2);  \
	ABOVE(GREATER, 64, Y3);  \
	ABOVE(GREATER, 96, Y4);  \
	VPOR      Y1, Y2, Y1;    \
	VPOR      Y3, Y4, Y3;    \
	VPOR      Y1, Y3, Y1;    \
	VPMOVMSKB Y1, BX;        \
	TESTL     BX, BX;        \
	JNZ       done;          \
	ADDQ      $128, AX;      \
	CMPQ      AX, CX;        \
	JLT       loop;          \
	JMP       done

// func skipRunsVector(block unsafe.Pointer, bytes int, limit uint64, size int) int
TEXT ·skipRunsVector(SB), NOSPLIT, $0-40
	MOVQ         block+0(FP), SI
	MOVQ         bytes+8(FP), CX
	VPBROADCASTQ limit+16(FP), Y0
	MOVQ         size+24(FP), BX
	XORL         AX, AX
	BY_SIZE(BX)
	SKIP_RUNS(VPCMPGTW, words)
	SKIP_RUNS(VPCMPGTD, dwords)
	SKIP_RUNS(VPCMPGTQ, qwords)

done:
	VZEROUPPER
	MOVQ AX, ret+32(FP)
	RET
