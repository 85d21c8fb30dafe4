package intake

import (
	"cmp"
	"fmt"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
)

// About how many bytes a job needs for each item, with its copies and its JSON.
// The engines count their own tables.
const (
	BytesPerCell       = 12
	bytesPerStampCell  = 64
	bytesPerButton     = 400
	bytesPerButtonCell = 64
)

// A LimitError refuses a job that passes a limit of its caller.
type LimitError struct{ Cause string }

func (e *LimitError) Error() string { return e.Cause }

// OverLimit returns a LimitError that blames an option.
func OverLimit(name option.Name, format string, args ...any) error {
	return name.Errorf("%w", &LimitError{fmt.Sprintf(format, args...)})
}

// CheckBoard refuses a board that is too large to be held.
func (g Gate) CheckBoard(rows, cols int) error {
	return cmp.Or(g.CheckCells(rows, cols), g.CheckMemory(rows, cols))
}

// CheckCells refuses a board of more than MaxCells.
func (g Gate) CheckCells(rows, cols int) error {
	if g.MaxCells > 0 && rows > g.MaxCells/cols {
		const format = "a board may have at most %d cells here, and this one is %dx%d"
		return &LimitError{fmt.Sprintf(format, g.MaxCells, rows, cols)}
	}
	return nil
}

// CheckMemory refuses a board or a picture that would take more than Memory.
func (g Gate) CheckMemory(rows, cols int) error {
	cells := float64(rows) * float64(cols)
	if cells > grid.MaxCells {
		return nil // package grid refuses it, and no memory would help
	}
	return memory.Check(fmt.Sprintf("a %dx%d board", rows, cols), BytesPerCell*cells, g.Memory)
}

// CheckStamps refuses the pictures of stamps, turns included, that are too large for every answer to list them.
func (g Gate) CheckStamps(pictures []grid.Stamp) error {
	cells := 0
	for _, picture := range pictures {
		if rows, cols := picture.Size(); !picture.SpansBoard() { // a whole row has no picture of its own
			cells += rows * cols
		}
	}
	if g.MaxStampCells > 0 && cells > g.MaxStampCells {
		return OverLimit(option.Stamp, "the stamps may have at most %d cells here, turns included", g.MaxStampCells)
	}
	return memory.Check("the stamps", bytesPerStampCell*float64(cells), g.Memory)
}

// CheckButtons refuses buttons that would take more than Memory.
func (g Gate) CheckButtons(buttons []grid.Button) error {
	bytes := 0.0
	for _, button := range buttons {
		bytes += bytesPerButton + bytesPerButtonCell*float64(len(button.Cells))
	}
	return memory.Check("the buttons", bytes, g.Memory)
}
