package job

import (
	"cmp"
	"context"
	"math"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// Facts is the result of an Analyze. It marshals as its Analysis does.
type Facts struct {
	*toggle.Analysis
	Puzzle *Puzzle
}

func (job *Analyze) run(ctx context.Context, env Env, emit func(any) error) error {
	facts, err := job.analyze(ctx, env)
	if err != nil {
		return err
	}
	return emit(facts)
}

// analyze analyzes the rules on the outline of the job's board.
func (job *Analyze) analyze(ctx context.Context, env Env) (*Facts, error) {
	questions, err := job.questions(env)
	if err != nil {
		return nil, err
	}
	env, files := env.withPeeker()
	defer files.close()
	if rules, ok := job.streamable(files); ok {
		return job.analyzeStreamed(ctx, env, rules)
	}
	puzzle, err := loadCyclic(env, job.Source, job.Rules, "rank or quiet patterns")
	if err != nil {
		return nil, err
	}
	analysis, err := puzzle.Plan.Analyze(ctx, questions, env.Limits())
	return &Facts{analysis, puzzle}, err
}

func (job *Analyze) questions(env Env) (questions toggle.Questions, err error) {
	questions.Worst = job.Worst
	switch {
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
