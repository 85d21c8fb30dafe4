package shard

import (
	"maps"
	"slices"

	"github.com/gridstamp/gridstamp/place"
	"github.com/gridstamp/gridstamp/toggle"
)

// Parts returns what toggle's Plan.Merge takes, for a set whose First line has Solve.
func (s *Set) Parts() []*toggle.Part {
	parts := make([]*toggle.Part, s.First.Shards)
	for index, line := range s.lines {
		parts[index] = line.Solve.Part
		parts[index].Stopped = line.Stopped
	}
	return parts
}

// MergePlacements returns the whole job's result, for a set whose First line has Place.
func (s *Set) MergePlacements() (*place.Result, error) {
	var results []*place.Result
	for _, index := range slices.Sorted(maps.Keys(s.lines)) {
		results = append(results, s.lines[index].Place.Result)
	}
	asked := s.First.Place.Question
	missing, _ := s.Missing()
	result, err := place.Merge(results, missing == 0, place.Options{Top: asked.Top, Maximize: asked.Maximize})
	if err != nil {
		return nil, err
	}
	result.Score, result.Georef = asked.Score, asked.Georef
	return result, nil
}
