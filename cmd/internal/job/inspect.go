package job

// What the page needs to know of a puzzle that no command prints as JSON.

import (
	"cmp"
	"context"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// Read turns a board in any form, or a batch of them, into level lines.
type Read struct {
	puzzle.Source
	puzzle.Rules
	Batch bool `json:"batch"`
	Rows  *int `json:"rows"`
}

func (job *Read) run(ctx context.Context, env Env, emit func(any) error) error {
	loader := puzzle.NewLoader(env.Gate, job.Rules, job.Source)
	emitLevel := func(level puzzle.Puzzle) error {
		level.Info().Par = nil // since nothing has checked it
		return emit(level)
	}
	if !job.Batch {
		return loader.One(emitLevel)
	}
	for level, err := range loader.Each(puzzle.Batch{Rows: job.Rows}) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := emitLevel(level); err != nil {
			return err
		}
	}
	return nil
}

// Repairs lists the cells whose change alone makes a board solvable.
type Repairs struct {
	puzzle.Source
	puzzle.Rules
}

func (job *Repairs) run(ctx context.Context, env Env, emit func(any) error) error {
	held, err := puzzle.NewLoader(env.Gate, job.Rules, job.Source).Held("repairs")
	if err != nil {
		return err
	}
	cells, err := held.Plan.Repairs(ctx, held.Board, env.Limits())
	if err != nil {
		return err
	}
	return emit(map[string][]toggle.Cell{"repairs": append([]toggle.Cell{}, cells...)})
}

// Stamps lists the cells of the pictures that moves index, and of each stamp or piece as it was given.
type Stamps struct {
	puzzle.Source
	puzzle.Rules
}

func (job *Stamps) run(_ context.Context, env Env, emit func(any) error) error {
	held, err := puzzle.NewLoader(env.Gate, job.Rules, job.Source).Held("stamps")
	if err != nil {
		return err
	}
	pictures, shapes := held.Stamps()
	return emit(map[string][][]grid.Offset{"pictures": pictures, "shapes": shapes})
}
