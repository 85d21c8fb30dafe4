//go:build !amd64 || purego

package sums

// These are never called, since cpu.AVX2 is false.

const noAVX2 = "scan: built without AVX2"

func extentAVX2([]float64, float64) (float64, float64, bool)               { panic(noAVX2) }
func roundDownAVX2([]int32, []float64, float64, float64, float64)          { panic(noAVX2) }
func splitTierAVX2([]int32, []float64, []float64, float64, float64, *tier) { panic(noAVX2) }
func markDeadAVX2([]int32, []float64, float64)                             { panic(noAVX2) }
func integrateAVX2([]int32, []int32)                                       { panic(noAVX2) }
func sum64AVX2([]int64, []int64, recipe)                                   { panic(noAVX2) }
func splitOffAVX2([]int64, []float64, []float64, float64, float64) float64 { panic(noAVX2) }
func addUnitsAVX2([]float64, []int64, float64, float64) float64            { panic(noAVX2) }
