package quarters

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

// The transforms are most of the work, and the pairs need the whole of every list. So a shard does only its share
// of each transform, and returns the best choices in that share. The merge joins those lists and tries the pairs.

// listShard returns a list for each quarter: the choices in rising order, each as the varint of its step from the last.
func (p *plan) listShard(res compute.Resources, problem *coset.Problem) (lists [][]byte) {
	const leastLength = 64
	for _, q := range p.newSearch(problem).quarters {
		best := coset.NewList(max(min(listLength(q.Width), room(res))/res.Shard.Count, leastLength), coset.NoGain)
		q.Scan(res, best, 1)
		best.Trim()
		slices.SortFunc(best.Items, func(a, b coset.Candidate) int { return cmp.Compare(a.Index, b.Index) })
		list, last := []byte{}, uint64(0)
		for _, choice := range best.Items {
			list, last = binary.AppendUvarint(list, choice.Index-last), choice.Index
		}
		lists = append(lists, list)
	}
	return lists
}

// joinShards makes a quarter's first list from the lists of all shards, and reports whether it could.
// The joined list ends where the first of the shards' lists does, since later choices may be missing.
// Where a list is missing or damaged, or the joined one is too short, the merge does the transform itself.
func (q *quarter) joinShards(res compute.Resources, shards [][][]byte, number int) bool {
	joined := coset.NewList(math.MaxInt, coset.NoGain)
	end := coset.Candidate{Gain: coset.NoGain}
	for _, lists := range shards {
		if len(lists) <= number {
			return false
		}
		worst := coset.Candidate{Gain: coset.AnyGain}
		var choice uint64
		for rest := lists[number]; len(rest) > 0; {
			step, size := binary.Uvarint(rest)
			choice += step
			if size <= 0 || choice>>q.Width != 0 {
				return false
			}
			listed := coset.Candidate{Gain: q.exact.at(choice), Index: choice}
			joined.Items, rest = append(joined.Items, listed), rest[size:]
			if worst.Beats(listed) {
				worst = listed
			}
		}
		if len(lists[number]) > 0 && worst.Beats(end) {
			end = worst
		}
	}
	joined.Items = slices.DeleteFunc(joined.Items, end.Beats)
	q.list = coset.Sorted(res, joined)
	if len(q.list) == 0 || res.Stopped() {
		return false
	}
	q.endList(true)
	return true
}
