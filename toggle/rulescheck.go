package toggle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

// check reports rules that don't fit the outline. Their defaults must be spelled out.
// The rules of the moves are checked as they are fitted: see moveRules.
func (r *Rules) check(outline *grid.Board) error {
	if r.Colors < 2 || r.Colors > grid.MaxColors {
		return option.Colors.Errorf("a puzzle has 2 to %d colours, not %d", grid.MaxColors, r.Colors)
	}
	if r.Target != nil {
		if err := checkOverlay("target", r.Target, outline, r.Colors); err != nil {
			return option.Target.Errorf("%w", err)
		}
	}
	if r.Locked != nil {
		if err := checkOverlay("map of locked cells", r.Locked, outline, 2); err != nil {
			return option.Locked.Errorf("%w", err)
		}
	}
	if r.OnCells && len(r.Buttons) == 0 {
		return errors.New("the rules put buttons on the cells, and have no buttons")
	}
	return cmp.Or(r.checkCosts(outline), r.checkGrid(outline))
}

func (r *Rules) checkCosts(outline *grid.Board) error {
	priced := cmp.Or(len(r.Buttons), len(outline.Cells))
	if r.Costs != nil && len(r.Costs) != priced {
		return option.Costs.Errorf("there are %d costs for %d places to press", len(r.Costs), priced)
	}
	for _, cost := range r.Costs {
		if cost < 0 || cost > grid.MaxPressCost {
			return option.Costs.Errorf("a press costs 0 to %d, not %d", grid.MaxPressCost, cost)
		}
	}
	return nil
}

func (r *Rules) checkGrid(outline *grid.Board) error {
	if err := cmp.Or(r.Grid, GridSquare).check(); err != nil {
		return err
	}
	switch hex := option.Grid.Set(GridHex); {
	case r.Grid != GridHex && r.Indents != nil:
		return option.Grid.Errorf("only rows of hexagons are indented; give %v", hex)
	case r.Grid != GridHex:
		return nil
	case r.Graph != nil:
		return option.Grid.Errorf("a graph's edges say which nodes are neighbours, so it goes with no %v", hex)
	case len(r.Buttons) > 0:
		return option.Grid.Errorf("buttons list their own cells, so they go with no %v", hex)
	case len(r.Pieces) > 0:
		return option.Grid.Errorf("pieces are pictures of squares, so they go with no %v", hex)
	}
	return checkIndents(r.Indents, outline)
}

func (r *Rules) checkTurn() error { return checkWord(option.Turn, r.Turn, "none, rotate, all") }

func (r *Rules) checkStamps() error {
	if err := cmp.Or(r.checkTurn(), r.Edge.check()); err != nil {
		return err
	}
	if i := slices.IndexFunc(r.Stamps, grid.Stamp.SpansBoard); i >= 0 && r.Edge != EdgeClip {
		return option.Edge.Errorf("the stamp %v works only with the edge clip, not %s", r.Stamps[i], r.Edge)
	}
	return grid.CheckStamps(r.Stamps)
}

// checkNeighborhood is checkStamps for an outline on which a stamp can only be a cell's neighbours.
func (r *Rules) checkNeighborhood(outline string) error {
	if err := r.checkStamps(); err != nil {
		return err
	}
	switch {
	case len(r.Stamps) > 1 || !isStamp(r.Stamps[0], "plus") && !isStamp(r.Stamps[0], "neighbors"):
		return option.Stamp.Errorf("%s has no squares to set a picture on; give either %v or %v",
			outline, option.Stamp.Set("plus"), option.Stamp.Set("neighbors"))
	case r.Edge != EdgeClip:
		return option.Edge.Errorf("on %s a press reaches the neighbours that there are, so it goes with no %v",
			outline, option.Edge.Set(r.Edge))
	}
	return nil
}

// checkOverlay reports a board that doesn't lie on the outline, or has a colour too large.
func checkOverlay(what string, board, outline *grid.Board, colors int) error {
	if err := board.Validate(); err != nil {
		return fmt.Errorf("the %s: %w", what, err)
	}
	if board.Rows != outline.Rows || board.Cols != outline.Cols {
		return fmt.Errorf("the %s is %dx%d, and the puzzle is %dx%d",
			what, board.Rows, board.Cols, outline.Rows, outline.Cols)
	}
	for i, color := range board.Cells {
		if int(color) >= colors && color != grid.None {
			return fmt.Errorf("the %s has colour %d at row %d, column %d, and its %d colours go from 0 to %d",
				what, color, i/board.Cols, i%board.Cols, colors, colors-1)
		}
	}
	return nil
}

// isStamp reports whether a stamp has the cells of the one with a name, whatever its blank margin.
func isStamp(stamp grid.Stamp, name string) bool {
	const mostPadded = 64 * 64 // a larger picture isn't worth listing
	rows, cols := stamp.Size()
	return rows*cols <= mostPadded && slices.Equal(stamp.Offsets(), stampNamed(name)[0].Offsets())
}
