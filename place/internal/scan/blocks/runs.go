package blocks

import "github.com/gridstamp/gridstamp/place/internal/scan/tiles"

// These functions define the sums in a cost, by the order in which they add. The forms for a patch (runs_amd64.s)
// add in the same order. Without AVX2, every site is worked out alone.

// weighRuns returns the sum of the cells times their weights.
func weighRuns(shape *tiles.Shape, cells tiles.SiteCells) (total float64) {
	for _, run := range shape.Runs {
		var even, odd float64
		values := cells.Below(run)
		for ; len(values) > 1; values = values[2:] {
			even, odd = even+values[0], odd+values[1]
		}
		if len(values) > 0 {
			even += values[0]
		}
		total += float64((even + odd) * run.Weight)
	}
	return total
}

// squaredDeviations returns the weighted sum of the cells' squared deviations from their mean.
// It counts from one of the cells and then from the mean, so that high ground loses no digits.
func squaredDeviations(shape *tiles.Shape, cells tiles.SiteCells) float64 {
	origin := cells.Below(middleRun(shape))[0]
	var mean, squares float64
	for _, run := range shape.Runs {
		var sum float64
		for _, value := range cells.Below(run) {
			sum += value - origin
		}
		mean += float64(sum * run.Weight)
	}
	mean /= shape.Weight
	for _, run := range shape.Runs {
		var sum float64
		for _, value := range cells.Below(run) {
			deviation := value - origin - mean
			sum += float64(deviation * deviation)
		}
		squares += float64(sum * run.Weight)
	}
	return squares
}

func middleRun(shape *tiles.Shape) tiles.Run { return shape.Runs[len(shape.Runs)/2] }
