package toggle

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle/internal/pieces"
)

// generatePieces is Generate for rules with pieces.
func (p *Plan) generatePieces(ctx context.Context, par int, seed uint64, opts Options) iter.Seq2[*grid.Board, error] {
	return func(yield func(*grid.Board, error) bool) {
		s, err := p.newScatterer(ctx, par, opts)
		if err == nil {
			s.yield = yield
			err = s.run(ctx, rand.New(rand.NewPCG(seed, uint64(par))))
		}
		if err != errEnough {
			yield(nil, err)
		}
	}
}

// A scatterer makes boards by taking every piece away from a goal, which needs no search.
type scatterer struct {
	plan *Plan
	opts Options
	// choices has each piece's placements, and then each amount for each cell whose colour doesn't matter.
	choices [][]pieces.Placement
	seen    map[string]bool
	yield   func(*grid.Board, error) bool
}

func (p *Plan) newScatterer(ctx context.Context, par int, opts Options) (*scatterer, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	if count := len(p.rules.Pieces); par != count {
		return nil, option.Piece.Errorf("each piece is set exactly once, so the par is %d and not %d", count, par)
	}
	placed, err := p.placePieces(ctx, opts, 32*p.rules.Colors) // as much as the choices for free cells
	if err != nil {
		return nil, err
	}
	for piece, slots := range placed.slots {
		if len(slots) == 0 {
			return nil, fmt.Errorf("piece %d fits nowhere on the board", piece)
		}
	}
	s := &scatterer{plan: p, opts: opts, choices: placed.effects, seen: map[string]bool{}}
	for cell, color := range p.outline.Cells {
		if color == grid.None || p.wanted(p.goals[0], cell) != grid.None {
			continue
		}
		amounts := make([]pieces.Placement, p.rules.Colors)
		for amount := 1; amount < len(amounts); amount++ {
			amounts[amount] = pieces.Placement{{Cell: int32(cell), Amount: uint8(amount)}}
		}
		s.choices = append(s.choices, amounts)
	}
	return s, nil
}

// run draws boards at random until they keep repeating, and then lists the few that are left.
func (s *scatterer) run(ctx context.Context, random *rand.Rand) error {
	const maxRepeats = 100
	for repeats := 0; repeats < maxRepeats; repeats++ {
		cells := s.goalCells(s.plan.goals[random.IntN(len(s.plan.goals))])
		for _, placements := range s.choices {
			s.subtract(cells, placements[random.IntN(len(placements))])
		}
		if !s.seen[string(cells)] {
			repeats = 0
		}
		if err := s.offer(ctx, cells); err != nil {
			return err
		}
	}
	boards, err := s.everyBoard(ctx)
	if err != nil {
		return err
	}
	for _, cells := range boards {
		if err := s.offer(ctx, cells); err != nil {
			return err
		}
	}
	return ErrExhausted
}

func (s *scatterer) everyBoard(ctx context.Context) ([][]uint8, error) {
	limited, cancel := s.opts.limited(ctx)
	defer cancel()
	var boards [][]uint8
	for _, goal := range s.plan.goals {
		boards = append(boards, s.goalCells(goal))
	}
	for _, placements := range s.choices {
		var next [][]uint8
		listed := map[string]bool{}
		for _, before := range boards {
			if limited.Err() != nil {
				return nil, cmp.Or(ctx.Err(), ErrTimeLimit)
			}
			if err := s.checkMemory(len(boards) + 2*(len(next)+len(placements))); err != nil {
				return nil, err
			}
			for _, placement := range placements {
				cells := slices.Clone(before)
				s.subtract(cells, placement)
				if !listed[string(cells)] {
					listed[string(cells)], next = true, append(next, cells)
				}
			}
		}
		boards = next
	}
	return boards, nil
}

// goalCells returns a board at a goal, with the cells that don't matter at 0.
func (s *scatterer) goalCells(goal int) []uint8 {
	cells := s.plan.Outline().Cells
	for cell := range cells {
		if want := s.plan.wanted(goal, cell); want != grid.None {
			cells[cell] = want
		}
	}
	return cells
}

func (s *scatterer) subtract(cells []uint8, placement pieces.Placement) {
	for _, t := range placement {
		cells[t.Cell] = uint8(modulo(int(cells[t.Cell])-int(t.Amount), s.plan.rules.Colors))
	}
}

// checkMemory counts some boards beside those that were yielded.
func (s *scatterer) checkMemory(boards int) error {
	bytes := float64(len(s.seen)+boards) * float64(len(s.plan.outline.Cells)+64)
	return s.opts.checkMemory("telling so many boards apart", bytes)
}

// offer yields a board, unless it came before.
func (s *scatterer) offer(ctx context.Context, cells []uint8) error {
	if err := cmp.Or(ctx.Err(), s.checkMemory(1)); err != nil || s.seen[string(cells)] {
		return err
	}
	s.seen[string(cells)] = true
	if !s.yield(&grid.Board{Rows: s.plan.outline.Rows, Cols: s.plan.outline.Cols, Cells: cells}, nil) {
		return errEnough
	}
	return nil
}
