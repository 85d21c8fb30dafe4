package gridio

import "github.com/gridstamp/gridstamp/gridio/internal/parse"

// A SyntaxError is a fault at a known place in a text. Its caller adds the file's name.
//
// Its fields Line and Column count from 1, and Column is 0 for a whole line. Cause says what is wrong.
// Err, if set, is the error whose text is Cause, and may be a *grid.OptionError.
type SyntaxError = parse.Error
