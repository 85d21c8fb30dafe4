package gridio_test

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/place"
)

// The two flattest landing zones on open land, a kilometre apart, as the place command would find them.
func ExampleOpenQuestion() {
	question := orExit(gridio.OpenQuestion(gridio.PlaceInputs{
		Grid:    "@../examples/heights.tif",
		Layers:  []string{"land=../examples/landcover.tif"},
		Stamps:  []string{"disc:100m"},
		Reading: gridio.CostOptions{Open: func(name string) (io.ReadCloser, error) { return os.Open(name) }},
	}, place.Options{
		Angles:        []float64{0},
		Score:         "mean(slope(grid))",
		Require:       []string{"max(slope(grid)) <= 7", "land in 4,5"},
		Count:         2,
		GroundSpacing: 1000,
	}))
	defer question.Close()
	for _, site := range orExit(question.Find(context.Background()))[0].Placements {
		steepest, _ := site.Measures.Value("max(slope(grid))")
		fmt.Printf("%.0f %.0f: at most %.1f°\n", *site.X, *site.Y, steepest.Float64())
	}
	// Output:
	// 482235 4401545: at most 0.5°
	// 483495 4401485: at most 0.9°
}
