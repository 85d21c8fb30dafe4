package job

import (
	"context"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
)

// run makes the presses of Answer, and then those of Presses.
func (job *Apply) run(ctx context.Context, env Env, emit func(any) error) error {
	loader := puzzle.NewLoader(env.Gate, job.Rules, job.Source)
	if job.Streaming != nil && job.Answer != "" && len(job.Presses) == 0 {
		loader.Streaming = env.streaming(*job.Streaming)
		loader.Streaming.PressMap = strings.TrimPrefix(job.Answer, "@")
	}
	return loader.One(func(start puzzle.Puzzle) error {
		applied, err := start.Apply(ctx, job.Answer, job.Presses)
		if err != nil {
			return err
		}
		return emit(applied)
	})
}
