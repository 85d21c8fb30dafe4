package place

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A probe runs a search, whose sources are at their first rows, in the places of some results.
// It returns the results in whose places that search finds nothing.
type probe func(ctx context.Context, narrowed *search, results []*Result) (empty []*Result, err error)

// probeWhole is the probe of Find, which ends at the first placement.
func probeWhole(ctx context.Context, narrowed *search, results []*Result) ([]*Result, error) {
	found, err := narrowed.scan(ctx, func(scanner *scan.Scanner) bool { return scanner.Found() || scanner.Done() })
	if err != nil || len(found.Best) > 0 {
		return nil, err
	}
	return results, nil
}

// probeEach returns the probe of FindEach.
func probeEach(areas []Area) probe {
	return func(ctx context.Context, narrowed *search, results []*Result) (empty []*Result, err error) {
		var asked []Area
		for _, r := range results {
			asked = append(asked, areas[*r.Feature])
		}
		found, err := narrowed.searchEach(ctx, asked)
		for i, r := range found {
			if r.Status == Impossible {
				empty = append(empty, results[i])
			}
		}
		return empty, err
	}
}

// explain sets the Unmet of each result to which the conditions have left no placement.
//
// It searches again with no condition, with each one alone and with each pair, and blames the first of those that
// finds nothing. If the time runs out or a source can't be rewound, it names all the conditions.
func (s *search) explain(ctx context.Context, try probe, results ...*Result) {
	open := slices.DeleteFunc(slices.Clone(results), func(r *Result) bool { return r.Status != Impossible })
	if len(s.conditions) == 0 || len(open) == 0 {
		return
	}
	ctx, cancel := deadline.After(ctx, s.clock.left(s.opts.TimeLimit, 1))
	defer cancel()
	var all []string
	for _, c := range s.conditions {
		all = append(all, c.text)
	}
	// Several placements may lack room where one has it.
	if s.opts.keepsApart() {
		open, _ = s.probeWith(ctx, try, all, open)
	}
	for _, r := range open {
		r.Unmet = all
	}
	for _, subset := range fewOf(all) {
		if len(subset) == len(all) || len(open) == 0 {
			return
		}
		empty, err := s.probeWith(ctx, try, subset, open)
		if err != nil {
			return
		}
		for _, r := range empty {
			r.Unmet = subset
		}
		open = slices.DeleteFunc(slices.Clone(open), func(r *Result) bool { return len(r.Unmet) < len(all) })
	}
}

// fewOf returns no text, then each one alone, and then each pair.
func fewOf(texts []string) [][]string {
	subsets := [][]string{nil}
	for _, text := range texts {
		subsets = append(subsets, []string{text})
	}
	for i, second := range texts {
		for _, first := range texts[:i] {
			subsets = append(subsets, []string{first, second})
		}
	}
	return subsets
}

// probeWith returns the results in whose places no placement meets some of the conditions.
// With an error it returns none.
func (s *search) probeWith(ctx context.Context, try probe, conditions []string, results []*Result) ([]*Result, error) {
	if !s.rewind() {
		return nil, errReadOnce
	}
	opts := s.opts.forOnePlacement()
	opts.Require = conditions
	narrowed, err := newSearch(ctx, s.layers[gridName].Raster, opts)
	if err != nil {
		return nil, err
	}
	empty, err := try(ctx, narrowed, results)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return empty, nil
}
