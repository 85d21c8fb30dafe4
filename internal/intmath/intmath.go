// Package intmath holds the whole-number arithmetic that both engines need.
package intmath

// GCD returns the greatest common divisor of two numbers that aren't negative.
func GCD[T int | int64 | uint64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// CeilDiv returns a/b rounded up, for a from 0 and b from 1.
func CeilDiv[T int | int64](a, b T) T { return (a + b - 1) / b }

// OddInverse returns the inverse of an odd number modulo 2^64.
func OddInverse(n uint64) uint64 {
	inverse := n // which is right in 3 bits, and each of Newton's steps doubles those
	for range 5 {
		inverse *= 2 - n*inverse
	}
	return inverse
}
