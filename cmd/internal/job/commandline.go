package job

import (
	"fmt"
	"reflect"
	"strings"
	"unicode"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// Words lists the words that an option takes, where there are only a few.
func Words(name option.Name) []string {
	switch name {
	case option.Score:
		return place.Statistics()
	case option.Symmetry:
		return []string{"mirror", "half-turn", "quarter-turn", "full"}
	}
	return puzzle.RuleWords(name)
}

// CommandLine returns the shell command that runs a job.
func CommandLine(command string, job any) string {
	return strings.Join(append([]string{"gridstamp", command}, Flags(job)...), " ")
}

// Flags returns the shell words for a job, which is a struct or a pointer to one.
// Each field that isn't zero becomes the flag that its JSON key names, once for each element
// of a slice.
func Flags(job any) (words []string) {
	value := reflect.Indirect(reflect.ValueOf(job))
	rows := value.FieldByName("Rows")
	countsLines := rows.IsValid() && !rows.IsZero()
	for _, field := range reflect.VisibleFields(value.Type()) {
		key, tag := field.Tag.Get("json"), field.Tag.Get("flag")
		if field.Anonymous || tag == "-" || tag == "" && key == "-" {
			continue
		}
		for _, element := range elements(value.FieldByIndex(field.Index)) {
			text, isText := element.(string)
			if isText && tag == "" && !countsLines {
				element = onOneLine(text)
			}
			if tag == "FILE" {
				words = append(words, quote(text))
			} else {
				words = append(words, flagWords(flagName(key), element)...)
			}
		}
	}
	return words
}

// onOneLine puts "/" between the rows of a grid, which reads better. It leaves any other text as it is,
// since a title, a header or an indent needs its line.
func onOneLine(text string) string {
	rows := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	width := len(strings.Fields(rows[0]))
	for _, row := range rows {
		isAlike := len(strings.Fields(row)) == width && (width > 1 || len(row) == len(rows[0]))
		hasWords := width > 1 && strings.ContainsFunc(row, unicode.IsLetter)
		if len(rows) == 1 || !isAlike || hasWords || row != strings.TrimSpace(row) || strings.ContainsAny(row, "/[{,") {
			return text
		}
	}
	return strings.Join(rows, "/")
}

func elements(field reflect.Value) (values []any) {
	switch {
	case field.IsZero():
	case field.Kind() == reflect.Slice:
		for i := range field.Len() {
			values = append(values, field.Index(i).Interface())
		}
	default:
		values = append(values, reflect.Indirect(field).Interface())
	}
	return values
}

// Flag writes an option as it is typed on the command line.
func Flag(setting option.Setting) string {
	flag := flagName(string(setting.Name))
	if setting.Value == nil {
		return flag
	}
	return strings.Join(flagWords(flag, setting.Value), " ")
}

func flagName(key string) string {
	if key == "file" || key == "files" {
		return "FILE"
	}
	return "--" + strings.ReplaceAll(key, "_", "-")
}

func flagWords(flag string, value any) []string {
	switch value {
	case true:
		return []string{flag}
	case false:
		return []string{flag + "=false"}
	}
	return []string{flag, quote(fmt.Sprint(value))}
}

// quote makes a text one word of a POSIX shell.
func quote(text string) string {
	special := func(r rune) bool {
		isAlphanumeric := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
		return !isAlphanumeric && !strings.ContainsRune("_-+.,/:@", r)
	}
	if text != "" && !strings.ContainsFunc(text, special) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
