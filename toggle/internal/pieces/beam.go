package pieces

import (
	"bytes"
	"cmp"
	"context"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/internal/rank"
)

// A thread takes so many partial boards at a time, and gathers so many of their successors before it takes the lock.
const boardsPerTask, candidatesPerOffer = 64, 256

// beamBytes bounds the memory of a beam: two layers of boards, the steps that led to the boards, the candidates
// and the table of duplicates. A narrower beam's garbage may still take memory.
func (p *Problem) beamBytes(width int) float64 {
	return 1.5 * float64(width) * float64(2*p.Rows*p.Cols+8*len(p.Pieces)+64)
}

// maxWidth keeps the numbers of the steps within a candidate's bits.
func (p *Problem) maxWidth() int {
	most := 1
	for _, placements := range p.Pieces {
		most = max(most, len(placements))
	}
	return int(min(1<<28, (1<<stepBits)/int64(most)))
}

// A beam holds the best partial boards at one depth, each as the amounts that its cells still need.
type beam struct {
	*model
	tables
	boards, spare []uint8
	// steps[depth][board] is the parent's index times the piece's number of placements, plus the placement.
	steps [][]uint64
	// best keeps one candidate more than the width, to tell whether the beam has overflowed.
	best    *rank.TopK[candidate]
	rankers []*ranker
	hashes  []uint64
	seen    []int32
}

func newBeam(m *model) *beam {
	return &beam{
		model: m, steps: make([][]uint64, len(m.pieces)), rankers: make([]*ranker, m.threads),
		best: &rank.TopK[candidate]{Compare: cmp.Compare[candidate]},
	}
}

func (b *beam) board(i int) []uint8 { return b.boards[i*b.cells:][:b.cells] }

// run returns a solution's placements, or else whether the beam has ruled out every board.
func (b *beam) run(ctx context.Context, from *beliefs, width int) (placements []int, exhaustive bool) {
	b.fill(ctx, from)
	b.boards = append(b.boards[:0], from.need...)
	supply := 0 // the most that the pieces left can add
	for _, p := range b.pieces {
		supply += p.most
	}
	exhaustive = true
	for depth, i := range b.order {
		if ctx.Err() != nil {
			return nil, false
		}
		supply -= b.pieces[i].most
		b.best.Keep, b.best.Cutoff, b.best.Items = width+1, math.MaxUint64, b.best.Items[:0]
		b.rankSuccessors(ctx, depth, supply)
		if ctx.Err() != nil {
			return nil, false
		}
		b.best.Trim()
		exhaustive = exhaustive && len(b.best.Items) <= width
		b.steps[depth] = resized(b.steps[depth], min(len(b.best.Items), width))
		for i := range b.steps[depth] {
			b.steps[depth][i] = b.best.Items[i].step()
		}
		slices.Sort(b.steps[depth])
		b.advance(depth, supply)
		if len(b.boards) == 0 {
			return nil, exhaustive
		}
	}
	// The supply is now 0, so the one board left needs nothing.
	placements = make([]int, len(b.pieces))
	var board uint64
	for depth, i := range slices.Backward(b.order) {
		step, count := b.steps[depth][board], uint64(len(b.Pieces[i]))
		board, placements[i] = step/count, int(step%count)
	}
	return placements, false
}

// eachTask splits count boards into ranges, and spreads the ranges over the threads until work returns false.
func (b *beam) eachTask(count int, work func(thread, first, end int) bool) {
	parallel.Each(b.threads, (count+boardsPerTask-1)/boardsPerTask, func(thread, task int) bool {
		return work(thread, task*boardsPerTask, min(count, (task+1)*boardsPerTask))
	})
}

// rankSuccessors offers every placement of the next piece on every board to the beam.
func (b *beam) rankSuccessors(ctx context.Context, depth, supply int) {
	count := len(b.boards) / b.cells
	l := layer{b.pieces[b.order[depth]].moves, b.prices[depth*b.cells*b.codes:][:b.cells*b.codes], supply}
	b.eachTask(count, func(thread, first, end int) bool {
		if b.rankers[thread] == nil {
			b.rankers[thread] = newRanker(b.model)
		}
		r, cutoff := b.rankers[thread], b.best.Offer()
		for i := first; i < end && ctx.Err() == nil; i++ {
			r.rank(&l, b.board(i), i, cutoff)
			if len(r.candidates) >= candidatesPerOffer || i == end-1 {
				cutoff, r.candidates = b.best.Offer(r.candidates...), r.candidates[:0]
			}
		}
		return ctx.Err() == nil
	})
}

// advance makes the chosen steps. It drops duplicates, and boards that need anything once the supply is 0.
func (b *beam) advance(depth, supply int) {
	steps, placements := b.steps[depth], b.Pieces[b.order[depth]]
	parents := b.boards
	b.boards, b.spare = resized(b.spare, len(steps)*b.cells), parents
	b.hashes = resized(b.hashes, len(steps))
	seed := maphash.MakeSeed()
	b.eachTask(len(steps), func(_, first, end int) bool {
		for i := first; i < end; i++ {
			parent, placement := steps[i]/uint64(len(placements)), steps[i]%uint64(len(placements))
			board := b.board(i)
			copy(board, parents[int(parent)*b.cells:])
			for _, t := range placements[placement] {
				if board[t.Cell] < t.Amount {
					board[t.Cell] += uint8(b.Colors)
				}
				board[t.Cell] -= t.Amount
			}
			b.hashes[i] = maphash.Bytes(seed, board)
		}
		return true
	})
	b.seen = resized(b.seen, 2<<bits.Len(uint(len(steps))))
	clear(b.seen)
	kept := 0
	for i, step := range steps {
		if supply == 0 && sum(b.board(i)) > 0 || !b.remember(i, kept) {
			continue
		}
		copy(b.board(kept), b.board(i))
		steps[kept], b.hashes[kept] = step, b.hashes[i]
		kept++
	}
	b.boards, b.steps[depth] = b.boards[:kept*b.cells], steps[:kept]
}

// remember is false where a board equals a board that was kept.
// Otherwise it enters the board in the table of duplicates, under its new index.
func (b *beam) remember(board, index int) bool {
	mask := uint64(len(b.seen) - 1)
	slot := b.hashes[board] & mask
	for ; b.seen[slot] != 0; slot = (slot + 1) & mask {
		other := int(b.seen[slot]) - 1
		if b.hashes[other] == b.hashes[board] && bytes.Equal(b.board(other), b.board(board)) {
			return false
		}
	}
	b.seen[slot] = int32(index + 1)
	return true
}

// resized returns a slice of a length, with any contents.
func resized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }
