package trellis

import (
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// The trellis can also list the cheapest solutions, if it keeps its table before every move. Decide the moves from
// the last to the first: the table then says exactly how cheaply the undecided moves can finish. So the n cheapest
// solutions end in the n tails that can finish cheapest, and no other tail need be kept.

// A tail has decided the presses of the moves from some place in the order to the end.
type tail struct {
	rest  *tail // the decisions after this one
	cost  int64 // of the presses of the whole tail
	board int32 // what the moves before the tail must reach
	times uint8 // the presses of the tail's first move
}

// ListBytes is the most memory that List takes for so many solutions.
func (p *Plan) ListBytes(solutions int) float64 {
	const tailBytes = 96
	tails := float64(solutions) * float64(p.model.System.Colors)
	return float64(len(p.moves)) * (8*mixed.Count(p.radix) + tailBytes*tails)
}

// List returns the cheapest ways to make a change, up to limit and in any order, unless the search stops.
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
	tails := []*tail{{board: int32(mixed.Number(table.goal, p.radix))}}
	for i, m := range slices.Backward(p.moves) {
		if res.Stopped() {
			return nil
		}
		tails = p.lengthen(tails, m, before[i], &table.back, limit)
	}
	for _, t := range tails {
		presses := make([]uint8, len(p.moves))
		for _, m := range p.moves {
			presses[m.move], t = t.times, t.rest
		}
		solutions = append(solutions, presses)
	}
	return solutions
}

// lengthen puts a move before some tails, and returns the longer tails that can finish cheapest. It borrows a shift.
func (p *Plan) lengthen(tails []*tail, m plannedMove, before []int64, back *mixed.Shift, limit int) (kept []*tail) {
	colors := p.model.System.Colors
	longer, best := make([]tail, 0, colors*len(tails)), coset.NewList(limit, -coset.AnyGain)
	for times := range uint8(colors) {
		back.Set(p.radix, mixed.Multiple(m.step, -int(times), p.radix))
		for _, rest := range tails {
			t := tail{rest, rest.cost + p.model.Costs.Of(m.move, times), back.Of(rest.board), times}
			best.Offer(coset.Candidate{Gain: -before[t.board] - t.cost, Index: uint64(len(longer))})
			longer = append(longer, t)
		}
	}
	best.Trim()
	for _, candidate := range best.Items {
		kept = append(kept, &longer[candidate.Index])
	}
	return kept
}
