package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/cmd/internal/render/heatmap"
	"github.com/gridstamp/gridstamp/cmd/internal/render/overview"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/spool"
	"github.com/gridstamp/gridstamp/place"
)

func placeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "place [FILE]",
		Short: "Find where a footprint is cheapest on a grid of costs",
		Long: `Place finds where a footprint is cheapest, flattest or otherwise best on a grid of costs: the best
placement, the K best, or the best that keep apart. Every cell of it must lie on data.

FILE is a GeoTIFF, an ESRI ASCII grid, a NumPy .npy array, or text, CSV or JSON rows. Shapes are GeoJSON
or Shapefiles. GDAL converts other formats where it is installed. FILE:LAYER picks one of several layers.`,
		Example: `  # A T-shaped house on a small plot
  gridstamp place --board '2 5 2 7/3 2 5 8/1 2 3 9/8 2 1 2' --stamp T

  # Footprints in metres on a raster: the three best, and the best four that keep apart
  gridstamp place examples/valley.tif --stamp disc:150m --top 3
  gridstamp place examples/valley.tif --stamp rect:90x150m --count 4 --gap 300m --out sites.geojson

  # The flattest strip at any angle, and the best square in each parcel
  gridstamp place examples/heights.tif --stamp rect:60x600m --angle 0..175:5 --score std
  gridstamp place examples/valley.tif --stamp rect:2ha --within @examples/parcels.geojson --each

  # The cheapest hectare on gentle ground near a road
  gridstamp place examples/valley.tif --stamp rect:1ha --layer dem=examples/heights.tif \
    --require 'max(slope(dem)) <= 5' --layer road=examples/roads.geojson --require 'distance(road) <= 200m'`,
		Args: oneFile,
	}
	spec := &job.Place{}
	addPlaceFlags(cmd, spec)
	addConditionFlags(cmd, spec)
	addCostGridFlags(cmd, &spec.CostGrid)
	const outUsage = "write `FILE`: a .csv table, footprints as .geojson, .gpkg or .shp, a .png heat map, " +
		"or a .tif of the best score at every anchor; repeatable"
	list := addRepeatableOutFlags(cmd, outUsage, "csv", "geojson", "gpkg", "shp", "png", "tif")
	a.addJSONFlag(cmd)
	groupFlags(cmd, "Output")
	a.addMemoryFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if spec.Board == "" || len(args) > 0 {
			spec.File, err = inputName(cmd, args, "a grid of costs")
		}
		if err != nil {
			return err
		}
		outs, err := list.check()
		if err := cmp.Or(err, a.checkPlaceOutputs(spec, outs)); err != nil {
			return err
		}
		a.outPaths = list.paths
		return a.place(cmd.Context(), spec, outs)
	}
	return cmd
}

func addPlaceFlags(cmd *cobra.Command, spec *job.Place) {
	flags := cmd.Flags()
	flags.StringArrayVar((*[]string)(&spec.Stamps), "stamp", nil, "the `SHAPE` to place: a name such as T, a picture "+
		"such as ###/.#., @FILE with a picture or a GeoJSON polygon, or rect:HxW or disc:D in cells, "+
		"m, km, ft, ha or acre (disc:90m); repeatable")
	flags.StringVar(&spec.Turn, "turn", "",
		"`HOW` a stamp may turn: none, rotate, or all for mirror images too (default rotate)")
	flags.StringArrayVar((*[]string)(&spec.Angles), "angle", nil,
		"place the exact outline at `DEGREES` clockwise: 30, 0..175:5 or any; repeatable")
	flags.StringVar(&spec.Score, "score", "", "the `MEASURE` to make least: "+strings.Join(place.Statistics(), ", ")+
		"; of the grid or as in mean(slope(grid)) (default sum)")
	flags.BoolVar(&spec.Maximize, "maximize", false, "look for the largest score")
	addOptionalInt(cmd, &spec.Top, "top", "list the `K` best placements, overlapping or not")
	flags.BoolVar(&spec.Distinct, "distinct", false,
		"with --top, list alternatives: each keeps clear of the better ones")
	flags.StringVar((*string)(&spec.Count), "count", "",
		"pick `K` placements that share no cell, with the best total; max for as many as fit")
	flags.StringVar((*string)(&spec.Gap), "gap", "",
		"with --count or --distinct, leave `G` cells between placements, or a straight line as in 100m")
	flags.StringVar((*string)(&spec.Spacing), "spacing", "",
		"with --count or --distinct, keep anchors a `LENGTH` apart in a straight line, in cells or as in 1km")
	flags.BoolVar(&spec.Each, "each", false, "search each feature of --within on its own")
	flags.StringVar((*string)(&spec.Setback), "setback", "", "keep this `LENGTH` inside the polygons of --within")
	addTimeLimitFlag(cmd, &spec.TimeLimit, "with --count, search for at most `D`")
	flags.StringVar(&spec.Shard, "shard", "", "search part `I/N` of the rows, and print a line for gridstamp merge")
	completeWith(cmd, "turn", job.Words("turn")...)
	completeWith(cmd, "score", job.Words("score")...)
	groupFlags(cmd, "What to place")
}

func addConditionFlags(cmd *cobra.Command, spec *job.Place) {
	flags := cmd.Flags()
	flags.StringArrayVar((*[]string)(&spec.Layers), "layer", nil,
		"give a name to another raster or a file of shapes, as `NAME=FILE`; repeatable")
	flags.StringArrayVar((*[]string)(&spec.Require), "require", nil, "count only placements that meet a `CONDITION`: "+
		"'max(slope(grid)) <= 7', 'land in 5,6' or 'distance(road) >= 100m'; repeatable")
	flags.StringArrayVar((*[]string)(&spec.Report), "report", nil,
		"give each placement's value of a `MEASURE`, such as 'mean(wind)'; repeatable")
	groupFlags(cmd, "Conditions")
}

func addCostGridFlags(cmd *cobra.Command, spec *job.CostGrid) {
	flags := cmd.Flags()
	flags.StringVar(&spec.Board, "board", "", "the grid as `TEXT`, with / between rows, in place of FILE")
	flags.StringVar((*string)(&spec.Within), "within", "", "keep to the polygons of `@FILE`")
	flags.StringArrayVar((*[]string)(&spec.Exclude), "exclude",
		nil, "avoid the shapes of @FILE, or the cells "+
			"where a `MASK` isn't 0: @FILE with a raster or a picture, or the picture itself; repeatable")
	flags.Func("fill", "count cells without data as `VALUE`", func(text string) error {
		value, err := strconv.ParseFloat(text, 64)
		spec.Fill = &value
		return err
	})
	flags.StringArrayVar((*[]string)(&spec.NoData), "nodata", nil,
		"a `VALUE` that marks a cell without data, besides the file's own; none if no other does; "+
			"NAME=VALUE for a layer; repeatable")
	addOptionalInt(cmd, &spec.Band, "band", "read band `N` of a raster (default 1)")
	flags.StringVar(&spec.CRS, "crs", "", "the raster's coordinate system (`CRS`): EPSG:CODE, WKT or a PROJ string")
	flags.StringVar((*string)(&spec.CellSize), "cell-size", "",
		"the `LENGTH` of a cell's side, for a grid that has none")
	addOptionalBool(cmd, &spec.Header, "header",
		"the first line holds column names; --header=false says that it is data")
	addOptionalBool(cmd, &spec.RowLabels, "row-labels",
		"drop the first column; --row-labels=false says that it is data")
	addOptionalBool(cmd, &spec.XYZ, "xyz",
		"each line gives x, y and a value; --xyz=false says that they are three columns")
	groupFlags(cmd, "The grid")
}

func (a *app) checkPlaceOutputs(spec *job.Place, outs []*output) error {
	switch surfaces := len(withFormat(outs, "tif")); {
	case spec.Shard != "" && len(outs) > 0:
		return errShardOutput
	case spec.Each && surfaces > 0:
		return errors.New("a .tif holds one score for each anchor, and features may overlap; leave out --each for it")
	case surfaces > 1:
		return errors.New("--out names two .tif files, which would be the same; name one")
	}
	for _, out := range withFormat(outs, "gpkg", "shp") {
		if out.replacesResult() || out.format == "shp" && formatName(filepath.Ext(out.path)) != "shp" {
			return fmt.Errorf("the format %s needs a file of its own, such as --out sites.%[1]s", out.format)
		}
		if err := a.writingGDAL.CheckWrites(); err != nil {
			return fmt.Errorf("--out %s is not written by gridstamp itself, as .geojson is; %w", out.path, err)
		}
	}
	return nil
}

func withFormat(outs []*output, formats ...string) []*output {
	return slices.DeleteFunc(slices.Clone(outs), func(out *output) bool {
		return !slices.Contains(formats, out.format)
	})
}

func (a *app) place(ctx context.Context, spec *job.Place, outs []*output) error {
	bar, env := a.startProgress("Reading"), a.env()
	defer bar.stop()
	if bar != nil {
		env.Progress = placeProgress(bar, spec, env)
	}
	if spec.Shard != "" {
		return a.printShard(ctx, env, bar, spec)
	}
	report := &placeReport{maximize: spec.Maximize, count: string(spec.Count), screen: a.screen()}
	extras := &spec.Extras
	if !a.json && !slices.ContainsFunc(outs, (*output).replacesResult) {
		extras.Surroundings = func(placed *job.Placed) image.Rectangle {
			report.Placed = placed
			return report.areaToShow()
		}
	}
	if len(withFormat(outs, "png")) > 0 {
		extras.OverviewSide = overview.MapSide
	}
	extras.GeoJSON = len(withFormat(outs, "geojson", "gpkg", "shp")) > 0
	err := a.withSurface(withFormat(outs, "tif"), func(surface io.WriterAt) (err error) {
		defer bar.stop()
		extras.Surface = surface
		report.Placed, err = job.RunOne[*job.Placed](ctx, env, spec)
		return err
	})
	for _, out := range outs {
		if err == nil && out.format != "tif" {
			err = a.writeSites(out, report)
		}
	}
	if err := cmp.Or(err, removeSidecars(outs)); err != nil {
		return err
	}
	return a.printPlaced(report, outs)
}

// withSurface runs a search that writes to the .tif of --out, or to nil if there is none.
func (a *app) withSurface(tifs []*output, search func(io.WriterAt) error) error {
	if len(tifs) == 0 {
		return search(nil)
	}
	return a.writeOut(tifs[0], func(w io.Writer) error { return spool.Write(w, search) })
}

// removeSidecars removes what a GIS has noted of the older rasters that were replaced.
func removeSidecars(outs []*output) error {
	for _, out := range outs {
		if !out.written || !out.isPicture() && out.format != "tif" {
			continue
		}
		for _, name := range gridio.Sidecars(out.path) {
			if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

func (a *app) writeSites(out *output, report *placeReport) error {
	switch {
	case out.format == "png":
		title := report.headline()
		if slices.ContainsFunc(report.All, func(r *place.Result) bool { return r.Status == place.Feasible }) {
			title += " Not proved best."
		}
		return a.writeOut(out, func(w io.Writer) error {
			return heatmap.WritePNG(w, report.Overview, title, report.All...)
		})
	case out.format == "csv":
	case report.Georef == nil:
		a.noticef("%w",
			option.Out.Errorf("the grid has no map coordinates, so the footprints have x = column and y = -row"))
	case report.CRS == "":
		a.noticef("%w", option.Out.Errorf("the footprints are in the raster's coordinates, but can't name its CRS; "+
			"give it with %v, or assign it in your GIS", option.CRS))
	}
	if out.format == "csv" || out.format == "geojson" {
		return a.writeOut(out, func(w io.Writer) error { return report.Export(w, out.format) })
	}
	if !a.interrupted.Load() { // a first Ctrl-C ends GDAL too, unless these sites are what it left
		a.waiting.Add(1)
		defer a.waiting.Add(-1)
	}
	err := a.writingGDAL.WriteSites(out.path, out.format, report.All...)
	out.written = err == nil
	return err
}

func (a *app) printPlaced(report *placeReport, outs []*output) error {
	switch {
	case slices.ContainsFunc(outs, (*output).replacesResult):
		if report.status() != place.Optimal {
			a.noticef("%s %s", report.headline(), report.verdict())
		}
	case a.json:
		for _, result := range report.All {
			if err := a.printJSON(result); err != nil {
				return err
			}
		}
	default:
		report.write(a.stdout)
		for _, out := range outs {
			a.printWritten(out)
		}
	}
	return map[place.Status]error{place.Impossible: exitImpossible, place.Unknown: exitUnknown}[report.status()]
}

func placeProgress(bar *progress, spec *job.Place, env job.Env) func(job.Progress) {
	limit, _ := env.TimeLimit(spec.TimeLimit) // Run reports a fault
	return func(p job.Progress) {
		if !p.Searching {
			bar.describef("Scanned %s", render.Count(p.Rows, "row"))
			bar.count(int64(p.Rows), int64(p.TotalRows))
			return
		}
		bar.count(0, 0)
		bar.countDown(limit)
		switch {
		case p.Best == nil || p.Bound == nil:
			bar.describef("Searching")
		case p.Count < p.CountBound:
			bar.describef("%s fit, at most %s (Ctrl-C keeps them)",
				render.Thousands(p.Count), render.Thousands(p.CountBound))
		default:
			best, bound := heatmap.Rounded(*p.Best, 7), heatmap.Rounded(*p.Bound, 7)
			bar.describef("best total %s, bound %s (Ctrl-C keeps it)", best, bound)
		}
	}
}
