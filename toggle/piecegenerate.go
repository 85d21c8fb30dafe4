package toggle

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle/internal/pieces"
)

// A scatterer makes boards by taking every piece away from a goal, which needs no search.
type scatterer struct {
	*collector
	// choices has each piece's placements, and then each amount for each cell whose colour doesn't matter.
	choices [][]pieces.Placement
}

// generateByPieces is Generate for rules with pieces.
func (c *collector) generateByPieces(par int, random *rand.Rand) error {
	p := c.plan
	if count := len(p.rules.Pieces); par != count {
		return option.Piece.Errorf("each piece is set exactly once, so the par is %d and not %d", count, par)
	}
	placed, err := p.placePieces(c.parent, c.opts, 32*p.rules.Colors) // as much as the choices for free cells
	if err != nil {
		return err
	}
	for piece, slots := range placed.slots {
		if len(slots) == 0 {
			return fmt.Errorf("piece %d fits nowhere on the board", piece)
		}
	}
	s := &scatterer{c, placed.effects}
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
	c.renew()
	return s.run(random)
}

// run draws boards at random until they keep repeating, and then lists the few that are left.
func (s *scatterer) run(random *rand.Rand) error {
	mostMisses := 100
	if s.group != nil { // few draws are symmetric
		ways := 1
		for _, placements := range s.choices {
			ways = min(ways*min(len(placements), 1<<10), 1<<20)
		}
		mostMisses += ways
	}
	for misses := 0; misses < mostMisses; misses++ {
		cells, before := s.goalCells(s.plan.goals[random.IntN(len(s.plan.goals))]), s.made
		for _, placements := range s.choices {
			s.subtract(cells, placements[random.IntN(len(placements))])
		}
		if err := s.offerCells(cells); err != nil {
			return err
		}
		if s.made > before {
			misses = 0
		}
	}
	boards, err := s.everyBoard()
	if err != nil {
		return err
	}
	for _, cells := range boards {
		if err := s.offerCells(cells); err != nil {
			return err
		}
	}
	return s.exhausted()
}

func (s *scatterer) everyBoard() ([][]uint8, error) {
	var boards [][]uint8
	for _, goal := range s.plan.goals {
		boards = append(boards, s.goalCells(goal))
	}
	for _, placements := range s.choices {
		var next [][]uint8
		listed := map[string]bool{}
		for _, before := range boards {
			bytes := float64(len(boards)+2*(len(next)+len(placements))) * float64(len(before)+64)
			if err := cmp.Or(s.stopped(), s.opts.checkMemory("listing every board", s.seen.bytes+bytes)); err != nil {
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

func (s *scatterer) offerCells(cells []uint8) error {
	return s.offer(&grid.Board{Rows: s.plan.outline.Rows, Cols: s.plan.outline.Cols, Cells: cells})
}
