package coset

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/rank"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
)

// An Candidate is one numbered candidate with its gain: the more, the cheaper.
type Candidate struct {
	Gain  int64
	Index uint64
}

const (
	CandidateBytes = 16
	// Sums of a few of these neither overflow nor come near a real gain.
	NoGain, AnyGain = math.MinInt64 / 8, math.MaxInt64 / 8
)

func (e Candidate) Beats(other Candidate) bool {
	return e.Gain > other.Gain || e.Gain == other.Gain && e.Index < other.Index
}

func bestFirst(a, b Candidate) int {
	if a.Gain != b.Gain {
		return cmp.Compare(b.Gain, a.Gain)
	}
	return cmp.Compare(a.Index, b.Index)
}

// Floor returns the gain that a candidate numbered index or higher must pass to beat e.
func (e Candidate) Floor(index uint64) int64 {
	if index < e.Index {
		return e.Gain - 1
	}
	return e.Gain
}

// NewList returns a list that keeps the best so many entries with a gain above floor.
func NewList(keep int, floor int64) *rank.TopK[Candidate] {
	return &rank.TopK[Candidate]{Keep: keep, Compare: bestFirst, Cutoff: Candidate{Gain: floor}}
}

// Sorted returns the entries that a list has kept, best first unless the search stops.
func Sorted(res compute.Resources, best *rank.TopK[Candidate]) []Candidate {
	best.Trim()
	sortCandidates(res, best.Items)
	return best.Items
}

// sortCandidates sorts a long list by halves, so that threads share it and it can be stopped.
func sortCandidates(res compute.Resources, entries []Candidate) {
	if half := len(entries) / 2; half >= 1<<14 {
		rank.Select(entries, half, bestFirst)
		halves, each := [2][]Candidate{entries[:half], entries[half:]}, res
		each.Threads = (res.Threads + 1) / 2
		res.Each(2, func(i int) { sortCandidates(each, halves[i]) })
		return
	}
	slices.SortFunc(entries, bestFirst)
}
