package gridio

// This file puts a mask or a layer on the cells of the grid.

import (
	"errors"
	"fmt"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/place"
)

// outcomeOf words what becomes of a raster on other cells, for a notice.
func outcomeOf(sampling raster.Sampling) string {
	if sampling == raster.Overlapping {
		return "it excludes every cell that one of its marked cells overlaps"
	}
	return "it is read at the centres of the grid's cells"
}

func (c *CostReader) frame() raster.Frame {
	return raster.Frame{Rows: c.Rows, Cols: c.Cols, Georef: c.Georef}
}

// checkParallel returns an input.Unsupported error for a raster that only a warp can put on the cells of like.
func checkParallel(g raster.Frame, system crs.System, like *CostReader) error {
	switch own, other := g.Georef.CRS(), like.Georef.CRS(); {
	case g.Georef == nil || like.Georef == nil:
	case own != "" && other != "" && !crs.Agree(own, other):
		return input.Unsupportedf("it is in %s, and the grid in %s", crs.Name(own), crs.Name(other))
	case own != "" && like.UnnamedCRS || other != "" && system.Unsupported:
		return input.Unsupportedf("only one of it and the grid has a CRS that is known here")
	case raster.NewFit(g, like.frame()) == nil:
		return input.Unsupportedf("it is turned against the grid")
	}
	return nil
}

// moveOnto has a reader that has delivered nothing yet deliver the cells of like. It follows checkParallel.
func (c *CostReader) moveOnto(like *CostReader, f *input.File, sampling raster.Sampling) error {
	if c.Georef == nil || like.Georef == nil {
		return c.checkSameSize(like)
	}
	fit := raster.NewFit(c.frame(), like.frame())
	switch {
	case fit.Misses(sampling):
		return missError(c.frame(), like.frame())
	case !fit.IsAligned:
		f.Noticef("it lies on other cells than the grid, so %s", outcomeOf(sampling))
	}
	switch {
	case fit.IsSame:
	case fit.IsAligned || sampling == raster.Nearest:
		c.stored = fit.Resample(c.stored)
	case sampling == raster.Interpolated:
		c.stored = fit.Interpolate(c.stored)
	default:
		c.stored, c.file.Scale = fit.Overlap(c.file.Scale.Apply(c.stored)), raster.Scale{}
	}
	c.Rows, c.Cols, c.Georef = like.Rows, like.Cols, like.Georef
	return nil
}

// checkSameSize is for two rasters that don't both lie on a map. The size of a text shows only later.
func (c *CostReader) checkSameSize(like *CostReader) error {
	switch {
	case c.file.IsSouthFirst() || like.file.IsSouthFirst():
		return errors.New("only one of it and the grid lies on a map, and that one is stored from the south up, " +
			"so it is unclear which way up the other is; give both a map position")
	case c.Rows > 0 && like.Rows > 0 && (c.Rows != like.Rows || c.Cols != like.Cols):
		return fmt.Errorf("it has %dx%d cells, and the grid %dx%d; unless both lie on a map, their sizes must agree",
			c.Rows, c.Cols, like.Rows, like.Cols)
	}
	return nil
}

func outlineOf(frame raster.Frame) place.Area {
	var ring [][2]float64
	for _, corner := range [][2]int{{0, 0}, {frame.Rows, 0}, {frame.Rows, frame.Cols}, {0, frame.Cols}} {
		x, y := frame.Georef.Point(float64(corner[0]), float64(corner[1]))
		ring = append(ring, [2]float64{x, y})
	}
	return place.Area{Polygons: []place.Polygon{{ring}}}
}

func missError(own, onto raster.Frame) error {
	in := func(georef *grid.Georef) string {
		if georef.CRS() == "" {
			return ""
		}
		return " in " + crs.Name(georef.CRS())
	}
	return fmt.Errorf("it misses the grid: it lies %s%s, and the grid %s%s",
		extentOf(outlineOf(own)), in(own.Georef), extentOf(outlineOf(onto)), in(onto.Georef))
}
