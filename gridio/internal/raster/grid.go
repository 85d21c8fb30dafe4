package raster

import (
	"fmt"
	"math"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/crs"
)

// A Grid is an open raster, as the reader of its format describes it.
type Grid struct {
	// Rows and Cols are 0 where the size shows only as the cells are read.
	// Georef is nil unless the file says where it lies, and has only its Transform.
	Frame
	// Cells are the stored values. They are a *Source in a format whose rows can be read in any order.
	Cells  grid.CostSource
	System crs.System
	// NoData is what the file says, and HasMask whether it has a mask or an alpha band.
	NoData  []NoData
	HasMask bool
	Scale   Scale
	// HeightUnit is the metres in a unit of the values, or 0 if the file doesn't say.
	HeightUnit float64
}

// Locate sets the Georef, unless the transform would give coordinates that mean nothing.
func (g *Grid) Locate(t [6]float64) error {
	const farthest = 1e100 // so that no position or area overflows
	usable := float64(t[1]*t[5]) != float64(t[2]*t[4])
	for _, value := range t {
		usable = usable && math.Abs(value) < farthest
	}
	if !usable {
		return fmt.Errorf("its map position is damaged: the geotransform is %v", t)
	}
	g.Georef = &grid.Georef{Transform: t}
	return nil
}

// UseSource sets the cells of a grid that is located already, and turns them so that the northern edge comes first.
// A rotated grid has no such edge, and keeps its own rows.
func (g *Grid) UseSource(source *Source) *Grid {
	g.Cells, g.Rows, g.Cols = source, source.Layer.Rows, source.Layer.Cols
	g.NoData = append(g.NoData, source.NoData...)
	g.HasMask = len(source.masks) > 0
	if g.Georef != nil && g.Georef.Transform[5] > 0 && g.Georef.Transform[2] == 0 && g.Georef.Transform[4] == 0 {
		t := &g.Georef.Transform
		t[0], t[3] = g.Georef.Point(float64(g.Rows), 0)
		t[5] = -t[5]
		source.SouthFirst = true
	}
	return g
}

// IsSouthFirst reports whether UseSource has turned the rows.
func (g *Grid) IsSouthFirst() bool {
	source, isBinary := g.Cells.(*Source)
	return isBinary && source.SouthFirst
}

// NameHeightUnit sets HeightUnit if a band's unit, in any usual spelling, is a length.
func (g *Grid) NameHeightUnit(name string) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "m", "metre", "metres", "meter", "meters":
		g.HeightUnit = 1
	case "ft", "foot", "feet", "international foot":
		g.HeightUnit = crs.MetresPer(crs.Foot)
	case "us survey foot", "us survey feet", "ftus", "us-ft", "foot_us":
		g.HeightUnit = crs.MetresPer(crs.SurveyFoot)
	case "cm":
		g.HeightUnit = 0.01
	}
}

// A step is a source that changes or replaces each band of another.
type step struct {
	source grid.CostSource
	change func(*grid.Costs) (*grid.Costs, error)
}

func (s step) NextBand() (*grid.Costs, error) {
	band, err := s.source.NextBand()
	if err != nil {
		return nil, err
	}
	return s.change(band)
}
