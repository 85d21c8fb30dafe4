//go:build !amd64 || purego

package zmod

func xor(dst, src Vector) { xorPortable(dst, src) }

func subtract(dst, src Vector, by *multiples, n uint8) { subtractPortable(dst, src, by, n) }
