package toggle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
)

// Rules describe a puzzle apart from its board. The zero value is Lights Out.
type Rules struct {
	// Stamps are set on an anchor cell to make a move. The default is the plus.
	Stamps []grid.Stamp `json:"stamps,omitempty"`
	// Turn defaults to grid.TurnNone.
	Turn grid.Turn `json:"turn,omitempty"`
	// Edge defaults to EdgeClip.
	Edge Edge `json:"edge,omitempty"`
	// Colors is from 2, the default, to grid.MaxColors.
	Colors int `json:"colors,omitempty"`
	// Goal defaults to GoalOff.
	Goal Goal `json:"goal,omitempty"`
	// Target is a board to reach in place of Goal. The colour of its None cells doesn't matter.
	Target *grid.Board `json:"target,omitempty"`
	// Locked is a two-colour board. No move is anchored on its lit cells.
	Locked *grid.Board `json:"locked,omitempty"`
	// Costs prices one press, for each anchor row by row, or for each button,
	// from 0 to grid.MaxPressCost. Nil is all 1.
	Costs []int64 `json:"costs,omitempty"`
	// Buttons are moves wired by hand, in place of Stamps, Turn and Edge.
	Buttons []grid.Button `json:"buttons,omitempty"`
	// OnCells anchors Buttons[i] on cell i, so that a move has a row and a column.
	OnCells bool `json:"on_cells,omitempty"`
}

// UnmarshalJSON refuses an unknown key, which might stand for a rule that would go unheeded.
func (r *Rules) UnmarshalJSON(data []byte) error {
	type plain Rules
	// The stamps stay text at first, so that too many are refused before all are drawn.
	fields := struct {
		*plain
		Stamps []string `json:"stamps"`
	}{plain: (*plain)(r)}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&fields); err != nil || fields.Stamps == nil {
		return err
	}
	r.Stamps = nil
	for _, spec := range fields.Stamps {
		stamp, err := grid.ParseStamp(spec)
		r.Stamps = append(r.Stamps, stamp)
		if err := cmp.Or(err, grid.CheckStamps(r.Stamps)); err != nil {
			return err
		}
	}
	return nil
}

// An Edge says what becomes of a stamp that reaches off the board or into a hole.
type Edge string

// The edges.
const (
	EdgeClip   Edge = "clip"   // the part off the board is dropped
	EdgeInside Edge = "inside" // the move is forbidden
	EdgeWrap   Edge = "wrap"   // opposite sides are joined
)

// UnmarshalText reads an Edge in any letter case, and refuses any other word.
func (e *Edge) UnmarshalText(text []byte) error {
	edge := Edge(strings.ToLower(string(text)))
	if err := edge.check(); err != nil {
		return err
	}
	*e = edge
	return nil
}

func (e Edge) check() error {
	if e != EdgeClip && e != EdgeInside && e != EdgeWrap {
		return fmt.Errorf("edge %.40q is not one of clip, inside, wrap", e)
	}
	return nil
}

// clone returns a copy that shares no memory with r.
func (r Rules) clone() Rules {
	r.Stamps, r.Costs, r.Buttons = slices.Clone(r.Stamps), slices.Clone(r.Costs), slices.Clone(r.Buttons)
	for i := range r.Buttons {
		r.Buttons[i].Cells = slices.Clone(r.Buttons[i].Cells)
	}
	if r.Target != nil {
		r.Target = r.Target.Clone()
	}
	if r.Locked != nil {
		r.Locked = r.Locked.Clone()
	}
	return r
}

// withDefaults spells out what the zero values stand for, and drops a Goal that Target replaces.
func (r Rules) withDefaults() Rules {
	r.Colors, r.Goal = cmp.Or(r.Colors, 2), cmp.Or(r.Goal, GoalOff)
	if r.Target != nil {
		r.Goal = ""
	}
	if len(r.Buttons) == 0 {
		r.Turn, r.Edge = cmp.Or(r.Turn, grid.TurnNone), cmp.Or(r.Edge, EdgeClip)
		if len(r.Stamps) == 0 {
			r.Stamps = stampNamed("plus")
		}
	}
	return r
}

// check reports rules that contradict themselves or don't fit the outline.
func (r *Rules) check(outline *grid.Board) error {
	if r.Colors < 2 || r.Colors > grid.MaxColors {
		return fmt.Errorf("a puzzle has 2 to %d colours, not %d", grid.MaxColors, r.Colors)
	}
	if r.Target != nil {
		if err := checkOverlay("target", r.Target, outline, r.Colors); err != nil {
			return err
		}
	}
	if r.Locked != nil {
		if err := checkOverlay("map of locked cells", r.Locked, outline, 2); err != nil {
			return err
		}
	}
	priced, check := len(outline.Cells), r.checkStamps
	if len(r.Buttons) > 0 {
		priced, check = len(r.Buttons), func() error { return r.checkButtons(len(outline.Cells)) }
	}
	if r.Costs != nil && len(r.Costs) != priced {
		return fmt.Errorf("there are %d costs for %d places to press", len(r.Costs), priced)
	}
	for _, cost := range r.Costs {
		if cost < 0 || cost > grid.MaxPressCost {
			return fmt.Errorf("a press costs 0 to %d, not %d", grid.MaxPressCost, cost)
		}
	}
	return check()
}

func (r *Rules) checkStamps() error {
	if r.Turn != grid.TurnNone && r.Turn != grid.TurnRotate && r.Turn != grid.TurnAll {
		return fmt.Errorf("turn %.40q is not one of none, rotate, all", r.Turn)
	}
	if err := r.Edge.check(); err != nil {
		return err
	}
	if r.OnCells {
		return errors.New("the rules put buttons on the cells, and have no buttons")
	}
	for _, stamp := range r.Stamps {
		if stamp.IsRowCol() && r.Edge != EdgeClip {
			return fmt.Errorf("the stamp rowcol works only with the edge clip, not %s", r.Edge)
		}
	}
	return grid.CheckStamps(r.Stamps)
}

func (r *Rules) checkButtons(cells int) error {
	switch {
	case len(r.Stamps) > 0 || cmp.Or(r.Turn, grid.TurnNone) != grid.TurnNone || cmp.Or(r.Edge, EdgeClip) != EdgeClip:
		return errors.New("buttons take the place of stamps, so they go with no stamp, turn or edge")
	case r.OnCells && len(r.Buttons) != cells:
		return fmt.Errorf("the rules wire a button to each of %d cells, and the board has %d", len(r.Buttons), cells)
	case !r.OnCells && r.Locked != nil:
		return errors.New("buttons that sit on no cell can't be locked; leave them out instead")
	}
	for b, button := range r.Buttons {
		for _, cell := range button.Cells {
			if cell < 0 || cell >= cells {
				return fmt.Errorf("button %d names cell %d, and the cells go from 0 to %d", b, cell, cells-1)
			}
		}
	}
	return nil
}

// checkOverlay reports a board that doesn't lie on the outline, or has a colour too large.
func checkOverlay(what string, board, outline *grid.Board, colors int) error {
	if err := board.Validate(); err != nil {
		return fmt.Errorf("the %s: %w", what, err)
	}
	if board.Rows != outline.Rows || board.Cols != outline.Cols {
		return fmt.Errorf("the %s is %dx%d, and the puzzle is %dx%d", what, board.Rows, board.Cols, outline.Rows, outline.Cols)
	}
	for i, color := range board.Cells {
		if int(color) >= colors && color != grid.None {
			return fmt.Errorf("the %s has colour %d at row %d, column %d, and its %d colours go from 0 to %d",
				what, color, i/board.Cols, i%board.Cols, colors, colors-1)
		}
	}
	return nil
}
