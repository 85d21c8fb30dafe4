package job

import (
	"context"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// A Puzzle is a board with the rules that hold for it. It has no Plan and no Board where it is
// Streamed, or has Counters.
type Puzzle struct {
	toggle.Puzzle
	// Rules has its defaults spelled out. The puzzles of one plan may share it.
	Rules    *toggle.Rules
	Counters *toggle.Counters
	// Symbols holds the user's character for each colour, or is nil unless all have one.
	Symbols []rune
	// Legend is that of the board's gridio.Level.
	Legend string
	// File is the board's file, in a batch of several.
	File string

	streamed *streamedBoard
	// alike holds the boards that follow this one in its file under the same plan, if its job takes them packed.
	alike         *grid.Packed
	fewestOfAlike []int32
}

// Streamed reports whether the board is too large to be held.
func (p *Puzzle) Streamed() bool { return p.streamed != nil }

// Size returns the size of the board. Counters and a graph's nodes make one row.
func (p *Puzzle) Size() (rows, cols int) {
	switch {
	case p.streamed != nil:
		return p.streamed.Size()
	case p.Counters != nil:
		return 1, len(p.Counters.Start)
	}
	return p.Board.Rows, p.Board.Cols
}

// MoveKind says which fields of the puzzle's moves count.
func (p *Puzzle) MoveKind() toggle.MoveKind {
	switch {
	case p.streamed != nil:
		return toggle.StampMove
	case p.Counters != nil:
		return toggle.ButtonMove
	}
	return p.Plan.MoveKind()
}

// Solve implements toggle.Problem.
func (p *Puzzle) Solve(ctx context.Context, opts toggle.Options) (result *toggle.Result, err error) {
	if p.Counters != nil {
		result, err = p.Counters.Solve(ctx, opts)
		err = atLine(p.Line, err)
	} else {
		result, err = p.Puzzle.Solve(ctx, opts)
	}
	if err == nil && p.alike != nil {
		opts.TimeLimit = 0 // which is for one board
		p.fewestOfAlike, err = p.Plan.FewestPresses(ctx, nil, p.alike, opts)
	}
	if p.File != "" {
		err = InFile(p.File, err)
	}
	return result, err
}
