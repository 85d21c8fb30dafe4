package anytime

import (
	"context"
	"math/bits"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// loadPatterns returns rows that generate count quiet patterns from first on, and the work that took.
func loadPatterns(
	ctx context.Context, ring *zmod.Ring, sweep *linear.Sweep, sys *linear.System, first, count int,
) (m zmod.Matrix, work int64) {
	size := ring.Size(sys.Moves())
	m = zmod.Matrix{Ring: ring, Data: make([]byte, count*size), Rows: count, Stride: size, Size: size}
	workPerSolve := int64(4*len(sys.Cell) + 8*sys.Moves())
	if ring.N == 2 {
		for row := 0; row < count && ctx.Err() == nil; row += 64 {
			work += 2 * workPerSolve
			for move, lanes := range sweep.QuietLanes(first + row) {
				for lanes &= ^uint64(0) >> max(row+64-count, 0); lanes != 0; lanes &= lanes - 1 {
					ring.Set(m.Row(row+bits.TrailingZeros64(lanes)), move, 1)
				}
			}
		}
		return m, work
	}
	// Patterns for different primes share a row: its multiples give each of them back, and
	// the sum can undo a single press where neither can alone.
	m.Rows = 0
	pattern, row := make(zmod.Vector, size), 0
	for i := first; i < first+count && ctx.Err() == nil; i++ {
		if i > first && intmath.GCD(sweep.QuietRadix(i), sweep.QuietRadix(i-1)) == 1 {
			row = 0
		}
		copy(pattern, sweep.QuietPattern(i))
		ring.AddScaled(m.Row(row), pattern, 1)
		row++
		m.Rows, work = max(m.Rows, row), work+workPerSolve
	}
	return m, work
}
