package gridio

// This file decides what to ask of GDAL's programs, and reads what they make. Package gdal runs them.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/gdal"
	"github.com/gridstamp/gridstamp/gridio/internal/geotiff"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/gridio/internal/vector"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/place"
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

// converter is Layer.converter for two systems that aren't converted here.
func (g *GDAL) converter(from, to string) (func(points [][2]float64) error, error) {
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
	// tiff is the raster on its own cells, or on those of onto, and band is what gdalinfo told of it.
	tiff *io.SectionReader
	onto gdal.Target
	band gdal.Band
	wkt  string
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
	if err != nil {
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

// convertRaster reads a raster through a GeoTIFF. Where it can, it has GDAL make that on the cells of like, so that
// little of a large raster is read. own is what the format's own reader made of the file, if anything.
func (in *Input) convertRaster(f *input.File, own *raster.Grid, like *CostReader, cause error) (*raster.Grid, error) {
	var onto gdal.Target
	if like != nil && like.Georef != nil {
		if t := like.Georef.Transform; t[1] > 0 && t[2] == 0 && t[4] == 0 && t[5] < 0 {
			onto = gdal.Target{Rows: like.Rows, Cols: like.Cols, Transform: t, CRS: like.Georef.CRS()}
		}
	}
	made := &in.converted
	if made.tiff == nil || made.onto != onto && made.onto.Rows > 0 {
		if err := in.makeTIFF(own, like, onto, cause); err != nil {
			return nil, err
		}
	}
	tiff := io.NewSectionReader(made.tiff, 0, made.tiff.Size())
	g, err := geotiff.Read(&input.File{Reader: tiff, Band: 1, Threads: f.Threads, Memory: f.Memory})
	if err != nil {
		return nil, err
	}
	// A warp keeps neither the scale nor the unit, and a GeoTIFF not every CRS.
	told := &raster.Grid{}
	told.UseSystem(made.wkt)
	told.NameHeightUnit(made.band.Unit)
	g.HeightUnit = cmp.Or(told.HeightUnit, crs.MetresPer(told.System.Unit), 1)
	if err := g.Scale.Set(string(made.band.Scale), string(made.band.Offset)); err != nil {
		return nil, err
	}
	if made.onto.Rows > 0 {
		g.System, g.Georef = like.file.System, like.Georef
		return g, nil
	}
	if g.System.Definition == "" {
		g.System = told.System
	}
	if err := in.nameSystem(g, f); err != nil || like == nil {
		return g, err
	}
	if err := checkParallel(g, like); err != nil {
		return nil, fmt.Errorf("%v, and only a grid whose north is up can have a raster warped onto it", err)
	}
	return g, nil
}

// makeTIFF fills in.converted. It warps the raster if that lies on a map and there are cells to warp it onto.
func (in *Input) makeTIFF(own *raster.Grid, like *CostReader, onto gdal.Target, cause error) error {
	programs, f, made := in.opts.GDAL.programs(), in.file(), &in.converted
	if own != nil {
		f.Notice = nil // its own reader has spoken of the bands
	}
	path, err := in.pathFor("gdal_translate", cause)
	if err != nil {
		return err
	}
	told, band, err := describeBand(programs, path, f)
	if _, failed := errors.AsType[*gdal.Failure](err); failed {
		return fmt.Errorf("%w; %w", cause, err)
	} else if err != nil {
		return err
	}
	made.band, made.wkt, f.Notice = told.Bands[band], told.CoordinateSystem.WKT, in.opts.Notice
	translate := func() error {
		if err := raster.CheckSize(told.Size[1], told.Size[0]); err != nil {
			return err
		}
		made.onto = gdal.Target{}
		made.tiff, err = programs.Translate(told, band)
		if err == nil {
			f.Noticef("%v, so GDAL converted it", cause)
		}
		return err
	}
	if onto.Rows == 0 || told.GeoTransform == nil {
		return translate()
	}
	// A raster or a grid without a CRS is taken to be in the other's.
	from := &raster.Grid{Rows: int(told.Size[1]), Cols: int(told.Size[0])}
	from.Georef = &grid.Georef{Transform: *told.GeoTransform, Definition: cmp.Or(made.wkt, onto.CRS)}
	if own != nil {
		from.Georef.Definition = cmp.Or(own.Georef.CRS(), from.Georef.Definition)
	}
	if onto.CRS == "" {
		from.Georef.Definition = ""
	}
	if err := in.checkMeets(frameOf(from), like.frame()); err != nil {
		return err
	}
	method, outcome := in.warpMethod(), "GDAL warped it: "+outcomeOf(in.sampling)
	switch isParallel := checkParallel(from, like) == nil; {
	case isParallel && raster.NewFit(frameOf(from), like.frame()).IsAligned:
		method, outcome = gdal.Method{}, "GDAL converted it"
	case isParallel && in.sampling == raster.Overlapping: // a warp's rounding would pass the borders that the two share
		return translate()
	}
	made.onto = onto
	made.tiff, err = programs.Warp(told, band, from.Georef.Definition, onto, method)
	if err == nil {
		f.Noticef("%v, so %s", cause, outcome)
	}
	return err
}

func (in *Input) warpMethod() gdal.Method {
	method := gdal.Method{Sampling: in.sampling}
	for _, text := range in.opts.NoData {
		if value, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil {
			method.NoData = strconv.FormatFloat(value, 'g', -1, 64)
		}
	}
	return method
}

// describeBand asks about the layer that f names, and returns the band to read of it.
func describeBand(programs *gdal.Runner, path string, f *input.File) (told *gdal.Raster, band int, err error) {
	told, err = programs.DescribeRaster(path)
	if err != nil {
		return nil, 0, err
	}
	names, paths := told.Layers()
	if len(names) > 0 {
		index, err := f.ChooseLayer(names)
		if err == nil {
			told, err = programs.DescribeRaster(paths[index])
		}
		if err != nil {
			return nil, 0, err
		}
	} else if told.IsNamed(f.Layer) {
		f.Layer = ""
	}
	if len(told.Bands) == 0 {
		return nil, 0, errors.New("GDAL finds no raster in it")
	}
	band, err = f.ChooseBand(len(told.Bands))
	return told, band, err
}

// checkMeets refuses a raster in any CRS that lies nowhere near the grid. It lets one pass whose outline can't be
// converted, as the corners of a world map in an oval can't.
func (in *Input) checkMeets(own, onto raster.Frame) error {
	outline := &Layer{Features: []place.Area{outlineOf(own)}, CRS: own.Georef.CRS(), gdal: in.opts.GDAL}
	areas, err := outline.Near(onto.Georef, onto.Rows, onto.Cols, 0)
	if err == nil && !slices.ContainsFunc(areas, meets(onto.Georef, onto.Rows, onto.Cols)) {
		return missError(own, onto)
	}
	return nil
}
