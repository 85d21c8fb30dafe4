package gridio

import (
	"bytes"
	"errors"
	"io"

	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/vector"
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
	in := &Input{}
	defer in.Close()
	if err := in.start(r, headBytes); err != nil {
		return nil, err
	}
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
