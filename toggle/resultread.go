package toggle

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
)

// UnmarshalJSON reads what WriteJSON writes, and skips other keys. It doesn't check that the
// result is right: Plan.Apply does. The stamps keep their cells and lose their names.
func (r *Result) UnmarshalJSON(data []byte) error {
	var fields struct {
		Status               Status
		Rows, Cols, Colors   int
		Goal                 *int
		Presses, Cost, Bound int64
		Proof                Proof
		Stopped              grid.Stop
		CoreHours            float64 `json:"core_hours"`
		Wrong                int64
		WrongBound           int64    `json:"wrong_bound"`
		WrongCells           [][2]int `json:"wrong_cells"`
		SameAs               *int     `json:"same_as"`
		Moves                []Move
		Stamps               [][]grid.Offset
		Certificates         []struct {
			Goal  *int
			Cells []Cell
		}
	}
	if err := json.Unmarshal(data, &fields); err != nil || string(data) == "null" {
		return err
	}
	if !slices.Contains([]Status{Optimal, Feasible, Impossible, Unknown}, fields.Status) {
		return fmt.Errorf("a result's status is optimal, feasible, impossible or unknown, not %.40q", fields.Status)
	}
	read := Result{
		Status: fields.Status, Rows: fields.Rows, Cols: fields.Cols, Colors: fields.Colors, Goal: goalOf(fields.Goal),
		Presses: fields.Presses, Cost: fields.Cost, Bound: fields.Bound,
		Proof: fields.Proof, Stopped: fields.Stopped, CoreHours: fields.CoreHours,
		WrongCells: fields.WrongCells, Wrong: fields.Wrong, WrongBound: fields.WrongBound, SameAs: fields.SameAs,
	}
	if fields.Moves != nil {
		read.moves = slices.Values(fields.Moves)
	}
	if len(fields.Moves) > 0 {
		read.kind = fields.Moves[0].Kind
	}
	for _, c := range fields.Certificates {
		read.Certificates = append(read.Certificates, Certificate{goalOf(c.Goal), slices.Values(c.Cells)})
	}
	for i, offsets := range fields.Stamps {
		stamp, err := grid.StampOf(offsets)
		if err != nil {
			return fmt.Errorf("stamp %d: %w", i, err)
		}
		read.Stamps = append(read.Stamps, stamp)
	}
	*r = read
	return nil
}

func goalOf(color *int) int {
	if color == nil {
		return NoGoal
	}
	return *color
}

// UnmarshalJSON reads what MarshalJSON writes.
func (c *Cell) UnmarshalJSON(data []byte) error {
	var numbers []int
	if json.Unmarshal(data, &numbers) != nil || len(numbers) != 3 {
		return fmt.Errorf("a cell is [row, col, value], not %.40s", data)
	}
	*c = Cell{numbers[0], numbers[1], numbers[2]}
	return nil
}
