package place

import (
	"cmp"
	"errors"
	"slices"
)

// Merge returns what Find would, from its results for ranges of Anchors that don't overlap. Of the options
// it heeds Top and Maximize. Unless the ranges are complete and none was stopped, the result is Feasible or Unknown,
// with no bound.
func Merge(parts []*Result, complete bool, opts Options) (*Result, error) {
	if len(parts) == 0 || slices.Contains(parts, nil) {
		return nil, errors.New("there is no result to merge")
	}
	compare := func(a, b Placement) int {
		order := a.Cost.compare(b.Cost)
		if opts.Maximize {
			order = -order
		}
		return cmp.Or(order, a.Row-b.Row, a.Col-b.Col)
	}
	lead := parts[0]
	var placements []Placement
	var unmet []string // each part's leave it nothing, so together they leave nothing at all
	for _, part := range parts {
		complete = complete && !part.unbounded
		for _, text := range part.Unmet {
			if !slices.Contains(unmet, text) {
				unmet = append(unmet, text)
			}
		}
		if len(part.Placements) > 0 &&
			(len(lead.Placements) == 0 || compare(part.Placements[0], lead.Placements[0]) < 0) {
			lead = part
		}
		placements = append(placements, part.Placements...)
	}
	slices.SortStableFunc(placements, compare) // which keeps the order of the stamps on one anchor
	merged := *lead
	merged.Placements = placements[:min(len(placements), max(opts.Top, 1))]
	merged.Unmet = nil
	if complete && len(placements) == 0 {
		merged.Unmet = unmet
	}
	if !complete {
		merged.dropProof()
	}
	if err := merged.CheckStandIns(); err != nil {
		return nil, err
	}
	return &merged, nil
}
