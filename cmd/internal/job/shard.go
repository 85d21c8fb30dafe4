package job

import (
	"cmp"
	"context"
	"encoding/json"
	"path/filepath"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/cmd/internal/shard"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
	"github.com/gridstamp/gridstamp/toggle"
)

func (job *Solve) runShard(ctx context.Context, env Env, opts toggle.Options, emit func(any) error) error {
	part, err := shard.Parse(job.Shard)
	if err != nil {
		return err
	}
	held, err := puzzle.NewLoader(env.Gate, job.Rules, job.Source).Held("shards")
	if err != nil {
		return err
	}
	solved := shard.Solved{Symbols: string(held.Symbols)}
	solved.Level, err = json.Marshal(held)
	if err != nil {
		return err
	}
	if part.AsksForID() {
		return emit(shard.Digest(env.Version, env.Memory, solved))
	}
	solved.Part, err = held.Plan.SolveShard(ctx, held.Board, part.Index, part.Count, opts)
	if err != nil {
		return err
	}
	if solved.Stopped == grid.StopTime {
		env.Noticef("shard %v was cut short, so it counts for no proof; %v lets it end", part, option.TimeLimit.Set(0))
	}
	return emit(part.SolvedLine(env.Version, solved))
}

// runShard searches the anchors in one of so many bands of rows.
func (job *Place) runShard(ctx context.Context, env Env, emit func(any) error) error {
	if job.Each {
		return option.OneOf(option.Each, option.Shard, "a shard is a band of rows, which would cut features apart")
	}
	part, err := shard.Parse(job.Shard)
	if err != nil {
		return err
	}
	inputs := shard.NewInputs(env.OpenFile)
	env.Open = inputs.Open
	question, err := job.open(env)
	if err != nil {
		return err
	}
	defer question.Close()
	if err := inputs.Add(env.GDAL.Converted()...); err != nil {
		return err
	}
	opts := &question.Options
	asked := *job
	asked.Shard, asked.TimeLimit, asked.File = "", nil, filepath.Base(job.File)
	placed := shard.Placed{Question: shard.Question{
		Inputs: inputs.Digest(asked), Score: cmp.Or(opts.Score, place.ScoreSum),
		Maximize: opts.Maximize, Top: opts.Top, Georef: opts.Georef,
	}}
	if part.AsksForID() {
		return emit(shard.Digest(env.Version, placed.Inputs))
	}
	if err := question.CountRows(); err != nil {
		return err
	}
	opts.Anchors, opts.Watch = part.Rows(opts.Rows), env.watchCells(nil)
	results, err := question.Find(ctx)
	if err != nil {
		return err
	}
	placed.Result = results[0]
	return emit(part.PlacedLine(env.Version, placed))
}
