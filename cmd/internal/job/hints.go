package job

// A value that was refused often shows what was meant. These name the cure.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

var fileExtensions = []string{
	".txt", ".csv", ".tsv", ".json", ".jsonl", ".pbm", ".tif", ".tiff", ".asc", ".npy", ".geojson", ".shp", ".gpkg",
}

// hintAtFile replaces an error about a value that looks like a file's name.
func hintAtFile(err error, value string) error {
	hasExtension := slices.Contains(fileExtensions, strings.ToLower(path.Ext(value)))
	if err == nil || strings.HasPrefix(value, "@") || !hasExtension {
		return err
	}
	return fmt.Errorf("%.60q looks like a file's name; to read that file, write @%.60[1]s", value)
}

// hintAtRows adds to an error about a board whose rows seem parted by something other than "/".
func hintAtRows(err error, board string) error {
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

func suggestStamp(spec string) string {
	if _, _, err := grid.ParseSize(strings.TrimRight(spec, "km")); err == nil {
		return didYouMean("rect:" + spec)
	}
	kind, _, _ := strings.Cut(spec, ":")
	if kind == "rect" || kind == "disc" {
		return "" // the fault is in the size
	}
	return Suggest(kind, grid.StampNames())
}

// hintAtWord adds to an error about a word that an option doesn't take.
func hintAtWord(name option.Name, word string, err error) error {
	switch {
	case name == option.Goal && strings.ContainsAny(word, "/@"):
		return option.Errorf("%w; a board to reach goes to %v", err, option.Target)
	case name == option.Goal && len(word) <= 3 && strings.Trim(word, "0123456789") == "":
		return fmt.Errorf("%w%s", err, didYouMean("all:"+word))
	}
	return fmt.Errorf("%w%s", err, Suggest(word, Words(name)))
}
