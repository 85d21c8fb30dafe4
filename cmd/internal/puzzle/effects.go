package puzzle

import (
	"slices"

	"github.com/gridstamp/gridstamp/grid"
)

// What the page needs in order to play a puzzle without asking again.

// Stamps lists the cells of the pictures that moves index, and the cells of each stamp or piece as it was given.
// A line of three cells stands for a whole row or column that was given.
func (h *Held) Stamps() (pictures, shapes [][]grid.Offset) {
	pictures, shapes = [][]grid.Offset{}, [][]grid.Offset{}
	for _, picture := range h.Plan.Stamps() {
		pictures = append(pictures, picture.Offsets())
	}
	for _, stamp := range slices.Concat(h.Rules.Stamps, h.Rules.Pieces) {
		shapes = append(shapes, grid.Orient([]grid.Stamp{stamp}, grid.TurnNone, 3, 3)[0].Offsets())
	}
	return pictures, shapes
}
