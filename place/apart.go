package place

import (
	"cmp"
	"context"
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place/internal/packing"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

func (o *Options) keepsApart() bool { return o.Count > 1 || o.CountMax }

func packingProblem(shapes []*Shape, opts Options) packing.Problem {
	problem := packing.Problem{
		Shapes: scanShapes(shapes), Count: opts.Count, Threads: opts.Threads, Memory: opts.Memory,
	}
	if opts.CountMax {
		problem.Count, problem.Most = MaxFitted+1, true
	}
	for _, shape := range shapes {
		problem.Gaps = append(problem.Gaps, shape.gap)
	}
	return problem
}

// keepApart searches the sites of a scan for the best that keep apart, and says what stopped it short of a proof.
func keepApart(
	ctx context.Context, problem packing.Problem, found *scan.Outcome, opts Options,
) (answer packing.Answer, stopped grid.Stop, err error) {
	if n := len(found.Best); n > 0 && max(-found.Best[0].Cost.Near, found.Best[n-1].Cost.Near) > packing.MaxCost {
		return answer, "", errFloatSum(packing.MaxCost)
	}
	ctx, cancel := deadline.After(ctx, opts.TimeLimit)
	defer cancel()
	if opts.Progress != nil {
		problem.Progress = func(answer packing.Answer) {
			if opts.Maximize {
				answer.Cost, answer.Bound = answer.Cost.Negated(), answer.Bound.Negated()
			}
			if answer.Sites == nil {
				answer.Cost.Near = math.NaN()
			}
			progress := Progress{Rows: found.Rows, Searching: true, Cost: answer.Cost.Near, Bound: answer.Bound.Near}
			if opts.CountMax {
				progress.Count, progress.CountBound = len(answer.Sites), answer.CountBound
			}
			opts.Progress(progress)
		}
	}
	answer = problem.Solve(ctx, found)
	if opts.CountMax && len(answer.Sites) > MaxFitted {
		return answer, "", option.Count.Errorf("more than %d placements fit, which is the limit for %v; "+
			"narrow the ground with %v", MaxFitted, option.Count.Set("max"), option.Within)
	}
	if !answer.Proved || len(answer.Sites) < answer.CountBound {
		stopped = cmp.Or(deadline.Stop(ctx), grid.StopMemory)
	}
	return answer, stopped, nil
}
