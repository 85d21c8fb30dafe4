package intake

// A value that was refused often shows what was meant. These name the cure.

import (
	"encoding"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/suggest"
	"github.com/gridstamp/gridstamp/place"
)

var fileExtensions = []string{
	".txt", ".csv", ".tsv", ".json", ".jsonl", ".pbm", ".tif", ".tiff", ".asc", ".npy", ".geojson", ".shp", ".gpkg",
}

// HintAtFile replaces an error about a value that looks like a file's name.
func HintAtFile(err error, value string) error {
	hasExtension := slices.Contains(fileExtensions, strings.ToLower(path.Ext(value)))
	if err == nil || strings.HasPrefix(value, "@") || !hasExtension {
		return err
	}
	return fmt.Errorf("%.60q looks like a file's name; to read that file, write @%.60[1]s", value)
}

// HintAtRows adds to an error about a board whose rows seem parted by something other than "/".
func HintAtRows(err error, board string) error {
	if err == nil || strings.ContainsAny(board, "/\n[{@") {
		return err
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune(` ,;|\`, r) }
	rows := strings.FieldsFunc(strings.ReplaceAll(board, `\n`, " "), isSeparator)
	isRagged := slices.ContainsFunc(rows, func(row string) bool { return len(row) != len(rows[0]) })
	if len(rows) < 2 || len(rows[0]) < 2 || isRagged {
		return err
	}
	return fmt.Errorf("%w; if these are %d rows, put / between them", err, len(rows))
}

// SuggestStamp words a hint at the stamp that a refused value may stand for, or returns "".
func SuggestStamp(spec string) string {
	if _, err := place.ParseFootprint("rect:" + spec); err == nil {
		return suggest.Text("rect:" + spec)
	}
	kind, _, _ := strings.Cut(spec, ":")
	if kind == "rect" || kind == "disc" {
		return "" // the fault is in the size
	}
	return suggest.Name(kind, grid.StampNames())
}

// ParseWord sets a value from one of the words that an option takes. An empty word leaves the value as it is.
func ParseWord(name option.Name, value encoding.TextUnmarshaler, word string, words []string) error {
	if word == "" {
		return nil
	}
	switch err := value.UnmarshalText([]byte(word)); {
	case err == nil:
		return nil
	case name == option.Goal && strings.ContainsAny(word, "/@"):
		return option.Errorf("%w; a board to reach goes to %v", BlameValue(name, err), option.Target)
	case name == option.Goal && len(word) <= 3 && strings.Trim(word, "0123456789") == "":
		return fmt.Errorf("%w%s", BlameValue(name, err), suggest.Text("all:"+word))
	default:
		return fmt.Errorf("%w%s", BlameValue(name, err), suggest.Name(word, words))
	}
}

// BlameValue turns an error that starts with an option's name, as a value's own parser words it, into that option's.
func BlameValue(name option.Name, err error) error {
	if rest, found := strings.CutPrefix(err.Error(), string(name)+" "); found {
		return name.Errorf("%v %s", name, rest)
	}
	return name.Wrap(err)
}
