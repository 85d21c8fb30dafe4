package chase

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/poly"
)

// maxCalmRows keeps the list of rows small on a very tall board.
const maxCalmRows = 1 << 16

// CalmRows lists the rows that Solver.Clear accepts, the rows with the fewest cells off the goal first.
// A board that was scrambled by few presses likely had no press in the first rows of the list.
func (m Map) CalmRows(ctx context.Context) ([]int, error) {
	rows, cols := m.board.Size()
	stride := bitrows.Stride(cols)
	var wrong []int64
	err := bitrows.Bands(ctx, m.board, min(rows, maxCalmRows), func(band []byte, _ int) error {
		for packed := range slices.Chunk(band, stride) {
			wrong = append(wrong, bitrows.Count(packed, cols)*(1-2*int64(m.Goal)))
		}
		return nil
	})
	var calm []int
	for r := range wrong {
		// Row r of a quiet pattern is f_r(x+1) times the first row.
		// So row r decides the pattern if f_r and f_rows are coprime, as they are when r+1 and rows+1 are.
		if intmath.GCD(r+1, rows+1) == 1 {
			calm = append(calm, r)
		}
	}
	smallsort.Stable(calm, func(a, b int) int { return cmp.Compare(wrong[a], wrong[b]) })
	return calm, err
}

// Clear returns the one solution with m's goal that presses nothing in the last Nullity cells of row r.
func (s *Solver) Clear(ctx context.Context, m Map, r int) (Map, error) {
	c := newChaser(s.cols, m.Goal, m.first)
	err := bitrows.Bands(ctx, m.board, r, func(band []byte, _ int) error {
		c.run(nil, band)
		return nil
	})
	if err != nil {
		return m, err
	}
	_, inverse, err := poly.GCD(ctx, poly.Fibonacci(r, xPlusOne, s.gcd), s.gcd)
	if err != nil {
		return m, err
	}
	surplus := poly.FromFibonacci(c.pending()).Div(s.quiet)
	return m.plus(surplus.Mul(inverse).Mod(s.gcd).Mul(s.quiet).ToFibonacci()), nil
}
