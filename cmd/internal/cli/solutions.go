package cli

import (
	"cmp"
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
			a.newAnswerReport(spec, last).show(ctx, false, false)
		} else if held, err := last.Puzzle.Held("solutions"); err == nil {
			title := fmt.Sprintf("%d. %s", last.Index+1, last.Puzzle.Price(last.Result))
			pictures.addMoves(title, held, last.Result.Moves())
		}
	}
	err := runThenPrint(ctx, a, "Solving", &spec, func(answer *job.Answer) error {
		last = answer
		a.printAnswer(spec, answer, show)
		return cmp.Or(ctx.Err(), a.outputError())
	})
	if err != nil {
		return err
	}
	if a.json || spec.Summary || last.Result.Status == toggle.Impossible {
		return exitFor(last.Result.Status)
	}
	pictures.flush()
	if count := last.Index + 1; count == spec.Limit {
		a.sayf(render.Good, "The list stops at --limit %d; no other solution is cheaper.", count)
	} else {
		a.sayf(render.Good, "The board has %s.", render.Count(count, "solution"))
	}
	return nil
}
