package anytime

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

const (
	// On 60x60 with a turned T, windows of half and of twice the smallest both gained more slowly.
	smallestWindow, largestWindow = 256, 1 << 14

	workPerAttempt = 10_000
	workPerEntry   = 150 // to find a window and sweep it
)

// windowStrategy walks in random windows of so many moves.
func (s *Search) windowStrategy(moves int) *strategy {
	share := float64(moves) / float64(max(s.sys.Moves(), 1))
	patterns := s.patternsThatFit(moves, int(share*float64(s.sweep.QuietCount())))
	window := &strategy{perRound: minPerRound}
	if moves == smallestWindow { // these take little memory, and few of them overlap
		window.perRound = min(max(s.sys.Moves()/(4*moves), minPerRound), maxPerRound)
	}
	sweepWork := workPerEntry * int64(share*float64(len(s.sys.Cell)))
	window.nextWork = int64(window.perRound) * (sweepWork + s.walkWork(moves, patterns))
	window.attempt = func(ctx context.Context, rng *rand.Rand, _ int) outcome { return s.searchWindow(ctx, rng, moves) }
	return window
}

func (s *Search) patternsThatFit(moves, patterns int) int {
	return int(min(int64(patterns), s.memory/int64(s.ring.Size(moves)+1)))
}

func (s *Search) searchWindow(ctx context.Context, rng *rand.Rand, count int) outcome {
	moves, sys, sweep, work := s.movesNear(rng, s.pressedCells(rng), count), s.sys, s.sweep, int64(workPerAttempt+count)
	if count < sys.Moves() {
		sys, _ = sys.Compact(moves)
		work += workPerEntry * int64(len(sys.Cell))
		var err error
		sweep, err = linear.New(ctx, sys, s.memory)
		if err != nil {
			return outcome{work: work} // out of time or of memory, so this window yields nothing
		}
	}
	rows := s.patternsThatFit(count, sweep.QuietCount())
	if rows == 0 {
		return outcome{work: work}
	}
	patterns, loading := loadPatterns(ctx, s.ring, sweep, sys, rng.IntN(sweep.QuietCount()-rows+1), rows)
	if ctx.Err() != nil {
		return outcome{work: work}
	}
	w := s.newWalk(rng, patterns, moves)
	w.run(ctx)
	return s.propose(moves, func(i int) uint8 { return s.ring.At(w.presses, i) }, work+loading+w.work)
}

// pressedCells returns the cells of a random move that is pressed, where there is most to gain.
func (s *Search) pressedCells(rng *rand.Rand) []int32 {
	move := rng.IntN(len(s.presses))
	move += max(slices.IndexFunc(s.presses[move:], func(times uint8) bool { return times != 0 }), 0)
	return s.sys.Effect(int32(move)).Index
}

// A set holds small numbers, a bit each.
type set []uint8

// add reports whether i is new.
func (s set) add(i int32) bool {
	old := s[i>>3]
	s[i>>3] |= 1 << (i & 7)
	return s[i>>3] != old
}

// movesNear returns, in order, the first count moves that spreading from some cells reaches.
// Where the spreading dies out, or has no cell to begin with, it goes on from a random move.
func (s *Search) movesNear(rng *rand.Rand, cells []int32, count int) []int32 {
	if count >= s.sys.Moves() {
		return indexes.UpTo[int32](s.sys.Moves())
	}
	at, moves := s.movesAt(), make([]int32, 0, count)
	seenMove, seenCell := make(set, len(s.presses)/8+1), make(set, (s.sys.Cells+len(s.sys.Groups))/8+1)
	reach := func(more ...int32) {
		for _, move := range more {
			if len(moves) < count && seenMove.add(move) {
				moves = append(moves, move)
			}
		}
	}
	for next := 0; len(moves) < count; next++ {
		for _, cell := range cells {
			if seenCell.add(cell) {
				reach(at.Of(cell)...)
			}
		}
		for next == len(moves) {
			reach(rng.Int32N(int32(s.sys.Moves())))
		}
		cells = s.sys.Effect(moves[next]).Index
	}
	slices.Sort(moves)
	return moves
}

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
