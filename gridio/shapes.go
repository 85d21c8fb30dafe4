package gridio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/overlay"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/gridio/internal/vector"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/ground"
	"github.com/gridstamp/gridstamp/place"
)

// The limits on one file of shapes. That on bytes holds for each file of a Shapefile too.
const (
	MaxGeoJSONBytes = vector.MaxBytes
	MaxFeatures     = vector.MaxFeatures
	MaxVertices     = vector.MaxVertices
)

// A Layer is the content of a file of shapes.
type Layer struct {
	// Features are in the file's order and coordinates. One with a null geometry is an empty area.
	Features []place.Area
	// CRS is what the file names, or empty if it names none. GeoJSON is then in longitude and latitude.
	CRS string

	// isUnlabelled says that the file names no CRS, and that its format has no default.
	isUnlabelled bool
	gdal         *GDAL // converts the coordinates that aren't converted here; it may be nil
	notice       func(text string)
}

// ReadGeoJSON reads a FeatureCollection, a Feature or a bare geometry, or several of these one after
// another. Rings may wind either way and need not be closed, and a third coordinate is ignored.
// Input.Shapes reads other formats too.
func ReadGeoJSON(r io.Reader) (*Layer, error) {
	in, err := new(Input).start(r, headBytes)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return in.Shapes()
}

// HoldsShapes reports whether the file holds shapes, and not a raster or a picture.
func (in *Input) HoldsShapes() (bool, error) {
	if in.format.holds == rasters|shapes {
		return in.askIfShapes()
	}
	return in.format.readShapes != nil || in.format.holds == shapes, nil
}

// Shapes reads the file's shapes, in its own coordinates.
func (in *Input) Shapes() (*Layer, error) {
	f := in.file()
	defer f.Close()
	var layer *vector.Layer
	var err error
	switch format := in.format; {
	case format.readShapes != nil && in.layer != "":
		return nil, errors.New("it has only one layer, so leave out the colon and what follows")
	case format.readShapes != nil:
		layer, err = format.readShapes(f)
	case len(bytes.TrimSpace(in.head)) == 0 && format == &tableFormat:
		return nil, errors.New("the file is empty, and should hold shapes")
	case format == &tableFormat: // as DXF is, and CSV with a column of WKT
		err = input.Unsupportedf(`it is no GeoJSON, which starts with "{", and no Shapefile`)
	case format.holds&shapes != 0:
		err = input.Unsupportedf("it is %s", format.name)
	default:
		return nil, wrongKind(format.name, "it holds no shapes, as GeoJSON or a Shapefile does")
	}
	if cause, isForGDAL := errors.AsType[input.Unsupported](err); isForGDAL {
		layer, err = in.convertShapes(f, cause)
	}
	if err != nil {
		return nil, err
	}
	return &Layer{layer.Features, layer.CRS, layer.IsUnlabelled, in.opts.GDAL, in.opts.Notice}, nil
}

// Near returns the layer's features in the coordinates of a grid of some rows and columns, whose georef may be nil.
// Where the grid has no CRS, they are taken to be its own already, but a grid on no map takes none from a real one.
//
// An edge is straight in the layer's own coordinates, so it may gain vertices, and longitudes that differ by 360° are
// one. What lies more than some metres from the grid may be cut off, so a feature may come back empty. The metres may
// be infinite: that keeps all of a map of the world, and 3,000 km round the grid on any other.
func (l *Layer) Near(georef *grid.Georef, rows, cols int, metres float64) ([]place.Area, error) {
	from := l.systemOn(georef)
	if georef == nil && l.CRS != "" && (crs.Parse(l.CRS).EPSG != 0 || crs.Converts(l.CRS, crs.LonLat)) {
		return nil, fmt.Errorf("its shapes are in %s, and the grid lies on no map; give the grid its position, "+
			"or save the shapes without a CRS if x is their column and -y their row", crs.Name(l.CRS))
	}
	if georef.CRS() == "" {
		return l.Features, nil
	}
	if crs.CutOf(from).Period == 360 && !crs.Agree(from, georef.CRS()) {
		if i := slices.IndexFunc(l.Features, isProjected); i >= 0 {
			return nil, fmt.Errorf("feature %d lies %s, which is no place in %s; save the file with its true CRS",
				i, extentOf(l.Features[i]), l.systemName())
		}
	}
	if _, err := l.gdal.converter(from, georef.CRS()); err != nil {
		return nil, err
	}
	if l.notice != nil && from == georef.CRS() && l.isUnlabelled {
		l.notice("it names no CRS, so its coordinates are taken as the raster's")
	} else if l.notice != nil && !crs.Converts(from, georef.CRS()) {
		l.notice(fmt.Sprintf("GDAL converted its coordinates from %s to %s", crs.Name(from), crs.Name(georef.CRS())))
	}
	target := overlay.Target{Georef: georef, Rows: rows, Cols: cols, Metres: metres, Connect: l.gdal.converter}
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
	given := place.Area{Polygons: l.merged().Polygons}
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

// checkFootprintSize asks about a footprint that names no CRS, and as longitudes and latitudes is taller than a whole
// grid in metres or feet is long. It was most likely drawn in the grid's unit.
func (l *Layer) checkFootprintSize(on raster.Frame) error {
	const metresPerDegree = 110e3
	if l.CRS != "" || on.Georef.CRS() == "" || l.systemOn(on.Georef) != crs.LonLat {
		return nil
	}
	lo, hi := l.merged().Bounds()
	corner, opposite := outlineOf(on).Bounds()
	diagonal := math.Hypot(opposite[0]-corner[0], opposite[1]-corner[1]) * crs.MetresPer(on.Georef.Unit)
	if diagonal > 0 && (hi[1]-lo[1])*metresPerDegree > diagonal {
		return fmt.Errorf("it lies %s, which is larger than the grid in %s; if it is drawn in the grid's unit, "+
			"save it with the grid's CRS, %s", extentOf(l.merged()), l.systemName(), crs.Name(on.Georef.CRS()))
	}
	return nil
}

// merged returns the shapes of all the features as one area.
func (l *Layer) merged() (all place.Area) {
	for _, feature := range l.Features {
		all.Polygons, all.Lines = append(all.Polygons, feature.Polygons...), append(all.Lines, feature.Lines...)
	}
	return all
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
	all := l.merged()
	if isEmpty(all) {
		return errors.New("it holds no shapes")
	}
	corners := outlineOf(raster.Frame{Rows: rows, Cols: cols, Georef: onMap(georef)}).Polygons[0][0]
	cause := "the grid has no CRS, so their coordinates are taken as its own"
	if georef.CRS() != "" {
		cause = "both are given in " + l.systemName()
		converted := slices.Clone(corners)
		convert, err := l.gdal.converter(georef.CRS(), l.systemOn(georef))
		if err == nil && convert(converted) == nil && !math.IsNaN(converted[0][0]+converted[2][0]) {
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
