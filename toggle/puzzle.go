package toggle

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/gridstamp/gridstamp/grid"
)

// A Puzzle is a board with the plan for its rules, as a pack of levels lists them.
type Puzzle struct {
	Plan  *Plan
	Board *grid.Board
	Name  string
	// Par is the number of presses that the level claims to need, or nil.
	Par *int
	// Line is where the level starts in its file, from 1, or 0 if it has no file.
	Line int
}

// Solve is Plan.Solve, with the puzzle's line before an error.
func (p Puzzle) Solve(ctx context.Context, opts Options) (*Result, error) {
	result, err := p.Plan.Solve(ctx, p.Board, opts)
	if err != nil && p.Line > 0 {
		err = fmt.Errorf("line %d: %w", p.Line, err)
	}
	return result, err
}

// MarshalJSON writes a level line, which holds the rules and the par beside the board.
func (p Puzzle) MarshalJSON() ([]byte, error) {
	line := struct {
		Version int         `json:"version"`
		Name    string      `json:"name,omitempty"`
		Rules   Rules       `json:"rules"`
		Board   *grid.Board `json:"board"`
		Presses *int        `json:"presses,omitempty"`
	}{Version: 1, Name: p.Name, Board: p.Board, Presses: p.Par}
	if p.Plan != nil {
		line.Rules = p.Plan.rules
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(line)
	return bytes.TrimSpace(text.Bytes()), err
}

// A ParCheck says how the par that a level claims compares with what a search proved.
type ParCheck string

// A level without a par has the empty ParCheck.
const (
	ParRight       ParCheck = "right"
	ParWrong       ParCheck = "wrong"
	ParUnconfirmed ParCheck = "unconfirmed" // the search was cut short, or minimised costs in place of presses
)

// CheckPar compares the puzzle's par with its result.
func (p Puzzle) CheckPar(result *Result) ParCheck {
	if p.Par == nil {
		return ""
	}
	switch par := int64(*p.Par); {
	case result.Status == Impossible || result.WrongBound > 0:
		return ParWrong
	case result.Status == Unknown || result.Wrong > 0:
		return ParUnconfirmed
	case par > result.Presses:
		return ParWrong
	case p.Plan.rules.Costs != nil: // the bound is on the cost, and says nothing of presses
		return ParUnconfirmed
	case par < result.Bound:
		return ParWrong
	case result.Status == Optimal:
		return ParRight
	}
	return ParUnconfirmed
}
