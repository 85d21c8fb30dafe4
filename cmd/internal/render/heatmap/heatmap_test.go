package heatmap

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"math"
	"testing"

	"github.com/gridstamp/gridstamp/cmd/internal/render/overview"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

func TestPictureShowsCostsAndSite(t *testing.T) {
	stamp, _ := grid.ParseStamp("#")
	for _, extreme := range []float64{1, math.MaxFloat64} {
		costs := &grid.Costs{Rows: 1, Cols: 3, Float64: []float64{extreme, -extreme, math.NaN()}}
		o := overview.New(0, overview.MapSide)
		o.Add(costs)
		result, err := place.Find(context.Background(), costs.Source(), place.Options{Stamps: []grid.Stamp{stamp}})
		if err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if err := WritePNG(&file, o, "title", result); err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(&file)
		if err != nil {
			t.Fatal(err)
		}
		for x, want := range map[int]any{10: overview.Color(1), maxZoom: outline,
			maxZoom + 10: overview.Color(0), 2 * maxZoom: outline, 2*maxZoom + 10: noData} {
			if at := image.Pt(margin+x, margin+lineHeight+10); picture.At(at.X, at.Y) != want {
				t.Errorf("the pixel at %v is %v, want %v", at, picture.At(at.X, at.Y), want)
			}
		}
	}
}

func TestRounded(t *testing.T) {
	for value, want := range map[float64]string{
		0: "0", 0.1 + 0.2: "0.3", -12.3456: "-12.35", 1234567.8: "1234568", 1e18: "1e+18", 1.23456e-7: "1.235e-07",
	} {
		if got := Rounded(value, 4); got != want {
			t.Errorf("%v: got %s, want %s", value, got, want)
		}
	}
}
