package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/internal/chase"
	"github.com/gridstamp/gridstamp/internal/request"
	"github.com/gridstamp/gridstamp/toggle"
)

// appliesGiant reports whether a job replays a press map on a large plain board, and prints no board.
func (a *app) appliesGiant(job request.Apply, out *output, check bool) bool {
	printsBoard := a.json || !check && out.path == ""
	return isPlain(job.Rules) && !printsBoard && out.takesBits() && len(job.Presses) == 0 && a.isGiant(job.Source) && a.isGiant(pressMapOf(job))
}

func pressMapOf(job request.Apply) request.Source {
	return request.Source{File: strings.TrimPrefix(job.Answer, "@")}
}

func (a *app) applyGiant(ctx context.Context, job request.Apply, out *output, check bool) error {
	rules, _ := job.Basic()
	// A board of one colour is at the goal if a single cell of that colour is.
	cell := &grid.Board{Rows: 1, Cols: 1, Cells: []uint8{0}}
	plan, err := toggle.Compile(rules, cell)
	if err != nil {
		return err
	}
	replayed, err := a.replay(ctx, job.Source, pressMapOf(job), out)
	if err != nil {
		return err
	}
	cell.Cells[0] = uint8(min(replayed.lit, 1))
	solved := (replayed.lit == 0 || replayed.lit == replayed.cells) && plan.Solved(cell)
	if !out.replacesResult() {
		a.printReached(replayed.presses, solved)
		a.printWritten(out)
	}
	if check && !solved {
		return exitImpossible
	}
	return nil
}

// A replay counts the presses made, and the cells that they leave lit.
type replay struct{ presses, lit, cells int64 }

func (a *app) replay(ctx context.Context, source, answer request.Source, out *output) (r replay, err error) {
	board, err := a.openGiant(source)
	if err != nil {
		return r, err
	}
	defer board.close()
	presses, err := a.openGiant(answer)
	if err != nil {
		return r, err
	}
	defer presses.close()
	rows, cols := board.Size()
	if answerRows, answerCols := presses.Size(); answerRows != rows || answerCols != cols {
		return r, request.InFile(answer.File, fmt.Errorf("the answer is for a %dx%d board, and this one is %dx%d", answerRows, answerCols, rows, cols))
	}
	board.bar = a.startProgress("Replaying")
	defer board.bar.stop()
	r.cells = int64(rows) * int64(cols)
	if r.presses, err = bitrows.Copy(ctx, io.Discard, presses); err != nil {
		return r, err
	}
	err = a.writeBits(out, board, func(after io.Writer) (err error) {
		r.lit, err = bitrows.Copy(ctx, after, chase.Applied{Board: board, Presses: presses})
		return err
	})
	return r, err
}
