package toggle

import (
	"context"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
)

// FewestPresses appends to fewest the proved least number of presses for each of many
// two-colour boards, or -1 for an impossible one. It counts presses whatever they cost.
// Small boards are looked up in tables. Others are searched in turn, whatever Options.Any says,
// and it is an error if the time limit passes before the last proof.
func (p *Plan) FewestPresses(ctx context.Context, fewest []int32, boards *grid.Packed, opts Options) ([]int32, error) {
	if err := p.checkPacked(boards); err != nil {
		return nil, err
	}
	e, err := p.engine(ctx, opts)
	if err != nil {
		return nil, err
	}
	if small := e.small(); small != nil {
		return small.appendFewest(fewest, boards.Words), nil
	}
	ctx, cancel := opts.limited(ctx)
	defer cancel()
	for n := range boards.Len() {
		s, err := e.solveGoals(ctx, p.unpack(boards, n))
		least := int64(-1)
		if err == nil && len(s.goals) > 0 {
			least = e.plain.Search(ctx, s.goals, opts.search()).Cost
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		fewest = append(fewest, int32(least))
	}
	return fewest, nil
}

// boardsInCache is how many one-word boards fit the first-level cache, with their images.
const boardsInCache = 512

// Beyond this nullity, a search beats trying every quiet pattern.
const smallNullity = 10

// A smallSolver solves two-colour boards whose moves and class together fit one word.
type smallSolver struct {
	// solve gives a change's presses in the low bits, and its class, 0 if solvable, above them.
	solve gf2.WordMap
	moves int
	// goals holds the image of each goal, and quiet every quiet pattern.
	goals, quiet []uint64
}

// newSmallSolver returns nil for a plan that is too large.
func (e *engine) newSmallSolver() *smallSolver {
	classCells, _ := e.sweep.ClassCells()
	moves, cells := e.system.Moves(), len(e.numberOf)
	if cells > 64 || moves+len(classCells) > 64 || e.sweep.QuietCount() > smallNullity {
		return nil
	}
	images := make([]uint64, cells)
	for i, cell := range e.cellOf {
		change := make([]uint8, e.system.Cells)
		change[i] = 1
		presses, remainder := e.sweep.Clear(change)
		images[cell] = packWord(presses) | packWord(indexes.Pick(remainder, classCells))<<moves
	}
	s := &smallSolver{solve: gf2.NewWordMap(images), moves: moves, quiet: []uint64{0}}
	for _, goal := range e.plan.goals {
		var image uint64
		for _, cell := range e.cellOf {
			image ^= images[cell] * uint64(e.plan.wanted(goal, int(cell)))
		}
		s.goals = append(s.goals, image)
	}
	for i := range e.sweep.QuietCount() {
		pattern := packWord(e.sweep.QuietPattern(i))
		for _, earlier := range s.quiet {
			s.quiet = append(s.quiet, earlier^pattern)
		}
	}
	return s
}

func (s *smallSolver) appendFewest(fewest []int32, boards []uint64) []int32 {
	fewest = slices.Grow(fewest, len(boards))
	for some := range slices.Chunk(boards, boardsInCache) {
		var images [boardsInCache]uint64
		s.solve.AddImages(images[:], 1, some)
		start := len(fewest)
		for range some {
			fewest = append(fewest, -1)
		}
		for _, goal := range s.goals {
			s.lower(fewest[start:], images[:len(some)], goal)
		}
	}
	return fewest
}

// lower takes the fewest presses to one goal into account, where -1 stands above every count.
func (s *smallSolver) lower(fewest []int32, images []uint64, goal uint64) {
	class := ^uint64(0) << s.moves
	for n, image := range images {
		if presses := image ^ goal; presses&class == 0 {
			least := uint32(fewest[n])
			for _, pattern := range s.quiet {
				least = min(least, uint32(bits.OnesCount64(presses^pattern)))
			}
			fewest[n] = int32(least)
		}
	}
}
