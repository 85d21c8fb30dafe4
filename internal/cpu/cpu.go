// Package cpu says which kernels this process may run.
//
// Every kernel has a portable twin that is always compiled. Its assembly sits behind
// the build constraint "amd64 && !purego", and is called only where AVX2 is true. Some kernels
// have NEON too, behind "arm64 && !purego", which every arm64 CPU can run.
// A few have an AVX-512 form, which is called only where AVX512 is true.
package cpu

// Vectors reports whether a kernel that has both an AVX2 and a NEON form can run.
func Vectors() bool { return AVX2 || NEON }

// Path names the kernels in use, for people.
func Path() string {
	if AVX2 {
		return "AVX2"
	}
	if NEON {
		return "NEON"
	}
	return "portable"
}

// AVX2Part returns how many of n values a kernel takes that works on eight at a time: none without AVX2.
func AVX2Part(n int) int {
	if AVX2 {
		return n &^ 7
	}
	return 0
}
