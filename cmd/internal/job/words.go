package job

import (
	"encoding"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// Words lists the words that an option takes, where there are only a few.
func Words(name option.Name) []string {
	if name == option.Score {
		return place.Statistics()
	}
	return puzzle.RuleWords(name)
}

// parseWord leaves the value as it is for an empty word.
func parseWord(name option.Name, value encoding.TextUnmarshaler, word string) error {
	return intake.ParseWord(name, value, word, Words(name))
}
