//go:build !arm64 || purego

package cpu

// NEON is true in a build with the arm64 kernels.
const NEON = false
