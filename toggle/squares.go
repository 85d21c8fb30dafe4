package toggle

import (
	"cmp"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/smallsort"
)

// squares is the topology of stamps on a rectangle, a cylinder or a torus.
type squares struct {
	outline  *grid.Board
	colors   int
	pictures []grid.Stamp
	// offsets holds each picture cut down to the board, so that no two land on one cell.
	offsets [][]grid.Offset
	// wrapRows joins the top to the bottom, and wrapCols the left to the right.
	wrapRows, wrapCols, inside bool
}

func (set *moveSet) fitStamps() error {
	if err := set.rules.checkStamps(); err != nil {
		return err
	}
	pictures := grid.Orient(set.rules.Stamps, set.rules.Turn, set.outline.Rows, set.outline.Cols)
	set.setPictures(pictures, set.rules.Edge)
	return nil
}

// setPictures makes a move of each picture at each anchor.
func (set *moveSet) setPictures(pictures []grid.Stamp, edge Edge) {
	s := &squares{
		outline: set.outline, colors: set.rules.Colors, pictures: pictures,
		wrapRows: edge == EdgeWrap, wrapCols: edge == EdgeWrap || edge == EdgeCylinder, inside: edge == EdgeInside,
	}
	for _, picture := range pictures {
		s.offsets = append(s.offsets, s.fit(picture.Offsets()))
	}
	set.pictures, set.perAnchor, set.topology = pictures, len(pictures), s
}

// fit reduces the amounts modulo the colours, and adds up those that land together where sides are joined.
func (s *squares) fit(offsets []grid.Offset) []grid.Offset {
	rows, cols := s.outline.Rows, s.outline.Cols
	for i, o := range offsets {
		if s.wrapRows {
			offsets[i].Row = modulo(o.Row, rows)
		}
		if s.wrapCols {
			offsets[i].Col = modulo(o.Col, cols)
		}
	}
	if !s.inside {
		offsets = slices.DeleteFunc(offsets, func(o grid.Offset) bool {
			return max(o.Row, -o.Row) >= rows || max(o.Col, -o.Col) >= cols
		})
	}
	if s.wrapCols {
		smallsort.Stable(offsets, func(a, b grid.Offset) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	}
	merged := offsets[:0]
	for _, o := range offsets {
		if last := len(merged) - 1; last >= 0 && merged[last].Row == o.Row && merged[last].Col == o.Col {
			o.Amount += merged[last].Amount
			merged = merged[:last]
		}
		o.Amount = modulo(o.Amount, s.colors)
		merged = append(merged, o)
	}
	return slices.Clone(merged) // which may be far shorter
}

// modulo returns the remainder from 0 to n-1, whatever the sign of a.
func modulo(a, n int) int {
	if uint(a) < uint(n) { // as most are, and a division is slow
		return a
	}
	return (a%n + n) % n
}

func (s *squares) touches(list []touch, anchor, picture int) ([]touch, bool) {
	rows, cols, cells := s.outline.Rows, s.outline.Cols, s.outline.Cells
	row, col := anchor/cols, anchor%cols
	for _, o := range s.offsets[picture] {
		r, c := row+o.Row, col+o.Col
		if s.wrapRows && r >= rows {
			r -= rows
		}
		if s.wrapCols && c >= cols {
			c -= cols
		}
		if uint(r) < uint(rows) && uint(c) < uint(cols) && cells[r*cols+c] != grid.None {
			list = append(list, touch{int32(r*cols + c), uint8(o.Amount)})
		} else if s.inside {
			return list, false
		}
	}
	return list, true
}

func (s *squares) center(row, col int) (x, y float64) { return squareCenter(row, col) }

func (s *squares) joints() joints { return joints{rows: s.wrapRows, cols: s.wrapCols} }

func squareCenter(row, col int) (x, y float64) { return float64(col) + 0.5, float64(row) + 0.5 }

// spansBoard tells the stamps row, col and rowcol by the lines of the anchor that they cover.
func (s *squares) spansBoard(picture int) (row, col bool) {
	if !s.pictures[picture].SpansBoard() {
		return false, false
	}
	rows, cols := s.pictures[picture].Size()
	return cols == 2*s.outline.Cols-1, rows == 2*s.outline.Rows-1
}

// linesOf returns the lines of the stamp row or col, and none for any other picture.
func (s *squares) linesOf(picture int) lines {
	rows, cols := s.outline.Rows, s.outline.Cols
	switch row, col := s.spansBoard(picture); {
	case s.pictures[picture].IsRowCol() || !row && !col:
		return lines{}
	case row && (!col || rows == 1):
		return lines{count: rows, stride: cols}
	}
	return lines{count: cols, stride: 1}
}

// encoding makes a group of each row and each column, where a stamp covers whole ones.
func (s *squares) encoding() encoding {
	if runs := newLineRuns(s); runs != nil {
		return runs.encoding()
	}
	e := encoding{terms: s.touches, stencils: make([]stencil, len(s.offsets)), rectangular: true}
	cells := len(s.outline.Cells)
	for picture, offsets := range s.offsets {
		each, moves := min(len(offsets), cells), cells
		if row, col := s.spansBoard(picture); row || col {
			each, e.terms, e.addGroups = 3, s.lineTerms, s.addLineGroups
		} else {
			e.stencils[picture] = s.stencil(picture)
		}
		if wholeLines := s.linesOf(picture); wholeLines.count > 0 {
			if e.lines == nil {
				e.lines = make([]lines, len(s.offsets))
			}
			e.lines[picture], moves = wholeLines, wholeLines.count
		}
		e.entries += float64(each) * float64(moves)
	}
	return e
}

// lineTerms writes rowcol as a row plus a column minus the anchor, which both contain.
func (s *squares) lineTerms(list []touch, anchor, picture int) ([]touch, bool) {
	row, col := s.spansBoard(picture)
	if !row && !col {
		return s.touches(list, anchor, picture)
	}
	firstGroup := len(s.outline.Cells)
	if row {
		list = append(list, touch{int32(firstGroup + anchor/s.outline.Cols), 1})
	}
	if col {
		list = append(list, touch{int32(firstGroup + s.outline.Rows + anchor%s.outline.Cols), 1})
	}
	if row && col {
		list = append(list, touch{int32(anchor), uint8(s.colors - 1)})
	}
	return list, true
}

func (s *squares) addLineGroups(n *numbering) {
	rows, cols := s.outline.Rows, s.outline.Cols
	groups := make([][]int32, rows+cols)
	for i, cell := range n.cellOf {
		for _, g := range [2]int{int(cell) / cols, rows + int(cell)%cols} {
			groups[g] = append(groups[g], int32(i))
		}
	}
	n.system.Groups = groups
}
