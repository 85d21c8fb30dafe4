package footprint

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

// A Shape is what doesn't depend on where a stamp is placed.
type Shape struct {
	Box     image.Rectangle // of its cells, from the anchor
	Cells   int
	Amounts int // added up
}

// Measure returns the shape of a stamp.
func Measure(stamp grid.Stamp) (shape Shape) {
	for _, offset := range stamp.Offsets() {
		shape.Box = shape.Box.Union(image.Rect(offset.Col, offset.Row, offset.Col+1, offset.Row+1))
		shape.Cells++
		shape.Amounts += offset.Amount
	}
	return shape
}

// CellArea returns the area of one cell, in the square of the map's unit.
func CellArea(georef *grid.Georef) float64 {
	t := &georef.Transform
	return math.Abs(float64(t[1]*t[5]) - float64(t[2]*t[4]))
}

// Sites are the placements of a result, on their map.
type Sites struct {
	*place.Result
	Shapes []Shape      // one for each of Result.Stamps
	Georef *grid.Georef // nil for a grid that is on no map
	CRS    string       // as gridio.CostReader.CRS returns it
}

// NewSites locates the placements of a result.
func NewSites(result *place.Result, georef *grid.Georef, crs string) Sites {
	result.Locate(georef)
	sites := Sites{Result: result, Georef: georef, CRS: crs}
	for _, stamp := range result.Stamps {
		sites.Shapes = append(sites.Shapes, Measure(stamp))
	}
	return sites
}

// Mean returns the mean cost of a placement's cells, weighted by the stamp's amounts.
func (s Sites) Mean(p place.Placement) float64 {
	return p.Cost.Float64() / float64(s.Shapes[p.Stamp].Amounts)
}

// Outlines returns the Outline of each stamp.
func (s Sites) Outlines() (outlines [][]Polygon) {
	for _, stamp := range s.Stamps {
		outlines = append(outlines, Outline(stamp))
	}
	return outlines
}

// columns names the numbers that describe a placement.
func (s Sites) columns() []string {
	names := []string{"rank", "row", "col", "stamp", "cells", "sum", "mean"}
	if s.Georef != nil {
		names = append(names, "x", "y", "area")
	}
	return names
}

// fields returns those numbers for placement i.
func (s Sites) fields(i int) []string {
	p := s.Placements[i]
	cells := s.Shapes[p.Stamp].Cells
	fields := []string{strconv.Itoa(i + 1), strconv.Itoa(p.Row), strconv.Itoa(p.Col), strconv.Itoa(p.Stamp), strconv.Itoa(cells), p.Cost.String(), decimal(s.Mean(p))}
	if s.Georef != nil {
		fields = append(fields, decimal(*p.X), decimal(*p.Y), decimal(float64(cells)*CellArea(s.Georef)))
	}
	return fields
}

// decimal writes a finite number in full, with an exponent only where it is extreme.
func decimal(value float64) string {
	if size := math.Abs(value); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(value, 'e', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// WriteCSV writes a line of column names, and a line for each placement.
func (s Sites) WriteCSV(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, strings.Join(s.columns(), ","))
	for i := range s.Placements {
		fmt.Fprintln(out, strings.Join(s.fields(i), ","))
	}
	return out.Flush()
}

// WriteGeoJSON writes each placement as a MultiPolygon, in the grid's own coordinates.
// Those of a grid on no map are x = column and y = -row, as QGIS draws such a grid.
func (s Sites) WriteGeoJSON(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `{"type":"FeatureCollection",%s"features":[`, s.crsMember())
	columns, outlines := s.columns(), s.Outlines()
	for i, p := range s.Placements {
		properties := s.fields(i)
		for j, name := range columns {
			properties[j] = `"` + name + `":` + properties[j]
		}
		coordinates, err := json.Marshal(s.coordinates(outlines[p.Stamp], image.Pt(p.Col, p.Row)))
		if err != nil {
			return err
		}
		if i > 0 {
			fmt.Fprint(out, ",")
		}
		fmt.Fprintf(out, "\n"+`{"type":"Feature","properties":{%s},"geometry":{"type":"MultiPolygon","coordinates":%s}}`, strings.Join(properties, ","), coordinates)
	}
	fmt.Fprint(out, "\n]}\n")
	return out.Flush()
}

// crsMember names the system as the GeoJSON of 2008 does, which GDAL and QGIS obey.
// Without it they would take any coordinates for degrees on WGS 84.
func (s Sites) crsMember() string {
	name := s.CRS
	switch code, isCode := strings.CutPrefix(name, "EPSG:"); {
	case name == "EPSG:4326":
		return ""
	case isCode:
		name = "urn:ogc:def:crs:EPSG::" + code
	case name == "":
		name = `LOCAL_CS["unknown"]`
	}
	quoted, _ := json.Marshal(name) // a string always can be
	return `"crs":{"type":"name","properties":{"name":` + string(quoted) + "}},"
}

func (s Sites) coordinates(outline []Polygon, anchor image.Point) (polygons [][][][2]float64) {
	georef := s.Georef
	if georef == nil {
		georef = &grid.Georef{Transform: [6]float64{1: 1, 5: -1}}
	}
	// Outer rings must go anticlockwise also on a map that mirrors the grid.
	t := &georef.Transform
	mirrored := t[1]*t[5] > t[2]*t[4]
	for _, polygon := range outline {
		var rings [][][2]float64
		for _, ring := range polygon {
			points := make([][2]float64, len(ring)+1)
			for i := range points {
				corner := ring[i%len(ring)].Add(anchor)
				points[i][0], points[i][1] = georef.Point(float64(corner.Y), float64(corner.X))
			}
			if mirrored {
				slices.Reverse(points)
			}
			rings = append(rings, points)
		}
		polygons = append(polygons, rings)
	}
	return polygons
}
