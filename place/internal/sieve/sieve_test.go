package sieve

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func randomBand(rng *rand.Rand, cells int) *grid.Costs {
	band, kind := &grid.Costs{Rows: 1, Cols: cells}, rng.IntN(4)
	for range cells {
		whole, float := rng.Int64N(7)-3, float64(rng.IntN(61)-30)/10
		if rng.IntN(20) == 0 {
			whole, float = grid.NoData64, []float64{math.NaN(), math.Inf(1), math.Inf(-1)}[rng.IntN(3)]
		}
		switch kind {
		case 0:
			band.Int32 = append(band.Int32, int32(max(whole, grid.NoData32)))
		case 1:
			band.Int64 = append(band.Int64, whole)
		case 2:
			band.Float32 = append(band.Float32, float32(float))
		default:
			band.Float64 = append(band.Float64, float)
		}
	}
	return band
}

func TestSiftAgreesWithCellByCellTests(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	limit := func() float64 {
		if rng.IntN(4) == 0 {
			return []float64{math.Inf(-1), -1e300, 1e300, math.Inf(1)}[rng.IntN(4)]
		}
		return float64(rng.IntN(81)-40) / 10
	}
	var s Sieve
	for range 2000 {
		cells := 1 + rng.IntN(300)
		costs, tested, classes := randomBand(rng, cells), randomBand(rng, cells), randomBand(rng, cells)
		least, most, from, length := limit(), limit(), rng.IntN(cells), rng.IntN(100)
		listed, allowed := []float64{2, -1, 2, 0}[:rng.IntN(5)], rng.IntN(2) == 0
		s.Reset(cells)
		s.Keep(tested, Test{{least, most}})
		s.DropRun(from, min(from+length, cells))
		if allowed {
			s.Drop(classes, NoneOf(listed...))
		} else {
			s.Drop(classes, OneOf(listed...))
		}
		sifted := s.Sift(costs)
		for i := range cells {
			want, value, class := costs.At(0, i), tested.At(0, i), classes.At(0, i)
			if !(least <= value && value <= most) || from <= i && i < from+length ||
				class == class && slices.Contains(listed, class) != allowed {
				want = math.NaN()
			}
			if got := sifted.At(0, i); got != want && (got == got || want == want) {
				t.Fatalf("cell %d: got %v, want %v, for %v from %v to %v and class %v",
					i, got, want, value, least, most, class)
			}
		}
	}
}
