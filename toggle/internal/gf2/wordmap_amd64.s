//go:build amd64 && !purego

#include "textflag.h"

// The order of bytes that swaps byte i of word j with byte j of word i.
DATA transposed<>+0(SB)/8, $0x3830282018100800
DATA transposed<>+8(SB)/8, $0x3931292119110901
DATA transposed<>+16(SB)/8, $0x3a322a221a120a02
DATA transposed<>+24(SB)/8, $0x3b332b231b130b03
DATA transposed<>+32(SB)/8, $0x3c342c241c140c04
DATA transposed<>+40(SB)/8, $0x3d352d251d150d05
DATA transposed<>+48(SB)/8, $0x3e362e261e160e06
DATA transposed<>+56(SB)/8, $0x3f372f271f170f07
GLOBL transposed<>(SB), RODATA|NOPTR, $64

// PREPARE loads the blocks for byte i, and the order that gives each lane that byte of all eight words.
#define PREPARE(i, order, matrices) \
	VPBROADCASTQ transposed<>+8*i(SB), order; \
	VMOVDQU64    64*i(AX), matrices

#define LANE(i, mask) \
	MOVL  $(1<<i), AX; \
	KMOVW AX, mask

// IMAGE sets lane j to what one byte of each word in Z0 adds to byte j of its image.
#define IMAGE(order, matrices, image) \
	VPERMB         Z0, order, image; \
	VGF2P8AFFINEQB $0, matrices, image, image

#define XOR3 $0x96

// func addImagesAVX512(sums, words []uint64, stride int, blocks *[8][8]uint64)
TEXT ·addImagesAVX512(SB), NOSPLIT, $0-64
	MOVQ      sums_base+0(FP), DI
	MOVQ      sums_len+8(FP), CX
	MOVQ      words_base+24(FP), SI
	MOVQ      stride+48(FP), DX
	MOVQ      blocks+56(FP), AX
	SHLQ      $3, DX
	LEAQ      (DX)(DX*2), BX
	VMOVDQU64 transposed<>(SB), Z9
	PREPARE(0, Z16, Z24)
	PREPARE(1, Z17, Z25)
	PREPARE(2, Z18, Z26)
	PREPARE(3, Z19, Z27)
	PREPARE(4, Z20, Z28)
	PREPARE(5, Z21, Z29)
	PREPARE(6, Z22, Z30)
	PREPARE(7, Z23, Z31)
	LANE(1, K1)
	LANE(2, K2)
	LANE(3, K3)
	LANE(4, K4)
	LANE(5, K5)
	LANE(6, K6)
	LANE(7, K7)

eight:
	// A gather is slower than this on many CPUs.
	VPBROADCASTQ (SI), Z0
	VPBROADCASTQ (SI)(DX*1), K1, Z0
	VPBROADCASTQ (SI)(DX*2), K2, Z0
	VPBROADCASTQ (SI)(BX*1), K3, Z0
	LEAQ         (SI)(DX*4), SI
	VPBROADCASTQ (SI), K4, Z0
	VPBROADCASTQ (SI)(DX*1), K5, Z0
	VPBROADCASTQ (SI)(DX*2), K6, Z0
	VPBROADCASTQ (SI)(BX*1), K7, Z0
	LEAQ         (SI)(DX*4), SI

	IMAGE(Z16, Z24, Z1)
	IMAGE(Z17, Z25, Z2)
	IMAGE(Z18, Z26, Z3)
	IMAGE(Z19, Z27, Z4)
	IMAGE(Z20, Z28, Z5)
	IMAGE(Z21, Z29, Z6)
	IMAGE(Z22, Z30, Z7)
	IMAGE(Z23, Z31, Z8)
	VPTERNLOGQ XOR3, Z3, Z2, Z1
	VPTERNLOGQ XOR3, Z6, Z5, Z4
	VPXORQ     Z8, Z7, Z7
	VPTERNLOGQ XOR3, Z7, Z4, Z1
	VPERMB     Z1, Z9, Z1
	VPXORQ     (DI), Z1, Z1
	VMOVDQU64  Z1, (DI)
	ADDQ       $64, DI
	SUBQ       $8, CX
	JGT        eight
	VZEROUPPER
	RET
