// Package quarters solves a component with two colours and d quiet patterns in about 2^(d/2) steps.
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
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

type plan struct {
	*coset.Component
	basis  [4]matrix // takes a solution to the quarter's choice
	masks  [4][]uint64
	termOf []int32 // of each member, in its quarter
}

// Plan finds each quarter's rank, and rewrites its signatures in its own basis.
func Plan(_ compute.Resources, c *coset.Component, rival float64) (coset.Plan, bool) {
	parts := c.Model.Quarters
	if parts == nil || c.Colors != 2 || len(c.Radix) > 64 || rival < float64(100*len(c.Members)) {
		return coset.Plan{}, false
	}
	q := &plan{Component: c, termOf: make([]int32, len(c.Members))}
	terms := make([][4]int32, len(c.Signatures)) // counted from 1
	for part := range q.masks {
		q.masks[part] = make([]uint64, 0, len(c.Signatures)/3)
	}
	for i, m := range c.Members {
		part := parts[m.Move]
		if terms[m.Class][part] == 0 {
			q.masks[part] = append(q.masks[part], q.basis[part].express(c.Signatures[m.Class].Mask()))
			terms[m.Class][part] = int32(len(q.masks[part]))
		}
		q.termOf[i] = terms[m.Class][part] - 1
	}
	fits := !slices.ContainsFunc(q.basis[:], func(basis matrix) bool { return len(basis) > mostPackedWidth })
	return coset.Plan{Work: q.work(), Divisible: true, Solve: q.solve}, fits
}

// work expects the best solution's choices to be among the best 2^(-d/4) of each quarter.
func (q *plan) work() float64 {
	const perPair, perChoice = 1, 400
	d, reach := len(q.Radix), q.Reach()/4
	work := 50000.0
	for i, basis := range q.basis {
		work += hadamard.Work(len(q.masks[i]), len(basis), reach) + float64(perChoice*listLength(len(basis)))
		for _, other := range q.basis[:i] {
			// What two quarters leave free is tried in full, and without the sieve's help.
			free := float64(d - jointRank(basis, other))
			work += math.Ldexp(perPair+float64(free*free)/4, d-min(len(basis), d/4)-min(len(other), d/4))
		}
	}
	return work
}

func jointRank(a, b matrix) int {
	joint := slices.Clone(a)
	for _, row := range b {
		joint.express(row)
	}
	return len(joint)
}

type search struct {
	*coset.Problem
	shard     compute.Shard
	quarters  [4]quarter
	pairings  []*pairing
	unchanged int64 // the gain of the presses in hand
	taken     int
	firsts    int     // how many the pairings hold
	pairs     float64 // how many have been tried
}

func (q *plan) solve(res compute.Resources, p *coset.Problem) {
	// Only the pairs are shared out: each shard needs the whole of every list.
	s := &search{Problem: p, shard: res.Shard}
	res.Shard = compute.Shard{}
	for i := range s.quarters {
		terms := make([]hadamard.Term, len(q.masks[i]))
		for t, mask := range q.masks[i] {
			terms[t].Mask = mask
		}
		s.quarters[i] = quarter{Sum: hadamard.Sum{Terms: terms, Width: len(q.basis[i])}}
	}
	for i, m := range p.Members {
		s.quarters[p.Model.Quarters[m.Move]].Terms[q.termOf[i]].Weight += p.Weight(m.Move)
		s.unchanged += p.Weight(m.Move)
	}
	if !s.listAll(res) {
		return
	}
	s.pairings = newPairings(&q.basis, &s.quarters, len(p.Radix))
	// Memory may run out, or lopsided costs may make pairs the slower way.
	transform, _ := hadamard.Plan(res, p.Component, coset.InfiniteWork)
	for mostPairs := max(transform.Work, 1<<24); s.unseenBound() > s.bestGain(); {
		if !res.Fits(4*firstBytes*float64(s.firsts)) || s.pairs > mostPairs {
			transform.Solve(res, p)
			return
		}
		if !s.round(res) {
			return
		}
	}
}

func (s *search) listAll(res compute.Resources) bool {
	for i := range s.quarters {
		s.quarters[i].best = s.quarters[i].Reach()
		s.quarters[i].next = s.quarters[i].best
	}
	for i := range s.quarters {
		q := &s.quarters[i]
		if !q.listMore(res) {
			return false
		}
		q.best = q.next
		q.upperBounds = newUpperBounds(q.list, q.Width, res.Memory/16)
		q.exact = pack(&q.Sum)
		s.Proved((s.unseenBound() - s.unchanged) / 2)
	}
	return true
}

func (s *search) bestGain() int64 { return s.unchanged + 2*s.Saving }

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
	for s.taken < before+min(8+before/8, 1<<13) && s.unseenBound() > s.bestGain() {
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
		pairs += math.Ldexp(float64(len(t.firsts)), len(t.free))
	}
	s.pairs += pairs
	bests := slices.Repeat([]coset.Candidate{{Gain: s.bestGain()}}, len(tasks))
	const perTask = 300
	res.Within(pairs+float64(perTask*len(tasks)), 0).Each(len(tasks), func(t int) { tasks[t].run(res, &bests[t]) })
	for _, e := range bests {
		if e.Gain > s.bestGain() {
			s.Found(mixed.Digits(e.Index, s.Radix), (e.Gain-s.unchanged)/2)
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
	leads := choice.Gain+s.nextOfOthers(i) > s.bestGain()
	for _, p := range s.pairings {
		if p.second == q && s.shard.Owns(s.taken) {
			if task := p.follow(choice, s.bestGain()); len(task.firsts) > 0 {
				p.third.tasks = append(p.third.tasks, task)
			}
		} else if p.first == q && leads {
			p.lead(choice)
			s.firsts++
		}
	}
}
