//go:build amd64 && !purego

package sums

// The count is the length of the first slice. It is above 0 and a multiple of 8.
// For the sums it is anything from a block up.

//go:noescape
func extentAVX2(values []float64, ceiling float64) (low, high float64, anyDead bool)

//go:noescape
func roundDownAVX2(numbers []int32, values []float64, scale, base, top float64)

//go:noescape
func splitTierAVX2(codes []int32, rests, values []float64, ceiling, scale float64, t *tier)

//go:noescape
func markDeadAVX2(numbers []int32, values []float64, ceiling float64)

//go:noescape
func integrateAVX2(row, above []int32)

//go:noescape
func sum64AVX2(sums, entries []int64, r recipe)

//go:noescape
func splitOffAVX2(numbers []int64, rest, values []float64, ceiling, unit float64) float64

//go:noescape
func addUnitsAVX2(totals []float64, sums []int64, unit, slack float64) float64
