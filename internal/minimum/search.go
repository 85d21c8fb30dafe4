package minimum

import (
	"context"
	"slices"
)

// A search goes in rounds, each with twice the budget of the last. An exact method runs
// as soon as its work is within patience times the budget. Until then the budget goes to
// heuristics and bounds, so they add little to a long proof, and have all the time where
// no proof is in reach.
const (
	firstBudget = 1 << 22
	lastBudget  = 1 << 60
	patience    = 32
)

// Search returns the cheapest solution to any of the goals, of which there must be one
// at least. If ctx ends first, it returns the best so far, with a bound below its cost.
func (s *Space) Search(ctx context.Context, goals []Goal, opts Options) Result {
	r := s.newSearch(newJob(ctx, opts), goals, opts.Progress)
	for budget := int64(firstBudget); ; budget = min(2*budget, lastBudget) {
		for i := range r.attempts {
			r.attempts[i].advance(budget)
		}
		if result := r.result(); result.Bound == result.Cost || r.stopped() {
			return result
		}
	}
}

type search struct {
	*Space
	job
	attempts []attempt
	progress func(cost, bound int64)
	reported [2]int64
}

// An attempt is the search for one goal.
type attempt struct {
	*search
	change, presses []uint8
	cost, bound     int64
	counted         bool // whether bound has had the counting bound

	pieces    []pieceState
	byPieces  int64 // the cost of the moves in no piece, and the pieces' bounds
	heuristic heuristic
	// coverStep is how far above the bound the cover search sets its next ceiling.
	coverStep int64
}

type pieceState struct {
	*piece
	bound int64
	done  bool
	sets  *infoSets
}

func (s *Space) newSearch(j job, goals []Goal, progress func(cost, bound int64)) *search {
	r := &search{Space: s, job: j, progress: progress, attempts: make([]attempt, len(goals))}
	for i, goal := range goals {
		a := &r.attempts[i]
		a.search, a.change, a.presses, a.cost = r, goal.Change, slices.Clone(goal.Presses), s.Cost(goal.Presses)
		if s.sweep.QuietCount() == 0 {
			a.bound = a.cost
		}
	}
	return r
}

func (r *search) result() Result {
	best := Result{Cost: anyGain, Bound: anyGain}
	for i := range r.attempts {
		a := &r.attempts[i]
		if a.cost < best.Cost {
			best.Goal, best.Presses, best.Cost = i, a.presses, a.cost
		}
		best.Bound = min(best.Bound, a.bound)
	}
	return best
}

// report passes on any progress, given that a method under way has made some saving.
func (a *attempt) report(saving int64) {
	if a.progress == nil {
		return
	}
	result := a.result()
	if now := [2]int64{min(result.Cost, a.cost-saving), result.Bound}; now != a.reported {
		a.reported = now
		a.progress(now[0], now[1])
	}
}

// needed reports whether the goal might yet give the best solution.
func (a *attempt) needed() bool { return a.bound < a.result().Cost }

func (a *attempt) open() bool { return a.needed() && !a.stopped() }

func (a *attempt) advance(budget int64) {
	if a.open() {
		a.solveExactly(patience * float64(budget))
	}
	if a.needed() && !a.counted {
		a.bound, a.counted = max(a.bound, a.Floor(a.change)), true
		a.report(0)
	}
	for _, step := range []func(int64){a.runHeuristic, a.searchCover, a.searchInfoSets} {
		if a.open() {
			step(budget)
			a.report(0)
		}
	}
}

// solveExactly runs the quickest exact methods, as far as each takes no more than some work.
func (a *attempt) solveExactly(allowed float64) {
	const trifle = 1 << 10 // for each move: less than it takes to plan for the boards
	if work := a.classifyWork(); a.pieces == nil && work <= max(allowed/patience, float64(trifle*a.sys.Moves())) {
		a.takePieces(work)
	}
	work := endless
	if a.pieces != nil {
		work = 0
		for i := range a.pieces {
			if !a.pieces[i].done {
				work += a.pieces[i].method(a.job).work
			}
		}
	}
	if work > float64(trifle*a.sys.Moves()) && a.solveByBoards(min(work, allowed)) {
		return
	}
	for i := range a.pieces {
		if p := &a.pieces[i]; !p.done && !a.stopped() {
			if m := p.method(a.job); m.work <= allowed {
				a.solvePiece(p, m.run)
			} else if p.bound == 0 && p.savingsBytes() <= smallTables {
				a.solvePiece(p, func(_ job, p *problem) { p.boundByClasses() })
			}
		}
	}
	a.report(0)
}

func (a *attempt) takePieces(work float64) {
	pieces, ok := a.Space.pieces.get(a.job, work, a.split)
	if !ok {
		return
	}
	a.pieces, a.byPieces = make([]pieceState, len(pieces)), a.cost
	for i, p := range pieces {
		a.pieces[i].piece = p
		a.byPieces -= p.cost(a.presses)
	}
	a.bound = max(a.bound, a.byPieces)
}

func (a *attempt) solvePiece(p *pieceState, run func(job, *problem)) {
	problem := p.problem(a.presses)
	if a.progress != nil {
		problem.report = func() {
			a.raise(p, problem.bound)
			a.report(problem.saving)
		}
	}
	run(a.job, problem)
	if problem.digits != nil {
		p.add(a.presses, problem.digits)
		a.cost -= problem.saving
	}
	a.raise(p, problem.bound)
	p.done = p.bound == problem.start-problem.saving
}

// raise records a bound for one piece.
func (a *attempt) raise(p *pieceState, bound int64) {
	if bound > p.bound {
		a.byPieces, p.bound = a.byPieces+bound-p.bound, bound
		a.bound = max(a.bound, a.byPieces)
	}
}

// solveByBoards searches the boards if that is within some work, and reports whether it was.
func (a *attempt) solveByBoards(allowed float64) bool {
	b := a.boardPlan(a.job)
	if b == nil || b.work > allowed || !a.holds(b.bytes) {
		return false
	}
	presses, finished := b.solve(a.job, a.change, a.cost)
	if a.adopt(presses); finished {
		a.bound = a.cost
	}
	a.report(0)
	return true
}

// adopt takes from another solution, which may be nil, whatever makes this one cheaper.
func (a *attempt) adopt(presses []uint8) {
	if presses == nil {
		return
	}
	if a.pieces == nil && a.Cost(presses) < a.cost {
		copy(a.presses, presses)
	}
	for _, p := range a.pieces {
		if p.cost(presses) < p.cost(a.presses) {
			for _, m := range p.members {
				a.presses[m.move] = presses[m.move]
			}
		}
	}
	a.cost = a.Cost(a.presses)
}

type heuristic interface{}

func (a *attempt) runHeuristic(budget int64) {}

// searchCover raises the ceiling faster after each pass that ends, since costs may be
// spread thinly, and goes back to the least step after one that doesn't.
func (a *attempt) searchCover(budget int64) {
	c, ok := a.cover.get(a.job, 60*float64(len(a.sys.Cell)), a.indexCover)
	if !ok || a.bound > mostCoverCost {
		return
	}
	for work := budget / 4; a.open(); {
		ceiling := min(a.bound+a.coverStep, a.result().Cost-1, mostCoverCost)
		presses, bound, left := c.search(a.job, a.change, ceiling, work)
		if a.adopt(presses); left < 0 || bound <= a.bound {
			a.coverStep /= 4
			return
		}
		a.bound = min(bound, a.cost)
		if used := work - left; used < left/8 {
			a.coverStep = 2*a.coverStep + 1
		}
		work = left
	}
}

func (a *attempt) searchInfoSets(budget int64) {
	work := float64(budget / 2)
	for i := range a.pieces {
		p := &a.pieces[i]
		if p.done || !p.suitsInfoSets(a.job) {
			continue
		}
		if p.sets == nil {
			p.sets = p.newInfoSets()
		}
		for cost := p.cost(a.presses); !p.done && a.open(); {
			p.sets.aimAbove(p.bound + a.bound - a.byPieces)
			if p.sets.work(cost) > work {
				break
			}
			work -= p.sets.work(cost)
			a.raise(p, p.sets.advance(a.job, a.presses))
			a.cost -= cost
			cost = p.cost(a.presses)
			a.cost, p.done = a.cost+cost, p.bound == cost
		}
	}
}
