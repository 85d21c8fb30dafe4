package job

import (
	"errors"
	"fmt"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/render/overview"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// A CostGrid names a grid of costs, and says how to read it and which of its cells count.
type CostGrid struct {
	File      string   `json:"file" flag:"FILE"`
	Board     string   `json:"board" help:"the grid as TEXT, with / between rows, in place of FILE"`
	Band      *int     `json:"band" help:"read band N of a raster (default 1)"`
	NoData    []string `json:"nodata" help:"a VALUE for no data besides the file's, or none; NAME=VALUE for a layer"`
	Header    *bool    `json:"header" help:"the first line holds column names; --header=false says that it is data"`
	RowLabels *bool    `json:"row_labels" help:"drop the first column; --row-labels=false says that it is data"`
	XYZ       *bool    `json:"xyz" help:"each line gives x, y and a value; --xyz=false says they are three columns"`
	CRS       string   `json:"crs" help:"the raster's coordinate system, or CRS: EPSG:CODE, WKT or a PROJ string"`
	CellSize  string   `json:"cell_size" help:"the LENGTH of a cell's side, for a grid that has none"`
	Fill      *float64 `json:"fill" help:"count cells without data as VALUE"`
	// Exclude and Within may also hold GeoJSON itself.
	Exclude []string `json:"exclude" help:"avoid the shapes or the cells of a MASK"`
	Within  string   `json:"within" help:"keep to the polygons of @FILE"`
}

// open opens the grid, along with the other inputs of a job.
func (job *CostGrid) open(env Env, inputs gridio.PlaceInputs, opts place.Options) (_ *gridio.Question, err error) {
	inputs.Grid, inputs.Fill, inputs.Exclude, inputs.Within = job.Board, job.Fill, job.Exclude, job.Within
	switch {
	case job.File != "" && job.Board != "":
		return nil, option.Board.Errorf("give the grid either as a file or with %v, not both", option.Board)
	case job.File != "":
		inputs.Grid = "@" + job.File
	case job.Board == "":
		return nil, option.Board.Errorf("there is no grid of costs; name a file, or give it with %v", option.Board)
	}
	inputs.Reading, err = job.reading(env)
	if err != nil {
		return nil, err
	}
	if job.CellSize != "" {
		opts.CellSize, err = place.ParseLength(job.CellSize)
		if err != nil || opts.CellSize == 0 {
			return nil, option.CellSize.Errorf("%v takes a length above 0, such as 30m, not %.40q",
				option.CellSize, job.CellSize)
		}
	}
	question, err := gridio.OpenQuestion(inputs, opts)
	if err != nil {
		return nil, hintAtValue(err)
	}
	if err := env.checkRasterCells(question.Grid.Rows * question.Grid.Cols); err != nil {
		return nil, errors.Join(err, question.Close())
	}
	return question, nil
}

func (job *CostGrid) reading(env Env) (opts gridio.CostOptions, err error) {
	opts = gridio.CostOptions{
		NoData: job.NoData, Header: job.Header, XYZ: job.XYZ, CRS: job.CRS, GDAL: env.GDAL,
		Open: env.OpenFile, Threads: env.Threads, Memory: env.Memory,
	}
	if job.RowLabels != nil {
		opts.RowLabels, opts.NoRowLabels = *job.RowLabels, !*job.RowLabels
	}
	if job.Band != nil {
		opts.Band = *job.Band
	}
	if job.Band != nil && opts.Band < 1 {
		return opts, option.Band.Errorf("%v counts from 1, not from %d", option.Band, opts.Band)
	}
	return opts, nil
}

// hintAtValue adds the cure to the fault of a value that looks like a file's name, or like a stamp's.
func hintAtValue(err error) error {
	bad, ok := errors.AsType[*gridio.ValueError](err)
	if !ok {
		return err
	}
	name := option.Of(err)
	if hinted := intake.HintAtFile(err, bad.Value); hinted != err {
		return name.Wrap(hinted)
	}
	if name == option.Stamp {
		return option.Errorf("%w%s", err, intake.SuggestStamp(bad.Value))
	}
	return err
}

// watchCells returns a watcher of a grid's bands. It holds a text, whose size shows only as it is read,
// to the limit on cells, and draws the bands on an overview unless that is nil.
func (e Env) watchCells(shrunk *overview.Overview) func(*grid.Costs) error {
	cells := 0
	return func(band *grid.Costs) error {
		if shrunk != nil {
			shrunk.Add(band)
		}
		cells += band.Rows * band.Cols
		return e.checkRasterCells(cells)
	}
}

func (e Env) checkRasterCells(cells int) error {
	if most := e.MaxRasterCells; most > 0 && cells > most {
		return &intake.LimitError{Cause: fmt.Sprintf("a grid may have at most %d cells here", most)}
	}
	return nil
}
