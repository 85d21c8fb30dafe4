//go:build !amd64 || purego

package cpu

// AVX2 and AVX512 are false in a build without assembly.
const AVX2, AVX512 = false, false
