package job

import (
	"context"
	"io"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/shard"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// Merge asks for the answer of a job that was run in shards. Its result is an *Answer or a *Placed.
type Merge struct {
	// Files and Lines hold the shards' lines, in any order and as often as they like.
	Files   []string `json:"files,omitempty" flag:"FILE"`
	Lines   string   `json:"lines,omitempty" flag:"-"`
	Summary bool     `json:"summary,omitempty"`
}

func (job *Merge) run(ctx context.Context, env Env, emit func(any) error) error {
	set := shard.NewSet(env.version(), env.Noticef)
	if err := set.Read(option.Lines, strings.NewReader(job.Lines)); err != nil {
		return option.Lines.Wrap(err)
	}
	for _, file := range job.Files {
		if err := env.ReadFile(file, func(r io.Reader) error { return set.Read(FileLabel(file), r) }); err != nil {
			return err
		}
	}
	if set.First == nil {
		return option.File.Errorf("there is no whole line of a shard to merge; solve and place write them under %v",
			option.Shard)
	}
	missing, list := set.Missing()
	if missing > 0 {
		env.Noticef("%d of %d shards missing or cut short: %s", missing, set.First.Shards, list)
	}
	if asked := set.First.Place; asked != nil {
		result, err := set.MergePlacements()
		if err != nil {
			return err
		}
		return emit(&Placed{Result: result, All: []*place.Result{result}, Maximize: asked.Maximize, MissingShards: missing})
	}
	answer, err := mergeSolutions(ctx, env, set)
	if err != nil {
		return err
	}
	answer.MissingShards, answer.summary = missing, job.Summary
	return emit(answer)
}

func mergeSolutions(ctx context.Context, env Env, set *shard.Set) (*Answer, error) {
	puzzle, err := load(env, Source{Board: string(set.First.Solve.Level)}, Rules{})
	if err != nil {
		return nil, err
	}
	if symbols := []rune(set.First.Solve.Symbols); len(symbols) == puzzle.Rules.Colors {
		puzzle.Symbols = symbols
	}
	result, err := puzzle.Plan.Merge(ctx, puzzle.Board, set.Parts(), env.Limits())
	return &Answer{Puzzle: puzzle, Result: result}, err
}
