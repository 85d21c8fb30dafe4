// Package shard divides a job among processes, and joins their results.
//
// Each process prints one Line. Its digest covers the job, every byte of the job's inputs (inputs.go) and the version
// of gridstamp. A Set gathers the lines that share a digest, and merges them (set.go).
package shard

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
	"github.com/gridstamp/gridstamp/toggle"
)

// A Shard is one of Count parts of a job, from 0. The zero Shard does no work, and asks for the job's ID.
type Shard struct{ Index, Count int }

// Parse reads "I/N", or "id".
func Parse(text string) (shard Shard, err error) {
	if text == "id" {
		return Shard{}, nil
	}
	index, count, _ := strings.Cut(text, "/")
	shard.Index, err = strconv.Atoi(strings.TrimSpace(index))
	if err == nil {
		shard.Count, err = strconv.Atoi(strings.TrimSpace(count))
	}
	if err != nil || shard.Index < 0 || shard.Index >= shard.Count || shard.Count > toggle.MaxShards {
		return shard, option.Shard.Errorf("%v takes I/N, such as 0/16, with I from 0 to N-1 and N up to %d, not %.40q",
			option.Shard, toggle.MaxShards, text)
	}
	return shard, nil
}

// AsksForID reports whether s is the zero Shard.
func (s Shard) AsksForID() bool { return s.Count == 0 }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Rows returns the shard's band of a grid. The first and the last band reach past the grid, as the anchors of a
// padded picture do.
func (s Shard) Rows(total int) *place.RowRange {
	rows := &place.RowRange{From: total * s.Index / s.Count, To: total * (s.Index + 1) / s.Count}
	if s.Index == 0 {
		rows.From = math.MinInt
	}
	if s.Index == s.Count-1 {
		rows.To = math.MaxInt
	}
	return rows
}
