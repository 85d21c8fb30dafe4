package gridio

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/overlay"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/ground"
	"github.com/gridstamp/gridstamp/place"
)

// Near returns the layer's features in the coordinates of a grid of some rows and columns, whose georef may be nil.
// Where the grid has no CRS, they are taken to be its own already.
//
// An edge is straight in the layer's own coordinates, so it may gain vertices, and longitudes that differ by 360° are
// one. What lies more than some metres from the grid may be cut off, so a feature may come back empty. The metres may
// be infinite: that keeps all of a map of the world, and 3,000 km round the grid on any other.
func (l *Layer) Near(georef *grid.Georef, rows, cols int, metres float64) ([]place.Area, error) {
	from := l.systemOn(georef)
	if georef.CRS() == "" {
		return l.Features, nil
	}
	if crs.CutOf(from).Period == 360 && !crs.Agree(from, georef.CRS()) {
		if i := slices.IndexFunc(l.Features, isProjected); i >= 0 {
			return nil, fmt.Errorf("feature %d lies %s, which is no place in %s; save the file with its true CRS",
				i, extentOf(l.Features[i]), l.systemName())
		}
	}
	if _, err := l.converter(from, georef.CRS()); err != nil {
		return nil, err
	}
	if l.notice != nil && from == georef.CRS() && l.isUnlabelled {
		l.notice("it names no CRS, so its coordinates are taken as the raster's")
	} else if l.notice != nil && !crs.Converts(from, georef.CRS()) {
		l.notice(fmt.Sprintf("GDAL converted its coordinates from %s to %s", crs.Name(from), crs.Name(georef.CRS())))
	}
	target := overlay.Target{Georef: georef, Rows: rows, Cols: cols, Metres: metres, Connect: l.converter}
	areas, err := target.Bring(l.Features, from)
	// That the shapes meet the grid is the only sign that their CRS was guessed rightly.
	if err == nil && l.isUnlabelled && rows > 0 && !slices.ContainsFunc(areas, meets(georef, rows, cols)) &&
		slices.ContainsFunc(l.Features, func(area place.Area) bool { return !isEmpty(area) }) {
		return nil, fmt.Errorf("it names no CRS, and its shapes miss the grid if they are in %s; "+
			"save it with its CRS, which for a Shapefile is in the .prj file", crs.Name(from))
	}
	return areas, err
}

// On is Near for a grid of unknown size. It cuts nothing off, so every feature must have a place on the grid's map.
func (l *Layer) On(georef *grid.Georef) ([]place.Area, error) { return l.Near(georef, 0, 0, 0) }

// converter returns the function that changes points from one system to another, in place.
func (l *Layer) converter(from, to string) (func(points [][2]float64) error, error) {
	convert, err := grid.Reprojection(from, to)
	if errors.Is(err, crs.ErrNotComputed) {
		return l.gdal.converter(from, to)
	}
	if err != nil {
		return nil, err
	}
	return func(points [][2]float64) error {
		for i, p := range points {
			points[i][0], points[i][1] = convert(p[0], p[1])
		}
		return nil
	}, nil
}

// isProjected reports whether an area has coordinates that can be no longitude and latitude.
func isProjected(area place.Area) bool {
	lo, hi := area.Bounds()
	return !isEmpty(area) && (max(-lo[0], hi[0]) > 720 || max(-lo[1], hi[1]) > 91)
}

// systemOn returns the layer's CRS. GeoJSON can't name one that has no code, so ogr2ogr leaves it out:
// on a grid in such a system, coordinates that can be no longitude and latitude are the grid's own.
// So they are on any grid for a format that has no default, such as a Shapefile without its .prj.
func (l *Layer) systemOn(georef *grid.Georef) string {
	if l.CRS == "" && georef.CRS() != "" && (georef.EPSG == 0 || l.isUnlabelled) &&
		slices.ContainsFunc(l.Features, isProjected) {
		return georef.CRS()
	}
	return cmp.Or(l.CRS, crs.LonLat)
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
	if err != nil {
		return own, err
	}
	// On the raster's map it stands as the user has drawn it there, unless it lies where that map is far from true.
	whole := *l
	whole.Features = []place.Area{given}
	areas, err := whole.On(georef)
	if err != nil || len(areas[0].Polygons) != len(given.Polygons) {
		return own, nil
	}
	lo, hi := areas[0].Bounds()
	there := *georef
	there.Transform[0], there.Transform[3] = (lo[0]+hi[0])/2, (lo[1]+hi[1])/2
	mapped, err := place.PolygonFootprint(areas[0], georef)
	if err != nil || ground.Of(georef, 1, 1).Uniform() && !ground.Of(&there, 1, 1).Uniform() {
		return own, nil
	}
	return mapped, nil
}

// meets returns the test of whether an area's bounding box meets a grid.
func meets(georef *grid.Georef, rows, cols int) func(place.Area) bool {
	return func(area place.Area) bool {
		cells, err := area.InCells(georef)
		lo, hi := cells.Bounds()
		return err == nil && lo[0] <= float64(cols) && lo[1] <= float64(rows) && min(hi[0], hi[1]) >= 0
	}
}

// CheckMeets returns an error that says where each lies, if none of some areas that Near has returned meets a grid.
func (l *Layer) CheckMeets(areas []place.Area, georef *grid.Georef, rows, cols int) error {
	if slices.ContainsFunc(areas, meets(georef, rows, cols)) {
		return nil
	}
	var all place.Area
	for _, feature := range l.Features {
		all.Polygons, all.Lines = append(all.Polygons, feature.Polygons...), append(all.Lines, feature.Lines...)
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
		cause = "both are given in " + l.systemName()
		converted := slices.Clone(corners)
		convert, err := l.converter(georef.CRS(), l.systemOn(georef))
		if err == nil && convert(converted) == nil && !math.IsNaN(converted[0][0]+converted[3][0]) {
			corners = converted
		} else {
			cause = fmt.Sprintf("the file was read as %s, and the grid is in %s",
				l.systemName(), crs.Name(georef.CRS()))
		}
	}
	return fmt.Errorf("its shapes miss the grid: they lie %s, and the grid %s; %s",
		extentOf(all), extentOf(place.Area{Lines: [][][2]float64{corners}}), cause)
}

// extentOf says where an area lies.
func extentOf(area place.Area) string {
	lo, hi := area.Bounds()
	return fmt.Sprintf("from x %.9g to %.9g and y %.9g to %.9g", lo[0], hi[0], lo[1], hi[1])
}
