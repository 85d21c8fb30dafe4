//go:build arm64 && !purego

package cpu

// Every arm64 CPU has NEON.
const AVX2, AVX512, NEON = false, false, true
