package grid

import (
	"fmt"
	"slices"
	"strings"
)

// A Turn says in which orientations a stamp may be set.
type Turn string

// The empty Turn stands for the default of whatever takes it.
const (
	TurnNone   Turn = "none"   // as given
	TurnRotate Turn = "rotate" // and its quarter turns
	TurnAll    Turn = "all"    // and their mirror images
)

// UnmarshalText reads a Turn in any letter case, and refuses any other word.
func (t *Turn) UnmarshalText(text []byte) error {
	turn := Turn(strings.ToLower(string(text)))
	if turn != TurnNone && turn != TurnRotate && turn != TurnAll {
		return fmt.Errorf("turn %.40q is not one of none, rotate, all", text)
	}
	*t = turn
	return nil
}

// Orient lists the distinct pictures of some stamps: for each in order the stamp
// as given, its three clockwise turns, then the same four for its top-to-bottom
// mirror image, as far as turn allows. Only row, col and rowcol depend on the
// board's size. A quarter turn makes col of row, and row of col.
func Orient(stamps []Stamp, turn Turn, boardRows, boardCols int) []Stamp {
	sides, turns := 1, 1
	if turn == TurnRotate || turn == TurnAll {
		turns = 4
	}
	if turn == TurnAll {
		sides = 2
	}
	var pictures []Stamp
	for _, stamp := range stamps {
		for side := range sides {
			picture := stamp
			if side == 1 {
				picture = stamp.mirrored()
			}
			for quarter := range turns {
				if quarter > 0 {
					picture = picture.turned()
				}
				picture = picture.fitted(boardRows, boardCols)
				if !slices.ContainsFunc(pictures, picture.samePicture) {
					pictures = append(pictures, picture)
				}
			}
		}
	}
	return pictures
}

// fitted gives a stamp of whole lines the size that reaches every edge from any cell.
func (s Stamp) fitted(boardRows, boardCols int) Stamp {
	if s.lines == 0 {
		return s
	}
	s.picture = Picture{Rows: 1, Cols: 1}
	if s.lines&wholeCol != 0 {
		s.picture.Rows = 2*boardRows - 1
	}
	if s.lines&wholeRow != 0 {
		s.picture.Cols = 2*boardCols - 1
	}
	return s
}

func (s Stamp) samePicture(other Stamp) bool {
	if s.picture.Rows != other.picture.Rows || s.picture.Cols != other.picture.Cols {
		return false
	}
	if s.SpansBoard() != other.SpansBoard() {
		return slices.Equal(s.Offsets(), other.Offsets())
	}
	return slices.Equal(s.picture.Amounts, other.picture.Amounts)
}

func (s Stamp) turned() Stamp {
	switch s.lines {
	case wholeRow:
		return Stamp{name: "col", lines: wholeCol}
	case wholeCol:
		return Stamp{name: "row", lines: wholeRow}
	}
	rows, cols := s.Size()
	return s.redrawn(cols, rows, func(r, c int) int { return (rows-1-c)*cols + r })
}

func (s Stamp) mirrored() Stamp {
	rows, cols := s.Size()
	return s.redrawn(rows, cols, func(r, c int) int { return (rows-1-r)*cols + c })
}

// redrawn returns a picture whose cell (r, c) has the amount at index source(r, c) of this one.
func (s Stamp) redrawn(rows, cols int, source func(r, c int) int) Stamp {
	if s.SpansBoard() {
		return s
	}
	picture := Picture{rows, cols, make([]int16, rows*cols)}
	for i := range picture.Amounts {
		picture.Amounts[i] = s.picture.Amounts[source(i/cols, i%cols)]
	}
	return Stamp{picture: picture}
}
