package job

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/gridstamp/gridstamp/cmd/internal/render/overview"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/ground"
	"github.com/gridstamp/gridstamp/place"
)

// A heatMap is the result of an Overview.
type heatMap struct {
	*overview.Heat
	// Within and Excluded are the job's shapes, with x in columns and y in rows.
	Within   []place.Area `json:"within,omitempty"`
	Excluded []place.Area `json:"excluded,omitempty"`
	// Ground is the height and the width in metres of a cell in the middle of the grid, where that is known.
	Ground *[2]float64 `json:"ground,omitempty"`
	// Transform is that of a grid.Georef, and CRS is its system's name.
	Transform *[6]float64 `json:"transform,omitempty"`
	CRS       string      `json:"crs,omitempty"`
}

// Overview asks for a heat map of a grid of costs.
type Overview struct {
	CostGrid
	// Window, if set, keeps to a part of the grid: its first row and column, and its numbers of rows and columns.
	Window *[4]int `json:"window"`
}

func (job *Overview) run(ctx context.Context, env Env, emit func(any) error) error {
	// The map shows the cells outside Within too, as it does for a search of each feature.
	question, err := job.open(env, gridio.PlaceInputs{Each: job.Within != ""}, place.Options{Notice: env.Notice})
	if err != nil {
		return err
	}
	defer question.Close()
	shrunk, err := job.shrink(ctx, env, question)
	if err != nil {
		return err
	}
	heat, err := shrunk.Heat()
	if err != nil {
		return err
	}
	drawn, georef := &heatMap{Heat: heat}, question.Grid.Georef
	if georef != nil {
		drawn.Transform = &georef.Transform
	}
	if georef.CRS() != "" {
		drawn.CRS = crs.Name(georef.CRS())
	}
	rows, cols := cmp.Or(question.Grid.Rows, shrunk.Rows), cmp.Or(question.Grid.Cols, shrunk.Cols)
	if g, err := ground.WithCellSize(georef, rows, cols, question.Options.CellSize); err == nil && g.Unknown == nil {
		drawn.Ground = &[2]float64{g.Middle().Length(0, 1), g.Middle().Length(1, 0)}
	}
	drawn.Within = inCells(question.Areas, georef)
	for _, layer := range question.Options.Exclude {
		drawn.Excluded = append(drawn.Excluded, inCells(layer.Shapes, georef)...)
	}
	return emit(drawn)
}

func (job *Overview) shrink(ctx context.Context, env Env, question *gridio.Question) (*overview.Overview, error) {
	shrunk, firstRow := overview.New(question.Grid.Rows, overview.MapSide), 0
	if w := job.Window; w != nil {
		if min(w[0], w[1]) < 0 || min(w[2], w[3]) < 1 || slices.Max(w[:]) > 1<<30 {
			return nil, fmt.Errorf("a window is a row, a column, a height and a width, not %v", *w)
		}
		shrunk, firstRow = overview.NewWindow(image.Rect(w[1], w[0], w[1]+w[3], w[0]+w[2]), overview.MapSide), w[0]
	}
	question.Options.Watch = env.watchCells(shrunk)
	scored, err := place.Scored(ctx, question.Costs, question.Options, firstRow)
	for err == nil && !shrunk.IsFull() {
		_, err = scored.NextBand()
		err = cmp.Or(err, ctx.Err())
	}
	if err == io.EOF {
		err = nil
	}
	return shrunk, err
}

// inCells leaves out the areas' properties, and the areas that are too far off to be drawn.
func inCells(areas []place.Area, georef *grid.Georef) (drawn []place.Area) {
	for _, area := range areas {
		cells, _ := area.InCells(georef)
		cells.Properties = nil
		drawn = append(drawn, cells.Map(func(x, y float64) (float64, float64) {
			return roundForDrawing(x), roundForDrawing(y)
		}))
	}
	return drawn
}
