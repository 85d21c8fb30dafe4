// Package quarters solves a component with two colours and d quiet patterns, up to 128, in about 2^(d/2) steps.
//
// Divide the moves into four quarters, by the parity of row and of column. Under the plus stamp, the signatures of
// each quarter have a rank of about d/2. So a quarter can be pressed in only 2^(d/2) ways, its choices, and the
// choices of any two quarters settle the other two. A solution's gain is the sum of its four choices' gains.
//
// One Walsh-Hadamard transform for each quarter lists its best choices (lists.go). The search takes the choices of
// all quarters in one order, best first, and pairs each with every earlier choice of another quarter (pairs.go).
// A solution that has not been met then has at most one of its choices among those taken, so
//
//	its gain ≤ the best choice of one quarter + the next choice of each other quarter
//
// That sum is the bound, and the proof is complete once it is no more than the best gain met.
//
// Nothing is assumed of the ranks. Where two quarters overlap, only choices that agree are paired,
// and what two choices leave free is tried in full.
package quarters

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/hadamard"
)

type plan struct {
	*coset.Component
	bases  [4]basis
	masks  [4][]uint64 // of each quarter's terms, in its basis
	termOf []int32     // of each member, in its quarter
}

// Plan finds the rank of each quarter of a component, and rewrites the quarter's signatures in a basis of its own.
func Plan(_ compute.Resources, c *coset.Component, rival float64) (coset.Plan, bool) {
	parts := c.Model.Quarters
	if parts == nil || c.Colors != 2 || len(c.Radix) > mostPatterns || rival < float64(100*len(c.Members)) {
		return coset.Plan{}, false
	}
	p := &plan{Component: c, termOf: make([]int32, len(c.Members))}
	terms := make([][4]int32, len(c.Signatures)) // counted from 1
	for part := range p.masks {
		p.masks[part] = make([]uint64, 0, len(c.Signatures)/3)
	}
	for i, m := range c.Members {
		part := parts[m.Move]
		if terms[m.Class][part] == 0 {
			low, high := c.Signatures[m.Class].WideMask()
			p.masks[part] = append(p.masks[part], p.bases[part].express(vector{low, high}))
			terms[m.Class][part] = int32(len(p.masks[part]))
		}
		if len(p.bases[part]) > mostPackedWidth {
			return coset.Plan{}, false
		}
		p.termOf[i] = terms[m.Class][part] - 1
	}
	planned := coset.Plan{Work: p.work(), Divisible: true, Solve: p.solve, ListShard: p.listShard}
	if len(c.Radix) <= 64 {
		planned.Scan = p.scan
	}
	return planned, true
}

// work expects the best solution's choices to be among the best 2^(-d/4) of each quarter.
func (p *plan) work() float64 {
	const perPair, perChoice = 1, 400
	d, reach := len(p.Radix), p.Reach()/4
	work := 50000.0
	for i, basis := range p.bases {
		work += hadamard.Work(len(p.masks[i]), len(basis), reach) + float64(perChoice*listLength(len(basis)))
		for _, other := range p.bases[:i] {
			// What two quarters leave free is tried in full, and without the sieve's help.
			free := float64(d - jointRank(basis, other))
			work += math.Ldexp(perPair+float64(free*free)/4, d-min(len(basis), d/4)-min(len(other), d/4))
		}
	}
	return work
}

func jointRank(a, b basis) int {
	joint := slices.Clone(a)
	for _, row := range b {
		joint.express(row)
	}
	return len(joint)
}

type search struct {
	*coset.Problem
	// ranking is nil where only the best solution is wanted.
	ranking   *coset.List
	quarters  [4]quarter
	pairings  []*pairing
	unchanged int64 // the gain of the presses in hand
	taken     int
	firsts    int     // how many the pairings hold
	pairs     float64 // how many have been tried
}

func (p *plan) newSearch(problem *coset.Problem) *search {
	s := &search{Problem: problem}
	for i := range s.quarters {
		terms := make([]hadamard.Term, len(p.masks[i]))
		for t, mask := range p.masks[i] {
			terms[t].Mask = mask
		}
		s.quarters[i] = quarter{number: i, Sum: hadamard.Sum{Terms: terms, Width: len(p.bases[i])}}
	}
	for i, m := range p.Members {
		s.quarters[p.Model.Quarters[m.Move]].Terms[p.termOf[i]].Weight += problem.Weight(m.Move)
		s.unchanged += problem.Weight(m.Move)
	}
	return s
}

func (p *plan) solve(res compute.Resources, problem *coset.Problem) {
	transform, canTransform := hadamard.Plan(res, p.Component, coset.InfiniteWork)
	if !canTransform {
		transform.Work = coset.InfiniteWork
	}
	switch {
	case p.newSearch(problem).run(res, p, transform.Work) || res.Stopped():
	case canTransform:
		transform.Solve(res, problem)
	default:
		problem.OutOfMemory = true
	}
}

// scan offers a list the solutions that it may keep.
func (p *plan) scan(res compute.Resources, problem *coset.Problem, ranking *coset.List) bool {
	s, cutoff := p.newSearch(problem), ranking.Cutoff
	s.ranking = ranking
	transform, _ := hadamard.Plan(res, p.Component, coset.InfiniteWork)
	if s.run(res, p, transform.Work) {
		return true
	}
	ranking.Items, ranking.Cutoff = nil, cutoff
	return transform.Scan(res, problem, ranking)
}

// run reports whether the search got to its end. It gives up if memory runs out, or if lopsided costs or
// a long ranking make the pairs more work than one transform of the whole component.
func (s *search) run(res compute.Resources, p *plan, transformWork float64) bool {
	const fewPairs = 1 << 24
	if !s.listAll(res) {
		return false
	}
	s.pairings = newPairings(&p.bases, &s.quarters, len(p.Radix))
	for s.unseenBound() > s.floor() {
		if !res.Fits(2*firstBytes*float64(s.firsts)) || s.pairs > max(transformWork, fewPairs) || !s.round(res) {
			return false
		}
	}
	return true
}

func (s *search) listAll(res compute.Resources) bool {
	for i := range s.quarters {
		s.quarters[i].best = s.quarters[i].Reach()
		s.quarters[i].next = s.quarters[i].best
	}
	for i := range s.quarters {
		q := &s.quarters[i]
		q.exact = pack(&q.Sum)
		if !q.joinShards(res, s.ShardLists, i) && !q.listMore(res) {
			return false
		}
		q.best = q.next
		q.upperBounds = newUpperBounds(q.list, q.Width, res.Memory/16)
		s.Proved((s.unseenBound() - s.unchanged) / 2)
	}
	return true
}

// floor returns the gain that a solution must pass to be of use.
func (s *search) floor() int64 {
	if s.ranking != nil { // a lower index may still beat the cutoff
		return max(s.unchanged+2*(s.ranking.Cutoff.Gain-1), coset.NoGain/2)
	}
	return s.unchanged + 2*s.Saving
}

// unseenBound returns the most that a solution can gain if it has not been met.
func (s *search) unseenBound() int64 {
	most := int64(coset.NoGain)
	for i := range s.quarters {
		most = max(most, s.quarters[i].best+s.nextOfOthers(i))
	}
	return most
}

func (s *search) nextOfOthers(i int) int64 {
	return s.quarters[(i+1)%4].next + s.quarters[(i+2)%4].next + s.quarters[(i+3)%4].next
}

// round takes some choices and tries their pairs. No task sees what others find
// while it runs, so threads don't change the result. It reports whether it got to the end.
func (s *search) round(res compute.Resources) bool {
	before := s.taken
	for s.taken < before+min(8+before/8, 1<<13) && s.unseenBound() > s.floor() {
		i := s.leadingQuarter()
		if q := &s.quarters[i]; len(q.list) > 0 {
			s.take(i)
		} else if s.taken > before {
			break // those may end the search without another transform
		} else if !q.listMore(res) {
			return false
		}
	}
	for i := range s.quarters {
		q := &s.quarters[i]
		s.runTasks(res, q.tasks)
		if res.Stopped() {
			return false
		}
		q.tasks = q.tasks[:0]
	}
	s.Proved((s.unseenBound() - s.unchanged) / 2)
	return true
}

func (s *search) runTasks(res compute.Resources, tasks []pairTask) {
	var pairs float64
	for _, t := range tasks {
		pairs += math.Ldexp(float64(len(t.firsts.choices)), len(t.free))
	}
	s.pairs += pairs
	finds := slices.Repeat([]finds{{floor: s.floor(), keepsAll: s.ranking != nil}}, len(tasks))
	const perTask = 300
	res.Within(pairs+float64(perTask*len(tasks)), 0).Each(len(tasks), func(t int) { tasks[t].run(res, &finds[t]) })
	for _, own := range finds {
		for _, found := range own.solutions {
			saving := (found.gain - s.unchanged) / 2
			if s.ranking != nil {
				s.ranking.Offer(coset.Candidate{Gain: saving, Index: found.digits.low})
			} else if saving > s.Saving {
				s.Found(found.digits.bits(len(s.Radix)), saving)
			}
		}
	}
}

func (s *search) leadingQuarter() (lead int) {
	for i := range s.quarters {
		if s.quarters[i].next > s.quarters[lead].next {
			lead = i
		}
	}
	return lead
}

// take removes a quarter's next choice. It makes the tasks that pair it with earlier
// choices, and keeps it for later ones if it could lead them to a better solution.
func (s *search) take(i int) {
	q := &s.quarters[i]
	choice := q.list[0]
	q.list = q.list[1:]
	q.peek()
	s.taken++
	leads := choice.Gain+s.nextOfOthers(i) > s.floor()
	for _, p := range s.pairings {
		if p.second == q {
			if task := p.follow(choice, s.floor()); len(task.firsts.choices) > 0 {
				p.third.tasks = append(p.third.tasks, task)
			}
		} else if p.first == q && leads {
			p.lead(choice)
			s.firsts++
		}
	}
}
