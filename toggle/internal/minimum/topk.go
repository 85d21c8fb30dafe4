package minimum

import (
	"cmp"
	"math"
	"slices"
	"sync"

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

// A topK is a rank.TopK that threads share.
type topK struct {
	rank.TopK[entry]
	after entry // only entries that this one beats take part
	mu    sync.Mutex
}

// newTopK returns a topK of the best keep entries with a gain above floor.
func newTopK(keep int, floor int64) *topK {
	best := rank.TopK[entry]{Keep: keep, Compare: bestFirst, Cutoff: entry{gain: floor}}
	return &topK{TopK: best, after: entry{gain: anyGain}}
}

// offer adds entries, and returns the one that later ones must beat.
func (r *topK) offer(entries ...entry) (cutoff entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, e := range entries {
		if r.after.beats(e) {
			r.Offer(e)
		}
	}
	return r.Cutoff
}

// sorted returns the entries kept, best first unless the search stops.
func (r *topK) sorted(res resources) []entry {
	r.Trim()
	sortEntries(res, r.Items)
	return r.Items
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
