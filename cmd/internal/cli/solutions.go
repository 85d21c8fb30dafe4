package cli

import (
	"context"
	"fmt"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/toggle"
)

// solveAll prints the solutions of one board, for --all.
func (a *app) solveAll(ctx context.Context, spec job.Solve) error {
	var last *job.Answer
	pictures := a.newGallery()
	show := func() {
		if last.Result.Status == toggle.Impossible {
			a.showImpossible(ctx, spec, last)
		} else if held, err := last.Puzzle.Held("solutions"); err == nil {
			title := fmt.Sprintf("%d. %s", last.Index+1, last.Puzzle.Price(last.Result))
			pictures.addMoves(title, held, last.Result.Moves())
		}
	}
	env, bar := a.searchEnv(spec)
	err := job.Run(ctx, env, &spec, func(answer *job.Answer) error {
		last = answer
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return a.printStreamed(func() { a.printResult(spec, answer.Result, show) })
	})
	bar.stop()
	if err != nil {
		return err
	}
	if a.json || spec.Summary || last.Result.Status == toggle.Impossible {
		return exitFor(last.Result)
	}
	return a.printStreamed(func() {
		pictures.flush()
		if count := last.Index + 1; count == spec.Limit {
			a.sayf(render.Good, "The list stops at --limit %d; no other solution is cheaper.", count)
		} else {
			a.sayf(render.Good, "The board has %s.", render.Count(count, "solution"))
		}
	})
}
