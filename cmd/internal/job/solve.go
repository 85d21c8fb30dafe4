package job

import (
	"context"
	"errors"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// run passes emit one answer: for each board with Batch, and for each solution with All.
// If ctx ends during a search, the answer is the best so far.
func (job *Solve) run(ctx context.Context, env Env, emit func(any) error) error {
	opts, err := job.options(env)
	if err != nil {
		return err
	}
	if job.Shard != "" {
		return job.runShard(ctx, env, opts, emit)
	}
	if job.Batch {
		return job.solveBatch(ctx, env, opts, emit)
	}
	env, files := env.withPeeker()
	defer files.close()
	if rules, plain := job.Rules.streamable(); plain && job.mayStream() && job.Source.isLarge(files) {
		return job.solveStreamed(ctx, env, rules, opts, emit)
	}
	results, puzzle, err := job.solveInMemory(ctx, env, opts)
	for i := 0; err == nil && i < len(results); i++ {
		err = emit(&Answer{Puzzle: puzzle, Result: results[i], Index: i, summary: job.Summary})
	}
	return err
}

func (job *Solve) mayStream() bool {
	return job.Streaming != nil && !job.All && !job.Closest && !job.Lex
}

func (job *Solve) solveInMemory(ctx context.Context, env Env, opts toggle.Options) ([]*toggle.Result, *Puzzle, error) {
	puzzle, err := load(env, job.Source, job.Rules)
	if err == nil {
		err = job.checkPuzzle(puzzle)
	}
	if err != nil {
		return nil, nil, err
	}
	if job.All {
		results, err := job.list(ctx, puzzle, opts)
		return results, puzzle, err
	}
	result, err := puzzle.Solve(ctx, opts)
	return []*toggle.Result{result}, puzzle, err
}

func (job *Solve) checkPuzzle(puzzle *Puzzle) error {
	if job.All && puzzle.Counters != nil {
		return option.All.Errorf("%v lists the solutions of colours that cycle; for counters, leave it out", option.All)
	}
	if job.Check != nil {
		return job.Check(puzzle)
	}
	return nil
}

// list returns the solutions for All, or says what to ask for instead.
func (job *Solve) list(ctx context.Context, puzzle *Puzzle, opts toggle.Options) ([]*toggle.Result, error) {
	results, err := puzzle.Plan.Solutions(ctx, puzzle.Board, job.Limit, opts)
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

// options checks what the job asks for besides its board and rules, and returns that for the engine.
func (job *Solve) options(env Env) (toggle.Options, error) {
	if err := job.check(env); err != nil {
		return toggle.Options{}, err
	}
	opts, err := env.searchOptions(job.TimeLimit)
	opts.Any, opts.Closest, opts.Lex = job.Any, job.Closest, job.Lex
	return opts, err
}

func (job *Solve) check(env Env) error {
	switch {
	case job.All && job.Any:
		return option.Any.Errorf("%v lists every solution and %v takes the first; give one of them", option.All, option.Any)
	case job.Shard != "" && job.All:
		return oneOf(option.All, option.Shard, "shards divide the search for one cheapest solution")
	case job.Shard != "" && job.Batch:
		return oneOf(option.Batch, option.Shard, "shards divide the search of one board")
	case job.All && job.Batch:
		return option.All.Errorf("%v lists the solutions of one board, so it doesn't go with %v", option.All, option.Batch)
	case job.Rows != nil && !job.Batch:
		return option.Rows.Errorf("%v ends each board of a batch, so it needs %v; for a lit board of some size, use %v",
			option.Rows, option.Batch, option.Size)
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
