package toggle

import (
	"context"
	"errors"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

// errEnough unwinds a generator whose caller takes no more boards.
var errEnough = errors.New("enough boards")

// A collector passes on to the caller of Generate the boards that are new and have the symmetry that it asked for.
type collector struct {
	plan  *Plan
	opts  Options
	yield func(*grid.Board, error) bool
	seen  *boardSet
	made  int
	// group lists the isometries under which a board must be its own image. It is nil without Options.Symmetry.
	group []isometry

	// ctx is parent with the time limit, which each new board renews.
	parent, ctx context.Context
	cancel      context.CancelFunc
}

func (p *Plan) newCollector(
	ctx context.Context, opts Options, yield func(*grid.Board, error) bool,
) (*collector, error) {
	opts.Progress = nil
	c := &collector{plan: p, opts: opts, yield: yield, seen: newBoardSet(opts), parent: ctx}
	if err := opts.check(); err != nil {
		return nil, err
	}
	if opts.Symmetry != "" {
		c.group = slices.DeleteFunc(p.isometries(), func(i isometry) bool {
			return !i.within(opts.Symmetry) || !p.keepsGoal(i.image)
		})
		if len(c.group) < 2 || opts.Symmetry == SymmetryQuarterTurn && len(c.group) < 4 {
			return nil, option.Symmetry.Errorf("the outline, or its target, lacks the symmetry of %v",
				option.Symmetry.Set(opts.Symmetry))
		}
	}
	c.ctx, c.cancel = opts.limited(ctx)
	return c, nil
}

// renew starts the time limit afresh.
func (c *collector) renew() {
	c.cancel()
	c.ctx, c.cancel = c.opts.limited(c.parent)
}

// stopped returns the reason to give up, if there is one.
func (c *collector) stopped() error {
	if c.parent.Err() == nil && c.ctx.Err() != nil {
		return ErrTimeLimit
	}
	return c.parent.Err()
}

// exhausted is the error for a par of which every board has been offered.
func (c *collector) exhausted() error {
	if c.group != nil {
		return ErrNoSymmetric
	}
	return ErrExhausted
}

// leader returns the first of the cells that the symmetry gives the same colour as a cell.
func (c *collector) leader(cell int) int {
	leader := cell
	for _, isometry := range c.group {
		leader = min(leader, int(isometry.image[cell]))
	}
	return leader
}

func (c *collector) symmetric(board *grid.Board) bool {
	for _, isometry := range c.group {
		for cell, to := range isometry.image {
			if board.Cells[cell] != board.Cells[to] {
				return false
			}
		}
	}
	return true
}

// offer yields a board at the par, unless it lacks the symmetry or came before.
func (c *collector) offer(board *grid.Board) error {
	if !c.symmetric(board) {
		return c.stopped()
	}
	var upTo *Plan
	if c.opts.Distinct {
		upTo = c.plan
	}
	first, err := c.seen.add(c.parent, board, c.made, upTo)
	if err != nil {
		return err
	}
	if first < c.made {
		return c.stopped()
	}
	c.made++
	if !c.yield(board.Clone(), nil) {
		return errEnough
	}
	c.renew()
	return c.parent.Err()
}
