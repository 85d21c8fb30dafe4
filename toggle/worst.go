package toggle

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/toggle/internal/covering"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum"
)

// A WorstCase says how hard a solvable board can be.
type WorstCase struct {
	// Level is proved to need Low, and no board needs more than High.
	Low, High int64
	Level     Puzzle
	// Sampled counts random solvable boards by their par, from 0, where all boards couldn't be counted.
	Sampled []*big.Int
}

// proved returns the worst case where its range has closed, and otherwise -1.
func (w *WorstCase) proved() int64 {
	if w == nil || w.Low < w.High {
		return -1
	}
	return w.Low
}

// Many worst cases can't be proved in any time, so their search ends after this long if no limit is given.
const defaultWorstTime = time.Minute

// findWorst fills in the worst cases, which share the time limit, and the counts of boards by their presses.
func (e *engine) findWorst(ctx context.Context, a *Analysis, opts Options) error {
	toGoal, err := e.toGoal(ctx, opts)
	if err != nil {
		return err
	}
	searches := []*worstSearch{newWorstSearch(e.toColor, false, opts)}
	if toGoal != e.toColor {
		searches = append(searches, newWorstSearch(toGoal, false, opts))
	}
	off, own := searches[0], searches[len(searches)-1]
	priced := e.plan.rules.Costs != nil
	if priced {
		searches = append(searches, newWorstSearch(toGoal, true, opts))
	}
	limited, cancel := opts.limited(ctx)
	defer cancel()
	for i, s := range searches {
		shared, cancel := deadline.Share(limited, 1/float64(len(searches)-i))
		s.run(shared)
		cancel()
	}
	// A par counts presses, so the hardest levels leave the costs out.
	rules := e.plan.Rules()
	rules.Costs = nil
	if rules.Goal != GoalOff {
		a.ByPressesToGoal = own.counts
		a.HardestToGoal, err = own.result(rules)
	}
	if priced && err == nil {
		a.Dearest, err = searches[len(searches)-1].result(e.plan.rules)
	}
	if err != nil {
		return err
	}
	a.ByPresses = off.counts
	a.Hardest, err = off.result(rules.withGoalOff())
	return err
}

// withGoalOff returns the rules that turn off the cells that matter.
func (r Rules) withGoalOff() Rules {
	if r.Target == nil || !slices.Contains(r.Target.Cells, grid.None) {
		r.Goal, r.Target = GoalOff, nil
		return r
	}
	r.Target = cleared(r.Target)
	return r
}

// A worstSearch narrows the range of one worst case. Package covering does that from the quiet patterns.
// Where those are too many, it is done by solving boards.
type worstSearch struct {
	*goalSystem
	scrambler
	// prices is nil where presses are counted, and the space has those prices. No press costs more than topPrice.
	prices   []int64
	topPrice int64
	space    *minimum.Space
	opts     Options

	// hardest is a cheapest solution that costs low.
	hardest         []uint8
	low, high       int64
	counts, sampled []*big.Int
}

func newWorstSearch(g *goalSystem, priced bool, opts Options) *worstSearch {
	opts.Progress = nil
	s := &worstSearch{
		goalSystem: g, scrambler: g.engine.newScrambler(rand.New(rand.NewPCG(0, 0))), space: g.plain,
		opts: opts, hardest: make([]uint8, g.system.Moves()), high: g.mostPresses(),
	}
	if priced {
		s.prices, s.topPrice = append([]int64{}, g.engine.costs...), slices.Max(g.engine.plan.rules.Costs)
		s.space, s.high = g.priced, s.high*s.topPrice
	}
	return s
}

func (s *worstSearch) open(ctx context.Context) bool { return s.low < s.high && ctx.Err() == nil }

func (s *worstSearch) run(ctx context.Context) {
	const quickRounds = 8
	reading, cancel := deadline.Share(ctx, 0.5)
	code := s.code(reading, s.curve, s.prices, s.opts)
	cancel()
	if s.prices == nil {
		s.count(ctx, code)
	}
	if s.opts.TimeLimit == 0 {
		ctx, cancel = deadline.After(ctx, defaultWorstTime)
		defer cancel()
	}
	if s.prices == nil && s.counts == nil {
		s.sample(ctx)
	}
	search := code.NewSearch(0)
	s.narrow(ctx, search, 0)
	if s.prices != nil && s.open(ctx) {
		s.solveEveryBoard(ctx)
	}
	if guess := search.Guess(); guess != nil {
		s.narrow(ctx, search, quickRounds)
		s.climb(ctx, guess)
	} else {
		s.narrow(ctx, search, math.MaxInt)
	}
}

// narrow takes the range of a search, after at most so many more rounds.
func (s *worstSearch) narrow(ctx context.Context, search *covering.Search, rounds int) {
	for more := true; ; rounds-- {
		low, high := search.Range()
		s.high = min(s.high, high)
		if low > s.low {
			s.hardest, s.low = search.Hardest(), low
		}
		if !more || rounds == 0 || !s.open(ctx) {
			return
		}
		more = search.Round(ctx)
	}
}

// count counts all boards by their presses where it can: from the quiet patterns, or else by the table of all boards.
func (s *worstSearch) count(ctx context.Context, code *covering.Code) {
	ctx, cancel := deadline.Share(ctx, 0.8)
	defer cancel()
	// The table takes a pass of about a nanosecond a board for each quiet pattern, and a few passes besides.
	work := math.Exp2(s.sweep.SolvableBits()) * float64(s.sweep.QuietCount()*len(s.curve.Steps())+4)
	s.counts = code.Count(ctx, min(work, 1<<28))
	if s.counts == nil && (s.opts.TimeLimit == 0 || work < float64(s.opts.TimeLimit)) {
		if table, err := s.fewestTable(ctx, s.opts); err == nil { // or else the boards are sampled
			s.takeTable(table)
		}
	}
	if s.counts != nil {
		s.high = int64(len(s.counts) - 1)
	}
	for _, count := range s.counts {
		count.Mul(count, big.NewInt(s.boards))
	}
}

func (s *worstSearch) takeTable(table *minimum.Table) {
	for _, count := range table.Histogram() {
		s.counts = append(s.counts, new(big.Int).SetUint64(count))
	}
	for presses := range table.Solutions(len(s.counts)-1, 0) {
		s.hardest, s.low = presses, int64(len(s.counts)-1)
		return
	}
}

// solve proves the cheapest solution of the board that some presses solve, and keeps it if it is no easier
// than the hardest so far. It returns the cost, or -1 if ctx ends first.
func (s *worstSearch) solve(ctx context.Context, presses []uint8) int64 {
	best := s.space.Search(ctx, []minimum.Goal{{Change: s.system.Change(presses), Presses: presses}}, s.opts.search())
	if best.Bound < best.Cost {
		return -1
	}
	if best.Cost >= s.low {
		s.hardest, s.low = best.Presses, best.Cost
	}
	return best.Cost
}

// sample solves random boards. It stops at the first that it can't prove, since leaving it out would favour easy ones.
func (s *worstSearch) sample(ctx context.Context) {
	const mostBoards, mostMoves = 1000, 1 << 24
	ctx, cancel := deadline.Share(ctx, 0.25)
	defer cancel()
	for range min(mostBoards, 1+mostMoves/(len(s.hardest)+1)) {
		presses := make([]uint8, len(s.hardest))
		for move := range presses {
			presses[move] = uint8(s.random.IntN(len(s.curve)))
		}
		par := s.solve(ctx, presses)
		if par < 0 || ctx.Err() != nil {
			s.hard = s.sampled == nil
			return
		}
		for int64(len(s.sampled)) <= par {
			s.sampled = append(s.sampled, new(big.Int))
		}
		s.sampled[par].Add(s.sampled[par], big.NewInt(1))
	}
}

// solveEveryBoard closes the range of a cost where the solvable boards are few.
func (s *worstSearch) solveEveryBoard(ctx context.Context) {
	const mostBits = 20
	if s.sweep.SolvableBits() > mostBits {
		return
	}
	ctx, cancel := deadline.Share(ctx, 0.8)
	defer cancel()
	table, err := s.fewestTable(ctx, s.opts)
	if err != nil {
		return
	}
	for par := len(table.Histogram()) - 1; int64(par)*s.topPrice > s.low; par-- {
		for presses := range table.Solutions(par, 0) {
			if ctx.Err() != nil || s.space.Cost(presses) > s.low && s.solve(ctx, presses) < 0 {
				return
			}
		}
	}
	s.high = s.low
}

// climb adds presses to the hardest solution, more of them for as long as that makes it harder.
func (s *worstSearch) climb(ctx context.Context, guess []uint8) {
	try := func(presses []uint8) {
		attempt, cancel := deadline.Share(ctx, 0.2)
		defer cancel()
		s.hard = s.solve(attempt, presses) < 0 || s.hard
	}
	if !s.hard && s.open(ctx) {
		try(guess)
	}
	if s.hard && s.open(ctx) {
		try(s.disjointPresses())
	}
	for step := 1; s.open(ctx); {
		before, trial := s.low, slices.Clone(s.hardest)
		room := int64(len(trial))*slices.Max(s.curve) - s.plain.Cost(trial)
		s.scramble(ctx, trial, int(min(int64(step), room)))
		try(trial)
		if s.low > before {
			step *= 2
		} else {
			step = max(step/4, 1)
		}
	}
}

// result returns the range, with its hardest board as a level of some rules that have the engine's moves.
func (s *worstSearch) result(rules Rules) (*WorstCase, error) {
	plan, err := Compile(rules, s.engine.plan.outline)
	if err != nil {
		return nil, err
	}
	level := Puzzle{Plan: plan, Board: s.engine.boardBefore(plan, s.hardest, plan.goals[0])}
	if s.prices == nil {
		level.Par = new(int(s.low))
	}
	return &WorstCase{Low: s.low, High: s.high, Level: level, Sampled: s.sampled}, nil
}
