package job

import (
	"fmt"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
)

// About how many bytes a job needs for each item, with its copies and its JSON.
// The engines count their own tables.
const (
	bytesPerCell       = 12
	bytesPerBoard      = 100 // besides its cells
	bytesPerStampCell  = 64
	bytesPerButton     = 400
	bytesPerButtonCell = 64
	bytesPerClassOf    = 24
)

func (e Env) checkBoardMemory(rows, cols int) error {
	cells := float64(rows) * float64(cols)
	if cells > grid.MaxCells {
		return nil // package grid refuses it, and no memory would help
	}
	return memory.Check(fmt.Sprintf("a %dx%d board", rows, cols), bytesPerCell*cells, e.Memory)
}

func (e Env) checkPictures(pictures []grid.Stamp) error {
	cells := pictureCells(pictures)
	if e.MaxStampCells > 0 && cells > e.MaxStampCells {
		return overLimit(option.Stamp, "the stamps may have at most %d cells here, turns included", e.MaxStampCells)
	}
	return memory.Check("the stamps", bytesPerStampCell*float64(cells), e.Memory)
}

func (e Env) checkButtons(buttons []grid.Button) error {
	bytes := 0.0
	for _, button := range buttons {
		bytes += bytesPerButton + bytesPerButtonCell*float64(len(button.Cells))
	}
	return memory.Check("the buttons", bytes, e.Memory)
}

// pictureCells leaves out whole rows and columns, which have no picture of their own.
func pictureCells(pictures []grid.Stamp) (cells int) {
	for _, picture := range pictures {
		if rows, cols := picture.Size(); !picture.SpansBoard() {
			cells += rows * cols
		}
	}
	return cells
}
