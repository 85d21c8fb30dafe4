package slope

import (
	"math"
	"math/rand/v2"
	"testing"
)

func newRises(count int) Rises { return Rises{make([]float32, count), make([]float32, count)} }

func TestKernelsAgreeWithEachOtherAndWithTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		count, relief := rng.IntN(70), math.Pow(10, 6*rng.Float64()-3)
		var narrow [3][]float32
		var wide [3][]float64
		for i := range 3 * (count + 2) {
			height := float32(100 + relief*rng.Float64())
			if rng.IntN(60) == 0 {
				height = float32([]float64{math.NaN(), math.Inf(1), math.Inf(-1)}[rng.IntN(3)])
			}
			narrow[i%3], wide[i%3] = append(narrow[i%3], height), append(wide[i%3], float64(height))
		}
		g := Gradient{0.125, float32(rng.IntN(2)) / 64, 0, 0.0625}
		fast, slow, rises := make([]float32, count), make([]float32, count), newRises(count)
		Rise(rises, narrow[0], narrow[1], narrow[2])
		Degrees(fast, rises, g)
		Rise(rises, wide[0], wide[1], wide[2])
		degreesPortable(slow, rises, &g)
		for i, got := range fast {
			a, m, b := wide[0][i:], wide[1][i:], wide[2][i:]
			across, down := a[2]+2*m[2]+b[2]-a[0]-2*m[0]-b[0], b[0]+2*b[1]+b[2]-a[0]-2*a[1]-a[2]
			want := math.Atan(math.Hypot(across/8+float64(g.XDown)*down, down/16)) * 180 / math.Pi
			if math.IsNaN((across + down + m[1]) * 0) {
				if got == got || slow[i] == slow[i] {
					t.Fatalf("got %v and %v beside a cell without data", got, slow[i])
				}
			} else if got != slow[i] || math.Abs(float64(got)-want) > 1e-5*want {
				t.Fatalf("got %v and %v, want %v", got, slow[i], want)
			}
		}
	}
}

func TestLevelAndDiagonalGroundAreExact(t *testing.T) {
	slopes := make([]float32, 2)
	Degrees(slopes, Rises{[]float32{0, 8}, []float32{0, 0}}, Gradient{XAcross: 0.125})
	if slopes[0] != 0 || slopes[1] != 45 {
		t.Errorf("got %v", slopes)
	}
}

func BenchmarkRow(b *testing.B) {
	const cols = 4096
	heights, rises, slopes := make([]float32, 3*cols+2), newRises(cols), make([]float32, cols)
	for i := range heights {
		heights[i] = rand.Float32()
	}
	for b.Loop() {
		Rise(rises, heights, heights[cols:], heights[2*cols:])
		Degrees(slopes, rises, Gradient{XAcross: 1, YDown: 1})
	}
}
