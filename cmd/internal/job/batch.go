package job

import (
	"cmp"
	"context"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// solveBatch emits the answers in the order of the input. A fault ends it after the answers to all boards before.
func (job *Solve) solveBatch(ctx context.Context, env Env, opts toggle.Options, emit func(any) error) error {
	sources := []Source{job.Source}
	for _, file := range job.MoreFiles {
		sources = append(sources, Source{File: file})
	}
	checked := func(yield func(*Puzzle, error) bool) {
		for puzzle, err := range loadEach(env, batch{sources, job.Rules, job.Rows, job.packs}) {
			if err == nil {
				err = atLine(puzzle.Line, job.checkPuzzle(puzzle))
			}
			if !yield(puzzle, err) {
				return
			}
		}
	}
	index := 0
	return toggle.SolveBatch(ctx, checked, opts, func(puzzle *Puzzle, result *toggle.Result) error {
		answer := &Answer{Puzzle: puzzle, Result: result, Index: index, inBatch: true, summary: job.Summary}
		answer.Following = puzzle.fewestOfAlike
		index += 1 + len(answer.Following)
		return emit(answer)
	})
}

// packs reports whether a count of presses says all that is asked of a puzzle, and is found at once.
func (job *Solve) packs(puzzle *Puzzle) bool {
	const mostMoves = 64
	rules := puzzle.Rules
	if !job.CountsOnly || job.Any || job.Closest || rules.Colors != 2 || rules.Costs != nil || len(rules.Pieces) > 0 {
		return false
	}
	hasOnePicture := len(rules.Stamps) <= 1 && cmp.Or(rules.Turn, grid.TurnNone) == grid.TurnNone
	return hasOnePicture && max(len(puzzle.Board.Cells), len(rules.Buttons)) <= mostMoves
}
