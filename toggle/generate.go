package toggle

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle/internal/covering"
)

var (
	// ErrExhausted ends Generate where it has proved that no further board has the par.
	// If there was none at all, no higher par has a board either.
	ErrExhausted = errors.New("no further board needs exactly that many presses")
	// ErrNoSymmetric ends Generate where it has proved that no further board has the par and Options.Symmetry.
	// Higher pars may have such boards.
	ErrNoSymmetric = errors.New("no further board of that symmetry needs exactly that many presses")
	// ErrTimeLimit ends Generate where Options.TimeLimit passes with no new board.
	ErrTimeLimit = errors.New("the time limit passed with no new board")
)

// Generate lists different boards that are proved to need exactly par presses, for as long as
// the caller takes them or until it yields an error. The same seed gives the same boards,
// unless the time limit cuts a proof. It heeds Options.Symmetry and Distinct, and refuses rules with costs.
func (p *Plan) Generate(ctx context.Context, par int, seed uint64, opts Options) iter.Seq2[*grid.Board, error] {
	return func(yield func(*grid.Board, error) bool) {
		c, err := p.newCollector(ctx, opts, yield)
		if err == nil {
			defer func() { c.cancel() }()
			generate := c.generateByPresses
			if p.moves.kind == PieceMove {
				generate = c.generateByPieces
			}
			err = generate(par, rand.New(rand.NewPCG(seed, uint64(par))))
		}
		if err != errEnough {
			yield(nil, err)
		}
	}
}

// A generator has three ways to a par. It climbs up from random presses (climb.go). Where that is slow, it also
// comes down from the hardest boards. Where neither finds new boards, it lists every candidate
// (candidates.go), which also proves that there are no more.
type generator struct {
	*engine
	*collector
	scrambler
	plan *Plan
	par  int
	// free lists the board's cells whose colour doesn't matter.
	free []int
	// orbits lists the sets of moves that make a symmetric change together. It is nil without a symmetry.
	orbits [][]int32
	// onlyOrbits says that every symmetric board at the par is solved by whole orbits.
	onlyOrbits bool

	// These are nil until the generator needs the worst case. The field search is still looking for
	// a board at or above the par, and reached is the last search that found one.
	goalSystem      *goalSystem
	code            *covering.Code
	search, reached *covering.Search
}

func (c *collector) generateByPresses(par int, random *rand.Rand) error {
	if c.plan.rules.Costs != nil {
		return option.Costs.Errorf("a par counts presses, so no boards are generated under %v", option.Costs)
	}
	if par < 0 {
		return option.Par.Errorf("a par is 0 or more, not %d", par)
	}
	e, err := c.plan.engine(c.parent, c.opts)
	if err != nil {
		return err
	}
	g := &generator{engine: e, collector: c, scrambler: e.newScrambler(random), plan: c.plan, par: par}
	for cell, color := range c.plan.outline.Cells {
		if color != grid.None && e.numberOf[cell] < 0 {
			g.free = append(g.free, cell)
		}
	}
	c.renew()
	return g.run()
}

// run offers boards until the caller has enough or there are no more, and returns the error that says which.
func (g *generator) run() error {
	if err := g.checkPar(); err != nil {
		return err
	}
	if g.group != nil {
		if err := g.findOrbits(); err != nil {
			return err
		}
	}
	const quickList = leastPatience + 256 // a list of candidates that comes so soon needs no descent
	list, patience := g.candidates()
	mayDescend, descends := g.group == nil && (list == nil || patience > quickList), false
	for misses := 0; list == nil || float64(misses) < patience; misses++ {
		before := g.made
		err := g.climb()
		descends = descends || mayDescend && (misses > 2 || g.hard)
		if err == nil && descends && g.made == before {
			err = g.descend(list == nil)
		}
		if err := cmp.Or(err, g.stopped()); err != nil {
			return err
		}
		if g.made > before {
			misses = 0
		}
	}
	g.hard = false // the list has the boards again whose proofs ran out of time
	if err := list(); err != nil {
		return err
	}
	if g.hard {
		return ErrTimeLimit
	}
	return cmp.Or(g.stopped(), g.exhausted())
}

// checkPar returns ErrExhausted for a par that a bound without any search rules out.
func (g *generator) checkPar() error {
	if int64(g.par) > g.toColor.mostPresses() {
		return ErrExhausted
	}
	var curveSum int64
	for _, presses := range g.curve {
		curveSum += presses
	}
	// The bound from the quiet patterns is never below the mean number of random presses.
	if int64(g.par*len(g.curve)) <= int64(g.system.Moves())*curveSum {
		return nil
	}
	if err := g.readCode(); err != nil {
		return err
	}
	if _, high := g.code.NewSearch(0).Range(); int64(g.par) > high {
		return ErrExhausted
	}
	return nil
}

// readCode reads the quiet patterns for the search for the worst case, once.
func (g *generator) readCode() (err error) {
	if g.code != nil {
		return nil
	}
	g.goalSystem, err = g.toGoal(g.parent, g.opts)
	if err == nil {
		g.code = g.goalSystem.code(g.ctx, g.curve, nil, g.opts)
	}
	return err
}

// descend does a round of the search for the worst case. Any part of a cheapest solution is a cheapest
// solution too, so once the search has passed the par, taking presses away leaves a board at the par.
// With onlyHope, no list of candidates waits for its turn, so the search may take all the time.
func (g *generator) descend(onlyHope bool) error {
	if err := g.readCode(); err != nil {
		return err
	}
	if g.search == nil {
		g.search = g.code.NewSearch(g.random.Uint64())
	}
	g.search.Round(g.ctx)
	switch low, high := g.search.Range(); {
	case high < int64(g.par):
		return ErrExhausted
	case low >= int64(g.par):
		g.reached, g.search = g.search, nil // a fresh search gives the next board other presses
	case onlyHope && g.search.Guess() != nil:
		return g.offerPartOf(g.ascend())
	case g.reached == nil || g.search.Rounds() <= g.reached.Rounds()+2:
		return nil
	}
	return g.offerPartOf(g.reached.Hardest())
}

// ascend climbs as Analyze does where the quiet patterns are too many for rounds, until it has passed the par.
func (g *generator) ascend() []uint8 {
	s := newWorstSearch(g.goalSystem, false, g.opts)
	s.scrambler, s.high = g.scrambler, int64(g.par)
	s.narrow(g.ctx, g.search, 0)
	s.climb(g.ctx, g.search.Guess())
	return s.hardest
}

// offerPartOf takes presses away at random down to the par, and offers their board if that is proved to have the par.
func (g *generator) offerPartOf(presses []uint8) error {
	if g.plain.Cost(presses) < int64(g.par) {
		return nil
	}
	for excess := g.plain.Cost(presses) - int64(g.par); excess > 0; {
		move := g.random.IntN(len(presses))
		if times := g.plan.times(presses[move]); times != 0 {
			presses[move] = uint8(modulo(times-cmp.Compare(times, 0), len(g.curve)))
			excess--
		}
	}
	goal := g.randomGoal()
	board := g.boardBefore(g.plan, presses, goal)
	best, err := g.prove(board, goal, presses)
	if best == nil || best.count != g.par {
		return err
	}
	return g.offerRecolored(board)
}

func (g *generator) randomGoal() int { return g.plan.goals[g.random.IntN(len(g.plan.goals))] }

// offerRecolored offers a board at the par, with random colours on the cells that don't matter.
func (g *generator) offerRecolored(board *grid.Board) error {
	for _, cell := range g.free {
		board.Cells[cell] = uint8(g.random.IntN(len(g.curve)))
		board.Cells[cell] = board.Cells[g.leader(cell)]
	}
	return g.offer(board)
}

// A proof is a board's cheapest solution.
type proof struct {
	goal, count int
	presses     []uint8
}

// prove finds a board's cheapest solution, starting from known presses to a goal if there are any. It returns
// nil for an impossible board, and where the proof takes a quarter of the time limit, so that others get a turn.
func (g *generator) prove(board *grid.Board, goal int, known []uint8) (*proof, error) {
	s, err := g.solveGoals(g.ctx, board)
	if err != nil || len(s.goals) == 0 {
		return nil, g.stopped()
	}
	if known != nil {
		s.goals[slices.Index(s.colors, goal)].Presses = known
	}
	ctx, cancel := Options{TimeLimit: g.opts.TimeLimit / 4}.limited(g.ctx)
	defer cancel()
	best := g.plain.Search(ctx, s.goals, g.opts.search())
	if err := g.stopped(); err != nil {
		return nil, err
	}
	if best.Bound < best.Cost {
		g.hard = true
		return nil, nil
	}
	return &proof{s.colors[best.Goal], int(best.Cost), best.Presses}, nil
}
