//go:build amd64 && !purego

package zmod

import "github.com/gridstamp/gridstamp/internal/cpu"

func xor(dst, src Vector) {
	if cpu.AVX2 {
		xorAVX2(&dst[0], &src[0], len(src)/Block)
		return
	}
	xorPortable(dst, src)
}

func subtract(dst, src Vector, by *multiples, n uint8) {
	if cpu.AVX2 {
		subtractAVX2(&dst[0], &src[0], len(src)/Block, by, n)
		return
	}
	subtractPortable(dst, src, by, n)
}

//go:noescape
func xorAVX2(dst, src *byte, blocks int)

//go:noescape
func subtractAVX2(dst, src *byte, blocks int, by *multiples, n uint8)
