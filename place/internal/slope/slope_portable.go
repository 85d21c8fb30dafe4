//go:build !amd64 || purego

package slope

func riseVector(_ Rises, _, _, _ []float32) int { return 0 }

func degreesVector([]float32, Rises, *Gradient) int { return 0 }
