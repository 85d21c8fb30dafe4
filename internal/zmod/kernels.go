package zmod

import "encoding/binary"

// multiples multiplies a byte by a constant, in two look-ups of the size that a
// vector shuffle takes: the product is low[x&15] + high[x>>4].
type multiples struct{ low, high [16]uint8 }

// xorPortable sets dst ^= src.
func xorPortable(dst, src Vector) {
	for i := range len(src) / 8 {
		binary.LittleEndian.PutUint64(dst[8*i:], dst.Word(i)^src.Word(i))
	}
}

// subtractPortable subtracts the multiple of src from dst, modulo n.
func subtractPortable(dst, src Vector, by *multiples, n uint8) {
	dst = dst[:len(src)]
	for i, x := range src {
		d := int(dst[i]) - int(by.low[x&15])
		d += int(n) & (d >> 8)
		d -= int(by.high[x>>4])
		dst[i] = uint8(d + int(n)&(d>>8))
	}
}
