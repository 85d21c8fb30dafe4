package gridio

import (
	"fmt"

	"github.com/gridstamp/gridstamp/internal/option"
)

// A SyntaxError is a fault at a known place in a text. Its caller adds the file's name.
type SyntaxError struct {
	// Line and Column count from 1, Column in characters. Column is 0 for a whole line.
	Line, Column int
	Cause        string
	// Err, if set, is the error whose text is Cause. It may be a *grid.OptionError.
	Err error
}

func (e *SyntaxError) Error() string {
	if e.Column == 0 {
		return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

func (e *SyntaxError) Unwrap() error { return e.Err }

// syntaxErrorf keeps the options among args typed. The first of them is the one that would cure the fault.
func syntaxErrorf(line, column int, format string, args ...any) error {
	err := optionErrorf(format, args...)
	return &SyntaxError{Line: line, Column: column, Cause: err.Error(), Err: err}
}

// optionErrorf makes an error that blames the first option among args, if there is one.
func optionErrorf(format string, args ...any) error {
	for _, arg := range args {
		switch arg := arg.(type) {
		case option.Name:
			return arg.Errorf(format, args...)
		case option.Setting:
			return arg.Name.Errorf(format, args...)
		}
	}
	return option.Errorf(format, args...)
}
