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
	File string `json:"file,omitempty" flag:"FILE"`
	// Board is the grid itself, in place of File.
	Board     string   `json:"board,omitempty"`
	Band      *int     `json:"band,omitempty"`
	NoData    []string `json:"nodata,omitempty"`
	Header    *bool    `json:"header,omitempty"`
	RowLabels *bool    `json:"row_labels,omitempty"`
	XYZ       *bool    `json:"xyz,omitempty"`
	// CRS is a code such as "EPSG:32613", WKT or a PROJ string.
	CRS string `json:"crs,omitempty"`
	// CellSize is a length such as "30m", for a grid that has none.
	CellSize string   `json:"cell_size,omitempty"`
	Fill     *float64 `json:"fill,omitempty"`
	// Exclude holds masks, which mark the cells to avoid with data other than 0, and shapes. Each may be "@FILE".
	Exclude []string `json:"exclude,omitempty"`
	// Within is GeoJSON, or the name of a file of shapes.
	Within string `json:"within,omitempty"`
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
		Open: env.gate().OpenFile, Threads: env.Threads, Memory: env.Memory,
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
