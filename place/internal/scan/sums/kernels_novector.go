//go:build !(amd64 || arm64) || purego

package sums

// These are never called, since hasVectors is false.

const noVectors = "scan: built without assembly"

func sum32Vector([]int32, []int32, recipe) int32                                { panic(noVectors) }
func toBytesVector([]uint8, []int32, int32, int32, int) int32                   { panic(noVectors) }
func leastByteSumVector([]uint8, int, []int32) uint8                            { panic(noVectors) }
func floatsToBytesVector([]uint8, []float32, float32, float32, float32) float32 { panic(noVectors) }
