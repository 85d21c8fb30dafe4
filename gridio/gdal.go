package gridio

// This file decides what to ask of GDAL's programs, and reads the shapes that they make. gdalraster.go does
// the same for rasters, and package gdal runs the programs.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/gdal"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/overlay"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/gridio/internal/vector"
	"github.com/gridstamp/gridstamp/internal/crs"
)

// GDAL runs the programs of GDAL that are on the PATH, for the formats, systems and alignments that this package
// doesn't handle itself. Without one, no program is ever run. Give it only files that the user may have a program
// open: a virtual raster, for one, can name any other file or a URL.
type GDAL struct{ runner *gdal.Runner }

// NewGDAL returns a GDAL whose programs end with a context. It starts none until one is needed.
func NewGDAL(ctx context.Context) *GDAL { return &GDAL{gdal.New(ctx)} }

// Close ends the program that runs, and removes the converted files, so it follows the last reading of them.
// Any goroutine may call it, and more than once.
func (g *GDAL) Close() error { return g.runner.Close() }

// Converted returns the content of each file that was converted so far. A digest of a job's inputs should cover them,
// since GDAL reads files that Open never sees.
func (g *GDAL) Converted() []io.Reader {
	if g == nil {
		return nil
	}
	return g.runner.Results()
}

func (g *GDAL) programs() *gdal.Runner {
	if g == nil {
		return nil
	}
	return g.runner
}

// converter returns the function that changes points from one system to another, in place. It runs a program only
// for the systems that aren't computed here. The GDAL may be nil.
func (g *GDAL) converter(from, to string) (overlay.Converter, error) {
	if transform := crs.Transform(from, to); transform != nil {
		return func(points [][2]float64) error {
			for i, p := range points {
				points[i][0], points[i][1] = transform(p[0], p[1])
			}
			return nil
		}, nil
	}
	// The text of a system comes from a user's file, and GDAL would also take a path or a URL for one.
	source, target := crs.Parse(from).Definition, crs.Parse(to).Definition
	if source == "" || target == "" {
		return nil, fmt.Errorf("coordinates in %s can't be converted to %s", crs.Name(from), crs.Name(to))
	}
	if err := g.programs().Check("gdaltransform"); err != nil {
		return nil, fmt.Errorf("coordinates in %s must be converted to %s; %w", crs.Name(from), crs.Name(to), err)
	}
	return func(points [][2]float64) error { return g.runner.Transform(source, target, points) }, nil
}

// conversions is what GDAL has told or made of an input, so that a second reading starts no program.
type conversions struct {
	path   string
	layers []gdal.Layer
	system *gdal.Raster
	raster *conversion
}

// locateFile returns the input's own path, or that of a copy where it has none, as a pipe hasn't.
func (in *Input) locateFile() (path string, err error) {
	in.converted.path = cmp.Or(in.converted.path, gdal.Path(in.opts.Name))
	if in.converted.path != "" {
		return in.converted.path, nil
	}
	if in.whole == nil && (in.format.readRaster != nil || in.format.readShapes != nil) {
		return "", fmt.Errorf("a pipe of over %d MiB can't be read a second time; name a file", maxHeld>>20)
	}
	extension, _, _ := strings.Cut(in.format.extensions, " ")
	in.converted.path, err = in.opts.GDAL.programs().Copy(cmp.Or(filepath.Ext(in.opts.Name), extension),
		func(w io.Writer) error {
			_, err := io.Copy(w, in.Reader())
			return err
		})
	return in.converted.path, err
}

// locateInside returns the locate of a file that is packed in this one.
func (in *Input) locateInside(prefix, suffix string) func() (string, error) {
	return func() (string, error) {
		path, err := in.locateFile()
		return prefix + path + suffix, err
	}
}

// pathFor returns the input's path for a program, or else says why the program is needed and how to get it.
func (in *Input) pathFor(program string, cause error) (string, error) {
	if err := in.opts.GDAL.programs().Check(program); err != nil {
		return "", fmt.Errorf("%w; %w", cause, err)
	}
	return in.locate()
}

// askForSystem has GDAL name the CRS of a GeoTIFF whose keys have no form here. Without GDAL it stays unnamed,
// which matters only to some jobs, and those refuse it.
func (in *Input) askForSystem(g *raster.Grid) {
	if path, err := in.pathFor("gdalinfo", nil); err == nil && in.converted.system == nil {
		in.converted.system, _ = in.opts.GDAL.programs().DescribeRaster(path)
	}
	if told := in.converted.system; told != nil && told.CoordinateSystem.WKT != "" {
		keys := g.System.Keys
		g.System = crs.Parse(told.CoordinateSystem.WKT)
		g.System.Keys = keys
	}
}

// askIfShapes is HoldsShapes for a format that may hold rasters too.
func (in *Input) askIfShapes() (bool, error) {
	path, err := in.pathFor("ogrinfo", input.Unsupportedf("it is %s", in.format.name))
	if err == nil && in.converted.layers == nil {
		in.converted.layers, err = in.opts.GDAL.programs().DescribeLayers(path)
	}
	if _, failed := errors.AsType[*gdal.Failure](err); failed { // so gdalinfo has the last word
		return false, nil
	}
	isAsked := func(layer gdal.Layer) bool { return strings.EqualFold(layer.Name, in.layer) }
	isNumber := strings.Trim(in.layer, "0123456789") == ""
	return len(in.converted.layers) > 0 && (isNumber || slices.ContainsFunc(in.converted.layers, isAsked) ||
		!in.hasRaster(path)), err
}

func (in *Input) hasRaster(path string) bool {
	_, err := in.opts.GDAL.programs().DescribeRaster(path)
	return err == nil
}

// convertShapes reads the layer that f names through GeoJSON.
func (in *Input) convertShapes(f *input.File, cause error) (*vector.Layer, error) {
	programs := in.opts.GDAL.programs()
	path, err := in.pathFor("ogr2ogr", cause)
	if err != nil || !gdal.CanRun {
		return nil, err
	}
	layers := in.converted.layers
	if layers == nil {
		layers, err = programs.DescribeLayers(path)
	}
	if err == nil && len(layers) == 0 {
		err = errors.New("GDAL finds no shapes in it")
	}
	if err != nil {
		return nil, fmt.Errorf("%w; %w", cause, err)
	}
	var names []string
	for _, layer := range layers {
		names = append(names, layer.Name)
	}
	index, err := f.ChooseLayer(names)
	if err != nil {
		return nil, err
	}
	if layers[index].Features > MaxFeatures {
		return nil, vector.PastLimit(MaxFeatures, "features")
	}
	text, err := programs.GeoJSON(layers[index])
	if err != nil {
		return nil, err
	}
	f.Noticef("%v, so GDAL converted it", cause)
	layer, err := vector.ReadGeoJSON(&input.File{Reader: text})
	if err != nil {
		return nil, err
	}
	if layer.CRS == "" || layers[index].CRS == "" {
		layer.CRS = layers[index].CRS
	}
	layer.IsUnlabelled = layer.CRS == ""
	return layer, nil
}
