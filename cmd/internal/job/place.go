package job

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/render/overview"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// Place asks where a footprint is best on a grid of costs. Its results are *Placed, one for each feature
// with Each. With Shard its result is a *shard.Line.
type Place struct {
	CostGrid
	// Stamps are names, pictures, sizes on the ground such as "disc:90m", GeoJSON, or "@FILE".
	Stamps   []string `json:"stamp,omitempty"`
	Turn     string   `json:"turn,omitempty"`
	Angles   []string `json:"angle,omitempty"`
	Score    string   `json:"score,omitempty"`
	Maximize bool     `json:"maximize,omitempty"`
	// Layers are NAME=FILE, or NAME= and the text itself.
	Layers   []string `json:"layer,omitempty" flag:"lines"`
	Require  []string `json:"require,omitempty"`
	Report   []string `json:"report,omitempty"`
	Top      *int     `json:"top,omitempty"`
	Distinct bool     `json:"distinct,omitempty"`
	// Count is a number, or "max".
	Count string `json:"count,omitempty"`
	// Gap and Spacing are in cells, or on the ground as in "100m".
	Gap     string `json:"gap,omitempty"`
	Spacing string `json:"spacing,omitempty"`
	// Setback is a length on the ground.
	Setback   string    `json:"setback,omitempty"`
	Each      bool      `json:"each,omitempty"`
	TimeLimit *Duration `json:"time_limit,omitempty"`
	Shard     string    `json:"shard,omitempty"`
	// Outlines adds to each result the outline of each placement, in cells.
	Outlines bool `json:"outlines,omitempty" flag:"-"`

	Extras PlaceExtras `json:"-"`
}

// countMax is the count that asks for as many as fit.
const countMax = "max"

// PlaceExtras ask a run for more than its result. All are optional.
type PlaceExtras struct {
	// OverviewSide asks for Placed.Overview, with at most this many pixels a side.
	OverviewSide int
	// Surroundings returns the area of the grid that Placed.Surroundings should hold, which may be empty.
	Surroundings func(*Placed) image.Rectangle
	// Surface receives a GeoTIFF of the best cost at every anchor.
	Surface io.WriterAt
	// GeoJSON refuses, before the search, a grid whose sites could not be put on a map.
	GeoJSON bool
}

func (job *Place) textFormats() []string { return []string{"csv", "geojson"} }

func (job *Place) expect(format string) {
	job.Extras.GeoJSON = job.Extras.GeoJSON || format == "geojson"
}

func (job *Place) run(ctx context.Context, env Env, emit func(any) error) error {
	if job.Shard != "" {
		return job.runShard(ctx, env, emit)
	}
	question, err := job.open(env)
	if err != nil {
		return err
	}
	defer question.Close()
	var shrunk *overview.Overview
	if side := job.Extras.OverviewSide; side > 0 {
		shrunk = overview.New(question.Grid.Rows, side)
	}
	question.Options.Watch = env.watchCells(shrunk)
	results, err := job.find(ctx, question)
	if err != nil {
		return err
	}
	if err := env.gate().CheckStamps(results[0].Stamps); err != nil {
		return err
	}
	for _, result := range results {
		placed := &Placed{Result: result, All: results, Overview: shrunk, outlines: job.Outlines}
		if job.Extras.Surroundings != nil && !job.Each {
			placed.Area = job.Extras.Surroundings(placed)
			placed.Surroundings = crop(ctx, question, placed.Area)
		}
		if err := emit(placed); err != nil {
			return err
		}
	}
	return nil
}

// open opens the job's inputs, and holds them to the limits of the Env.
func (job *Place) open(env Env) (*gridio.Question, error) {
	opts, err := job.options(env)
	if err != nil {
		return nil, err
	}
	question, err := job.CostGrid.open(env, gridio.PlaceInputs{Stamps: job.Stamps, Layers: job.Layers, Each: job.Each},
		opts)
	if err != nil {
		return nil, err
	}
	if job.Each {
		err = env.checkResults(option.Each, len(question.Areas)*max(opts.Top, opts.Count, 1), "sites")
	}
	if job.Extras.GeoJSON && question.Grid.UnnamedCRS {
		err = option.CRS.Errorf("the raster's coordinate system has no form that GeoJSON could name, so its sites "+
			"would land elsewhere; give its code, as in %v, or use the command with GDAL", option.CRS.Set("EPSG:32613"))
	}
	if err != nil {
		return nil, errors.Join(err, question.Close())
	}
	if env.Progress != nil {
		question.Options.Progress = func(p place.Progress) { env.Progress(placeProgress(p, question.Grid.Rows)) }
	}
	return question, nil
}

// find runs the search, and writes its surface if that is wanted.
func (job *Place) find(ctx context.Context, question *gridio.Question) ([]*place.Result, error) {
	if job.Extras.Surface == nil {
		return question.Find(ctx)
	}
	surface := gridio.NewGeoTIFFWriter(job.Extras.Surface, question.Grid)
	question.Options.Surface = surface.WriteBand
	results, err := question.Find(ctx)
	if err != nil {
		return nil, err
	}
	return results, surface.Close()
}

// crop reads an area of the scored raster again as floats, or returns nil if it can't. The answer stands either way.
func crop(ctx context.Context, question *gridio.Question, area image.Rectangle) *grid.Costs {
	const maxReread = 1 << 26 // cells of a text, above the area
	isText := question.Grid.Rows == 0
	if area.Empty() || isText && area.Min.Y*area.Max.X > maxReread || !question.Rewind() {
		return nil
	}
	opts := question.Options
	opts.Notice, opts.Watch = nil, nil
	scored, err := place.Scored(context.WithoutCancel(ctx), question.Costs, opts, area.Min.Y)
	cells := &grid.Costs{Cols: area.Dx()}
	for err == nil && cells.Rows < area.Dy() {
		var band *grid.Costs
		band, err = scored.NextBand()
		for row := 0; err == nil && row < band.Rows && cells.Rows < area.Dy(); row++ {
			for col := area.Min.X; col < area.Max.X; col++ {
				cells.Float64 = append(cells.Float64, band.At(row, col%band.Cols))
			}
			cells.Rows++
		}
	}
	if err != nil {
		return nil
	}
	return cells
}

func placeProgress(p place.Progress, totalRows int) (progress Progress) {
	if p.Searching {
		progress = searchProgress(p.Cost, p.Bound)
	}
	progress.Rows, progress.TotalRows = p.Rows, totalRows
	progress.Count, progress.CountBound = p.Count, p.CountBound
	return progress
}

// options turns the job's words into values. The library checks how they go together.
func (job *Place) options(env Env) (opts place.Options, err error) {
	opts = place.Options{
		Maximize: job.Maximize, Require: job.Require, Report: job.Report, Distinct: job.Distinct,
		CountMax: strings.EqualFold(job.Count, countMax),
		Threads:  env.Threads, Memory: env.Memory, Notice: env.Notice,
	}
	var errs []error
	note := func(err error) { errs = append(errs, err) }
	note(parseWord(option.Turn, &opts.Turn, job.Turn))
	note(parseWord(option.Score, &opts.Score, job.Score))
	for _, text := range job.Angles {
		angles, err := place.ParseAngles(text)
		note(option.Angle.Wrap(err))
		opts.Angles = append(opts.Angles, angles...)
	}
	if job.Top != nil {
		opts.Top, err = placementCount(env, option.Top, strconv.Itoa(*job.Top), "a number from 1")
		note(err)
	}
	if job.Count != "" && !opts.CountMax {
		opts.Count, err = placementCount(env, option.Count, job.Count, "a number from 1, or "+countMax)
		note(err)
	}
	opts.Gap, opts.GroundGap, err = parseSpan(option.Gap, job.Gap, strconv.Atoi)
	note(err)
	opts.Spacing, opts.GroundSpacing, err = parseSpan(option.Spacing, job.Spacing, parseFloat)
	note(err)
	if job.Setback != "" && job.Setback != "0" {
		opts.Setback, err = place.ParseLength(job.Setback)
		note(option.Setback.Wrap(err))
	}
	opts.TimeLimit, err = env.TimeLimit(job.TimeLimit)
	return opts, cmp.Or(append(errs, err)...)
}

func placementCount(env Env, name option.Name, text, takes string) (int, error) {
	count, err := strconv.Atoi(strings.TrimSpace(text))
	switch {
	case err != nil || count < 1:
		return 0, name.Errorf("%v takes %s, not %.40s", name, takes, text)
	case env.MaxResults > 0 && count > env.MaxResults:
		return 0, name.Errorf("%v may be %w, not %d", name,
			&intake.LimitError{Cause: "at most " + strconv.Itoa(env.MaxResults) + " here"}, count)
	}
	return count, nil
}

func parseFloat(text string) (float64, error) { return strconv.ParseFloat(text, 64) }

// parseSpan reads a bare number as cells, and one with a unit as a length on the ground.
func parseSpan[Cells int | float64](
	name option.Name, text string, parseCells func(string) (Cells, error),
) (cells Cells, metres float64, err error) {
	cells, err = parseCells(strings.TrimSpace(cmp.Or(text, "0")))
	if err == nil {
		return cells, 0, nil
	}
	metres, err = place.ParseLength(text)
	if err != nil {
		err = name.Errorf("%v takes a number of cells, or a length such as 100m, 1.5km or 300ft, not %.40q", name, text)
	}
	return 0, metres, err
}
