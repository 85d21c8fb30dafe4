package shard

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
	"github.com/gridstamp/gridstamp/toggle"
)

// A Line is the result of one shard, and holds all that a merge needs.
type Line struct {
	Status string `json:"status"` // always lineStatus, and first, so that a line's start can be found
	Shard  int    `json:"shard"`
	Shards int    `json:"shards"`
	// Digest is the same in all the lines of one job, as one version divides it.
	Digest string `json:"digest"`
	// Stopped is set where the shard was cut short.
	Stopped grid.Stop `json:"stopped,omitempty"`
	Solve   *Solved   `json:"solve,omitempty"`
	Place   *Placed   `json:"place,omitempty"`
}

const lineStatus = "part"

// Solved is a shard's part of the search for the fewest presses.
type Solved struct {
	// Level is the board with its rules.
	Level   json.RawMessage `json:"level"`
	Symbols string          `json:"symbols,omitempty"`
	*toggle.Part
}

// Placed is the best placements in a shard's band of rows.
type Placed struct {
	Question
	Result *place.Result `json:"result"`
}

// A Question is what all the shards of a search for placements share.
type Question struct {
	// Inputs is a digest of the job and its files.
	Inputs   string       `json:"inputs"`
	Score    place.Score  `json:"score"`
	Maximize bool         `json:"maximize,omitempty"`
	Top      int          `json:"top,omitempty"`
	Georef   *grid.Georef `json:"georef,omitempty"`
}

// SolvedLine returns the shard's line, as some version of gridstamp writes it.
func (s Shard) SolvedLine(version string, solved Solved) *Line {
	return s.complete(&Line{Stopped: solved.Stopped, Solve: &solved}, version)
}

// PlacedLine is SolvedLine for placements.
func (s Shard) PlacedLine(version string, placed Placed) *Line {
	return s.complete(&Line{Stopped: placed.Result.Stopped, Place: &placed}, version)
}

func (s Shard) complete(line *Line, version string) *Line {
	line.Status, line.Shard, line.Shards = lineStatus, s.Index, s.Count
	line.Digest = line.digest(version)
	return line
}

// isWhole reports whether a line that was decoded has the result of exactly one kind of job.
func (l *Line) isWhole() bool {
	solved, placed := l.Solve != nil && l.Solve.Part != nil, l.Place != nil && l.Place.Result != nil
	return l.Status == lineStatus && (solved && l.Place == nil || placed && l.Solve == nil)
}

// digest returns what Digest must be for some version.
func (l *Line) digest(version string) string {
	if l.Solve != nil {
		return Digest(version, l.Shards, l.Solve.Division, l.Solve.Level)
	}
	return Digest(version, l.Shards, l.Place.Question)
}

// improvesOn reports whether l is worth more than another run of the same shard.
func (l *Line) improvesOn(other *Line) bool {
	if l.Stopped == "" || other.Stopped == "" {
		return other.Stopped != ""
	}
	return l.Solve != nil && l.Solve.Cost < other.Solve.Cost
}

// Digest returns a short name for some values, which marshal to JSON.
func Digest(values ...any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(values)
	return hex.EncodeToString(hash.Sum(nil)[:12])
}
