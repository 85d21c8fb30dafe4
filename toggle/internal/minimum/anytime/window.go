package anytime

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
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
	t := &strategy{perRound: minPerRound}
	if moves == smallestWindow { // these take little memory, and few of them overlap
		t.perRound = min(max(s.sys.Moves()/(4*moves), minPerRound), maxPerRound)
	}
	t.nextWork = int64(t.perRound) * (workPerEntry*int64(share*float64(len(s.sys.Cell))) + s.walkWork(moves, patterns))
	t.attempt = func(ctx context.Context, rng *rand.Rand, _ int) outcome { return s.searchWindow(ctx, rng, moves) }
	return t
}

func (s *Search) patternsThatFit(moves, patterns int) int {
	return int(min(int64(patterns), s.memory/int64(s.ring.Size(moves)+1)))
}

func (s *Search) searchWindow(ctx context.Context, rng *rand.Rand, count int) outcome {
	moves, sys, sweep, work := s.movesNear(rng, s.pressedCells(rng), count), s.sys, s.sweep, int64(workPerAttempt+count)
	if count < sys.Moves() {
		sys, _ = coset.Compact(sys, moves)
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

// An adjacency lists the moves that touch each cell: moves[start[cell]:start[cell+1]].
// A group counts as one more cell.
type adjacency struct{ start, moves []int32 }

func newAdjacency(sys *linear.System) adjacency {
	a := adjacency{make([]int32, sys.Cells+len(sys.Groups)+1), make([]int32, len(sys.Cell))}
	for _, cell := range sys.Cell {
		a.start[cell]++
	}
	for cell := 1; cell < len(a.start); cell++ {
		a.start[cell] += a.start[cell-1]
	}
	for move := range int32(sys.Moves()) {
		for _, cell := range sys.Effect(move).Index {
			a.start[cell]--
			a.moves[a.start[cell]] = move
		}
	}
	return a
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
	seenMove, seenCell := make(set, len(s.presses)/8+1), make(set, len(at.start)/8+1)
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
				reach(at.moves[at.start[cell]:at.start[cell+1]]...)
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
