package toggle

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/chase"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum"
)

const (
	// uncounted is the cost of a solution until a pass over the board has counted its presses.
	uncounted = math.MaxInt64
	// firstGuesses is how many of Map.CalmRows are tried before the tile. Each costs under two passes of the board.
	firstGuesses = 4
	// A tile goes to the general search only up to these sizes, which it prepares in seconds.
	maxTileCells     = 1 << 23
	maxTileQuietBits = 1 << 31
	bytesPerTileCell = 64
)

// A chaseSearch looks for the cheapest solution of a streamed board, for each goal in two ways. It guesses that
// a row with few wrong cells has few presses, and it solves the small tile of which the quiet patterns are copies.
type chaseSearch struct {
	solver     *chase.Solver
	candidates []*candidate
	opts       Options
	// stopped says what kept the search from a proof, if more of it might help.
	stopped grid.Stop
}

// A candidate is the best solution so far for one goal, and a bound for that goal.
type candidate struct {
	chase.Map
	cost, bound int64
	// exhausted is set once every method has run to its end.
	exhausted bool
	// work is the tile's minimum.Result.Work.
	work float64
}

func newChaseSearch(solver *chase.Solver, outcome chase.Outcome, cells int64, opts Options) *chaseSearch {
	s := &chaseSearch{solver: solver, opts: opts}
	wrong := [2]int64{outcome.Lit, cells - outcome.Lit}
	for _, m := range outcome.Maps {
		// A press changes at most five cells.
		s.candidates = append(s.candidates, &candidate{Map: m, cost: uncounted, bound: (wrong[m.Goal] + 4) / 5})
	}
	return s
}

func (s *chaseSearch) best() *candidate {
	return slices.MinFunc(s.candidates, func(a, b *candidate) int { return cmp.Compare(a.cost, b.cost) })
}

func (s *chaseSearch) bound() int64 {
	bound := s.best().cost
	if s.solver.Nullity() > 0 { // or else each goal has only one solution
		for _, c := range s.candidates {
			bound = min(bound, c.bound)
		}
	}
	return bound
}

// proofWork sums the work of the goals that are still open, or is 0 if one has no estimate.
func (s *chaseSearch) proofWork() (total float64) {
	for _, c := range s.candidates {
		if s.bounded(c) {
			continue
		}
		if c.work == 0 {
			return 0
		}
		total += c.work
	}
	return total
}

// run counts the candidates where there is a choice, and improves them until searching ends.
// It returns the context for the work that is left, which outlives an interrupted search.
func (s *chaseSearch) run(ctx, searching context.Context) (_ context.Context, err error) {
	search := !s.opts.Any && s.solver.Nullity() > 0
	if !search && len(s.candidates) == 1 {
		return ctx, nil
	}
	for _, c := range s.candidates {
		c.cost, err = c.Write(ctx, io.Discard)
		if err != nil {
			return nil, err
		}
	}
	if !search {
		return ctx, nil
	}
	s.report()
	if err := s.improveAll(searching); err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		return context.WithoutCancel(ctx), nil
	}
	return ctx, nil
}

// improveAll shares the time among the goals that are still open, the cheapest first, since its
// cost may close the others. Time that one goal leaves over goes to the goals that were cut short.
func (s *chaseSearch) improveAll(ctx context.Context) error {
	for {
		open := slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool {
			return c.exhausted || s.bounded(c)
		})
		if len(open) == 0 {
			return nil
		}
		if ctx.Err() != nil {
			s.stopped = cmp.Or(s.stopped, deadline.Stop(ctx))
			return nil
		}
		smallsort.Stable(open, func(a, b *candidate) int { return cmp.Compare(a.cost, b.cost) })
		for i, c := range open {
			share, cancel := deadline.Share(ctx, 1/float64(len(open)-i))
			err := s.improve(share, c)
			c.exhausted = share.Err() == nil
			cancel()
			if err != nil && c.exhausted {
				return err
			}
		}
	}
}

func (s *chaseSearch) report() {
	if s.opts.Progress != nil {
		s.opts.Progress(Progress{s.best().cost, s.bound()})
	}
}

// bounded reports whether a candidate's goal has nothing cheaper to offer.
func (s *chaseSearch) bounded(c *candidate) bool { return c.bound >= s.best().cost }

func (s *chaseSearch) improve(ctx context.Context, c *candidate) error {
	calm, err := c.CalmRows(ctx)
	if err != nil {
		return err
	}
	first := min(firstGuesses, len(calm))
	if err := s.guess(ctx, c, calm[:first]); err != nil || s.bounded(c) {
		return err
	}
	if err := s.searchTile(ctx, c); err != nil {
		return err
	}
	return s.guess(ctx, c, calm[first:])
}

// guess tries, for each of some rows, the solution that presses as little as it can there.
func (s *chaseSearch) guess(ctx context.Context, c *candidate, rows []int) error {
	for _, row := range rows {
		if s.bounded(c) {
			break
		}
		m, err := s.solver.Clear(ctx, c.Map, row)
		if err != nil {
			return err
		}
		cost, err := m.Write(ctx, io.Discard)
		if err != nil {
			return err
		}
		if cost < c.cost {
			c.Map, c.cost = m, cost
			s.report()
		}
	}
	return nil
}

// searchTile folds a candidate onto its tile and runs the general search there, if that fits.
func (s *chaseSearch) searchTile(ctx context.Context, c *candidate) error {
	rows, cols := s.solver.Tile()
	cells, nullity := float64(rows)*float64(cols), float64(s.solver.Nullity())
	if cells > maxTileCells || cells*nullity > maxTileQuietBits {
		return nil
	}
	if cells*(bytesPerTileCell+nullity/8) > float64(s.opts.memory()) {
		s.stopped = grid.StopMemory
		return nil
	}
	folded, err := c.Fold(ctx, rows, cols)
	if err != nil {
		return err
	}
	e, err := tileEngine(ctx, folded, s.opts)
	if err != nil {
		if ctx.Err() == nil { // a refusal for memory leaves the guesses
			s.stopped = grid.StopMemory
		}
		return ctx.Err()
	}
	start := indexes.Pick(folded.Presses.Cells, indexes.Inverse(e.moveIn))
	opts := s.opts.search()
	if opts.Progress != nil {
		opts.Progress = func(cost, bound int64) {
			c.bound = max(c.bound, folded.Fixed+bound)
			s.opts.Progress(Progress{min(s.best().cost, folded.Fixed+cost), s.bound()})
		}
	}
	found := e.space.Search(ctx, []minimum.Goal{{Change: e.system.Change(start), Presses: start}}, opts)
	c.bound = max(c.bound, folded.Fixed+found.Bound)
	c.work = found.Work
	if found.Stopped == grid.StopMemory {
		s.stopped = grid.StopMemory
	}
	if cost := folded.Fixed + found.Cost; cost < c.cost {
		presses := &grid.Board{Rows: rows, Cols: cols, Cells: indexes.Pick(found.Presses, e.moveIn)}
		c.Map, c.cost = folded.Unfold(presses), cost
	}
	s.report()
	return nil
}

func tileEngine(ctx context.Context, folded *chase.Folded, opts Options) (*engine, error) {
	plan, err := Compile(Rules{}, folded.Presses)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(folded.Costs, func(cost int64) bool { return cost != 1 }) {
		plan.rules.Costs = folded.Costs // which may pass grid.MaxPressCost, though their sum can't overflow
	}
	return plan.engine(ctx, opts)
}
