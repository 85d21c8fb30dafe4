package place

import (
	"io"

	"github.com/gridstamp/gridstamp/grid"
)

// Source returns a source that delivers a grid held in memory, once.
func Source(costs *grid.Costs) grid.CostSource { return &oneBand{costs} }

type oneBand struct{ band *grid.Costs }

func (s *oneBand) NextBand() (*grid.Costs, error) {
	band := s.band
	if band == nil {
		return nil, io.EOF
	}
	s.band = nil
	return band, nil
}
