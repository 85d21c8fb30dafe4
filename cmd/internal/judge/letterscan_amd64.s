//go:build amd64 && !purego

#include "textflag.h"

// Each white-space character stands at the index of its low four bits.
DATA spaces<>+0(SB)/8, $0x0000000000000020
DATA spaces<>+8(SB)/8, $0x00000d0c0b0a0900
GLOBL spaces<>(SB), RODATA|NOPTR, $16

// SORT marks the bytes of text that are on, that are letters, and (in text) that are known.
#define SORT(text, on, letter) \
	VPOR     text, Y12, letter; \
	VPCMPEQB letter, Y14, on; \
	VPCMPEQB letter, Y13, letter; \
	VPOR     on, letter, letter; \
	VPSHUFB  text, Y11, Y10; \
	VPCMPEQB text, Y10, text; \
	VPOR     letter, text, text

// MASK gathers a bit for each byte of two vectors.
#define MASK(low, high, mask) \
	VPMOVMSKB low, mask; \
	VPMOVMSKB high, CX; \
	SHLQ      $32, CX; \
	ORQ       CX, mask

// START loads the arguments. R12 is the phase, and R13 is 1 if the last byte was a letter.
#define START \
	MOVQ cells_base+0(FP), DI; \
	MOVQ count+24(FP), R8; \
	MOVQ text_base+32(FP), SI; \
	MOVQ text_len+40(FP), R9; \
	MOVQ starts_base+56(FP), R10; \
	MOVQ wrap_base+80(FP), R11; \
	XORQ R12, R12; \
	XORQ R13, R13

// CHECK counts the letters marked in BX into DX. With the white space squeezed out, words must begin where the shape says.
#define CHECK \
	POPCNTQ BX, DX; \
	LEAQ    (R13)(BX*2), CX; \
	ANDNQ   BX, CX, CX; \
	PEXTQ   BX, CX, CX; \
	BZHIQ   DX, (R10)(R12*8), R13; \
	CMPQ    CX, R13; \
	JNE     done; \
	ADDQ    DX, R12; \
	MOVL    (R11)(R12*4), R12

// APPEND adds those letters to the cells, with the ones marked in AX on, and moves past the block.
#define APPEND \
	PEXTQ BX, AX, AX; \
	MOVQ  R8, R14; \
	SHRQ  $6, R14; \
	SHLXQ R8, AX, CX; \
	ORQ   CX, (DI)(R14*8); \
	MOVQ  R8, CX; \
	NOTQ  CX; \
	SHRQ  $1, AX; \
	SHRXQ CX, AX, AX; \
	MOVQ  AX, 8(DI)(R14*8); \
	ADDQ  DX, R8; \
	MOVQ  BX, R13; \
	SHRQ  $63, R13; \
	ADDQ  $64, SI

// func scanLettersAVX2(cells []uint64, count int, text []byte, starts []uint64, wrap []uint32, off, on byte) (taken, total int)
TEXT ·scanLettersAVX2(SB), NOSPLIT, $0-128
	START
	VPBROADCASTB   off+104(FP), Y13
	VPBROADCASTB   on+105(FP), Y14
	VBROADCASTI128 spaces<>(SB), Y11
	VPBROADCASTB   X11, Y12          // 0x20, the bit of lower case

block:
	SUBQ    $64, R9
	JLT     done
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	SORT(Y0, Y2, Y4)
	SORT(Y1, Y3, Y5)
	VPAND     Y0, Y1, Y0
	VPMOVMSKB Y0, AX
	INCL      AX
	JNE       done
	MASK(Y2, Y3, AX)
	MASK(Y4, Y5, BX)
	CHECK
	APPEND
	JMP block

done:
	SUBQ text_base+32(FP), SI
	MOVQ SI, taken+112(FP)
	MOVQ R8, total+120(FP)
	VZEROUPPER
	RET

// func scanLettersAVX512(cells []uint64, count int, text []byte, starts []uint64, wrap []uint32, off, on byte) (taken, total int)
TEXT ·scanLettersAVX512(SB), NOSPLIT, $0-128
	START
	VPBROADCASTB    off+104(FP), Z13
	VPBROADCASTB    on+105(FP), Z14
	VBROADCASTI32X4 spaces<>(SB), Z11
	VPBROADCASTB    X11, Z12

block:
	SUBQ      $64, R9
	JLT       done
	VMOVDQU64 (SI), Z0
	VPORQ     Z0, Z12, Z1
	VPSHUFB   Z0, Z11, Z2
	VPCMPEQB  Z1, Z14, K1 // on
	VPCMPEQB  Z1, Z13, K2
	VPCMPEQB  Z0, Z2, K3  // white space
	KORQ      K1, K2, K2  // letters
	KORTESTQ  K2, K3
	JCC       done        // some byte is neither
	KMOVQ     K1, AX
	KMOVQ     K2, BX
	CHECK
	APPEND
	JMP block

done:
	SUBQ text_base+32(FP), SI
	MOVQ SI, taken+112(FP)
	MOVQ R8, total+120(FP)
	VZEROUPPER
	RET
