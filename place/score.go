package place

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A Score says what is measured of the cells below a placement: a statistic of the grid, such as ScoreMean,
// or of any raster, as in "mean(slope(grid))" or "max(wind)".
type Score string

// The sum, the mean and the standard deviation weigh each cell by its amount or share.
// The others take every cell of the footprint alike.
const (
	ScoreSum   Score = "sum"
	ScoreMean  Score = "mean"
	ScoreMin   Score = "min"
	ScoreMax   Score = "max"
	ScoreRange Score = "range" // max - min
	ScoreStd   Score = "std"   // the standard deviation of the population
)

// Statistics returns the words of the scores that measure the grid itself.
func Statistics() []string { return scan.Scores() }

// isStatistic reports whether a word is one of Statistics, in any letter case.
func isStatistic(word string) bool { return slices.Contains(Statistics(), strings.ToLower(word)) }

// statistics lists the Statistics, for a message.
func statistics() string { return strings.Join(Statistics(), ", ") }

// Statistic returns the score without the raster that it measures.
func (s Score) Statistic() Score {
	statistic, _, _ := strings.Cut(string(s), "(")
	return Score(statistic)
}

// UnmarshalText reads a Score, whose keywords may be in any letter case. It takes any name for a layer.
func (s *Score) UnmarshalText(text []byte) error {
	m, err := parseScore(string(text), nil)
	switch {
	case err == nil:
		*s = m.asScore()
		return nil
	case strings.Contains(string(text), "("):
		return blameText(option.Score, string(text), err)
	}
	return fmt.Errorf("score %.40q is not one of %s, or a measure such as mean(slope(grid))", text, statistics())
}
