package gridio

import (
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// Overlays are the rules that people write as grids of the board's size. Any of them may be nil.
type Overlays struct {
	// Target is what ReadTarget reads.
	Target *grid.Board
	// Locked has 1 on each locked cell, and each of Buttons has what one press adds. ReadAmounts reads them.
	Locked  *grid.Picture
	Buttons []*grid.Picture
	// Costs is what ReadCostsOfPresses reads. Buttons that sit on no cell take one cost each, in reading order.
	Costs *grid.Costs
}

// Rules returns the overlays as rules for a board. Others are the board's other rules, with their Colors set.
func (o *Overlays) Rules(board *grid.Board, others toggle.Rules) (rules toggle.Rules, err error) {
	rules.Target = o.Target
	rules.Locked, err = lockedCells(o.Locked)
	if err != nil {
		return rules, err
	}
	rules.Buttons, err = buttonsOn(board, o.Buttons, others.Colors)
	switch hasLooseButtons := len(others.Buttons) > 0 && !others.OnCells; {
	case err != nil || o.Costs == nil:
	case hasLooseButtons || rules.Buttons != nil:
		rules.Costs = o.Costs.Int64
	default:
		rules.Costs, err = anchorCosts(o.Costs, board)
	}
	return rules, err
}

func lockedCells(picture *grid.Picture) (*grid.Board, error) {
	if picture == nil {
		return nil, nil
	}
	locked := &grid.Board{Rows: picture.Rows, Cols: picture.Cols, Cells: make([]uint8, len(picture.Amounts))}
	for cell, amount := range picture.Amounts {
		if amount != 0 && amount != 1 {
			const format = "%v has %d at row %d, column %d; write 1 where a cell is locked, and 0 elsewhere"
			return nil, option.Locked.Errorf(format, option.Locked, amount, cell/locked.Cols, cell%locked.Cols)
		}
		locked.Cells[cell] = uint8(amount)
	}
	return locked, nil
}

func buttonsOn(board *grid.Board, pictures []*grid.Picture, colors int) (buttons []grid.Button, err error) {
	total := 0
	for i, picture := range pictures {
		if picture.Rows != board.Rows || picture.Cols != board.Cols {
			const format = "the picture of %v %d is %dx%d, and the board is %dx%d"
			return nil, option.Button.Errorf(format, option.Button, i, picture.Rows, picture.Cols, board.Rows,
				board.Cols)
		}
		for _, amount := range picture.Amounts {
			total += int(amount)
			if amount < 0 {
				total += colors - int(amount)/colors*colors
			}
		}
		if total > maxPuzzleAmounts {
			const format = "the amounts of all %v pictures together pass the limit of %d"
			return nil, option.Button.Errorf(format, option.Button, maxPuzzleAmounts)
		}
		buttons = append(buttons, picture.Button(colors))
	}
	return buttons, nil
}

func anchorCosts(costs *grid.Costs, board *grid.Board) ([]int64, error) {
	if costs.Rows != board.Rows || costs.Cols != board.Cols {
		const format = "the grid of %v is %dx%d, and the board is %dx%d"
		return nil, option.Costs.Errorf(format, option.Costs, costs.Rows, costs.Cols, board.Rows, board.Cols)
	}
	prices := slices.Clone(costs.Int64)
	for cell, price := range prices {
		if price != grid.NoData64 {
			continue
		}
		if board.Cells[cell] != grid.None {
			const format = "%v has no cost at row %d, column %d, which is no hole; to forbid a press, use %v"
			return nil, option.Costs.Errorf(format, option.Costs, cell/board.Cols, cell%board.Cols, option.Locked)
		}
		prices[cell] = 1
	}
	return prices, nil
}
