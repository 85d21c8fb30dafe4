package job

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/render/overview"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// Place asks where a footprint is best on a grid of costs. Its results are *Placed, one for each feature
// with Each. With Shard its result is a *shard.Line.
type Place struct {
	CostGrid
	// Stamps may also hold GeoJSON itself.
	Stamps   []string `json:"stamp" help:"the SHAPE to place"`
	Turn     string   `json:"turn" help:"HOW a stamp may turn: none, rotate (the default), or all to mirror it too"`
	Angles   []string `json:"angle" help:"place the exact outline at DEGREES clockwise: 30, 0..175:5 or any"`
	Score    string   `json:"score" help:"the MEASURE to make least:"`
	Maximize bool     `json:"maximize" help:"look for the largest score"`
	Conditions
	Top      *int   `json:"top" help:"list the K best placements, overlapping or not"`
	Distinct bool   `json:"distinct" help:"with --top, list alternatives: each keeps clear of the better ones"`
	Count    string `json:"count" help:"pick K placements that share no cell, with the best total, or max of them"`

	Gap     string `json:"gap" help:"with --count or --distinct, leave G cells between placements, or a length: 100m"`
	Spacing string `json:"spacing" help:"with --count or --distinct, keep anchors D cells apart, or a length: 1km"`
	Setback string `json:"setback" help:"keep this LENGTH inside the polygons of --within"`

	Each      bool      `json:"each" help:"search each feature of --within on its own"`
	TimeLimit *Duration `json:"time_limit" help:"with --count, search for at most D"`
	Shard     string    `json:"shard" help:"search part I/N of the rows, and print a line for gridstamp merge"`
	// Outlines adds to each result the outline of each placement, in cells.
	Outlines bool `json:"outlines" flag:"-"`

	// OverviewSide, unless 0, asks for Placed.Overview, with at most this many pixels a side.
	OverviewSide int `json:"-"`
	// Surface, if set, receives a GeoTIFF of the best cost at every anchor.
	Surface io.WriterAt `json:"-"`
	// NeedsMap refuses, before the search, a grid whose sites could not be put on a map.
	NeedsMap bool `json:"-"`
}

// Conditions are the options of a Place that bring in other measures than its score.
type Conditions struct {
	// Layers may also be NAME= and the text itself.
	Layers  []string `json:"layer" flag:"lines" help:"give a name to another raster or a file of shapes, as NAME=FILE"`
	Require []string `json:"require" help:"count only placements that meet a CONDITION"`
	Report  []string `json:"report" help:"give each placement's value of a MEASURE"`
}

// countMax is the count that asks for as many as fit.
const countMax = "max"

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
	if job.OverviewSide > 0 {
		shrunk = overview.New(question.Grid.Rows, job.OverviewSide)
	}
	question.Options.Watch = env.watchCells(shrunk)
	results, err := job.find(ctx, question)
	if err != nil {
		return err
	}
	if err := env.CheckStamps(results[0].Stamps); err != nil {
		return err
	}
	for _, result := range results {
		placed := &Placed{
			Result: result, All: results, Maximize: job.Maximize, Overview: shrunk,
			question: question, outlines: job.Outlines,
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
	if job.NeedsMap && question.Grid.UnnamedCRS {
		err = option.CRS.Errorf("the raster's coordinate system has no form that GeoJSON could name, so its sites "+
			"would land elsewhere; give its code, as in %v, or use the command with GDAL", option.CRS.Set("EPSG:32613"))
	}
	if err != nil {
		return nil, errors.Join(err, question.Close())
	}
	if env.Progress != nil {
		question.Options.Progress = func(p place.Progress) { env.Progress(placeProgress(p, question)) }
	}
	return question, nil
}

// find runs the search, and writes its surface if that is wanted.
func (job *Place) find(ctx context.Context, question *gridio.Question) ([]*place.Result, error) {
	if job.Surface == nil {
		return question.Find(ctx)
	}
	surface := gridio.NewGeoTIFFWriter(job.Surface, question.Grid)
	question.Options.Surface = surface.WriteBand
	results, err := question.Find(ctx)
	if err != nil {
		return nil, err
	}
	return results, surface.Close()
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
	note(intake.ParseWord(option.Turn, &opts.Turn, job.Turn, Words(option.Turn)))
	note(intake.ParseWord(option.Score, &opts.Score, job.Score, Words(option.Score)))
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
	opts.TimeLimit, err = env.timeLimit(job.TimeLimit)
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
