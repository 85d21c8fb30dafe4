package gridio

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/gdal"
	"github.com/gridstamp/gridstamp/gridio/internal/geotiff"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/overlay"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/place"
)

// A conversion is a raster that is read through GDAL.
type conversion struct {
	in    *Input
	told  *gdal.Raster
	cause error // why GDAL is needed

	// open starts a reading of what was made. That has the cells of onto, or the raster's own for nil.
	open func() (*raster.Grid, error)
	onto *CostReader
}

// convertRaster reads a raster through a GeoTIFF. Where it can, it has GDAL make that only for the cells of like, so
// that little of a large raster is read. own is what the format's own reader made of the file, if anything.
func (in *Input) convertRaster(f *input.File, own *raster.Grid, like *CostReader, cause error) (*raster.Grid, error) {
	if !gdal.CanRun {
		_, err := in.pathFor("gdal_translate", cause)
		return nil, err
	}
	c := in.converted.raster
	if c == nil || c.onto != nil && c.onto != like {
		c = &conversion{in: in, cause: cause}
		if err := c.describe(own); err != nil {
			return nil, err
		}
		if err := c.convert(own, like); err != nil {
			return nil, err
		}
		in.converted.raster = c
	}
	g, err := c.open()
	if err != nil {
		return nil, err
	}
	if c.onto != nil {
		g.System, g.Georef = like.file.System, like.Georef
		return g, nil
	}
	if err := in.nameSystem(g, f); err != nil || like == nil {
		return g, err
	}
	if err := checkParallel(g.Frame, g.System, like); err != nil {
		return nil, fmt.Errorf("%v, and only a grid whose north is up can have a raster warped onto it", err)
	}
	return g, nil
}

// describe asks about the layer and the band that the input names.
func (c *conversion) describe(own *raster.Grid) error {
	programs, f := c.in.opts.GDAL.programs(), c.in.file()
	if own != nil {
		f.Notice = nil // its own reader has spoken of the bands
	}
	path, err := c.in.pathFor("gdal_translate", c.cause)
	if err != nil {
		return err
	}
	c.told, err = programs.DescribeBand(path, f)
	if _, failed := errors.AsType[*gdal.Failure](err); failed {
		return fmt.Errorf("%w; %w", c.cause, err)
	}
	return err
}

// convert sets open, in the way that suits how the raster lies on the cells of like, which may be nil.
func (c *conversion) convert(own *raster.Grid, like *CostReader) error {
	if like == nil || like.Georef == nil || c.told.GeoTransform == nil {
		return c.translate()
	}
	// A raster or a grid without a CRS is taken to be in the other's.
	from, onto := raster.Frame{Rows: int(c.told.Size[1]), Cols: int(c.told.Size[0])}, like.frame()
	from.Georef = &grid.Georef{Transform: *c.told.GeoTransform}
	if onto.Georef.CRS() != "" {
		from.Georef.Definition = cmp.Or(c.told.CoordinateSystem.WKT, onto.Georef.CRS())
		if own != nil {
			from.Georef.Definition = cmp.Or(own.Georef.CRS(), from.Georef.Definition)
		}
	}
	if err := c.checkMeets(from, onto); err != nil {
		return err
	}
	switch isParallel := checkParallel(from, crs.System{}, like) == nil; {
	case isParallel && raster.NewFit(from, onto).IsAligned && onto.IsNorthUp():
		return c.warp(from, like, gdal.Method{}, "converted it")
	case c.in.sampling == raster.Overlapping && !isParallel:
		return c.overlap(from, like)
	case c.in.sampling == raster.Overlapping || !onto.IsNorthUp():
		return c.translate()
	}
	method := gdal.Method{Interpolates: c.in.sampling == raster.Interpolated}
	noData, _, _ := parseNoData(c.in.opts.NoData) // which Input.CostsOn has checked
	for _, value := range noData {
		method.NoData = append(method.NoData, value.String())
	}
	return c.warp(from, like, method, "warped it: "+outcomeOf(c.in.sampling))
}

// checkMeets refuses a raster in any CRS that lies nowhere near the grid. It lets one pass whose outline can't be
// converted, as the corners of a world map in an oval can't.
func (c *conversion) checkMeets(from, onto raster.Frame) error {
	outline := &Layer{Features: []place.Area{outlineOf(from)}, CRS: from.Georef.CRS(), gdal: c.in.opts.GDAL}
	areas, err := outline.Near(onto.Georef, onto.Rows, onto.Cols, 0)
	if err == nil && !slices.ContainsFunc(areas, meets(onto.Georef, onto.Rows, onto.Cols)) {
		return missError(from, onto)
	}
	return nil
}

// translate converts the whole raster, on its own cells.
func (c *conversion) translate() error {
	if err := raster.CheckSize(c.told.Size[1], c.told.Size[0]); err != nil {
		return err
	}
	tiff, err := c.in.opts.GDAL.programs().Translate(c.told, image.Rectangle{})
	if err == nil {
		c.open = func() (*raster.Grid, error) { return c.readTIFF(tiff) }
		c.notice("converted it")
	}
	return err
}

func (c *conversion) warp(from raster.Frame, like *CostReader, method gdal.Method, outcome string) error {
	tiff, err := c.in.opts.GDAL.programs().Warp(c.told, from.Georef.CRS(), like.frame(), method)
	if err == nil {
		c.open, c.onto = func() (*raster.Grid, error) { return c.readTIFF(tiff) }, like
		c.notice(outcome)
	}
	return err
}

// overlap converts the part of a mask that the grid meets, and marks the grid's cells that its marks overlap.
func (c *conversion) overlap(from raster.Frame, like *CostReader) error {
	opts := &c.in.opts
	convert, err := opts.GDAL.converter(like.Georef.CRS(), from.Georef.CRS())
	if err != nil {
		return err
	}
	cover, err := overlay.NewCover(from, like.frame(), convert, opts.Memory)
	if err != nil {
		return err
	}
	if cover.Window.Empty() {
		return missError(from, like.frame())
	}
	tiff, err := opts.GDAL.programs().Translate(c.told, cover.Window)
	if err != nil {
		return err
	}
	mask, err := c.readTIFF(tiff)
	if err != nil {
		return err
	}
	noData, _, _ := parseNoData(opts.NoData) // which Input.CostsOn has checked
	marks, err := cover.Overlap(mask.Scale.Apply(mask.HideNoData(noData)))
	if err == nil {
		c.open = func() (*raster.Grid, error) { return new(raster.Grid).UseSource(raster.FromBits(marks)), nil }
		c.onto = like
		c.notice("converted it: " + outcomeOf(raster.Overlapping))
	}
	return err
}

func (c *conversion) notice(outcome string) { c.in.file().Noticef("%v, so GDAL %s", c.cause, outcome) }

// readTIFF opens what GDAL has made. A warp keeps neither the scale nor the unit, and a GeoTIFF not every CRS.
func (c *conversion) readTIFF(tiff *io.SectionReader) (*raster.Grid, error) {
	opts, whole := &c.in.opts, io.NewSectionReader(tiff, 0, tiff.Size())
	g, err := geotiff.Read(&input.File{Reader: whole, Band: 1, Threads: opts.Threads, Memory: opts.Memory})
	if err != nil {
		return nil, err
	}
	told, band := &raster.Grid{}, c.told.Band()
	told.UseSystem(c.told.CoordinateSystem.WKT)
	told.NameHeightUnit(band.Unit)
	g.HeightUnit = told.HeightUnit
	if c.onto != nil && told.System.Definition != "" { // the CRS will be the grid's, whose unit may be another
		g.HeightUnit = cmp.Or(told.HeightUnit, crs.MetresPer(told.System.Unit), 1)
	}
	if g.System.Definition == "" {
		g.System = told.System
	}
	return g, g.Scale.Set(string(band.Scale), string(band.Offset))
}
