package job

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridstamp/gridstamp/internal/option"
)

// Decode fills a description from its JSON. It refuses a key that is unknown or repeated, which might stand for
// a rule that would go unheeded.
func Decode(text []byte, job Job) error {
	decoder := json.NewDecoder(transform.NewReader(bytes.NewReader(text), unicode.BOMOverride(transform.Nop)))
	switch first, err := decoder.Token(); {
	case err == io.EOF:
		return errors.New(`the job is empty; send a JSON object, such as {"size":5}`)
	case first != json.Delim('{'):
		return errors.New(`the job is no JSON object; send one such as {"size":5}`)
	}
	for seen := map[string]bool{}; decoder.More(); {
		var value json.RawMessage
		token, err := decoder.Token()
		if err == nil {
			err = decoder.Decode(&value)
		}
		if err != nil {
			return fmt.Errorf("the job's JSON: %w", err)
		}
		key := strings.ToLower(token.(string))
		if seen[key] {
			return option.Name(key).Errorf("%v is given twice, and takes one value", option.Name(key))
		}
		seen[key] = true
		if err := decodeKey(key, value, job); err != nil {
			return err
		}
	}
	if _, err := decoder.Token(); err != nil {
		return fmt.Errorf("the job's JSON: %w", io.ErrUnexpectedEOF)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return errors.New("the job's JSON goes on after its end; send one object")
	}
	return nil
}

// decodeKey sets one field. A description holds most options as text, as they are typed after a flag. In JSON
// a number, rows or an object stand for their text, and a list of one needs no array.
func decodeKey(key string, value json.RawMessage, job Job) error {
	set := func(value any) error {
		object, _ := json.Marshal(map[string]any{key: value}) // the value was JSON
		decoder := json.NewDecoder(bytes.NewReader(object))
		decoder.DisallowUnknownFields()
		return decoder.Decode(job)
	}
	err, name := set(value), option.Name(key)
	wrong, hasWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err != nil && strings.HasPrefix(err.Error(), "json: unknown field "):
		return name.Errorf("the job's JSON: there is no key %.40q", key)
	case !hasWrongType:
		return name.Wrap(err)
	case isBareRow(name, value):
		return name.Errorf("%v takes a picture as an array of rows, such as [[1,0,1]], not %.40s", name, value)
	case wrong.Value != "bool" && set(textsOf(name, value)) == nil:
		return nil
	case wrong.Value != "bool":
		err = set(textOf(value))
	}
	if _, hasWrongType := errors.AsType[*json.UnmarshalTypeError](err); hasWrongType {
		return name.Errorf("%v takes %s, not %.40s", name, accepted(wrong.Type), value)
	}
	return name.Wrap(err)
}

// isBareRow reports several numbers for an option that takes pictures. They may be one picture, or one each.
func isBareRow(name option.Name, value json.RawMessage) bool {
	var numbers []float64
	takesPictures := slices.Contains([]option.Name{option.Stamp, option.Piece, option.Button, option.Exclude}, name)
	return takesPictures && json.Unmarshal(value, &numbers) == nil && len(numbers) > 1
}

func accepted(field reflect.Type) string {
	switch field.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number"
	case reflect.Uint64:
		return "a whole number from 0"
	case reflect.Float64:
		return "a number"
	}
	return "a string, a number, an array of rows or an object"
}

func textOf(value json.RawMessage) (text string) {
	if json.Unmarshal(value, &text) == nil {
		return text
	}
	if value[0] == '[' {
		return string(value) + "\n" // so that it is never taken for a file's name
	}
	return string(value)
}

// textsOf returns the values of a repeatable option. Rows of numbers are presses, or else one picture.
func textsOf(name option.Name, value json.RawMessage) (texts []string) {
	var rows [][]json.Number
	var items []json.RawMessage
	switch {
	case json.Unmarshal(value, &rows) == nil:
		for _, row := range rows {
			var cells []string
			for _, cell := range row {
				cells = append(cells, cmp.Or(string(cell), "0"))
			}
			texts = append(texts, strings.Join(cells, ","))
		}
		if name != option.Press {
			texts = []string{strings.Join(texts, ",/") + ","} // without a comma, 12 would be two cells
		}
	case json.Unmarshal(value, &items) == nil:
		for _, item := range items {
			texts = append(texts, textsOf(name, item)...)
		}
	case textOf(value) != "": // an empty value leaves the option unset, as it does one that takes a single value
		texts = []string{textOf(value)}
	}
	return texts
}
