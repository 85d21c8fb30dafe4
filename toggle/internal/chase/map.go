package chase

import (
	"bufio"
	"context"
	"io"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
)

// A Map is a press map, held as its first row. The other rows are chased from the board when needed.
type Map struct {
	// Goal is the colour that the presses bring the board to.
	Goal  int
	board grid.BitSource
	first row
}

// Bands passes the packed rows of the map to visit, a band at a time.
func (m Map) Bands(ctx context.Context, visit func(band []byte, first int) error) error {
	rows, cols := m.board.Size()
	c := newChaser(cols, m.Goal, m.first)
	presses := make([]byte, bitrows.BandRows(rows, cols)*c.stride)
	return bitrows.Bands(ctx, m.board, rows, func(band []byte, first int) error {
		c.run(presses, band)
		return visit(presses[:len(band)], first)
	})
}

// Write writes the packed rows to w, and counts the presses.
// It packs the rows straight into the buffer, if w is a bufio.Writer of at least bitrows.BufferBytes.
func (m Map) Write(ctx context.Context, w io.Writer) (presses int64, err error) {
	rows, cols := m.board.Size()
	c := newChaser(cols, m.Goal, m.first)
	out := bufio.NewWriterSize(w, int(min(bitrows.BufferBytes, int64(rows)*int64(c.stride))))
	oneRow := make([]byte, c.stride)
	err = bitrows.Bands(ctx, m.board, rows, func(band []byte, _ int) error {
		for len(band) > 0 {
			part := out.AvailableBuffer()[:min(len(band), out.Available()/c.stride*c.stride)]
			if len(part) == 0 {
				part = oneRow // this row will lie across two buffers
			}
			presses += c.run(part, band[:len(part)])
			if _, err := out.Write(part); err != nil {
				return err
			}
			band = band[len(part):]
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return presses, out.Flush()
}

// An Outcome is what one pass over a board settles.
type Outcome struct {
	// Maps holds a solution for each goal, or is empty. A fully lit board
	// can always be cleared, so a board that can reach one colour can reach the other.
	Maps []Map
	// Certificate, if there is no solution, marks cells of which every press changes an even
	// number. An odd number of those cells are lit, and an odd number dark.
	Certificate Map
	// Lit is the number of lit cells, which is counted only where there are quiet patterns.
	Lit int64
}

// Solve reads a board of the solver's size once.
func (s *Solver) Solve(ctx context.Context, board grid.BitSource, goals []int) (Outcome, error) {
	var outcome Outcome
	var chasers []*chaser
	for _, goal := range goals {
		chasers = append(chasers, newChaser(s.cols, goal, nil))
	}
	err := bitrows.Bands(ctx, board, s.rows, func(band []byte, _ int) error {
		for _, c := range chasers {
			c.run(nil, band)
		}
		if s.Nullity() > 0 {
			outcome.Lit += bitrows.Count(band, s.cols)
		}
		return nil
	})
	if err != nil {
		return Outcome{}, err
	}
	for i, c := range chasers {
		first, ok := s.cancel(c.pending())
		if !ok {
			// A quiet pattern solves a board that is at its goal.
			return Outcome{Certificate: Map{1, bitrows.Lit{Rows: s.rows, Cols: s.cols}, s.refute(c.pending())}}, nil
		}
		outcome.Maps = append(outcome.Maps, Map{goals[i], board, first})
	}
	return outcome, nil
}

// plus returns the map with a quiet pattern added. The pattern is given by its first row.
func (m Map) plus(quiet row) Map {
	sum := make(row, max(len(m.first), len(quiet)))
	copy(sum, m.first)
	for i, word := range quiet {
		sum[i] ^= word
	}
	return Map{m.Goal, m.board, sum}
}
