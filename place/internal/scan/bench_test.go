package scan

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	. "github.com/gridstamp/gridstamp/place/internal/scan/scantest"
)

func BenchmarkScan(b *testing.B) {
	const side = 4096
	rng := rand.New(rand.NewPCG(1, 0))
	wall := func(there bool) float32 {
		if there {
			return 1e18
		}
		return rng.Float32()
	}
	grounds := []struct {
		name string
		cost func(row, col int) float32
	}{
		{"random", func(_, _ int) float32 { return rng.Float32() }},
		{"flat", func(_, _ int) float32 { return 0.1 }},
		{"pillars", func(_, _ int) float32 { return wall(rng.IntN(50) == 0) }},
		{"walls", func(row, col int) float32 { return wall(row%500 == 7 || col%500 == 7) }},
		{"fences", func(_, col int) float32 { return wall(col%20 == 7) }},
		{"low-fences", func(_, col int) float32 { return min(wall(col%20 == 7), 1e9) }},
		{"ditches", func(_, col int) float32 { return -wall(col%20 == 7) }},
		{"slope", func(row, col int) float32 { return -0.1 * float32(row+col) }},
		{"gaps", func(_, _ int) float32 { return []float32{rng.Float32(), float32(math.NaN())}[rng.IntN(50)/49] }},
	}
	stamps := []struct{ name, spec string }{
		{"T", "T"},
		{"L31", strings.Repeat("##########...................../",
			21) + strings.Repeat(strings.Repeat("#", 31)+"/", 10)},
		{"disc101", "disc:101"},
	}
	costs := &grid.Costs{Rows: side, Cols: side, Float32: make([]float32, side*side)}
	for _, ground := range grounds {
		b.Run(ground.name, func(b *testing.B) {
			for i := range costs.Float32 {
				costs.Float32[i] = ground.cost(i/side, i%side)
			}
			for _, stamp := range stamps {
				job := Job{Shapes: ShapesOf(b, grid.TurnRotate, stamp.spec),
					Quota: Quota{Sites: 1}, Threads: 1, Memory: 1 << 30}
				b.Run(stamp.name, func(b *testing.B) {
					for b.Loop() {
						if _, err := scanSource(b.Context(), inBands(costs, 8), job); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		})
	}
}
