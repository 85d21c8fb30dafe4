package gridio

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
)

// maxTathamCells keeps the wiring, which has a bit for each pair of cells, within memory.
const maxTathamCells = 1 << 12

// ParseTatham reads a game ID of Flip, from Simon Tatham's puzzle collection, or a link that ends in one.
//
// An ID is COLSxROWS:MATRIX,GRID in hex digits, high bit first. With N cells counted along the
// rows, matrix bit i*N+j says that pressing cell i flips cell j. Button i of the result is cell i.
func ParseTatham(id string) (*Puzzle, error) {
	id = strings.Join(strings.Fields(id), "") // a long ID gets wrapped on its way
	if strings.Contains(id, "://") {
		_, id, _ = strings.Cut(id, "#")
		id = strings.NewReplacer("%3A", ":", "%3a", ":", "%2C", ",", "%2c", ",", "%23", "#").Replace(id)
	}
	size, description, found := strings.Cut(id, ":")
	if !found && strings.Contains(id, "#") {
		return nil, errors.New("an ID with # is a random seed, which only the game can expand; " +
			"copy the game ID from its menu Game > Specific")
	}
	matrix, start, hasComma := strings.Cut(description, ",")
	// A last letter names the kind of wiring, which the matrix spells out.
	cols, rows, err := grid.ParseSize(strings.TrimRight(size, "crCR"))
	if err != nil || !hasComma {
		return nil, fmt.Errorf("%.40q is no game ID of Flip, which is COLSxROWS:MATRIX,GRID, as in 2x2:edb7,9", id)
	}
	if rows > maxTathamCells/cols {
		return nil, fmt.Errorf("a game ID of %dx%d passes the limit of %d cells", cols, rows, maxTathamCells)
	}
	n := rows * cols
	flips, err := hexBits(matrix, n*n, "matrix")
	if err != nil {
		return nil, err
	}
	cells, err := hexBits(start, n, "grid")
	if err != nil {
		return nil, err
	}
	buttons := make([]grid.Button, n)
	for i, flip := range flips {
		if flip == 1 {
			buttons[i/n].Cells = append(buttons[i/n].Cells, i%n)
		}
	}
	board := &grid.Board{Rows: rows, Cols: cols, Cells: cells}
	return &Puzzle{Colors: 2, Start: board, Goal: "off", Buttons: buttons, OnCells: true}, nil
}

// hexBits spreads one part of a game ID into count bits, one a byte.
func hexBits(digits string, count int, part string) ([]uint8, error) {
	if want := (count + 3) / 4; len(digits) != want {
		return nil, fmt.Errorf("the %s of the game ID has %s, and its size needs %d; copy the whole ID",
			part, parse.Counted(len(digits), "digit"), want)
	}
	bits := make([]uint8, 0, count+3)
	for i, digit := range digits {
		value, err := strconv.ParseUint(string(digit), 16, 4)
		if err != nil {
			return nil, fmt.Errorf("character %d of the game ID's %s, %q, is no hex digit", i+1, part, digit)
		}
		bits = append(bits, uint8(value>>3), uint8(value>>2&1), uint8(value>>1&1), uint8(value&1))
	}
	for _, spare := range bits[count:] {
		if spare != 0 {
			return nil, fmt.Errorf("the %s of the game ID has a bit set after its last cell; check the size", part)
		}
	}
	return bits[:count], nil
}
