package grid

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	// MaxStampSide is the most rows, and the most columns, of a stamp's picture.
	MaxStampSide = 2048

	maxStamps = 256
)

// A Stamp is a small picture of amounts. Its anchor is the cell ((rows-1)/2, (cols-1)/2),
// rounded down. A Stamp never changes once made. The zero Stamp is empty, and is refused.
type Stamp struct {
	name    string // empty for a picture without one
	picture Board  // empty for rowcol, whose size follows the board's
	// A cross is a picture whose amounts are 1 on the anchor's row and column.
	// It has no Cells, since it is four times as large as its board.
	cross bool
}

// An Offset is one cell of a stamp, relative to its anchor.
type Offset struct{ Row, Col, Amount int }

// MarshalJSON writes [row, col, amount].
func (o Offset) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "[%d,%d,%d]", o.Row, o.Col, o.Amount), nil
}

// NewStamp returns the stamp whose amounts are the colours of a board. None counts as 0.
func NewStamp(picture *Board) (Stamp, error) {
	if err := picture.Validate(); err != nil {
		return Stamp{}, err
	}
	if err := checkStampSize(picture.Rows, picture.Cols); err != nil {
		return Stamp{}, err
	}
	stamp := Stamp{picture: *picture.Clone()}
	for i, amount := range picture.Cells {
		if amount == None {
			stamp.picture.Cells[i] = 0
		}
	}
	if slices.Max(stamp.picture.Cells) == 0 {
		return Stamp{}, errors.New("the stamp is empty: it needs at least one # or one amount above 0")
	}
	return stamp, nil
}

func checkStampSize(rows, cols int) error {
	if rows > MaxStampSide || cols > MaxStampSide {
		return fmt.Errorf("a %dx%d stamp passes the limit of %d cells a side", rows, cols, MaxStampSide)
	}
	return nil
}

// CheckStamps refuses an empty stamp, more than 256 stamps, or more cells in all than the largest picture has.
// A few characters can name a large stamp, so a reader calls it after each one.
func CheckStamps(stamps []Stamp) error {
	if len(stamps) > maxStamps {
		return fmt.Errorf("the stamps pass the limit of %d in number", maxStamps)
	}
	room := MaxStampSide * MaxStampSide
	for _, stamp := range stamps {
		if len(stamp.picture.Cells) == 0 && !stamp.cross {
			return errors.New("a stamp is empty")
		}
		if room -= len(stamp.picture.Cells); room < 0 {
			return fmt.Errorf("the stamps together pass the limit of %d cells", MaxStampSide*MaxStampSide)
		}
	}
	return nil
}

// Size returns the size of the picture. That of rowcol is 0x0 until Orient fits it to a board.
func (s Stamp) Size() (rows, cols int) { return s.picture.Rows, s.picture.Cols }

// IsRowCol reports whether the stamp is rowcol, the anchor's whole row and column.
func (s Stamp) IsRowCol() bool { return s.cross }

// Offsets lists the cells with an amount above 0, row by row.
func (s Stamp) Offsets() []Offset {
	rows, cols := s.Size()
	top, left := (rows-1)/2, (cols-1)/2
	offsets := slices.Grow([]Offset(nil), len(s.picture.Cells)-bytes.Count(s.picture.Cells, []byte{0}))
	for r := range rows {
		switch {
		case !s.cross:
			for c, amount := range s.picture.Row(r) {
				if amount > 0 {
					offsets = append(offsets, Offset{r - top, c - left, int(amount)})
				}
			}
		case r == top:
			for c := range cols {
				offsets = append(offsets, Offset{0, c - left, 1})
			}
		default:
			offsets = append(offsets, Offset{r - top, 0, 1})
		}
	}
	return offsets
}

// String returns the stamp's name or picture, as ParseStamp reads it.
func (s Stamp) String() string {
	if s.name != "" || len(s.picture.Cells) == 0 {
		return s.name
	}
	largest := slices.Max(s.picture.Cells)
	var text strings.Builder
	for i, amount := range s.picture.Cells {
		if i > 0 && i%s.picture.Cols == 0 {
			text.WriteByte('/')
		}
		if largest == 1 {
			text.WriteByte(".#"[amount])
			continue
		}
		text.WriteString(strconv.Itoa(int(amount)))
		if largest > 9 && (s.picture.Cols == 1 || (i+1)%s.picture.Cols != 0) {
			text.WriteByte(',')
		}
	}
	return text.String()
}

// MarshalText writes what String returns.
func (s Stamp) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText calls ParseStamp.
func (s *Stamp) UnmarshalText(text []byte) (err error) {
	*s, err = ParseStamp(string(text))
	return err
}
