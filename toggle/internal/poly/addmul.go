package poly

import "github.com/gridstamp/gridstamp/internal/cpu"

// addMul adds p·factor to the first len(p)+1 words of sum.
func addMul(sum, p []uint64, factor uint64) {
	sum = sum[:len(p)+1]
	if cpu.AVX2 {
		addMulAVX2(sum, p, factor)
	} else {
		addMulPortable(sum, p, factor)
	}
}

// addMulPortable looks up the product of factor with each four bits of p.
func addMulPortable(sum, p []uint64, factor uint64) {
	var low, high [16]uint64
	for i := 1; i < 16; i++ {
		low[i] = low[i/2]<<1 ^ factor*uint64(i&1)
		high[i] = high[i/2]<<1 | low[i/2]>>63
	}
	var carry uint64
	for i, word := range p {
		var lo, hi uint64
		for range 16 {
			hi = hi<<4 ^ lo>>60 ^ high[word>>60]
			lo = lo<<4 ^ low[word>>60]
			word <<= 4
		}
		sum[i] ^= lo ^ carry
		carry = hi
	}
	sum[len(p)] ^= carry
}
