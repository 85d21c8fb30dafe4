package minimum

import (
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
)

// listLength returns how many choices a quarter of some rank is likely to need.
func listLength(rank int) int { return 1 << min(max(rank*5/8, 4), 22) }

// A quarter is one's state in a search.
type quarter struct {
	sum
	tasks      []pairTask // of this round, with this quarter as their third, so that they share the cache
	list       []entry    // listed, and not yet taken
	more       bool       // whether there may be choices after the last one listed
	best, next int64      // no choice gains more than best, and none not yet taken more than next
	upperBounds
	exact packedSum
}

// listMore lists the next choices. It reports whether it got to the end.
func (q *quarter) listMore(res resources) bool {
	const bytesPerChoice = 4 * 2 * entryBytes // four lists, each twice as long while it is made
	keep := min(listLength(q.width), int(max(res.memory/2/bytesPerChoice, 2)))
	for _, floor := range []int64{q.guessFloor(res, keep), noGain} {
		r := newTopK(keep, floor)
		r.Items = make([]entry, 0, 2*keep)
		q.scan(res, r, 1)
		q.list = sorted(res, r)
		if res.stopped() {
			return false
		}
		if len(q.list) == keep || floor == noGain {
			break
		}
	}
	q.more = len(q.list) == keep
	if len(q.list) > 0 {
		last := q.list[len(q.list)-1]
		q.after = &last
	}
	q.peek()
	return true
}

// guessFloor returns, from a sample, a gain that somewhat more than keep choices pass.
// It spares a long first list most of its sifting, which threads can't share.
func (q *quarter) guessFloor(res resources, keep int) int64 {
	const sampleBits, leastSample = 6, 128
	if keep>>sampleBits < leastSample || q.after != nil {
		return noGain
	}
	// The sample has its low bits set, to keep away from the presses in hand, which are too good.
	sample := sum{terms: slices.Clone(q.terms), width: q.width - sampleBits}
	for i, t := range sample.terms {
		sample.terms[i] = term{t.mask >> sampleBits, t.weight * (1 - 2*int64(gf2.Parity(t.mask%(1<<sampleBits))))}
	}
	r := newTopK(keep>>sampleBits*3/2, noGain)
	sample.scan(res, r, 1)
	r.Trim()
	return max(r.Cutoff.gain-1, noGain)
}

func (q *quarter) peek() {
	switch {
	case len(q.list) > 0:
		q.next = q.list[0].gain
	case q.more:
		q.next = q.after.gain
	default:
		q.next = noGain
	}
}
