package job

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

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
	for _, field := range reflect.VisibleFields(value.Type()) {
		key, tag := field.Tag.Get("json"), field.Tag.Get("flag")
		if field.Anonymous || tag == "-" || tag == "" && (key == "" || key == "-") {
			continue
		}
		for _, element := range elements(value.FieldByIndex(field.Index)) {
			switch tag {
			case "FILE":
				words = append(words, quote(element.String()))
			case "lines":
				words = append(words, flagName(key), quote(element.String()))
			default:
				words = append(words, flagWords(flagName(key), element.Interface())...)
			}
		}
	}
	return words
}

func elements(field reflect.Value) (values []reflect.Value) {
	switch {
	case field.IsZero():
	case field.Kind() == reflect.Slice:
		for i := range field.Len() {
			values = append(values, field.Index(i))
		}
	default:
		values = append(values, reflect.Indirect(field))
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
	text := fmt.Sprint(value)
	// A grid reads better on one line, where that says the same.
	rows := strings.Split(strings.TrimSpace(text), "\n")
	isIndented := strings.Contains("\n"+text, "\n ") // as hexagons are
	if len(rows) > 1 && !slices.Contains(rows, "") && !strings.ContainsAny(text, "/[{\r") && !isIndented {
		text = strings.Join(rows, "/")
	}
	return []string{flag, quote(text)}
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
