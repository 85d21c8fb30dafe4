package place

import (
	"encoding/json"

	"github.com/gridstamp/gridstamp/grid"
)

// A Status says how much is known about a result.
type Status string

// Only a search for Count placements, one that is stopped, or a Merge can end as Feasible or Unknown.
const (
	Optimal    Status = "optimal"    // nothing is better
	Feasible   Status = "feasible"   // the best found; nothing is better than Bound, if there is one
	Impossible Status = "impossible" // nothing fits, or fewer than Count
	Unknown    Status = "unknown"    // the search ended before it found what was asked for
)

// A Result is the answer of Find. It marshals to the JSON of the place command, and unmarshals from it.
type Result struct {
	Status Status
	// Stopped says what cut short a search that ended as Feasible or Unknown.
	Stopped grid.Stop
	// Score is what the costs measure. It is not in the JSON.
	Score      Score
	Rows, Cols int
	// Cost is that of the first placement or, with Count, the total of all.
	Cost Cost
	// Bound is a proved lower limit on Cost, or an upper one when maximizing.
	Bound Cost
	// With CountMax, Count is the number of placements, and CountBound a proved upper limit on how many fit.
	Count, CountBound int
	// Unmet lists conditions of Options.Require that no placement meets together, where they have left nothing.
	// It is one or a pair if so few will do.
	Unmet []string
	// Placements are best first. Ties go to the lowest row, then column, then stamp.
	Placements []Placement
	// Stamps holds each distinct picture after turning.
	Stamps []grid.Stamp

	// With Options.Georef, Footprints tells what each stamp and footprint came to, and Unit and CRS are the map's.
	Footprints []Coverage
	Unit, CRS  string
	// Georef is that of the Options, and so is Gap. Neither is in the JSON.
	Georef *grid.Georef
	Gap    int
	// Period is the number of columns that go once round the world, or 0. A placement may then pass the east or
	// the west edge of the grid, and goes on at the other.
	Period int

	// In a result of FindEach, Feature is the index of the area, and ID and Properties are the area's.
	Feature        *int
	ID, Properties json.RawMessage

	unbounded bool // so that Bound means nothing
}

// A Placement is a stamp set on an anchor. The anchor of a padded picture may lie off the grid.
type Placement struct {
	Row   int `json:"row"`
	Col   int `json:"col"`
	Stamp int `json:"stamp"` // an index into Result.Stamps; for outlines it only tells them apart
	// Footprint is that of the Shape. It is set where several footprints were given and some are outlines.
	Footprint *int `json:"footprint,omitempty"`
	// Angle is set for an outline, in degrees clockwise.
	Angle *float64 `json:"angle,omitempty"`
	Cost  Cost     `json:"cost"`
	// X and Y are the map position of the anchor cell's centre, once Result.Locate has set them.
	X *float64 `json:"x,omitempty"`
	Y *float64 `json:"y,omitempty"`
	// Lon and Lat are the same point in degrees on WGS 84, unless the CRS is unknown or needs GDAL.
	Lon *float64 `json:"lon,omitempty"`
	Lat *float64 `json:"lat,omitempty"`
	// SquareMetres is the footprint's area on the ground, or 0 where the cells have no known size.
	SquareMetres float64 `json:"-"`
	// Measures is set where a measure was required or reported.
	Measures *Measures `json:"measures,omitempty"`
	// StandIn is set by the reader of the rasters where the placement covers a value that likely marks missing data.
	// It is that value, after NAME= for a layer's. Only a search of some Anchors returns such a placement.
	StandIn string `json:"stand_in,omitempty"`

	shape *Shape
}

// IsBounded reports whether Bound is proved. It is not where some rows were never searched.
func (r *Result) IsBounded() bool { return !r.unbounded }

// Shape returns the cells that the placement covers. It is nil for an outline that was read from JSON.
func (p Placement) Shape() *Shape { return p.shape }
