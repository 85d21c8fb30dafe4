// Package judge answers three contest problems in their own input and output formats.
//
// It holds no solver: flip and canada are presets of package toggle, and house is a call of package place.
package judge

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"

	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/textio"
)

// A Problem is one contest problem.
type Problem struct {
	Name string
	// About names the problem's source, its input and its output, in lines for the help.
	About string
	run   func(ctx context.Context, in *textio.Scanner, out io.Writer, threads int) error
}

// Problems lists what can be judged.
func Problems() []Problem {
	return []Problem{
		{"flip", "Flip Game (POJ 1753). Reads boards of 4 rows of 4 b or w.\n" +
			"Prints for each the fewest presses to one colour, or Impossible.", flip},
		{"canada", "O Canada (CCO 2016). Reads N and G, then G grids of N rows of N R or W.\n" +
			"Prints the number of pairs that 2x2 flips turn into each other.", canada},
		{"house", "House building (Taiwan 2022 regional contest). Reads M, then M rows of M whole numbers.\n" +
			"Prints the least sum under a T-tetromino, in any rotation.", house},
	}
}

// Run reads the problem's input and writes its output, on up to so many threads.
func (p Problem) Run(ctx context.Context, in io.Reader, out io.Writer, threads int) error {
	return p.run(ctx, textio.NewScanner(in), out, threads)
}

func fault(line, column int, cause string) error {
	return &gridio.SyntaxError{Line: line, Column: column, Cause: cause}
}

// faultHere reports a fault at the first unread byte, unless reading has failed.
func faultHere(in *textio.Scanner, format string, args ...any) error {
	line, column := in.Position(0)
	return cmp.Or(in.Err(), fault(line, column, fmt.Sprintf(format, args...)))
}

// readCount reads a number of the first line, which is at least least.
func readCount(in *textio.Scanner, name string, least int64) (int, error) {
	token := in.Token()
	if token == nil {
		return 0, faultHere(in, "the input ends before %s", name)
	}
	count, ok := numbers.ParseWhole(token)
	if !ok || count < least || count > math.MaxInt32 {
		cause := fmt.Sprintf("can't be %s: that is a whole number from %d to %d", name, least, math.MaxInt32)
		return 0, faultHere(in, "%s", textio.Complaint(token, cause))
	}
	in.Skip(len(token))
	return int(count), nil
}
