package grid

import (
	"bytes"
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
// mirror image, as far as turn allows. Only rowcol depends on the board's size.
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
		if stamp.cross {
			stamp.picture = Board{Rows: 2*boardRows - 1, Cols: 2*boardCols - 1}
		}
		for side := range sides {
			picture := stamp
			if side == 1 {
				picture = stamp.mirrored()
			}
			for quarter := range turns {
				if quarter > 0 {
					picture = picture.turned()
				}
				if !slices.ContainsFunc(pictures, picture.samePicture) {
					pictures = append(pictures, picture)
				}
			}
		}
	}
	return pictures
}

func (s Stamp) samePicture(other Stamp) bool {
	if s.picture.Rows != other.picture.Rows || s.picture.Cols != other.picture.Cols {
		return false
	}
	if s.cross != other.cross {
		return slices.Equal(s.Offsets(), other.Offsets())
	}
	return bytes.Equal(s.picture.Cells, other.picture.Cells)
}

func (s Stamp) turned() Stamp {
	rows, cols := s.Size()
	return s.redrawn(cols, rows, func(r, c int) uint8 { return s.picture.At(rows-1-c, r) })
}

func (s Stamp) mirrored() Stamp {
	rows, cols := s.Size()
	return s.redrawn(rows, cols, func(r, c int) uint8 { return s.picture.At(rows-1-r, c) })
}

func (s Stamp) redrawn(rows, cols int, amount func(r, c int) uint8) Stamp {
	picture := Board{Rows: rows, Cols: cols}
	if s.cross {
		return Stamp{name: s.name, picture: picture, cross: true}
	}
	picture.Cells = make([]uint8, rows*cols)
	for i := range picture.Cells {
		picture.Cells[i] = amount(i/cols, i%cols)
	}
	return Stamp{picture: picture}
}
