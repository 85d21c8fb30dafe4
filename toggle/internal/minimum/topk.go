package minimum

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/rank"
)

// An entry is one numbered candidate with its gain: the more, the cheaper.
type entry struct {
	gain  int64
	index uint64
}

const (
	entryBytes = 16
	// Sums of a few of these neither overflow nor come near a real gain.
	noGain, anyGain = math.MinInt64 / 8, math.MaxInt64 / 8
)

func (e entry) beats(other entry) bool {
	return e.gain > other.gain || e.gain == other.gain && e.index < other.index
}

func bestFirst(a, b entry) int {
	if a.gain != b.gain {
		return cmp.Compare(b.gain, a.gain)
	}
	return cmp.Compare(a.index, b.index)
}

// floor returns the gain that a candidate numbered index or higher must pass to beat e.
func (e entry) floor(index uint64) int64 {
	if index < e.index {
		return e.gain - 1
	}
	return e.gain
}

// newTopK returns a list that keeps the best so many entries with a gain above floor.
func newTopK(keep int, floor int64) *rank.TopK[entry] {
	return &rank.TopK[entry]{Keep: keep, Compare: bestFirst, Cutoff: entry{gain: floor}}
}

// sorted returns the entries that a list has kept, best first unless the search stops.
func sorted(res resources, best *rank.TopK[entry]) []entry {
	best.Trim()
	sortEntries(res, best.Items)
	return best.Items
}

// sortEntries sorts a long list by halves, so that threads share it and it can be stopped.
func sortEntries(res resources, entries []entry) {
	if half := len(entries) / 2; half >= 1<<14 {
		rank.Select(entries, half, bestFirst)
		halves, each := [2][]entry{entries[:half], entries[half:]}, res
		each.threads = (res.threads + 1) / 2
		res.all(2, func(i int) { sortEntries(each, halves[i]) })
		return
	}
	slices.SortFunc(entries, bestFirst)
}
