package chase

import (
	"context"
	"math/bits"

	"github.com/gridstamp/gridstamp/toggle/internal/poly"
)

// A Solver holds the polynomials of one size of board. It is safe for concurrent use.
type Solver struct {
	rows, cols int
	across     poly.Poly // f_cols, the modulus of rows
	down       poly.Poly // f_rows(x+1) modulo across
	gcd        poly.Poly
	factor     poly.Poly // factor·across = gcd modulo down
	quiet      poly.Poly // across/gcd, whose multiples are the rows of quiet patterns
}

// New prepares for boards of one size.
func New(ctx context.Context, rows, cols int) (s *Solver, err error) {
	s = &Solver{rows: rows, cols: cols, across: poly.Fibonacci(cols, x, nil)}
	s.down = poly.Fibonacci(rows, xPlusOne, s.across)
	s.gcd, s.factor, err = poly.GCD(ctx, s.across.Mod(s.down), s.down)
	if err != nil {
		return nil, err
	}
	s.quiet = s.across.Div(s.gcd)
	return s, nil
}

// Nullity returns the number of independent quiet patterns.
func (s *Solver) Nullity() int { return s.gcd.Degree() }

// cancel returns a first row that cancels the rest of a chase from an empty first row, if there is such a row.
// That row presses nothing in the last Nullity columns.
func (s *Solver) cancel(rest row) (first row, ok bool) {
	target := poly.FromFibonacci(rest)
	share, remainder := target.DivMod(s.gcd)
	if len(remainder) > 0 || len(s.down) == 0 {
		return nil, len(remainder) == 0
	}
	// In down·first = target + k·across, find k first. The polynomial k is no longer than
	// the short side of the board, so no two long polynomials are multiplied.
	k := share.Mod(s.down).Mul(s.factor).Mod(s.down)
	return target.Add(k.Mul(s.across)).Div(s.down).Mod(s.quiet).ToFibonacci(), true
}

// refute returns the first row of a certificate for a board whose rest can't be cancelled.
//
// A press at one cell flips another just if a press at the other flips the first. So no press changes
// how many of a quiet pattern's cells are lit, modulo 2. The chase left only the rest lit, so any pattern whose
// last row meets the rest in an odd number of cells is a certificate. One of the rows quiet·x^i does so.
func (s *Solver) refute(rest row) row {
	last := s.quiet
	for !meetsOddly(last.ToFibonacci(), rest) {
		last = last.Mul(x)
	}
	// The pattern upside down is quiet too, so chase down from last to find the certificate's first row.
	return poly.Fibonacci(s.rows-1, xPlusOne, s.gcd).Mul(last.Div(s.quiet)).Mod(s.gcd).Mul(s.quiet).ToFibonacci()
}

func meetsOddly(a, b row) bool {
	var sum uint64
	for i := range min(len(a), len(b)) {
		sum ^= a[i] & b[i]
	}
	return bits.OnesCount64(sum)%2 == 1
}

var (
	x        = poly.Poly{0b10}
	xPlusOne = poly.Poly{0b11}
)

// Nullity returns the number of independent quiet patterns of a board.
func Nullity(ctx context.Context, rows, cols int) (int, error) {
	s, err := New(ctx, max(rows, cols), min(rows, cols))
	if err != nil {
		return 0, err
	}
	return s.Nullity(), nil
}

// TorusNullity is Nullity for a board whose opposite sides are joined:
// twice the degree of gcd(x·f_(short-1)(x), (x+1)·f_(long-1)(x+1)).
func TorusNullity(ctx context.Context, rows, cols int) (int, error) {
	across := poly.Fibonacci(min(rows, cols)-1, x, nil).Mul(x)
	down := poly.Fibonacci(max(rows, cols)-1, xPlusOne, across).Mul(xPlusOne)
	gcd, _, err := poly.GCD(ctx, across, down)
	return 2 * gcd.Degree(), err
}
