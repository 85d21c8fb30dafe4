//go:build amd64 && !purego

package cpu

import "golang.org/x/sys/cpu"

// AVX2 is true where the CPU has AVX2 and the instructions that came with it:
// BMI1, BMI2, POPCNT and PCLMULQDQ. GODEBUG=cpu.avx2=off makes it false.
var AVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT && cpu.X86.HasPCLMULQDQ

// AVX512 is true where AVX2 is, and the CPU also has the byte instructions of AVX-512: VBMI, VBMI2 and GFNI.
// GODEBUG=cpu.avx512bw=off makes it false.
var AVX512 = AVX2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512VBMI2 && cpu.X86.HasAVX512GFNI

// NEON is true only in a build with the arm64 kernels.
const NEON = false
