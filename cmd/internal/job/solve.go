package job

import (
	"cmp"
	"context"
	"errors"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// run passes emit one answer: for each board with Batch, and for each solution with All.
// If ctx ends during a search, the answer is the best so far.
func (job *Solve) run(ctx context.Context, env Env, emit func(any) error) error {
	opts, err := env.searchOptions(job.TimeLimit)
	if err := cmp.Or(job.check(env), err); err != nil {
		return err
	}
	opts.Any, opts.Closest, opts.Lex, opts.Distinct = job.Any, job.Closest, job.Lex, job.Distinct
	if job.Shard != "" {
		return job.runShard(ctx, env, opts, emit)
	}
	if job.Batch {
		return job.solveBatch(ctx, env, opts, emit)
	}
	loader := puzzle.NewLoader(env.Gate, job.Rules, job.Source)
	if job.Streaming != nil && !job.All && !job.Closest && !job.Lex {
		loader.Streaming = env.streaming(*job.Streaming)
	}
	return loader.One(func(start puzzle.Puzzle) error {
		results, err := job.solve(ctx, start, opts)
		for i := 0; err == nil && i < len(results); i++ {
			err = emit(&Answer{Puzzle: start, Result: results[i], Index: i, summary: job.Summary})
			err = cmp.Or(results[i].Err(), err)
		}
		return err
	})
}

// solve returns the one answer, or the solutions for All.
func (job *Solve) solve(ctx context.Context, start puzzle.Puzzle, opts toggle.Options) ([]*toggle.Result, error) {
	if job.Check != nil {
		if err := job.Check(start); err != nil {
			return nil, err
		}
	}
	if !job.All {
		result, err := start.Solve(ctx, opts)
		return []*toggle.Result{result}, err
	}
	held, err := start.Held("list of all solutions")
	if err != nil {
		return nil, option.All.Errorf("%v: %w", option.All, err)
	}
	results, err := held.Plan.Solutions(ctx, held.Board, job.Limit, opts)
	instead := option.Errorf("leave out %v and %v to search for the cheapest alone", option.All, option.Limit)
	if job.Limit == 0 {
		instead = option.Errorf("ask for the first few with %v", option.Limit)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		err = option.TimeLimit.Errorf("the time limit passed before the solutions were in order; raise %v, or %v",
			option.TimeLimit, instead)
	case errors.Is(err, toggle.ErrTooLarge):
		err = option.Limit.Errorf("%w; %v", err, instead)
	}
	return results, err
}

// check refuses the options that exclude each other, apart from the board and its rules.
func (job *Solve) check(env Env) error {
	switch {
	case job.All && job.Any:
		return option.Any.Errorf("%v lists every solution and %v takes the first; give one of them",
			option.All, option.Any)
	case job.Shard != "" && job.All:
		return option.OneOf(option.All, option.Shard, "shards divide the search for one cheapest solution")
	case job.Shard != "" && job.Batch:
		return option.OneOf(option.Batch, option.Shard, "shards divide the search of one board")
	case job.All && job.Batch:
		return option.All.Errorf("%v lists the solutions of one board, so it doesn't go with %v",
			option.All, option.Batch)
	case job.Rows != nil && !job.Batch:
		return option.Rows.Errorf("%v ends each board of a batch, so it needs %v; for a lit board of some size, use %v",
			option.Rows, option.Batch, option.Size)
	case job.Distinct && !job.Batch:
		return option.Distinct.Errorf("%v finds the repeats among many boards, so it needs %v",
			option.Distinct, option.Batch)
	case job.Limit < 0:
		return option.Limit.Errorf("%v takes a count of solutions, or 0 for all, not %d", option.Limit, job.Limit)
	case job.All:
		return env.checkResults(option.Limit, job.Limit, "solutions")
	case job.Limit > 0:
		return option.Limit.Errorf("%v counts the solutions of %v, so it needs that too; for time, use %v",
			option.Limit, option.All, option.TimeLimit)
	}
	return nil
}
