// Package parse holds what gridio's readers of text share: faults that know their line and column,
// a cap on notices, and the smallest words of a file.
package parse

import (
	"fmt"

	"github.com/gridstamp/gridstamp/internal/option"
)

// An Error is a fault at a known place in a text. Its caller adds the file's name.
type Error struct {
	// Line and Column count from 1, Column in characters. Column is 0 for a whole line.
	Line, Column int
	Cause        string
	// Err, if set, is the error whose text is Cause. It may be a *grid.OptionError.
	Err error
}

func (e *Error) Error() string {
	if e.Column == 0 {
		return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

func (e *Error) Unwrap() error { return e.Err }

// Errorf keeps the options among args typed. The first of them is the one that would cure the fault.
func Errorf(line, column int, format string, args ...any) error {
	err := option.Advisef(format, args...)
	return &Error{Line: line, Column: column, Cause: err.Error(), Err: err}
}
