package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/render/overview"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// Place asks where a footprint is best on a grid of costs. Its results are *Placed, one for each feature
// with Each. With Shard its result is a *Part.
type Place struct {
	CostGrid
	// Stamps are names, pictures, sizes on the ground such as "disc:90m", GeoJSON, or "@FILE".
	Stamps   List   `json:"stamp,omitempty"`
	Turn     string `json:"turn,omitempty"`
	Angles   List   `json:"angle,omitempty"`
	Score    string `json:"score,omitempty"`
	Maximize bool   `json:"maximize,omitempty"`
	Top      *int   `json:"top,omitempty"`
	// Count is a number, or "max".
	Count Text `json:"count,omitempty"`
	// Gap is in cells, or on the ground as in "100m".
	Gap       Text      `json:"gap,omitempty"`
	Each      bool      `json:"each,omitempty"`
	TimeLimit *Duration `json:"time_limit,omitempty"`
	Shard     string    `json:"shard,omitempty"`
	// Outlines adds to each result the outline of each placement, in cells.
	Outlines bool `json:"outlines,omitempty" flag:"-"`

	Extras PlaceExtras `json:"-"`
}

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

func (job *Place) run(ctx context.Context, env Env, emit func(any) error) error {
	opts, err := job.options(env)
	if err != nil {
		return err
	}
	if job.Shard != "" {
		return job.runShard(ctx, env, opts, emit)
	}
	all, err := job.find(ctx, env, opts)
	for i := 0; err == nil && i < len(all); i++ {
		err = emit(all[i])
	}
	return err
}

// find reads the grid and finds the placements. If ctx ends during the search for Count of them,
// the best so far is the answer.
func (job *Place) find(ctx context.Context, env Env, opts place.Options) ([]*Placed, error) {
	costs, err := job.open(env, &opts)
	if err != nil {
		return nil, err
	}
	defer costs.Close()
	var source grid.CostSource = costs
	var shrunk *overview.Overview
	if side := job.Extras.OverviewSide; side > 0 {
		shrunk = overview.Watch(source, opts.Rows, side)
		source = shrunk
	}
	results, err := job.search(ctx, source, costs, opts)
	if err != nil {
		return nil, err
	}
	costs.remarkOnMisses(results[0].Rows, results[0].Cols)
	all := make([]*Placed, len(results))
	for i, result := range results {
		all[i] = &Placed{Result: result, All: results, Overview: shrunk, outlines: job.Outlines}
	}
	if placed := all[0]; job.Extras.Surroundings != nil && !job.Each {
		placed.Area = job.Extras.Surroundings(placed)
		placed.Surroundings = costs.crop(placed.Area)
	}
	return all, nil
}

// open starts to read the grid, and completes the options with what depends on it.
func (job *Place) open(env Env, opts *place.Options) (*Costs, error) {
	costs, err := job.CostGrid.open(env, !job.Each)
	if err != nil {
		return nil, err
	}
	opts.Georef, opts.Rows = costs.reader.Georef, costs.reader.Rows
	if env.Progress != nil {
		opts.Progress = func(p place.Progress) { env.Progress(placeProgress(p, costs.reader.Rows)) }
	}
	if job.Extras.GeoJSON && costs.reader.UnnamedCRS {
		err = option.CRS.Errorf("the raster's coordinate system has no form that GeoJSON could name, so its sites "+
			"would land elsewhere; give its code, as in %v, or reproject it with gdalwarp", option.CRS.Set("EPSG:32613"))
	}
	for i := 0; err == nil && i < len(job.Stamps); i++ {
		var footprint place.Footprint
		footprint, err = env.readFootprint(job.Stamps[i], opts.Georef)
		opts.Footprints = append(opts.Footprints, footprint)
	}
	if err != nil {
		return nil, errors.Join(err, costs.Close())
	}
	return costs, nil
}

func (job *Place) search(
	ctx context.Context, source grid.CostSource, costs *Costs, opts place.Options,
) ([]*place.Result, error) {
	if job.Each {
		if err := costs.env.checkResults(option.Each,
			len(costs.within.areas)*max(opts.Top, opts.Count, 1), "sites"); err != nil {
			return nil, err
		}
		results, err := place.FindEach(ctx, source, costs.within.areas, opts)
		return results, cmp.Or(err, costs.env.checkStamps(results...))
	}
	var surface *gridio.GeoTIFFWriter
	if job.Extras.Surface != nil {
		surface = gridio.NewGeoTIFFWriter(job.Extras.Surface, costs.reader)
		opts.Surface = surface.WriteBand
	}
	result, err := place.Find(ctx, source, opts)
	if err != nil {
		return nil, err
	}
	if surface != nil {
		err = surface.Close()
	}
	return []*place.Result{result}, cmp.Or(err, costs.env.checkStamps(result))
}

// checkStamps refuses results that list more cells of pictures than a reply should.
func (e Env) checkStamps(results ...*place.Result) error {
	if len(results) == 0 {
		return nil
	}
	return e.checkPictures(results[0].Stamps)
}

func placeProgress(p place.Progress, totalRows int) (progress Progress) {
	if p.Searching {
		progress = searchProgress(p.Cost, p.Bound)
	}
	progress.Rows, progress.TotalRows = p.Rows, totalRows
	progress.Count, progress.CountBound = p.Count, p.CountBound
	return progress
}

func (job *Place) textFormats() []string { return []string{"csv", "geojson"} }

func (job *Place) expect(format string) {
	job.Extras.GeoJSON = job.Extras.GeoJSON || format == "geojson"
}

// options checks all that can be checked without the grid.
func (job *Place) options(env Env) (opts place.Options, err error) {
	opts = place.Options{Maximize: job.Maximize, Threads: env.Threads, Memory: env.Memory, Notice: env.Notice}
	if err := job.check(); err != nil {
		return opts, err
	}
	for _, text := range job.Angles {
		angles, err := place.ParseAngles(text)
		if err != nil {
			return opts, option.Angle.Wrap(err)
		}
		opts.Angles = append(opts.Angles, angles...)
	}
	if job.Top != nil {
		opts.Top, err = placementCount(env, option.Top, strconv.Itoa(*job.Top), place.MaxTop)
	}
	opts.CountMax = strings.EqualFold(string(job.Count), countMax)
	if job.Count != "" && !opts.CountMax {
		opts.Count, err = placementCount(env, option.Count, string(job.Count), place.MaxCount)
	}
	err = cmp.Or(err, parseWord(option.Turn, &opts.Turn, job.Turn), parseWord(option.Score, &opts.Score, job.Score))
	if err := cmp.Or(err, parseGap(&opts, string(job.Gap))); err != nil {
		return opts, err
	}
	opts.TimeLimit, err = env.TimeLimit(job.TimeLimit)
	return opts, err
}

func (job *Place) check() error {
	switch {
	case len(job.Stamps) == 0:
		return option.Stamp.Errorf("place needs %v, the shape to place: a name such as T, a size such as rect:3x5 or "+
			"disc:90m, a picture such as ###/.#., or @FILE", option.Stamp)
	case job.Top != nil && job.Count != "":
		return option.Count.Errorf("%v and %v can't be combined: %v lists placements that may overlap, "+
			"%v picks some that don't", option.Top, option.Count, option.Top, option.Count)
	case job.Gap != "" && job.Count == "":
		return option.Gap.Errorf("%v needs %v, the number of placements to keep apart", option.Gap, option.Count)
	case len(job.Angles) > 0 && job.Turn != "":
		return oneOf(option.Angle, option.Turn, "the angles say every way that the footprint may lie")
	case job.Each && job.Within == "":
		return option.Each.Errorf("%v searches each feature of %v, so it needs that too", option.Each, option.Within)
	case job.Shard != "" && job.Count != "":
		return oneOf(option.Count, option.Shard, "placements that keep apart depend on each other across the shards")
	case job.Shard != "" && job.Each:
		return oneOf(option.Each, option.Shard, "a shard is a band of rows, which would cut features apart")
	}
	return nil
}

func placementCount(env Env, name option.Name, text string, most int) (int, error) {
	count, err := strconv.Atoi(strings.TrimSpace(text))
	switch {
	case (err != nil || count < 1 || count > most) && name == option.Count:
		return 0, name.Errorf("%v takes 1 to %d, or %s, not %.40s", name, most, countMax, text)
	case count < 1 || count > most:
		return 0, name.Errorf("%v takes 1 to %d, not %d", name, most, count)
	case env.MaxResults > 0 && count > env.MaxResults:
		return 0, name.Errorf("%v may be %w, not %d", name,
			&LimitError{fmt.Sprintf("at most %d here", env.MaxResults)}, count)
	}
	return count, nil
}

func parseGap(opts *place.Options, text string) (err error) {
	if text == "" {
		return nil
	}
	opts.Gap, err = strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		opts.Gap = 0
		opts.GroundGap, err = place.ParseLength(text)
	}
	if err != nil || opts.Gap < 0 || opts.Gap > place.MaxGap {
		return option.Gap.Errorf("%v takes 0 to %d cells, or a length such as 100m, 1.5km or 300ft, not %.40q",
			option.Gap, place.MaxGap, text)
	}
	return nil
}

// readFootprint reads one of a job's stamps, for a grid whose georef may be nil.
func (e Env) readFootprint(spec string, georef *grid.Georef) (footprint place.Footprint, err error) {
	if !strings.HasPrefix(spec, "@") && !strings.ContainsAny(spec, "{\n") {
		footprint, err = place.ParseFootprint(spec)
		if err != nil {
			err = option.Stamp.Errorf("%w", hintAtFile(fmt.Errorf("%w%s", err, suggestStamp(spec)), spec))
		}
		return footprint, err
	}
	err = e.readValue(option.Stamp, spec, func(r io.Reader) error {
		isVector, r, err := gridio.SniffVector(r)
		if err != nil {
			return err
		}
		if !isVector {
			footprint, err = e.readPictureFootprint(r)
			return err
		}
		layer, err := gridio.ReadGeoJSON(r)
		if err != nil {
			return err
		}
		footprint, err = layer.Footprint(georef)
		return err
	})
	if !isGeoJSON(spec) {
		footprint.Name = spec
	}
	return footprint, err
}

func (e Env) readPictureFootprint(r io.Reader) (place.Footprint, error) {
	picture, err := gridio.ReadAmounts(r, gridio.BoardOptions{Notice: e.noticeText})
	if err != nil {
		return place.Footprint{}, err
	}
	stamp, err := picture.Stamp()
	return place.StampFootprint(stamp), err
}

func isGeoJSON(value string) bool { return strings.HasPrefix(strings.TrimSpace(value), "{") }
