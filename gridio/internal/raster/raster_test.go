package raster

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func layerOf[T number](kind Kind, cols int, samples ...T) *Layer {
	data := Bytes(samples)
	layer := &Layer{Rows: len(samples) / cols, Cols: cols, Type: Type{kind, len(data) / len(samples)}}
	layer.Read = func(first int, dst []byte) error {
		copy(dst, data[first*layer.RowBytes():])
		return nil
	}
	return layer
}

func hiding(t *testing.T, text string, layer *Layer) *Source {
	value, err := ParseNoData(text)
	if err != nil {
		t.Fatal(err)
	}
	return &Source{Layer: layer, NoData: []NoData{value}}
}

// show returns all the costs of a source, or its error.
func show(source grid.CostSource) string {
	var cells []float64
	for {
		band, err := source.NextBand()
		if err == io.EOF {
			return fmt.Sprint(cells)
		} else if err != nil {
			return err.Error()
		}
		for i := range band.Rows * band.Cols {
			cells = append(cells, band.At(i/band.Cols, i%band.Cols))
		}
	}
}

func TestSources(t *testing.T) {
	square := func() *Source { return &Source{Layer: layerOf[uint8](Unsigned, 2, 1, 2, 3, 4)} }
	masked := square()
	var scale Scale
	if masked.AddMask(layerOf[uint16](Unsigned, 2, 256, 0, 1, 1)) != nil || scale.Set("0.5", "10") != nil {
		t.Fatal("a sound mask or scale was refused")
	}
	for name, c := range map[string]struct {
		source grid.CostSource
		want   string
	}{
		"no data doesn't wrap":      {hiding(t, "-1", layerOf[uint8](Unsigned, 2, 255, 1)), "[255 1]"},
		"no data written as floats": {hiding(t, "-9999.0", layerOf[int16](Signed, 2, -9999, 1)), "[NaN 1]"},
		"no data rounds to float32": {hiding(t, "0.1", layerOf[float32](Float, 2, 0.1, 1)), "[NaN 1]"},
		"no data as ArcGIS prints":  {hiding(t, "-3.40282e+38", layerOf[float32](Float, 1, -math.MaxFloat32)), "[NaN]"},
		"no data past 2^63": {
			hiding(t, "18446744073709551615", layerOf[uint64](Unsigned, 1, math.MaxUint64)), "[NaN]",
		},
		"the least int32 is a cost": {&Source{Layer: layerOf[int32](Signed, 1, math.MinInt32)}, "[-2.147483648e+09]"},
		"a cost past 2^63":          {&Source{Layer: layerOf[uint64](Unsigned, 1, 1, 1<<63)}, "row 1, column 0"},
		"halves": {&Source{Layer: layerOf[uint16](Float, 3, 0xc100, 0x7c00, 1)},
			fmt.Sprint([]float64{-2.5, math.NaN(), 0x1p-24})},
		"south first": {&Source{Layer: square().Layer, SouthFirst: true}, "[3 4 1 2]"},
		"mask":        {masked, "[1 NaN 3 4]"},
		"scale":       {scale.Apply(hiding(t, "2", square().Layer)), "[10.5 NaN 11.5 12]"},
	} {
		if got := show(c.source); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestExtremesAgreeWithAPlainLoop(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 1))
	for range 2000 {
		cols, gaps := rng.IntN(70), rng.Float64()*1.2
		bands := []*grid.Costs{
			{Int32: make([]int32, cols)}, {Int64: make([]int64, cols)},
			{Float32: make([]float32, cols)}, {Float64: make([]float64, cols)},
		}
		for col := range cols {
			whole := []int32{rng.Int32() - rng.Int32(), math.MaxInt32, -math.MaxInt32}[max(0, rng.IntN(60)-57)]
			wide, float := int64(whole), float64(whole)/7
			if rng.Float64() < gaps {
				whole, wide = grid.NoData32, grid.NoData64
				float = []float64{math.NaN(), math.Inf(1), math.Inf(-1)}[rng.IntN(3)]
			}
			bands[0].Int32[col], bands[1].Int64[col] = whole, wide
			bands[2].Float32[col], bands[3].Float64[col] = float32(float), float
		}
		for _, band := range bands {
			band.Rows, band.Cols = 1, cols
			wantLow, wantHigh := math.Inf(1), math.Inf(-1)
			for col := range cols {
				if value := band.At(0, col); !math.IsNaN(value) {
					wantLow, wantHigh = min(wantLow, value), max(wantHigh, value)
				}
			}
			if low, high := extremesOf(band); low != wantLow || high != wantHigh {
				t.Fatalf("%+v: got %v to %v, want %v to %v", band, low, high, wantLow, wantHigh)
			}
		}
	}
}
