package job

import (
	"context"
	"io"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/cmd/internal/shard"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// Merge asks for the answer of a job that was run in shards. Its result is an *Answer or a *Placed.
type Merge struct {
	// Files and Lines hold the shards' lines, in any order and as often as they like.
	Files   []string `json:"files" flag:"FILE"`
	Lines   string   `json:"lines" flag:"-"`
	Summary bool     `json:"summary" help:"for solve, print only the cost, <=COST if unproved, or Impossible"`
}

func (job *Merge) run(ctx context.Context, env Env, emit func(any) error) error {
	set := shard.NewSet(env.Version, env.Noticef)
	if err := set.Read(option.Lines, strings.NewReader(job.Lines)); err != nil {
		return option.Lines.Wrap(err)
	}
	for _, file := range job.Files {
		read := func(r io.Reader) error { return set.Read(intake.FileLabel(file), r) }
		if err := env.ReadFile(file, read); err != nil {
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
		return emit(&Placed{Result: result, All: []*place.Result{result}, Maximize: asked.Maximize,
			MissingShards: missing})
	}
	answer, err := mergeSolutions(ctx, env, set)
	if err != nil {
		return err
	}
	answer.MissingShards, answer.summary = missing, job.Summary
	return emit(answer)
}

func mergeSolutions(ctx context.Context, env Env, set *shard.Set) (*Answer, error) {
	solved := set.First.Solve
	level := puzzle.Source{Board: string(solved.Level)}
	held, err := puzzle.NewLoader(env.Gate, puzzle.Rules{}, level).Held("shards")
	if err != nil {
		return nil, err
	}
	if symbols := []rune(solved.Symbols); len(symbols) == held.Rules.Colors {
		held.Symbols = symbols
	}
	result, err := held.Plan.Merge(ctx, held.Board, set.Parts(), env.Limits())
	return &Answer{Puzzle: held, Result: result}, err
}
