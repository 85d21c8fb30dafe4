package gridio

import "fmt"

// A SyntaxError is a fault at a known place in a text. Its caller adds the file's name.
type SyntaxError struct {
	// Line and Column count from 1, Column in characters. Column is 0 for a whole line.
	Line, Column int
	Cause        string
}

func (e *SyntaxError) Error() string {
	if e.Column == 0 {
		return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

func syntaxErrorf(line, column int, format string, args ...any) error {
	return &SyntaxError{line, column, fmt.Sprintf(format, args...)}
}
