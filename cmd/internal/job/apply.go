package job

import (
	"context"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
)

// run makes the presses of Answer, and then those of Presses.
func (job *Apply) run(ctx context.Context, env Env, emit func(any) error) error {
	loader, err := puzzle.NewLoader(env.gate(), job.Rules, job.Source)
	if err != nil {
		return err
	}
	defer loader.Close()
	if job.Streaming != nil && job.Answer != "" && len(job.Presses) == 0 {
		loader.Streaming = env.streaming(*job.Streaming)
		loader.Streaming.PressMap = strings.TrimPrefix(job.Answer, "@")
	}
	start, err := loader.One()
	if err != nil {
		return err
	}
	applied, err := start.Apply(ctx, job.Answer, job.Presses)
	if err != nil {
		return err
	}
	return emit(applied)
}
