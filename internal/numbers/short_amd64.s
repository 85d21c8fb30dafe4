//go:build amd64 && !purego

#include "textflag.h"

#define SPLAT(value, x, y) \
	MOVL $value, AX;   \
	VMOVD AX, x;       \
	VPBROADCASTD x, y

// MASK joins the high bits of the 64 bytes in Y2 and Y3.
#define MASK(to) \
	VPMOVMSKB Y2, to; \
	VPMOVMSKB Y3, AX; \
	SHLQ $32, AX;     \
	ORQ AX, to

// IN_RANGE marks the bytes of the block that are from low to low+span.
#define IN_RANGE(low, span) \
	VPSUBB low, Y0, Y2;   \
	VPSUBB low, Y1, Y3;   \
	VPMINUB span, Y2, Y4; \
	VPMINUB span, Y3, Y5; \
	VPCMPEQB Y4, Y2, Y2;  \
	VPCMPEQB Y5, Y3, Y3

// TAKE copies the eight bytes before the next end in R8. Past the last, it copies the block's last eight.
#define TAKE(slot) \
	TZCNTQ R8, AX;         \
	BLSRQ R8, R8;          \
	MOVQ -8(SI)(AX*1), AX; \
	MOVQ AX, (8*slot)(BX)

// func gatherAVX2(words []uint64, text []byte, at int, gap byte) (count, end int)
//
// A block starts at a field and is used up to its last gap, so nothing carries over to the next.
TEXT ·gatherAVX2(SB), NOSPLIT, $0-80
	MOVQ words_base+0(FP), DI
	MOVQ words_len+8(FP), R12
	LEAQ -256(DI)(R12*8), R12 // the last place with room for 32 words
	MOVQ text_base+24(FP), SI
	MOVQ text_len+32(FP), R13
	LEAQ -64(SI)(R13*1), R13  // the last place with a whole block
	ADDQ at+48(FP), SI
	SPLAT(0x30303030, X8, Y8)   // '0'
	SPLAT(0x09090909, X9, Y9)   // the span of the digits, and the tab
	SPLAT(0x2d2d2d2d, X10, Y10) // '-'
	SPLAT(0x04040404, X11, Y11) // the span from tab to carriage return
	MOVBLZX gap+56(FP), AX
	VMOVD   AX, X12
	VPBROADCASTB X12, Y12

	// R11 is all ones if the gap is any white space, and else 0.
	XORL  R11, R11
	CMPB  AX, $0x20
	SETEQ R11
	NEGQ  R11

block:
	CMPQ    SI, R13
	JHI     done
	CMPQ    DI, R12
	JHI     done
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	IN_RANGE(Y8, Y9)
	MASK(R8)             // digits
	IN_RANGE(Y9, Y11)
	MASK(R9)
	ANDQ     R11, R9
	VPCMPEQB Y12, Y0, Y2
	VPCMPEQB Y12, Y1, Y3
	MASK(CX)
	ORQ      CX, R9      // gaps
	JEQ      done
	VPCMPEQB Y10, Y0, Y2
	VPCMPEQB Y10, Y1, Y3
	MASK(R10)            // minus signs

	// Collect in DX the bytes that spoil the block. First, any other character.
	MOVQ R8, DX
	ORQ  R9, DX
	ORQ  R10, DX
	NOTQ DX

	// A minus that doesn't start a field, or that no digit follows.
	LEAQ  1(R9)(R9*1), CX // where a field may start
	ANDNQ R10, CX, AX
	ORQ   AX, DX
	ADDQ  R10, R10
	ANDNQ R10, R8, AX
	ORQ   AX, DX

	// An empty field.
	ANDQ  R9, CX
	ANDNQ CX, R11, AX
	ORQ   AX, DX

	// The eighth digit in a row.
	LEAQ (R8)(R8*1), R10
	MOVQ R10, CX
	ANDQ R8, CX
	LEAQ (CX*4), AX
	ANDQ AX, CX
	MOVQ CX, AX
	SHLQ $4, AX
	ANDQ AX, CX
	ORQ  CX, DX
	JNE  done

	MOVQ    R9, R8
	ANDQ    R10, R8 // the gaps that end a number
	MOVQ    DI, BX
	POPCNTQ R8, CX
	LEAQ    (DI)(CX*8), DI

	// Twenty at once cover most blocks without a branch that is hard to predict.
	TAKE(0); TAKE(1); TAKE(2); TAKE(3); TAKE(4); TAKE(5); TAKE(6); TAKE(7); TAKE(8); TAKE(9)
	TAKE(10); TAKE(11); TAKE(12); TAKE(13); TAKE(14); TAKE(15); TAKE(16); TAKE(17); TAKE(18); TAKE(19)
	CMPQ CX, $20
	JLS  next
	TAKE(20); TAKE(21); TAKE(22); TAKE(23); TAKE(24); TAKE(25)
	TAKE(26); TAKE(27); TAKE(28); TAKE(29); TAKE(30); TAKE(31)

next:
	BSRQ R9, AX
	LEAQ 1(SI)(AX*1), SI
	JMP  block

done:
	SUBQ words_base+0(FP), DI
	SHRQ $3, DI
	MOVQ DI, count+64(FP)
	SUBQ text_base+24(FP), SI
	MOVQ SI, end+72(FP)
	VZEROUPPER
	RET

// HALVES turns four words into two numbers of four digits each, negated where a minus leads.
// Reversed, a word starts with its digits, and subtracting 1 from the mask of the other
// bytes borrows through just those, and into the byte that may be the minus.
#define HALVES(from, y) \
	VMOVDQU from, y;      \
	VPSHUFB Y6, y, y;     \
	VPCMPEQB Y10, y, Y4;  \
	VPXOR Y8, y, y;       \
	VPCMPGTB Y9, y, Y2;   \
	VPADDQ Y15, Y2, Y3;   \
	VPXOR Y2, Y3, Y3;     \
	VPAND Y3, Y4, Y4;     \
	VPANDN Y3, Y2, Y3;    \
	VPAND Y3, y, y;       \
	VPMADDUBSW Y11, y, y; \
	VPMADDWD Y12, y, y;   \
	VPCMPEQQ Y14, Y4, Y4; \
	VPXOR Y4, y, y;       \
	VPSUBD y, Y4, y

DATA reversed<>+0(SB)/8, $0x0001020304050607
DATA reversed<>+8(SB)/8, $0x08090a0b0c0d0e0f
GLOBL reversed<>(SB), RODATA|NOPTR, $16

// func convertAVX2(dst []int32, words *uint64)
TEXT ·convertAVX2(SB), NOSPLIT, $0-32
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ words+24(FP), SI
	SPLAT(0x30303030, X8, Y8)   // '0'
	SPLAT(0x09090909, X9, Y9)
	SPLAT(0x2d2d2d2d, X10, Y10) // '-'
	SPLAT(0x0a010a01, X11, Y11) // 1, 10
	SPLAT(0x00640001, X12, Y12) // 1, 100
	SPLAT(0x27100001, X13, Y13) // 1, 10000
	VBROADCASTI128 reversed<>(SB), Y6
	VPXOR    Y14, Y14, Y14
	VPCMPEQB Y15, Y15, Y15

eight:
	HALVES(0(SI), Y0)
	HALVES(32(SI), Y1)
	VPACKSSDW Y1, Y0, Y0
	VPMADDWD  Y13, Y0, Y0
	VPERMQ    $0xd8, Y0, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $64, SI
	ADDQ      $32, DI
	SUBQ      $8, CX
	JHI       eight
	VZEROUPPER
	RET

// Each white-space character stands at the index of its low four bits.
DATA spaces<>+0(SB)/8, $0x0000000000000020
DATA spaces<>+8(SB)/8, $0x00000d0c0b0a0900
GLOBL spaces<>(SB), RODATA|NOPTR, $16

// SHIFT_IN shifts a mask of this block up by n places, with the last n of the block before from carry.
// SHLD would do it in one instruction, but takes AMD's processors longer.
#define SHIFT_IN(n, factor, mask, carry, to) \
	LEAQ (carry)(mask*factor), to; \
	MOVQ mask, carry;              \
	SHRQ $(64-n), carry

// FIND_ENDS marks in R8 the gaps that end a number in the block at an offset from SI.
// It clears the zero flag if there is any other character, an empty field or a fifth digit in a row.
#define FIND_ENDS(offset) \
	VMOVDQU (offset)(SI), Y0;    \
	VMOVDQU (offset+32)(SI), Y1; \
	VPADDB Y0, Y6, Y2;           \
	VPADDB Y1, Y6, Y3;           \
	VPCMPGTB Y7, Y2, Y2;         \
	VPCMPGTB Y7, Y3, Y3;         \
	MASK(CX);                    \
	VPSHUFB Y0, Y12, Y4;         \
	VPSHUFB Y1, Y12, Y5;         \
	VPCMPEQB Y0, Y4, Y4;         \
	VPCMPEQB Y1, Y5, Y5;         \
	VPOR Y2, Y4, Y4;             \
	VPOR Y3, Y5, Y5;             \
	VPAND Y4, Y5, Y4;            \
	VPMOVMSKB Y4, DX;            \
	NOTL DX;                     \
	SHIFT_IN(1, 2, CX, R9, AX);  \
	ANDNQ AX, CX, R8;            \
	ANDQ CX, AX;                 \
	ORQ R8, CX;                  \
	ANDNQ R11, CX, CX;           \
	ORQ CX, DX;                  \
	SHIFT_IN(2, 4, AX, R14, CX); \
	ANDQ AX, CX;                 \
	SHIFT_IN(1, 2, CX, R15, AX); \
	ANDQ CX, AX;                 \
	ORQ AX, DX

// TAKE_FOURS copies four bytes for each end in one byte of R10. It stores four words, however many count.
#define TAKE_FOURS(eighth) \
	RORXQ $((8*eighth+60)%64), R10, AX; \
	ANDL $0xff0, AX;                    \
	VMOVDQU (8*eighth-8)(SI), X2;       \
	VPSHUFB (BX)(AX*1), X2, X2;         \
	VMOVDQU X2, (DI);                   \
	POPCNTL AX, AX;                     \
	LEAQ (DI)(AX*4), DI

#define TAKE_BLOCK \
	TAKE_FOURS(0); TAKE_FOURS(1); TAKE_FOURS(2); TAKE_FOURS(3); \
	TAKE_FOURS(4); TAKE_FOURS(5); TAKE_FOURS(6); TAKE_FOURS(7)

// func fourDigitsAVX2(dst []int32, text []byte, at int, gap byte, shuffles *[256][16]byte) (count, end int)
//
// The ends are found a block ahead, so that the copying never waits for them.
TEXT ·fourDigitsAVX2(SB), NOSPLIT, $0-88
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), R12
	LEAQ -256(DI)(R12*4), R12 // the last place with room for two blocks of 32 numbers
	MOVQ text_base+24(FP), SI
	MOVQ text_len+32(FP), R13
	LEAQ -128(SI)(R13*1), R13 // the last place with two whole blocks
	ADDQ at+48(FP), SI
	MOVQ shuffles+64(FP), BX
	SPLAT(0x46464646, X6, Y6) // moves the digits to the top of the signed bytes
	SPLAT(0x75757575, X7, Y7) // the byte below them there
	SPLAT(0x30303030, X8, Y8) // '0'
	SPLAT(0x09090909, X9, Y9)

	// What carries over from the block before: its digits, its second digits in a row, and its fourth.
	XORL R9, R9
	XORL R14, R14
	XORL R15, R15

	// Y12 has the gaps by their low four bits, and R11 is all ones if a field may not be empty.
	VPBROADCASTB   gap+56(FP), Y12
	MOVQ           $-1, R11
	CMPB           gap+56(FP), $0x20
	JNE            first
	VBROADCASTI128 spaces<>(SB), Y12
	XORL           R11, R11

first:
	CMPQ SI, R13
	JHI  convert
	CMPQ DI, R12
	JHI  convert
	FIND_ENDS(0)
	JNE  convert

block:
	MOVQ R8, R10
	CMPQ SI, R13
	JHI  last
	CMPQ DI, R12
	JHI  last
	FIND_ENDS(64)
	JNE  last
	TAKE_BLOCK
	ADDQ $64, SI
	JMP  block

last:
	// What follows the last end belongs to a number that isn't taken.
	TAKE_BLOCK
	BSRQ R10, AX
	JEQ  convert
	LEAQ 1(SI)(AX*1), SI

convert:
	SUBQ text_base+24(FP), SI
	MOVQ SI, end+80(FP)
	MOVQ dst_base+0(FP), SI
	MOVQ DI, CX
	SUBQ SI, CX
	SHRQ $2, CX
	MOVQ CX, count+72(FP)
	SPLAT(0x0a010a01, X11, Y11) // 1, 10
	SPLAT(0x00640001, X12, Y12) // 1, 100
	VPCMPEQB Y13, Y13, Y13
	JMP  more

eight:
	// As in HALVES, subtracting 1 from the mask of the other bytes borrows through just the digits.
	VPXOR      (SI), Y8, Y0
	VPCMPGTB   Y9, Y0, Y1
	VPADDD     Y13, Y1, Y2
	VPANDN     Y2, Y1, Y1
	VPAND      Y1, Y0, Y0
	VPMADDUBSW Y11, Y0, Y0
	VPMADDWD   Y12, Y0, Y0
	VMOVDQU    Y0, (SI)
	ADDQ       $32, SI

more:
	CMPQ SI, DI
	JLO  eight
	VZEROUPPER
	RET

// Byte i is i.
DATA places<>+0(SB)/8, $0x0706050403020100
DATA places<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA places<>+16(SB)/8, $0x1716151413121110
DATA places<>+24(SB)/8, $0x1f1e1d1c1b1a1918
DATA places<>+32(SB)/8, $0x2726252423222120
DATA places<>+40(SB)/8, $0x2f2e2d2c2b2a2928
DATA places<>+48(SB)/8, $0x3736353433323130
DATA places<>+56(SB)/8, $0x3f3e3d3c3b3a3938
GLOBL places<>(SB), RODATA|NOPTR, $64

#define SPLAT512(value, z) \
	MOVL $value, AX; \
	VPBROADCASTD AX, z

// SIXTEEN stores the numbers whose ends are the bytes of Z0 that spread picks, each four times.
// Z1 has 0x80 for all but digits, so subtracting 1 from those bits borrows through just the digits.
#define SIXTEEN(spread, to) \
	VPERMB Z0, spread, Z3;        \
	VPSUBB Z16, Z3, Z3;           \
	VPERMB Z1, Z3, Z3;            \
	VPANDD Z17, Z3, Z4;           \
	VPADDD Z18, Z4, Z5;           \
	VPTERNLOGD $0x20, Z5, Z4, Z3; \
	VPMADDUBSW Z19, Z3, Z3;       \
	VPMADDWD Z20, Z3, Z3;         \
	VMOVDQU32 Z3, to

// func fourDigitsAVX512(dst []int32, text []byte, at int, gap byte) (count, end int)
//
// A block is 60 new bytes and the four before them, so every number that ends in it lies in it.
TEXT ·fourDigitsAVX512(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), R12
	LEAQ -128(DI)(R12*4), R12 // the last place with room for 32 numbers
	MOVQ text_base+24(FP), SI
	MOVQ text_len+32(FP), R13
	LEAQ -60(SI)(R13*1), R13  // the last place with a whole block
	ADDQ at+48(FP), SI
	SPLAT512(0x30303030, Z8)  // '0'
	SPLAT512(0x09090909, Z9)
	SPLAT512(0x04030201, Z16) // from a number's end back to its digits
	SPLAT512(0x80808080, Z17)
	SPLAT512(0xffffffff, Z18)
	SPLAT512(0x0a010a01, Z19) // 1, 10
	SPLAT512(0x00640001, Z20) // 1, 100
	XORL R9, R9               // the digits of the block before

	// Byte i of Z13 is i/4, and that of Z14 is 16 more.
	VMOVDQU8 places<>(SB), Z10
	SPLAT512(0x0f0f0f0f, Z3)
	VPSRLD   $2, Z10, Z13
	VPANDD   Z3, Z13, Z13
	SPLAT512(0x10101010, Z3)
	VPADDB   Z3, Z13, Z14

	// Z12 and R11 are as in fourDigitsAVX2.
	VPBROADCASTB    gap+56(FP), Z12
	MOVQ            $-1, R11
	CMPB            gap+56(FP), $0x20
	JNE             block
	VBROADCASTI32X4 spaces<>(SB), Z12
	XORL            R11, R11

block:
	CMPQ     SI, R13
	JHI      done
	CMPQ     DI, R12
	JHI      done
	VMOVDQU8 -4(SI), Z0
	VPSUBB   Z8, Z0, Z1
	VPCMPUB  $2, Z9, Z1, K1
	KMOVQ    K1, R8 // digits
	VPSHUFB  Z0, Z12, Z4
	VPCMPEQB Z0, Z4, K2
	KMOVQ    K2, DX // gaps

	// Collect in DX the bytes that spoil the block: any other character, an empty field, a fifth digit in a row.
	LEAQ  (R8)(R8*1), R10 // the bytes after a digit
	ANDNQ R11, R10, AX
	ANDNQ DX, AX, DX
	ORQ   R8, DX
	NOTQ  DX
	MOVQ  R10, CX
	ANDQ  R8, CX
	LEAQ  (CX*4), AX
	ANDQ  CX, AX
	ADDQ  AX, AX
	ANDQ  R8, AX
	ORQ   AX, DX
	ANDQ  $-16, DX
	JNE   done

	ANDNQ       R10, R8, R10
	ANDQ        $-16, R10 // the gaps that end a number
	KMOVQ       R10, K3
	POPCNTQ     R10, CX
	VPBLENDMB   Z1, Z17, K1, Z1
	VPCOMPRESSB Z10, K3, Z0
	SIXTEEN(Z13, (DI))
	CMPQ        CX, $16
	JLS         next
	SIXTEEN(Z14, 64(DI))

next:
	LEAQ (DI)(CX*4), DI
	MOVQ R8, R9
	ADDQ $60, SI
	JMP  block

done:
	// The digits at the end of the last block belong to a number that isn't taken.
	NOTQ R9
	BSRQ R9, R9
	LEAQ -63(SI)(R9*1), SI
	SUBQ text_base+24(FP), SI
	MOVQ SI, end+72(FP)
	SUBQ dst_base+0(FP), DI
	SHRQ $2, DI
	MOVQ DI, count+64(FP)
	VZEROUPPER
	RET
