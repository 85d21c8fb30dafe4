package job

import (
	"encoding"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// Words lists the words that an option takes, where there are only a few.
func Words(name option.Name) (words []string) {
	if name != option.Score {
		return puzzle.RuleWords(name)
	}
	for _, score := range []place.Score{
		place.ScoreSum, place.ScoreMean, place.ScoreMin, place.ScoreMax, place.ScoreRange, place.ScoreStd,
	} {
		words = append(words, string(score))
	}
	return words
}

// parseWord leaves the value as it is for an empty word.
func parseWord(name option.Name, value encoding.TextUnmarshaler, word string) error {
	return intake.ParseWord(name, value, word, Words(name))
}
