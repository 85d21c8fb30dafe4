package tiles

import (
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/cpu"
)

// loadInt32 sets values to costs times sign, and to NaN where there is no data.
// It starts to fetch the costs that lie stride further on.
func loadInt32(values []float64, costs []int32, sign float64, stride int) {
	n := cpu.AVX2Part(len(costs))
	if n > 0 {
		loadInt32AVX2(values[:n], costs, sign, stride)
	}
	loadInt32Portable(values[n:], costs[n:], sign)
}

func loadInt32Portable(values []float64, costs []int32, sign float64) {
	for i, cost := range costs {
		values[i] = float64(cost) * sign
		if cost == grid.NoData32 {
			values[i] = math.NaN()
		}
	}
}

// loadFloat32 is like loadInt32.
func loadFloat32(values []float64, costs []float32, sign float64, stride int) {
	n := cpu.AVX2Part(len(costs))
	if n > 0 {
		loadFloat32AVX2(values[:n], costs, sign, stride)
	}
	loadFloatPortable(values[n:], costs[n:], sign)
}

// loadFloat64 is like loadInt32.
func loadFloat64(values, costs []float64, sign float64, stride int) {
	n := cpu.AVX2Part(len(costs))
	if n > 0 {
		loadFloat64AVX2(values[:n], costs, sign, stride)
	}
	loadFloatPortable(values[n:], costs[n:], sign)
}

func loadFloatPortable[T float32 | float64](values []float64, costs []T, sign float64) {
	for i, cost := range costs {
		values[i] = float64(cost)*sign + float64(cost-cost) // an infinity less itself is NaN
	}
}
