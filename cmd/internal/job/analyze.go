package job

import (
	"cmp"
	"context"
	"math"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// Facts is the result of an Analyze. It marshals as its Analysis does.
type Facts struct {
	*toggle.Analysis
	Puzzle puzzle.Puzzle
}

// run analyzes the rules on the outline of the job's board, or of each graph of a list.
func (job *Analyze) run(ctx context.Context, env Env, emit func(any) error) error {
	questions, err := job.questions(env)
	if err != nil {
		return err
	}
	opts, err := env.searchOptions(job.TimeLimit)
	if err != nil {
		return err
	}
	loader := puzzle.NewLoader(env.Gate, job.Rules, job.Source)
	if !job.Worst && !job.QuietPatterns {
		loader.Streaming = &puzzle.Streaming{AnalyzesOnly: true}
	}
	return loader.Listed(func(outline puzzle.Puzzle) error {
		analysis, err := outline.Analyze(ctx, questions, opts)
		if err != nil {
			return puzzle.AtLine(outline.Info().Line, err)
		}
		return emit(&Facts{analysis, outline})
	})
}

func (job *Analyze) questions(env Env) (questions toggle.Questions, err error) {
	questions.Worst = job.Worst
	switch {
	case job.TimeLimit != nil && !job.Worst:
		err = option.TimeLimit.Errorf("%v ends the search for the worst case, so it needs %v",
			option.TimeLimit, option.Worst)
	case job.Limit < 0:
		err = option.Limit.Errorf("%v takes a count of quiet patterns, or 0 for all, not %d", option.Limit, job.Limit)
	case job.QuietPatterns:
		questions.QuietPatterns = cmp.Or(job.Limit, math.MaxInt)
		err = env.checkResults(option.Limit, job.Limit, "quiet patterns")
	case job.Limit > 0:
		err = option.Limit.Errorf("%v counts quiet patterns, so it needs %v", option.Limit, option.QuietPatterns)
	}
	return questions, err
}
