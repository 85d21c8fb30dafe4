//go:build amd64 && !purego

package slope

import "github.com/gridstamp/gridstamp/internal/cpu"

// The count is the length of the first slice. It is above 0 and a multiple of 8.

//go:noescape
func riseAVX2(across, down, above, at, below []float32)

//go:noescape
func degreesAVX2(slopes, across, down []float32, factors *Gradient, polynomial *[8]float32)

// riseVector returns how many cells it has done, from the left.
func riseVector(r Rises, above, at, below []float32) int {
	count := len(r.Across) &^ 7
	if !cpu.AVX2 || count == 0 {
		return 0
	}
	riseAVX2(r.Across[:count], r.Down, above, at, below)
	return count
}

// degreesVector returns how many cells it has done, from the left.
func degreesVector(slopes []float32, r Rises, g *Gradient) int {
	count := len(slopes) &^ 7
	if !cpu.AVX2 || count == 0 {
		return 0
	}
	degreesAVX2(slopes[:count], r.Across, r.Down, g, &arctangent)
	return count
}
