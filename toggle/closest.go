package toggle

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum"
	"github.com/gridstamp/gridstamp/toggle/internal/nearest"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// A closestSearch leaves the fewest cells of an impossible board wrong, with the cheapest presses.
//
// It takes the first of three ways that applies. Rules that make a small switchboard are solved by transforms.
// Where few cells are wrong, as on any board with few classes, syndrome decoding lists every least set of wrong
// cells, and the rest of the board is solved for each set. Otherwise each cell gets a slack move that costs more
// than all real presses together, and one search minimises both the wrong cells and the cost.
type closestSearch struct {
	*engine
	opts  Options
	ring  *zmod.Ring
	order minimum.Order
	// changes holds the change to each goal of the plan.
	changes [][]uint8

	best nearSolution
	// No presses leave fewer than wrongBound cells wrong, and none that leave at most
	// best.wrong cost less than bound.
	wrongBound, bound int64
	stopped           grid.Stop
}

// A nearSolution brings all but some cells to the plan's goal with that index.
type nearSolution struct {
	goal        int
	presses     []uint8
	wrong, cost int64
}

const (
	// The decoder's look-ups take about 3 ns each. It gets the larger number of them only where
	// there are too many solvable boards for the search with slack moves to try them all.
	fewLookups, manyLookups = 1 << 23, 1 << 29
	enumerableBits          = 64
	// correctionBytes is how much of the corrections' changes and presses go to one search.
	correctionBytes = 1 << 16
)

// solveClosest takes a board that can reach no goal, and returns the best it has when ctx ends.
func (e *engine) solveClosest(ctx context.Context, board *grid.Board, opts Options) (*Result, error) {
	s := &closestSearch{engine: e, opts: opts, ring: zmod.New(e.system.Colors), order: e.lexOrder(), wrongBound: 1}
	s.best.wrong = math.MaxInt64
	for goal, color := range e.plan.goals {
		s.changes = append(s.changes, e.change(board, color))
		s.offer(goal, make([]uint8, e.system.Moves()))
		s.offer(goal, s.clearAllButClass(s.changes[goal]))
	}
	if !s.solveDirectly(ctx) && !(opts.Any && s.wrongBound == s.best.wrong) {
		if err := s.searchWithSlack(ctx); err != nil {
			return nil, err
		}
	}
	return s.result(), nil
}

// solveDirectly reports whether it has ended the search. If not, it has narrowed the gap between the fewest
// wrong cells found and wrongBound, and has left half the time for the search with slack moves.
func (s *closestSearch) solveDirectly(ctx context.Context) bool {
	var switchboard *nearest.Switchboard
	if s.basis == nil {
		switchboard = nearest.NewSwitchboard(s.system, s.plan.pressCosts(s.costs))
	}
	if switchboard != nil && s.solveSwitchboard(ctx, switchboard) {
		return true
	}
	trying, cancel := deadline.Share(ctx, 0.5)
	defer cancel()
	if switchboard != nil {
		s.raiseWrongBound(func(change []uint8) int64 { return switchboard.Bound(trying, change, s.spareMemory()) })
		s.descend(trying)
	}
	var decoder *linear.Decoder
	if s.system.DecoderBytes() <= float64(s.spareMemory()) {
		decoder, _ = s.sweep.NewDecoder(trying) // which fails only when time is up
	}
	if s.decode(ctx, trying, decoder, fewLookups) {
		return true
	}
	s.useCertificates(trying)
	if switchboard == nil && s.basis == nil && s.wrongBound < s.best.wrong {
		s.descend(trying)
	}
	return s.sweep.SolvableBits() > enumerableBits && s.decode(ctx, trying, decoder, manyLookups)
}

func (s *closestSearch) spareMemory() int64 { return s.opts.memory() - s.bytes }

// solveSwitchboard reports whether it has found the fewest wrong cells and their least cost.
func (s *closestSearch) solveSwitchboard(ctx context.Context, switchboard *nearest.Switchboard) bool {
	for goal, change := range s.changes {
		best := switchboard.Best(ctx, change, s.order.Times, s.spareMemory())
		if best == nil {
			return false
		}
		for presses := range best {
			s.offer(goal, presses)
			if !s.opts.Lex {
				break
			}
			if ctx.Err() != nil {
				s.stopped = deadline.Stop(ctx)
				break
			}
		}
	}
	s.wrongBound, s.bound = s.best.wrong, s.best.cost
	return true
}

func (s *closestSearch) descend(ctx context.Context) {
	for goal, change := range s.changes {
		if presses := nearest.Descend(ctx, s.system, change); presses != nil {
			s.offer(goal, presses)
		}
	}
}

func (s *closestSearch) useCertificates(ctx context.Context) {
	certificates := nearest.NewCertificates(ctx, s.system, s.sweep, s.basis, s.spareMemory())
	if certificates == nil {
		return
	}
	s.raiseWrongBound(func(change []uint8) int64 { return certificates.Bound(ctx, change) })
	for goal, change := range s.changes {
		for repaired := range certificates.Repaired(ctx, change) {
			s.offer(goal, s.clearAllButClass(repaired))
		}
	}
}

// raiseWrongBound takes a bound on the wrong cells of each change. The least of those holds for the board.
func (s *closestSearch) raiseWrongBound(bound func(change []uint8) int64) {
	least := s.best.wrong
	for _, change := range s.changes {
		least = min(least, bound(change))
	}
	s.wrongBound = max(s.wrongBound, least)
}

// clearAllButClass returns presses that leave only the cells wrong that the sweep can't clear.
func (s *closestSearch) clearAllButClass(change []uint8) []uint8 {
	presses, _ := s.sweep.Clear(change)
	return presses
}

// shortfall returns what some presses fail to add to each cell on the way to a goal.
func (s *closestSearch) shortfall(goal int, presses []uint8) []uint8 {
	return s.ring.Difference(s.changes[goal], s.changeOf(presses))
}

// offer keeps some presses if they are the best so far.
func (s *closestSearch) offer(goal int, presses []uint8) {
	wrong := s.system.Cells - bytes.Count(s.shortfall(goal, presses), []byte{0})
	near := nearSolution{goal, presses, int64(wrong), s.space.Cost(presses)}
	rank := cmp.Or(cmp.Compare(near.wrong, s.best.wrong), cmp.Compare(near.cost, s.best.cost))
	if rank < 0 || rank == 0 && s.opts.Lex && s.order.Before(presses, s.best.presses) {
		s.best = near
	}
}

// decode reports whether it has found the fewest wrong cells, within so many look-ups and before trying ends.
// It then searches for their cheapest presses until ctx ends. It raises wrongBound in any case.
func (s *closestSearch) decode(ctx, trying context.Context, decoder *linear.Decoder, lookups float64) bool {
	for ; decoder != nil && decoder.Work(int(s.wrongBound))*float64(len(s.changes)) <= lookups; s.wrongBound++ {
		if s.correctable(trying, decoder) {
			s.searchCorrections(ctx, decoder)
			return true
		}
		if trying.Err() != nil {
			break
		}
	}
	return false
}

// correctable reports whether wrongBound cells are enough, and offers the presses that show it.
func (s *closestSearch) correctable(ctx context.Context, decoder *linear.Decoder) bool {
	for goal, change := range s.changes {
		for correction := range decoder.Corrections(ctx, change, int(s.wrongBound)) {
			s.offer(goal, correction.Presses)
			return true
		}
	}
	return false
}

// searchCorrections finds the cheapest presses for every way to leave wrongBound cells wrong.
func (s *closestSearch) searchCorrections(ctx context.Context, decoder *linear.Decoder) {
	if s.opts.Any {
		return
	}
	opts := s.opts
	opts.Progress = nil // the bound of some corrections is none for the others
	bound := int64(math.MaxInt64)
	var batch []minimum.Goal
	search := func(goal int) {
		if len(batch) > 0 {
			found := s.search(ctx, s.space, batch, opts)
			s.offer(goal, found.Presses)
			bound, batch = min(bound, found.Bound), nil
			if found.Stopped != "" {
				s.stopped = found.Stopped
			}
		}
	}
	for goal, change := range s.changes {
		for correction := range decoder.Corrections(ctx, change, int(s.wrongBound)) {
			batch = append(batch, s.goalOf(correction.Change, correction.Presses))
			if len(batch)*(s.system.Cells+s.system.Moves()) >= correctionBytes {
				search(goal)
			}
		}
		search(goal)
	}
	if ctx.Err() == nil {
		s.bound = bound
	} else if s.stopped == "" {
		s.stopped = deadline.Stop(ctx)
	}
}

func (s *closestSearch) searchWithSlack(ctx context.Context) error {
	costs, slackPrice, err := s.slackCosts()
	if err != nil {
		return err
	}
	system := s.system.WithSlack(s.basis)
	sweep, err := newSweep(ctx, system, 2*s.bytes, s.opts)
	if err != nil {
		s.stopped = deadline.Stop(ctx)
		if _, refused := errors.AsType[*linear.MemoryError](err); refused {
			s.stopped = grid.StopMemory
		}
		return nil
	}
	var goals []minimum.Goal
	for goal, change := range s.changes {
		presses := s.best.presses
		if goal != s.best.goal {
			presses = s.clearAllButClass(change)
		}
		goals = append(goals, s.goalOf(change, slices.Concat(presses, s.shortfall(goal, presses))))
	}
	opts := s.opts
	opts.Any, opts.Progress = false, nil // these costs are not the user's
	found := s.search(ctx, minimum.NewSpace(system, sweep, costs, minimum.Hints{}), goals, opts)
	s.offer(found.Goal, found.Presses[:s.system.Moves()])
	// Every solution has slackPrice*wrong + cost >= found.Bound, with its cost below slackPrice.
	s.wrongBound = max(s.wrongBound, found.Bound/slackPrice)
	s.bound, s.stopped = max(found.Bound-slackPrice*s.best.wrong, 0), found.Stopped
	return nil
}

// slackCosts prices the real moves as the rules do, and then the slack moves.
func (s *closestSearch) slackCosts() (costs cost.Table, slackPrice int64, err error) {
	moves, cells, curve := s.system.Moves(), s.system.Cells, s.plan.pressCurve()
	prices := s.costs
	if prices == nil {
		prices = slices.Repeat([]int64{1}, moves)
	}
	var total int64
	for _, price := range prices {
		total += price
	}
	if (float64(total)*float64(slices.Max(curve))+1)*float64(cells+1) >= cost.MaxTotal {
		return costs, 0, option.Costs.Errorf("the costs are too large to weigh against %d cells under %v; "+
			"scale them down", cells, option.Closest)
	}
	slackPrice = total*slices.Max(curve) + 1
	return cost.Table{
		Prices:  slices.Concat(prices, slices.Repeat([]int64{slackPrice}, cells)),
		Curves:  []cost.Curve{curve, cost.Flat(s.system.Colors)},
		CurveOf: slices.Concat(make([]int32, moves), slices.Repeat([]int32{1}, cells)),
	}, slackPrice, nil
}

func (s *closestSearch) result() *Result {
	found := minimum.Result{Presses: s.best.presses, Bound: s.bound, Stopped: s.stopped}
	result := s.solution(s.plan.goals[s.best.goal], found)
	result.Wrong, result.WrongBound, result.WrongCells = s.best.wrong, s.wrongBound, [][2]int{}
	for cell := range s.cells(s.shortfall(s.best.goal, s.best.presses)) {
		result.WrongCells = append(result.WrongCells, [2]int{cell.Row, cell.Col})
	}
	switch {
	case result.WrongBound < result.Wrong:
		result.Status = Feasible
	case result.Bound == result.Cost && !s.opts.Lex:
		result.Status, result.Stopped = Optimal, ""
	}
	return result
}
