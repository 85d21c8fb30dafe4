package place

import (
	"strings"

	"github.com/gridstamp/gridstamp/internal/option"
)

// CheckStandIns returns the question to ask if a placement has a StandIn, as a *grid.OptionError for "nodata".
func (r *Result) CheckStandIns() error {
	for _, p := range r.Placements {
		if p.StandIn == "" {
			continue
		}
		name := p.StandIn[:strings.IndexByte(p.StandIn, '=')+1]
		cells := "cells that hold " + p.StandIn[len(name):] + ", which often marks missing data"
		if p.StandIn == name+"0" {
			cells = "the zeros in the raster's corners, where a warp leaves cells without data"
		}
		return option.NoData.Errorf("the placement at row %d, column %d lies on %s; give %v if they have no data, "+
			"or %v if they are data", p.Row, p.Col, cells, option.NoData.Set(p.StandIn), option.NoData.Set(name+"none"))
	}
	return nil
}
