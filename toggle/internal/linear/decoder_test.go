package linear

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestCorrectionsAreEverySolvableNeighbor(t *testing.T) {
	eachSystem(t, 600, func(t *testing.T, rng *rand.Rand, sys *System, s *Sweep) {
		neighbors := math.Pow(float64(sys.Colors), float64(sys.Cells))
		if neighbors > 3000 {
			return
		}
		change, want := randomVector(rng, sys.Cells, sys.Colors), make([]int, sys.Cells+1)
		for number := range int(neighbors) {
			added, repairs := make([]uint8, sys.Cells), 0
			for cell := range added {
				added[cell], number = uint8(number%sys.Colors), number/sys.Colors
				repairs += int(min(added[cell], 1))
			}
			if presses, _ := s.Solve(combine(sys.Colors, 1, change, 1, added)); presses != nil {
				want[repairs]++
			}
		}
		decoder, err := s.NewDecoder(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for repairs := 1; repairs <= sys.Cells; repairs++ {
			got := 0
			for range decoder.Corrections(t.Context(), change, repairs) {
				got++
			}
			if got != want[repairs] {
				t.Errorf("%d corrections of %d cells, want %d", got, repairs, want[repairs])
			}
		}
	})
}
