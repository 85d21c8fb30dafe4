package quarters

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/hadamard"
)

// listLength returns how many choices a quarter of some rank is likely to need.
func listLength(rank int) int { return 1 << min(max(rank*5/8, 4), 22) }

// room returns how many choices of each quarter fit in memory.
func room(res compute.Resources) int {
	const bytesPerChoice = 4 * 2 * coset.CandidateBytes // four lists, each twice as long while it is made
	return int(min(max(res.Memory/2/bytesPerChoice, 2), math.MaxInt32))
}

// A quarter holds one quarter's gains, as a sum, and its place in a search.
type quarter struct {
	hadamard.Sum
	number     int
	tasks      []pairTask        // of this round, with this quarter as their third, so that they share the cache
	list       []coset.Candidate // listed, and not yet taken
	more       bool              // whether there may be choices after the last one listed
	best, next int64             // no choice gains more than best, and none not yet taken more than next
	upperBounds
	exact packedSum
}

// listMore lists the next choices. It reports whether it got to the end.
func (q *quarter) listMore(res compute.Resources) bool {
	keep := min(listLength(q.Width), room(res))
	for _, floor := range []int64{q.guessFloor(res, keep), coset.NoGain} {
		best := coset.NewList(keep, floor)
		best.Items = make([]coset.Candidate, 0, 2*keep)
		q.Scan(res, best, 1)
		q.list = coset.Sorted(res, best)
		if res.Stopped() {
			return false
		}
		if len(q.list) == keep || floor == coset.NoGain {
			break
		}
	}
	q.endList(len(q.list) == keep)
	return true
}

func (q *quarter) endList(more bool) {
	q.more = more
	if len(q.list) > 0 {
		last := q.list[len(q.list)-1]
		q.After = &last
	}
	q.peek()
}

// guessFloor returns, from a sample, a gain that somewhat more than keep choices pass.
// It spares a long first list most of its sifting, which threads can't share.
func (q *quarter) guessFloor(res compute.Resources, keep int) int64 {
	const sampleBits, leastSample = 6, 128
	if keep>>sampleBits < leastSample || q.After != nil {
		return coset.NoGain
	}
	// The sample has its low bits set, to keep away from the presses in hand, which are too good.
	sample := hadamard.Sum{Terms: slices.Clone(q.Terms), Width: q.Width - sampleBits}
	for i, t := range sample.Terms {
		sign := 1 - 2*int64(gf2.Parity(t.Mask%(1<<sampleBits)))
		sample.Terms[i] = hadamard.Term{Mask: t.Mask >> sampleBits, Weight: sign * t.Weight}
	}
	best := coset.NewList(keep>>sampleBits*3/2, coset.NoGain)
	sample.Scan(res, best, 1)
	best.Trim()
	return max(best.Cutoff.Gain-1, coset.NoGain)
}

func (q *quarter) peek() {
	switch {
	case len(q.list) > 0:
		q.next = q.list[0].Gain
	case q.more:
		q.next = q.After.Gain
	default:
		q.next = coset.NoGain
	}
}
