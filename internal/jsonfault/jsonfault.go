// Package jsonfault rewords the errors of package json, which speak of Go's types.
package jsonfault

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Explain returns an error in the words of the JSON itself.
func Explain(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if key := Key(err); key != "" {
			return fmt.Errorf("%q can't be a JSON %s", key, wrong.Value)
		}
		return fmt.Errorf("a JSON %s can't stand here", wrong.Value)
	}
	if key, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return fmt.Errorf("there is no key %.40s", key)
	}
	return err
}

// Key returns the key whose value has the wrong type, or "".
func Key(err error) string {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return ""
	}
	// The path also names embedded structs, which JSON doesn't have.
	return strings.ToLower(wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:])
}
