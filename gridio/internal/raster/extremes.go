package raster

import (
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/cpu"
)

type cost interface {
	int32 | int64 | float32 | float64
}

// stepBytes is what a kernel for extremes takes at a time.
const stepBytes = 64

// extremesOf returns the least and the greatest value of a band. Without data they are +Inf and -Inf.
func extremesOf(band *grid.Costs) (low, high float64) {
	switch {
	case band.Int32 != nil:
		return extremes(band.Int32, grid.NoData32, extremesInt32AVX2)
	case band.Float32 != nil:
		return extremes(band.Float32, float32(math.NaN()), extremesFloat32AVX2)
	case band.Float64 != nil:
		return extremes(band.Float64, math.NaN(), extremesFloat64AVX2)
	}
	return extremesPortable(band.Int64, grid.NoData64)
}

// extremes lets a kernel boil whole steps of the cells down to one step, which has the same extremes.
func extremes[T cost](cells []T, none T, kernel func(cells []byte) [stepBytes / 8]uint64) (low, high float64) {
	raw := Bytes(cells)
	whole := len(raw) &^ (stepBytes - 1)
	if !cpu.AVX2 || whole == 0 {
		return extremesPortable(cells, none)
	}
	lanes := kernel(raw[:whole])
	low, high = extremesPortable(View[T](Bytes(lanes[:])), none)
	lowOfRest, highOfRest := extremesPortable(View[T](raw[whole:]), none)
	return min(low, lowOfRest), max(high, highOfRest)
}

func extremesPortable[T cost](cells []T, none T) (low, high float64) {
	var least, greatest T
	found := false
	for _, cell := range cells {
		switch {
		case found && cell >= least && cell <= greatest:
		case cell == none || cell-cell != 0: // NaN or an infinity
		case found:
			least, greatest = min(least, cell), max(greatest, cell)
		default:
			least, greatest, found = cell, cell, true
		}
	}
	if !found {
		return math.Inf(1), math.Inf(-1)
	}
	return float64(least), float64(greatest)
}
