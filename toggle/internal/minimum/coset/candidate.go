package coset

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/rank"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
)

// A Candidate is a numbered solution, or part of one, with its gain: the more, the cheaper.
type Candidate struct {
	Gain  int64
	Index uint64
}

const (
	CandidateBytes = 16
	// NoGain and AnyGain lie below and above every real gain. Sums of a few of them don't overflow.
	NoGain, AnyGain = math.MinInt64 / 8, math.MaxInt64 / 8
)

// Beats orders candidates by gain, and then by the lower index.
func (c Candidate) Beats(other Candidate) bool {
	return c.Gain > other.Gain || c.Gain == other.Gain && c.Index < other.Index
}

func bestFirst(a, b Candidate) int {
	if a.Gain != b.Gain {
		return cmp.Compare(b.Gain, a.Gain)
	}
	return cmp.Compare(a.Index, b.Index)
}

// Floor returns the gain that a candidate numbered index or higher must pass to beat c.
func (c Candidate) Floor(index uint64) int64 {
	if index < c.Index {
		return c.Gain - 1
	}
	return c.Gain
}

// A List keeps the best candidates that threads offer it.
type List = rank.TopK[Candidate]

// NewList returns a list that keeps the best so many candidates with a gain above floor.
func NewList(keep int, floor int64) *List {
	return &List{Keep: keep, Compare: bestFirst, Cutoff: Candidate{Gain: floor}}
}

// Sorted returns the candidates that a list has kept, best first unless the search stops.
func Sorted(res compute.Resources, best *List) []Candidate {
	best.Trim()
	sortCandidates(res, best.Items)
	return best.Items
}

// sortCandidates sorts a long list by halves, so that threads share it and it can be stopped.
func sortCandidates(res compute.Resources, candidates []Candidate) {
	if half := len(candidates) / 2; half >= 1<<14 {
		rank.Select(candidates, half, bestFirst)
		halves, each := [2][]Candidate{candidates[:half], candidates[half:]}, res
		each.Threads = (res.Threads + 1) / 2
		res.Each(2, func(i int) { sortCandidates(each, halves[i]) })
		return
	}
	slices.SortFunc(candidates, bestFirst)
}
