// Package scantest draws the inputs that the tests of the scan and of its workers share.
package scantest

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// ShapesOf returns the shapes of some stamps, turned.
func ShapesOf(t testing.TB, turn grid.Turn, specs ...string) []*tiles.Shape {
	var shapes []*tiles.Shape
	for _, spec := range specs {
		stamp, err := grid.ParseStamp(spec)
		if err != nil {
			t.Fatal(err)
		}
		for _, picture := range grid.Orient([]grid.Stamp{stamp}, turn, 0, 0) {
			shapes = append(shapes, tiles.NewShape(tiles.StampRuns(picture)))
		}
	}
	return shapes
}

// ObviousCost adds the cells under a site in big numbers, and reports whether it fits.
func ObviousCost(c *grid.Costs, shape *tiles.Shape, row, col int) (exact.Sum, bool) {
	total, term := new(big.Float).SetPrec(2200), new(big.Float).SetPrec(128)
	var small int64 // which is enough for int32, and quicker
	for _, run := range shape.Runs {
		for y, x := row+run.Row, col+run.From; x < col+run.To; x++ {
			if y < 0 || y >= c.Rows || x < 0 || x >= c.Cols || math.IsNaN(c.At(y, x)) {
				return exact.Sum{}, false
			}
			if c.Int32 != nil {
				small += int64(c.Int32[y*c.Cols+x]) * int64(run.Weight)
				continue
			}
			term.SetFloat64(c.At(y, x))
			if c.Int64 != nil {
				term.SetInt64(c.Int64[y*c.Cols+x])
			}
			total.Add(total, term.Mul(term, big.NewFloat(float64(run.Weight))))
		}
	}
	var cost exact.Sum
	total.Add(total, term.SetInt64(small))
	cost.Near, _ = total.Float64()
	if c.Int64 != nil {
		cost.Rest, _ = total.Sub(total, big.NewFloat(cost.Near)).Float64()
	}
	return cost, true
}

// OneOf draws one of some choices.
func OneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// Fill draws n cells, of which some may have no data.
func Fill[T any](rng *rand.Rand, n int, noData T, draw func(i int) T) []T {
	missing := OneOf(rng, 0, 0, 0.01, 0.2)
	cells := make([]T, n)
	for i := range cells {
		cells[i] = draw(i)
		if rng.Float64() < missing {
			cells[i] = noData
		}
	}
	return cells
}

// RandomPicture draws the picture of a small stamp.
func RandomPicture(rng *rand.Rand) string {
	rows, cols, amounts := 1+rng.IntN(5), 1+rng.IntN(5), OneOf(rng, "....#", ".##", "0123456789")
	cells := make([]byte, rows*cols)
	for i := range cells {
		cells[i] = amounts[rng.IntN(len(amounts))]
	}
	cells[rng.IntN(len(cells))] = '1'
	var lines []string
	for line := range slices.Chunk(cells, cols) {
		lines = append(lines, string(line))
	}
	return strings.Join(lines, "/")
}

// EachSeed runs a test for so many seeds, until one fails.
func EachSeed(t *testing.T, seeds uint64, test func(rng *rand.Rand)) {
	for seed := range seeds {
		test(rand.New(rand.NewPCG(seed, 0)))
		if t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

// WalledCosts has walls so close together that every site of a shape of five columns crosses some.
func WalledCosts(rng *rand.Rand, rows, cols int) *grid.Costs {
	heights := OneOf(rng, []float64{1e9}, []float64{1e15}, []float64{1e18}, []float64{-1e9}, []float64{1e30},
		[]float64{1e9, 2e9, 3e9}, []float64{1e9, -1e9}, []float64{1e12, 1e18}, []float64{1e6, 1e12, 1e18},
		[]float64{1.2345678912345e9, 3.71e9}, []float64{1e300, 1e200})
	ground := OneOf(rng, rng.Float64, rng.NormFloat64, func() float64 { return 0.1 },
		func() float64 { return float64(rng.IntN(3)) }, func() float64 { return 1e5 + 1000*rng.Float64() })
	period, slant, onGround, odds := 2+rng.IntN(4), rng.IntN(2), OneOf(rng, 0.0, 1.0), OneOf(rng, 300, math.MaxInt32)
	cost := func(i int) float64 {
		switch at := i%cols + i/cols*slant; {
		case rng.IntN(odds) == 0: // which a sample is likely to miss
			return heights[0] * OneOf(rng, 0.24, 0.5, 1.26, 7, -1e-4)
		case at%period == 0:
			return heights[at/period%len(heights)] + onGround*ground()
		}
		return ground()
	}
	within := func(limit float64, i int) float64 { return max(-limit, min(cost(i), limit)) }
	c, n := &grid.Costs{Rows: rows, Cols: cols}, rows*cols
	switch rng.IntN(5) {
	case 0:
		c.Int32 = Fill(rng, n, grid.NoData32, func(i int) int32 { return int32(within(2e9, i)) })
	case 1:
		c.Int64 = Fill(rng, n, grid.NoData64, func(i int) int64 { return int64(within(4e18, i)) + rng.Int64N(2) })
	case 2:
		c.Float32 = Fill(rng, n, float32(math.NaN()), func(i int) float32 { return float32(within(1e38, i)) })
	default:
		c.Float64 = Fill(rng, n, math.NaN(), cost)
	}
	return c
}

// EachLength runs a comparison of a kernel with its twin on every length around the vector and block sizes.
func EachLength(t *testing.T, agree func(rng *rand.Rand, n int) bool) {
	t.Helper()
	for n := 1; n < 600; n++ {
		if !agree(rand.New(rand.NewPCG(uint64(n), 0)), n) {
			t.Fatalf("the twins differ at length %d", n)
		}
	}
}

// SameFloats reports whether two lists are equal, NaN included.
func SameFloats(a, b []float64) bool { return slices.EqualFunc(a, b, sameFloat) }

// SomeFloats draws n floats, with gaps.
func SomeFloats(rng *rand.Rand, n int) []float64 {
	return Fill(rng, n, math.NaN(), func(int) float64 { return 1000 * rng.NormFloat64() })
}

// SomeInts draws n whole numbers of all sizes, with gaps.
func SomeInts(rng *rand.Rand, n int) []int32 {
	return Fill(rng, n, grid.NoData32, func(int) int32 { return int32(rng.Uint32()) >> rng.IntN(32) })
}

func sameFloat(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

// Terrain draws hills, noise or level ground, with some gaps or walls.
func Terrain(rng *rand.Rand, rows, cols int) *grid.Costs {
	c := &grid.Costs{Rows: rows, Cols: cols}
	base, noise, slope := OneOf(rng, 0, -40, 8000.3), OneOf(rng, 0, 0.01, 9), OneOf(rng, 0, 1, 100.0)
	odd, oddIn := OneOf(rng, math.NaN(), math.NaN(), 1e18, -1e6), OneOf(rng, 300, 3000, 1e9)
	for i := range rows * cols {
		value := base + noise*rng.Float64() + slope*math.Sin(float64(i/cols)/9)*math.Cos(float64(i%cols)/13)
		if rng.Float64() < 1/oddIn {
			value = odd
		}
		c.Float64 = append(c.Float64, value)
	}
	return c
}
