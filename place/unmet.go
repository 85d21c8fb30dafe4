package place

import (
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
)

// A probe reports whether a search, whose sources are at their first rows, has any placement.
type probe func(*search, context.Context) (bool, error)

// explain sets the Unmet of some results, if the conditions have left no placement in any of them.
//
// It searches again with no condition, with each one alone and with each pair, and stops at the first of those
// searches that finds nothing. If the time runs out or a source can't be rewound, it names all the conditions.
func (s *search) explain(ctx context.Context, fits probe, results ...*Result) {
	if len(s.conditions) == 0 || slices.ContainsFunc(results, func(r *Result) bool { return r.Status != Impossible }) {
		return
	}
	ctx, cancel := deadline.After(ctx, s.opts.TimeLimit)
	defer cancel()
	unmet := s.findUnmet(ctx, fits)
	for _, result := range results {
		result.Unmet = unmet
	}
}

func (s *search) findUnmet(ctx context.Context, fits probe) []string {
	var all []string
	for _, c := range s.conditions {
		all = append(all, c.text)
	}
	// Several placements may lack room where one has it.
	if s.opts.keepsApart() {
		if found, err := s.probeWith(ctx, fits, all); found || err != nil {
			return nil
		}
	}
	subsets := [][]string{nil}
	for _, text := range all {
		subsets = append(subsets, []string{text})
	}
	for i, second := range all {
		for _, first := range all[:i] {
			subsets = append(subsets, []string{first, second})
		}
	}
	for _, subset := range subsets {
		if len(subset) == len(all) {
			break
		}
		found, err := s.probeWith(ctx, fits, subset)
		if err != nil {
			break
		}
		if !found {
			return subset
		}
	}
	return all
}

// probeWith asks for one placement that meets some of the conditions.
func (s *search) probeWith(ctx context.Context, fits probe, conditions []string) (bool, error) {
	opts := s.opts.forOnePlacement()
	opts.Require = conditions
	costs := s.layers[gridName].Raster
	sources := []grid.CostSource{costs}
	for _, layer := range slices.Concat(opts.Layers, opts.Exclude) {
		if layer.Raster != nil {
			sources = append(sources, layer.Raster)
		}
	}
	for _, source := range sources {
		if !rewind(source) {
			return false, errReadOnce
		}
	}
	narrowed, err := newSearch(ctx, costs, opts)
	if err != nil {
		return false, err
	}
	found, err := fits(narrowed, ctx)
	if !found && err == nil {
		err = ctx.Err()
	}
	return found, err
}
