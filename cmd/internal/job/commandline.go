package job

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/internal/option"
)

// CommandLine returns the shell command that runs a job.
func CommandLine(command string, job any) string {
	return strings.Join(append([]string{"gridstamp", command}, Flags(job)...), " ")
}

// Flags returns the shell words for a job, which is a struct or a pointer to one.
// Each field that isn't zero becomes the flag that its JSON key names, once for each element
// of a slice. The tag `flag:"FILE"` makes a field an argument, `flag:"-"` leaves it out, and
// `flag:"lines"` keeps the line ends of its text.
func Flags(job any) (words []string) {
	value := reflect.Indirect(reflect.ValueOf(job))
	for _, field := range reflect.VisibleFields(value.Type()) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		tag := field.Tag.Get("flag")
		if field.Anonymous || tag == "-" || tag == "" && (key == "" || key == "-") {
			continue
		}
		for _, element := range elements(value.FieldByIndex(field.Index)) {
			switch tag {
			case "FILE":
				words = append(words, Quote(element.String()))
			case "lines":
				words = append(words, flagName(key), Quote(element.String()))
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
	case field.Kind() == reflect.Slice && field.Type().Elem().Kind() != reflect.Uint8:
		for _, element := range field.Seq2() {
			values = append(values, element)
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
	return []string{flag, Quote(text)}
}

// Quote makes a text one word of a POSIX shell.
func Quote(text string) string {
	special := func(r rune) bool {
		isAlphanumeric := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
		return !isAlphanumeric && !strings.ContainsRune("_-+.,/:@", r)
	}
	if text != "" && !strings.ContainsFunc(text, special) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
