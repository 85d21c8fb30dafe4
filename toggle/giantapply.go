package toggle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/toggle/internal/chase"
)

// A Replay is what ApplyBits found.
type Replay struct {
	// Presses counts the presses made, and Lit the cells that they leave at colour 1.
	Presses, Lit int64
	// Solved reports that the board is then at its goal.
	Solved bool
}

// ApplyBits is Plan.Apply for Plain rules on a board that need not fit in memory. It makes the presses
// of a map such as SolveBits writes. If after isn't nil, the board that results is written there in packed rows.
func ApplyBits(ctx context.Context, rules Rules, board, presses grid.BitSource, after io.Writer) (Replay, error) {
	if board == nil || presses == nil {
		return Replay{}, errors.New("no board or no press map was given")
	}
	plain, err := rules.plain()
	if err != nil {
		return Replay{}, err
	}
	rows, cols := board.Size()
	if err := bitrows.CheckSize(rows, cols); err != nil {
		return Replay{}, err
	}
	if mapRows, mapCols := presses.Size(); mapRows != rows || mapCols != cols {
		return Replay{}, fmt.Errorf("the answer is for a %dx%d board, and this one is %dx%d",
			mapRows, mapCols, rows, cols)
	}
	pressed, err := bitrows.Copy(ctx, io.Discard, presses)
	if err != nil {
		return Replay{}, err
	}
	lit, err := bitrows.Copy(ctx, cmp.Or(after, io.Discard), chase.Applied{Board: board, Presses: presses})
	if err != nil {
		return Replay{}, err
	}
	reached := func(color int) bool { return lit == int64(color)*int64(rows)*int64(cols) }
	return Replay{Presses: pressed, Lit: lit, Solved: slices.ContainsFunc(plain.goals, reached)}, nil
}
