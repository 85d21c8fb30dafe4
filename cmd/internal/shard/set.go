package shard

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
	"github.com/gridstamp/gridstamp/toggle"
)

// A Set holds the best line of each shard of one job.
type Set struct {
	// First is the first line that was read, or nil.
	First *Line

	version string
	noticef func(format string, args ...any)
	lines   map[int]*Line
}

// NewSet returns a Set for the lines that one version of gridstamp wrote.
func NewSet(version string, noticef func(format string, args ...any)) *Set {
	return &Set{version: version, noticef: noticef, lines: map[int]*Line{}}
}

// Read takes the lines of one input, which notices call by a label.
func (s *Set) Read(label any, r io.Reader) error {
	start := []byte(`{"status":"` + lineStatus + `"`)
	lines := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	for number := 1; ; number++ {
		text, err := lines.ReadBytes('\n')
		if err != nil && err != io.EOF {
			return err
		}
		// A rerun may have been appended to a line that a crash cut off.
		for rest := bytes.TrimSpace(text); len(rest) > 0; {
			end := len(rest)
			if next := bytes.Index(rest[1:], start); next >= 0 {
				end = 1 + next
			}
			if err := s.add(label, number, rest[:end]); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
			rest = rest[end:]
		}
		if err == io.EOF {
			return nil
		}
	}
}

func (s *Set) add(label any, number int, text []byte) error {
	if !json.Valid(text) {
		what := "is no shard's line, and is skipped"
		if text[0] == '{' {
			what = "is cut off, so its shard counts as missing unless another line has it"
		}
		s.noticef("%v: line %d %s", label, number, what)
		return nil
	}
	line := new(Line)
	switch err := json.Unmarshal(text, line); {
	case err != nil || !line.isWhole():
		return option.Errorf("this is no shard's line, as solve and place write under %v", option.Shard)
	case line.Digest != line.digest(s.version):
		return errors.New(
			"another version of gridstamp wrote this shard, or it was changed; merge it with that version")
	case line.Shard < 0 || line.Shard >= line.Shards || line.Shards > toggle.MaxShards:
		return fmt.Errorf("there is no shard %d of %d", line.Shard, line.Shards)
	case s.First != nil && line.Digest != s.First.Digest:
		return fmt.Errorf("shard %d of %d belongs to another job than shard %d of %d before it: "+
			"an option, an input file or the memory limit differed",
			line.Shard, line.Shards, s.First.Shard, s.First.Shards)
	}
	s.First = cmp.Or(s.First, line)
	if old := s.lines[line.Shard]; old == nil || line.improvesOn(old) {
		s.lines[line.Shard] = line
	}
	return nil
}

// Missing counts the shards that have no line or didn't end, and lists them in the form that sbatch --array takes.
func (s *Set) Missing() (count int, list string) {
	var ranges []string
	next := 0
	for _, index := range append(slices.Sorted(maps.Keys(s.lines)), s.First.Shards) {
		if line := s.lines[index]; line != nil && line.Stopped != "" {
			continue
		}
		if index == next+1 {
			ranges = append(ranges, strconv.Itoa(next))
		} else if index > next {
			ranges = append(ranges, fmt.Sprintf("%d-%d", next, index-1))
		}
		count, next = count+index-next, index+1
	}
	return count, strings.Join(ranges, ",")
}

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
