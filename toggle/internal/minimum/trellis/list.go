package trellis

import (
	"container/heap"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// The trellis can also list solutions in order of cost, if it keeps its table
// after every move. Decide the moves from the last to the first: the table then says
// exactly how cheaply the undecided ones can finish, so a best-first search never strays.

// A tail has decided the presses of the moves from some place in the order to the end.
type tail struct {
	rest      *tail // the decisions after this one
	times     uint8 // the presses of the move at place
	place     int
	board     []uint8 // what the moves before place must reach
	cost, all int64   // of its own presses, and of the cheapest solution that ends so
}

// tails is a heap with the cheapest on top, and of those the one nearest to complete.
type tails []*tail

func (h tails) Len() int      { return len(h) }
func (h tails) Swap(a, b int) { h[a], h[b] = h[b], h[a] }
func (h *tails) Push(t any)   { *h = append(*h, t.(*tail)) }

func (h tails) Less(a, b int) bool {
	return h[a].all < h[b].all || h[a].all == h[b].all && h[a].place < h[b].place
}

func (h *tails) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// ListBytes is the most memory that List takes for so many solutions.
func (p *Plan) ListBytes(solutions int) float64 {
	const tailBytes = 96
	tails := float64(solutions) * float64(p.model.System.Colors)
	return float64(len(p.moves)) * (8*mixed.Count(p.radix) + tailBytes*tails)
}

// List returns the cheapest ways to make a change, up to limit, unless the search stops.
func (p *Plan) List(res compute.Resources, change []uint8, limit int) (solutions [][]uint8) {
	table := newTable(res, p, int64(coset.AnyGain))
	var before [][]int64 // the table before each move
	for _, m := range p.moves {
		before = append(before, slices.Clone(table.costs))
		table.take(m, change)
		if res.Stopped() {
			return nil
		}
	}
	open := tails{{place: len(p.moves), board: table.goal}}
	for len(open) > 0 && len(solutions) < limit && !res.Stopped() {
		t := heap.Pop(&open).(*tail)
		if t.place == 0 {
			presses := make([]uint8, len(p.moves))
			for ; t.rest != nil; t = t.rest {
				presses[p.moves[t.place].move] = t.times
			}
			solutions = append(solutions, presses)
			continue
		}
		m := p.moves[t.place-1]
		for times := range p.model.System.Colors {
			board := mixed.Multiple(m.step, -times, p.radix)
			mixed.Add(board, t.board, p.radix)
			if head := before[t.place-1][mixed.Number(board, p.radix)]; head < coset.AnyGain {
				cost := t.cost + p.model.Costs.Of(m.move, uint8(times))
				heap.Push(&open, &tail{t, uint8(times), t.place - 1, board, cost, head + cost})
			}
		}
	}
	return solutions
}
