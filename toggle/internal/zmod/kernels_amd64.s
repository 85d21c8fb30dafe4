//go:build amd64 && !purego

#include "textflag.h"

// func xorRowsAVX2(data []byte, stride int, rows []int32, src Vector)
TEXT ·xorRowsAVX2(SB), NOSPLIT, $0-80
	MOVQ  data_base+0(FP), R8
	MOVQ  stride+24(FP), R9
	MOVQ  rows_base+32(FP), BX
	MOVQ  rows_len+40(FP), CX
	MOVQ  src_base+56(FP), SI
	MOVQ  src_len+64(FP), DX
	TESTQ DX, DX
	JNZ   next
	RET

row:
	MOVL  (BX), DI
	ADDQ  $4, BX
	IMULQ R9, DI
	ADDQ  R8, DI
	XORL  AX, AX

block:
	VMOVDQU (SI)(AX*1), Y0
	VPXOR   (DI)(AX*1), Y0, Y0
	VMOVDQU Y0, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, DX
	JB      block

next:
	DECQ CX
	JGE  row
	VZEROUPPER
	RET

// FOUR_ROWS puts the first four bytes of each of the next four rows into both halves of y.
#define FOUR_ROWS(y) \
	VPBROADCASTD (SI), y;        \
	VPBROADCASTD (SI)(R9*1), Y2; \
	VPBROADCASTD (SI)(R9*2), Y3; \
	VPBROADCASTD (SI)(R10*1), Y4; \
	VPBLENDD $0x22, Y2, y, y;    \
	VPBLENDD $0x88, Y4, Y3, Y3;  \
	VPBLENDD $0xcc, Y3, y, y;    \
	LEAQ (SI)(R9*4), SI

// func listRowsAVX2(rows []int32, data []byte, stride int, mask uint8) int
//
// Up to 64 rows become a word with a bit for each. Blends collect them, since a gather is slow on many CPUs.
// The last row is always left to the scalar loop, since four bytes of it may pass the end.
TEXT ·listRowsAVX2(SB), NOSPLIT, $0-72
	MOVQ         rows_base+0(FP), DI
	MOVQ         rows_len+8(FP), R12
	MOVQ         data_base+24(FP), SI
	MOVQ         stride+48(FP), R9
	LEAQ         (R9)(R9*2), R10
	MOVBLZX      mask+56(FP), R8
	VMOVD        R8, X5
	VPBROADCASTD X5, Y5
	VPXOR        Y6, Y6, Y6
	XORL         AX, AX // the count
	XORL         BX, BX // the first row of the word

word:
	LEAQ -1(R12), R13
	SUBQ BX, R13
	ANDQ $-8, R13 // the rows in the word
	JLE  next
	MOVL $64, CX
	CMPQ R13, CX
	CMOVQGT CX, R13
	XORL CX, CX
	XORL R11, R11

eight:
	FOUR_ROWS(Y0)
	FOUR_ROWS(Y1)
	VPBLENDD  $0xf0, Y1, Y0, Y0
	VPAND     Y5, Y0, Y0
	VPCMPGTD  Y6, Y0, Y0
	VMOVMSKPS Y0, DX
	SHLXQ     CX, DX, DX
	ORQ       DX, R11
	ADDQ      $8, CX
	CMPQ      CX, R13
	JB        eight
	TESTQ     R11, R11
	JEQ       listed

bit:
	TZCNTQ R11, DX
	ADDL   BX, DX
	MOVL   DX, (DI)(AX*4)
	INCQ   AX
	BLSRQ  R11, R11
	JNE    bit

listed:
	ADDQ R13, BX
	JMP  word

row:
	MOVL    BX, (DI)(AX*4)
	MOVBLZX (SI), DX
	ANDL    R8, DX
	NEGL    DX // carries unless 0
	ADCQ    $0, AX
	ADDQ    R9, SI
	INCQ    BX

next:
	CMPQ BX, R12
	JB   row
	MOVQ AX, ret+64(FP)
	VZEROUPPER
	RET

// COUNT adds to BX the bits in which a word of the row differs from v.
#define COUNT(offset) \
	MOVQ    offset(SI)(AX*1), R10 \
	XORQ    offset(DI)(AX*1), R10 \
	POPCNTQ R10, R10              \
	ADDQ    R10, BX

// func firstNearAVX2(data []byte, stride int, v Vector, limit int) int
TEXT ·firstNearAVX2(SB), NOSPLIT, $0-72
	MOVQ data_base+0(FP), DI
	MOVQ data_len+8(FP), R8
	ADDQ DI, R8
	MOVQ stride+24(FP), R9
	MOVQ v_base+32(FP), SI
	MOVQ v_len+40(FP), DX
	MOVQ limit+56(FP), R11
	XORL CX, CX
	JMP  next

row:
	XORL AX, AX
	XORL BX, BX

block:
	COUNT(0)
	COUNT(8)
	COUNT(16)
	COUNT(24)
	ADDQ $32, AX
	CMPQ AX, DX
	JB   block
	CMPQ BX, R11
	JLE  done
	INCQ CX
	ADDQ R9, DI

next:
	CMPQ DI, R8
	JB   row

done:
	MOVQ CX, ret+64(FP)
	RET

// SUBMOD sets Y0 = Y0 - y modulo Y12, adding the modulus back where Y0 < y.
#define SUBMOD(y) \
	VPMAXUB  y, Y0, Y3   \
	VPCMPEQB Y3, Y0, Y3  \
	VPANDN   Y12, Y3, Y3 \
	VPSUBB   y, Y0, Y0   \
	VPADDB   Y3, Y0, Y0

// func subtractAVX2(dst, src Vector, by *multiples, n uint8)
TEXT ·subtractAVX2(SB), NOSPLIT, $0-57
	MOVQ           dst_base+0(FP), DI
	MOVQ           src_base+24(FP), SI
	MOVQ           src_len+32(FP), CX
	MOVQ           by+48(FP), AX
	VBROADCASTI128 (AX), Y10
	VBROADCASTI128 16(AX), Y11
	MOVBLZX        n+56(FP), AX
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
	SUBQ $32, CX
	JGE  block
	VZEROUPPER
	RET
