//go:build !amd64 || purego

package sieve

func markInt32(_ []uint64, _ []int32, _, _ int32) int { return 0 }

func markFloat32(_ []uint64, _ []float32, _, _ float32) int { return 0 }
