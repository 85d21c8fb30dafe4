// Package vector reads shapes: GeoJSON, and Shapefiles with their attributes (dbf.go) and rings (rings.go).
package vector

import (
	"fmt"

	"github.com/gridstamp/gridstamp/place"
)

// The limits on one file.
const (
	MaxBytes    = 256 << 20
	MaxFeatures = 500_000
	MaxVertices = 4_000_000
)

// A Layer is the content of a file of shapes.
type Layer struct {
	Features []place.Area
	// CRS is empty if the file names none.
	CRS string
	// IsUnlabelled says that a format which has no default CRS, as GeoJSON has, names none.
	IsUnlabelled bool

	vertices int
}

// PastLimit refuses a file that has more than the most of something.
func PastLimit(most int, what string) error {
	return fmt.Errorf("the file passes the limit of %d %s; save only the features near the raster", most, what)
}

func (l *Layer) add(feature place.Area) error {
	if len(l.Features) == MaxFeatures {
		return PastLimit(MaxFeatures, "features")
	}
	l.Features = append(l.Features, feature)
	return nil
}

// reserve counts vertices before they are stored.
func (l *Layer) reserve(vertices int) error {
	if vertices > MaxVertices-l.vertices {
		return PastLimit(MaxVertices, "vertices")
	}
	l.vertices += vertices
	return nil
}
