package job

// What the page needs to know of a puzzle that no command prints as JSON.

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// Read turns a board in any form, or a batch of them, into level lines.
type Read struct {
	Source
	Rules
	Batch bool `json:"batch"`
	Rows  *int `json:"rows"`
}

func (job *Read) run(ctx context.Context, env Env, emit func(any) error) error {
	if !job.Batch {
		puzzle, err := load(env, job.Source, job.Rules)
		if err != nil {
			return err
		}
		return emit(levelWithoutPar(puzzle))
	}
	for puzzle, err := range loadEach(env, batch{sources: []Source{job.Source}, rules: job.Rules, rows: job.Rows}) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := emit(levelWithoutPar(puzzle)); err != nil {
			return err
		}
	}
	return nil
}

// levelWithoutPar drops a par, since nothing has checked it.
func levelWithoutPar(puzzle *Puzzle) *Level {
	puzzle.Par = nil
	return &Level{puzzle}
}

func marshalCounters(counters *toggle.Counters) ([]byte, error) {
	goal := make([]*int64, len(counters.Goal))
	for i, count := range counters.Goal {
		if count != toggle.AnyCount {
			goal[i] = &count
		}
	}
	fields := map[string]any{
		"start": counters.Start, "goal": goal, "buttons": counters.Buttons, "costs": counters.Costs,
	}
	return json.Marshal(map[string]any{"counters": fields})
}

// Repairs lists the cells whose change alone makes a board solvable.
type Repairs struct {
	Source
	Rules
}

func (job *Repairs) run(ctx context.Context, env Env, emit func(any) error) error {
	puzzle, err := loadCyclic(env, job.Source, job.Rules, "repairs")
	if err != nil {
		return err
	}
	cells, err := puzzle.Plan.Repairs(ctx, puzzle.Board, env.Limits())
	if err != nil {
		return err
	}
	return emit(map[string][]toggle.Cell{"repairs": append([]toggle.Cell{}, cells...)})
}

// Stamps lists the cells of the pictures that moves index, and of each stamp or piece as it was given.
type Stamps struct {
	Source
	Rules
}

func (job *Stamps) run(_ context.Context, env Env, emit func(any) error) error {
	puzzle, err := loadCyclic(env, job.Source, job.Rules, "stamps")
	if err != nil {
		return err
	}
	pictures, shapes := [][]grid.Offset{}, [][]grid.Offset{}
	for _, picture := range puzzle.Plan.Stamps() {
		pictures = append(pictures, picture.Offsets())
	}
	for _, stamp := range slices.Concat(puzzle.Rules.Stamps, puzzle.Rules.Pieces) {
		shapes = append(shapes, shapeOf(stamp))
	}
	return emit(map[string][][]grid.Offset{"pictures": pictures, "shapes": shapes})
}
