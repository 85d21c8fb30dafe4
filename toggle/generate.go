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
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
)

var (
	// ErrExhausted ends Generate where it has proved that no further board has the par.
	ErrExhausted = errors.New("no further board needs exactly that many presses")
	// ErrTimeLimit ends Generate where Options.TimeLimit passes with no new board.
	ErrTimeLimit = errors.New("the time limit passed with no new board")
)

// Generate lists different boards that are proved to need exactly par presses, for as long as
// the caller takes them or until it yields an error. The same seed gives the same boards,
// unless the time limit cuts a proof. It refuses rules with costs.
func (p *Plan) Generate(ctx context.Context, par int, seed uint64, opts Options) iter.Seq2[*grid.Board, error] {
	if p.moves.kind == PieceMove {
		return p.generatePieces(ctx, par, seed, opts)
	}
	return func(yield func(*grid.Board, error) bool) {
		g, err := p.newGenerator(ctx, par, seed, opts)
		if err == nil {
			defer func() { g.cancel() }()
			g.yield = yield
			err = g.run()
		}
		if err != errEnough {
			yield(nil, err)
		}
	}
}

// errEnough unwinds a generator whose caller takes no more boards.
var errEnough = errors.New("enough boards")

// A generator reaches the par by hill climbing from random presses. Where that stops finding
// new boards, it lists every candidate, which also proves that there are no more.
type generator struct {
	*engine
	par    int
	opts   Options
	curve  cost.Curve
	random *rand.Rand
	yield  func(*grid.Board, error) bool
	seen   map[string]bool
	// free lists the board's cells whose colour doesn't matter.
	free []int
	// hard is set once a proof has run out of time.
	hard bool
	// failure is why the list of candidates ended early.
	failure error

	// ctx is parent with the time limit, which each new board renews.
	parent, ctx context.Context
	cancel      context.CancelFunc
}

func (p *Plan) newGenerator(ctx context.Context, par int, seed uint64, opts Options) (*generator, error) {
	if p.rules.Costs != nil {
		return nil, option.Costs.Errorf("a par counts presses, so boards can't be generated for rules with costs")
	}
	if par < 0 {
		return nil, option.Par.Errorf("a par is 0 or more, not %d", par)
	}
	e, err := p.engine(ctx, opts)
	if err != nil {
		return nil, err
	}
	opts.Progress = nil
	g := &generator{
		engine: e, par: par, opts: opts, curve: p.pressCurve(), parent: ctx,
		random: rand.New(rand.NewPCG(seed, uint64(par))), seen: map[string]bool{},
	}
	for cell, color := range p.outline.Cells {
		if color != grid.None && e.numberOf[cell] < 0 {
			g.free = append(g.free, cell)
		}
	}
	g.ctx, g.cancel = opts.limited(ctx)
	return g, nil
}

func (g *generator) run() error {
	if int64(g.par) > g.mostPresses() {
		return ErrExhausted
	}
	everyChange, work := g.candidates()
	// Climb until the failures have cost about as much as listing the candidates would.
	for misses := 0; everyChange == nil || float64(misses) < 32+work; misses++ {
		before := len(g.seen)
		board, err := g.climb()
		if err == nil && board != nil {
			err = g.offer(board)
		}
		if err != nil {
			return err
		}
		if len(g.seen) > before {
			misses = 0
		}
	}
	for change := range everyChange {
		if err := g.offerEvery(change); err != nil {
			return err
		}
	}
	if g.hard {
		return ErrTimeLimit
	}
	return cmp.Or(g.stopped(), g.failure, ErrExhausted)
}

// stopped returns the reason to give up, if there is one.
func (g *generator) stopped() error {
	if g.parent.Err() == nil && g.ctx.Err() != nil {
		return ErrTimeLimit
	}
	return g.parent.Err()
}

// offer yields a board at the par, unless it came before.
func (g *generator) offer(board *grid.Board) error {
	key := string(board.Cells)
	if g.seen[key] {
		return nil
	}
	bytes := float64(len(g.seen)) * float64(len(key)+64)
	if err := g.opts.checkMemory("telling so many boards apart", bytes); err != nil {
		return err
	}
	g.seen[key] = true
	if !g.yield(board.Clone(), nil) {
		return errEnough
	}
	g.cancel()
	g.ctx, g.cancel = g.opts.limited(g.parent)
	return nil
}

// boardBefore returns the board that a change of the system brings to a goal, with its free cells at 0.
func (g *generator) boardBefore(change []uint8, goal int) *grid.Board {
	board, colors := g.plan.Outline(), g.system.Colors
	change = g.basis.Decode(change)
	for i, cell := range g.cellOf {
		board.Cells[cell] = uint8((int(g.plan.wanted(goal, int(cell))) + colors - int(change[i])) % colors)
	}
	return board
}

// A proof is a board's cheapest solution.
type proof struct {
	goal, count int
	presses     []uint8
}

// prove finds a board's cheapest solution, starting from known presses to a goal if there are
// any. It returns nil where that takes a quarter of the time limit, so that others get a turn.
func (g *generator) prove(board *grid.Board, goal int, known []uint8) (*proof, error) {
	s, err := g.solveGoals(g.ctx, board)
	if err != nil {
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
