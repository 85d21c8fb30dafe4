// Package option makes errors and notices that mention options without knowing how their reader gives one.
//
// A Name or a Setting among the arguments of a message stays typed. It prints as a key of a job's JSON,
// and each front end spells it its own way through Word or Parts: as a flag, or as a field's label.
package option

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/gridstamp/gridstamp/grid"
)

// A Name is an option's key in a job's JSON, such as "time_limit".
type Name string

func (n Name) String() string { return strconv.Quote(string(n)) }

// Set returns the option with a value, for a message that quotes or advises one.
func (n Name) Set(value any) Setting { return Setting{n, value} }

// Errorf is fmt.Errorf for a fault that lies in this option, or that it would cure.
func (n Name) Errorf(format string, args ...any) error {
	return &grid.OptionError{Option: string(n), Err: Errorf(format, args...)}
}

// Wrap puts the option before an error about its value. It returns nil for nil.
func (n Name) Wrap(err error) error {
	if err == nil {
		return nil
	}
	if Of(err) != "" {
		return Errorf("%v: %w", n, err) // the inner option is the cure
	}
	return n.Errorf("%v: %w", n, err)
}

// A Setting is an option and, unless that is nil, a value for it.
type Setting struct {
	Name  Name `json:"option"`
	Value any  `json:"value,omitempty"`
}

func (s Setting) String() string {
	if s.Value == nil {
		return s.Name.String()
	}
	value, _ := json.Marshal(s.Value) // a word, a number or a boolean
	return fmt.Sprintf("%v: %s", s.Name, value)
}

// Errorf is fmt.Errorf for a message that mentions options and blames none.
func Errorf(format string, args ...any) error {
	return &message{format: format, args: args, plain: fmt.Errorf(format, args...)}
}

// Of returns the option that an error blames, or "".
func Of(err error) Name {
	if blamed, ok := errors.AsType[*grid.OptionError](err); ok {
		return Name(blamed.Option)
	}
	return ""
}

// A message keeps its arguments, so that it can be worded again.
type message struct {
	format string
	args   []any
	plain  error
}

func (m *message) Error() string { return m.plain.Error() }

func (m *message) Unwrap() error { return m.plain }

// Advisef is Errorf for a fault that the first option among args would cure, if there is one.
func Advisef(format string, args ...any) error {
	for _, arg := range args {
		switch arg := arg.(type) {
		case Name:
			return arg.Errorf(format, args...)
		case Setting:
			return arg.Name.Errorf(format, args...)
		}
	}
	return Errorf(format, args...)
}

// OneOf refuses two options that exclude each other.
func OneOf(first, second Name, why string) error {
	return second.Errorf("%v and %v can't be combined: %s; give one of them", first, second, why)
}
