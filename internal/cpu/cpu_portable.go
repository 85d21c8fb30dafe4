//go:build !(amd64 || arm64) || purego

package cpu

// A build without assembly has no vector kernels.
const AVX2, AVX512, NEON = false, false, false
