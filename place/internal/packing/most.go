package packing

import (
	"context"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A mostSearch looks for the largest set, and then for the cheapest of that size.
type mostSearch struct {
	*candidates
	set    []scan.Site
	bound  int // no more sites fit
	pass   int
	effort int
	// stuck is set where the memory allows no wider search for a larger set.
	stuck bool
}

// searchMost gives two thirds of the time to the count, and the rest to the cost. What that leaves goes to the count.
// An answer with Count sites or more only shows that so many fit.
func (c *candidates) searchMost(ctx context.Context) Answer {
	m := &mostSearch{candidates: c, bound: c.capacity(), effort: firstEffort}
	m.set = greedy(context.WithoutCancel(ctx), c.geometry, c.scanned.Best, math.MaxInt).sites
	if len(m.set) < min(m.bound, c.Count) {
		m.set = slices.MaxFunc(append([][]scan.Site{m.set}, c.regularSets(ctx)...), bySize)
	}
	if len(m.set) >= c.Count {
		return Answer{Sites: m.set}
	}
	counting, cancel := deadline.Share(ctx, 2.0/3)
	defer cancel()
	for {
		m.grow(counting)
		s := m.priced(ctx)
		s.run()
		m.set, s.CountBound = s.Sites, m.bound
		if len(m.set) == m.bound || m.stuck || ctx.Err() != nil {
			return s.Answer
		}
		m.grow(ctx)
		if len(m.set) == len(s.Sites) {
			s.CountBound = m.bound
			return s.Answer
		}
	}
}

// priced starts the search for the cheapest set as large as the one in hand.
func (m *mostSearch) priced(ctx context.Context) *search {
	s := m.newSearch(ctx, len(m.set))
	if m.Progress != nil {
		s.report = func(answer Answer) {
			answer.CountBound = m.bound
			m.Progress(answer)
		}
	}
	s.offer(m.set)
	return s
}

// grow takes turns between windows, and a whole search for a set with one more site, which may rule that out.
func (m *mostSearch) grow(ctx context.Context) {
	for len(m.set) < m.bound && !m.stuck && ctx.Err() == nil {
		m.priced(ctx) // for its report
		size := len(m.set)
		if size >= fewestWindowed {
			m.pass++
			pass := windowPass{m.set, m.inPlace(), m.pass, 16 * m.effort, m.Threads, true}
			m.set = m.searchWindows(ctx, pass)
		}
		if len(m.set) > size || m.pass%windowPasses != 0 {
			continue
		}
		if size == len(m.scanned.Best) && !m.scanned.Thinned {
			m.bound = size
			return
		}
		m.tryOneMore(ctx)
	}
}

// windowPasses is how many passes in turn go with one whole search.
const windowPasses = 4

func (m *mostSearch) tryOneMore(ctx context.Context) {
	s := m.newSearch(ctx, min(len(m.set)+1, len(m.scanned.Best)))
	s.mostEffort, s.anySet, s.report = m.effort, true, nil
	more := s.count > len(m.set) && s.run()
	switch {
	case s.Sites != nil:
		m.set = s.Sites
	case s.Proved:
		m.bound = len(m.set)
	default:
		m.stuck, m.effort = !more && ctx.Err() == nil, min(3*m.effort, math.MaxInt/64)
	}
}
