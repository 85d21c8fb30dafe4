package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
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
or Shapefiles. GDAL converts other formats where it is installed. FILE:LAYER picks one of several layers.

SHAPE is a name such as T, a picture such as ###/.#., @FILE with a picture or a GeoJSON polygon,
or rect:HxW or disc:D in cells, m, km, ft, ha or acre, as in disc:90m.
MEASURE is a statistic of the grid, such as std, or of a layer, as in 'mean(wind)' or 'max(slope(grid))'.
CONDITION is such as 'max(slope(grid)) <= 7', 'land in 5,6' or 'distance(road) >= 100m'.
MASK is @FILE with shapes, a raster or a picture, or the picture itself. Its cells other than 0 count.`,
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
	addFlags(cmd, "What to place", spec)
	addFlags(cmd, "Conditions", &spec.Conditions)
	addFlags(cmd, "The grid", &spec.CostGrid)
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
	if spec.Shard != "" {
		return runThenPrint(ctx, a, "Reading", spec, a.printJSON)
	}
	if len(withFormat(outs, "png")) > 0 {
		spec.OverviewSide = overview.MapSide
	}
	spec.NeedsMap = len(withFormat(outs, "geojson", "gpkg", "shp")) > 0
	report := &placeReport{count: spec.Count, screen: a.screen()}
	showsCells := !a.json && !spec.Each && !slices.ContainsFunc(outs, (*output).replacesResult)
	err := a.withSurface(withFormat(outs, "tif"), func(surface io.WriterAt) error {
		spec.Surface = surface
		return runJob(ctx, a, "Reading", spec, func(placed *job.Placed) error {
			report.Placed = placed
			if showsCells {
				report.surroundings = placed.Crop(ctx, report.areaToShow())
			}
			return nil
		})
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
	for _, out := range withFormat(outs, "png", "tif") {
		if !out.written || out.replacesResult() {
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
	return exitFor(report.status())
}
