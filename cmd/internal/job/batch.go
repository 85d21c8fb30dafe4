package job

import (
	"context"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/toggle"
)

// solveBatch emits the answers in the order of the input. A fault ends it after the answers to all boards before.
func (job *Solve) solveBatch(ctx context.Context, env Env, opts toggle.Options, emit func(any) error) error {
	sources := []puzzle.Source{job.Source}
	for _, file := range job.MoreFiles {
		sources = append(sources, puzzle.Source{File: file})
	}
	loader := puzzle.NewLoader(env.Gate, job.Rules, sources...)
	batch := puzzle.Batch{Rows: job.Rows}
	if job.CountsOnly && !job.Any && !job.Closest && !job.Distinct {
		batch.Packs = puzzle.PackCounted
	}
	checked := func(yield func(puzzle.Puzzle, error) bool) {
		for next, err := range loader.Each(batch) {
			if err == nil && job.Check != nil {
				err = puzzle.AtLine(next.Info().Line, job.Check(next))
			}
			if !yield(next, err) {
				return
			}
		}
	}
	index := 0
	return toggle.SolveBatch(ctx, checked, opts, func(solved puzzle.Puzzle, result *toggle.Result) error {
		answer := &Answer{Puzzle: solved, Result: result, Index: index, inBatch: true, summary: job.Summary}
		index += 1 + len(solved.Info().Following)
		return emit(answer)
	})
}
