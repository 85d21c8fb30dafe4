package gridio

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/place"
)

const lonLat = "EPSG:4326"

// On returns the layer's features in the coordinates of a grid, whose georef may be nil. Where the grid has
// no CRS, they are taken to be its own already.
func (l *Layer) On(georef *grid.Georef) ([]place.Area, error) {
	from, to := l.systemOn(georef), georef.CRS()
	if to == "" {
		return l.Features, nil
	}
	convert, err := grid.Reprojection(from, to)
	if err != nil {
		target := to
		if georef.EPSG == 0 {
			target = `"$(gdalsrsinfo -o wkt RASTER)"`
		}
		return nil, fmt.Errorf("%w; convert the file with: ogr2ogr -f GeoJSON -t_srs %s areas.geojson INPUT",
			err, target)
	}
	areas := make([]place.Area, len(l.Features))
	for i, feature := range l.Features {
		areas[i] = feature.Map(convert)
		if lo, hi := areas[i].Bounds(); math.IsNaN(lo[0]+lo[1]+hi[0]+hi[1]) && !isEmpty(feature) {
			return nil, fmt.Errorf("feature %d lies %s, which is no place in %s, the raster's CRS, if it is in %s; "+
				"for another system, name it with: ogr2ogr -a_srs CRS areas.geojson INPUT",
				i, extentOf(feature), crs.Name(to), l.systemName())
		}
	}
	return areas, nil
}

// systemOn returns the layer's CRS. GeoJSON can't name one that has no code, so ogr2ogr leaves it out:
// on a grid in such a system, coordinates that can be no longitude and latitude are the grid's own.
func (l *Layer) systemOn(georef *grid.Georef) string {
	isProjected := func(feature place.Area) bool {
		lo, hi := feature.Bounds()
		return !isEmpty(feature) && (max(-lo[0], hi[0]) > 360 || max(-lo[1], hi[1]) > 90)
	}
	if l.CRS == "" && georef.CRS() != "" && georef.EPSG == 0 && slices.ContainsFunc(l.Features, isProjected) {
		return georef.CRS()
	}
	return cmp.Or(l.CRS, lonLat)
}

func isEmpty(area place.Area) bool {
	lo, hi := area.Bounds()
	return lo[0] > hi[0]
}

func (l *Layer) systemName() string {
	if l.CRS == "" {
		return "longitude and latitude, as a file that names no CRS is"
	}
	return crs.Name(l.CRS)
}

// Footprint returns the shape of all the layer's polygons, at the size that they have on the ground.
func (l *Layer) Footprint(georef *grid.Georef) (place.Footprint, error) {
	var given place.Area
	for _, feature := range l.Features {
		given.Polygons = append(given.Polygons, feature.Polygons...)
	}
	if georef.CRS() == "" {
		return place.PolygonFootprint(given, georef)
	}
	system := crs.Parse(l.systemOn(georef))
	own, err := place.PolygonFootprint(given, &grid.Georef{Unit: system.Unit, Definition: system.Definition})
	if _, pairErr := (&Layer{CRS: l.systemOn(georef)}).On(georef); pairErr != nil || err != nil {
		return own, cmp.Or(pairErr, err)
	}
	// On the raster's map it stands as the user has drawn it there, unless it lies where that map is far from true.
	const mostDistortion = 0.01
	areas, err := (&Layer{Features: []place.Area{given}, CRS: l.CRS}).On(georef)
	if err != nil {
		return own, nil
	}
	mapped, err := place.PolygonFootprint(areas[0], georef)
	if err != nil || math.Abs(mapped.SquareMetres()/own.SquareMetres()-1) > mostDistortion {
		return own, nil
	}
	return mapped, nil
}

// CheckMeets returns an error that says where each lies, if none of some areas that On has returned comes near a grid.
func (l *Layer) CheckMeets(areas []place.Area, georef *grid.Georef, rows, cols int) error {
	var all place.Area
	for _, area := range areas {
		cells, err := area.InCells(georef)
		lo, hi := cells.Bounds()
		if err == nil && lo[0] <= float64(cols) && lo[1] <= float64(rows) && min(hi[0], hi[1]) >= 0 {
			return nil
		}
		all.Polygons, all.Lines = append(all.Polygons, area.Polygons...), append(all.Lines, area.Lines...)
	}
	if isEmpty(all) {
		return errors.New("it holds no shapes")
	}
	var corners [][2]float64
	for _, corner := range [][2]int{{0, 0}, {0, cols}, {rows, 0}, {rows, cols}} {
		x, y := onMap(georef).Point(float64(corner[0]), float64(corner[1]))
		corners = append(corners, [2]float64{x, y})
	}
	cause := "the grid has no CRS, so their coordinates are taken as its own"
	if georef.CRS() != "" {
		cause = fmt.Sprintf("both are given in %s, and the file was read as %s", crs.Name(georef.CRS()), l.systemName())
	}
	return fmt.Errorf("its shapes miss the grid: they lie %s, and the grid %s; %s",
		extentOf(all), extentOf(place.Area{Lines: [][][2]float64{corners}}), cause)
}

// extentOf says where an area lies.
func extentOf(area place.Area) string {
	lo, hi := area.Bounds()
	return fmt.Sprintf("from x %.9g to %.9g and y %.9g to %.9g", lo[0], hi[0], lo[1], hi[1])
}
