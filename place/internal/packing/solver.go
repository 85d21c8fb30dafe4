package packing

import (
	"context"
	"slices"
	"sort"

	"github.com/gridstamp/gridstamp/place/internal/clash"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// candidates are the sites that a scan has found for a problem. All its searches share them.
type candidates struct {
	*Problem
	*clash.Table
	scanned *scan.Outcome
}

// seen returns how many of the first sites are sure to be the best of the grid.
func (c *candidates) seen() int {
	best := c.scanned.Best
	if !c.scanned.Thinned {
		return len(best)
	}
	return sort.Search(len(best), func(i int) bool { return best[i].Cost.Compare(c.scanned.Unseen) >= 0 })
}

// A Solver works on a problem step by step, and has an answer after each.
type Solver struct {
	*candidates
	// most finds a set that is large enough, and cheapest then makes it cheap. Both are nil if answer is final.
	most     *most
	cheapest *cheapest
	answer   Answer
	// counted and priced are the efforts of the two.
	counted, priced int
}

// Start finds a first set among the sites of a scan with the problem's Quota. The Solver keeps the sites.
func (p *Problem) Start(ctx context.Context, found *scan.Outcome) *Solver {
	if len(found.Best) == 0 {
		return &Solver{answer: Answer{Proved: true}}
	}
	s := &Solver{candidates: &candidates{p, p.Keeper.Table(p.Shapes, found.Best), found}}
	if p.Distinct {
		sites := greedy(context.WithoutCancel(ctx), s.Table, found.Best[:max(s.seen(), 1)], p.Count).sites
		s.answer = Answer{Sites: sites, Cost: sites[0].Cost, Bound: sites[0].Cost}
		s.answer.Proved = len(sites) == p.Count || !found.Thinned
		return s
	}
	s.most = s.newMost(ctx)
	s.takeLargest()
	return s
}

// takeLargest hands the largest set on, and starts the search for the cheapest anew if its size has changed.
func (s *Solver) takeLargest() {
	count := s.Count
	if s.Most {
		count = len(s.most.sites)
	}
	if s.cheapest == nil || s.cheapest.count != count {
		s.cheapest = s.newCheapest(count)
	}
	if s.cheapest.search == nil {
		s.cheapest.offer(s.most.sites)
	}
}

// IsOpen reports whether a further step can be of use. If not, the answer is proved, or the memory allows no more.
func (s *Solver) IsOpen() bool {
	if s.most == nil || s.Most && len(s.most.sites) >= s.Count {
		return false
	}
	return s.most.isOpen() || s.cheapest.isOpen()
}

// Step takes a round of a search that is open, with more effort than the last. It ends early with the context.
// While both the count and the cost are open, the count gets most of the effort.
func (s *Solver) Step(ctx context.Context) {
	const countShare = 7
	if !s.most.isOpen() || s.cheapest.isOpen() && countShare*s.priced < s.counted {
		s.priced += s.cheapest.step(ctx)
		return
	}
	s.counted += s.most.step(ctx)
	s.takeLargest()
}

// Bytes is about the memory that the steps of an open search take.
func (s *Solver) Bytes() int64 { return siteBytes * int64(len(s.scanned.Best)) }

// Answer returns the best so far. With Most, an answer with Count sites or more only shows that so many fit.
func (s *Solver) Answer() Answer {
	answer := s.answer
	switch {
	case s.most == nil:
	case s.Most:
		answer = s.cheapest.Answer
		answer.CountBound = s.most.bound
	case s.most.bound < s.Count:
		answer.Proved = true
	default:
		answer = s.cheapest.Answer
	}
	answer.Sites = slices.Clone(answer.Sites)
	if answer.Proved && s.priced+s.counted > 0 && !s.IsOpen() {
		answer.Sites = withEarlyTies(s.Table, answer.Sites, s.scanned.Best)
	}
	for i, site := range answer.Sites {
		answer.Sites[i] = s.Restored(site)
	}
	return answer
}
