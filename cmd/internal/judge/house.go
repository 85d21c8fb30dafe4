package judge

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/place"
)

// ErrNoRoom is the answer for a plot that is too small. It is no fault of the input.
var ErrNoRoom = errors.New("the house doesn't fit: a T-tetromino needs a plot of at least 3x3")

func house(ctx context.Context, in *textio.Scanner, out io.Writer, threads int) error {
	side, err := readCount(in, "M, the side of the plot", 1)
	if err != nil {
		return err
	}
	stamp, err := grid.ParseStamp("T")
	if err != nil {
		return err
	}
	plot := &numbers.Matrix{In: in, Rows: side, Cols: side, Threads: threads, WholeOnly: true, Fault: fault}
	result, err := place.Find(ctx, plot,
		place.Options{Stamps: []grid.Stamp{stamp}, Turn: grid.TurnRotate, Threads: threads})
	if err != nil {
		return err
	}
	if result.Status == place.Impossible {
		return ErrNoRoom
	}
	_, err = fmt.Fprintln(out, result.Cost)
	return err
}
