package scan

import (
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A stack is a band of the costs, with the same rows of the layers and of the surface.
type stack struct {
	tiles.Band
	layers  []*tiles.Band
	surface *tiles.Surface
	pending sync.WaitGroup // counts the tiles that are not done
}

func (s *Scanner) newStack(top, layers int) *stack {
	const mostCells = 8 << 20 // a huge band grows as its rows arrive, since they may never do
	band := tiles.Band{Top: top, Left: s.Origin.X, Period: s.Period, Whole: true, Room: min(s.bandRows()*s.cols, mostCells)}
	made := &stack{Band: band}
	for range layers {
		made.layers = append(made.layers, new(band))
	}
	if s.Surface != nil {
		made.surface = &tiles.Surface{}
	}
	return made
}

func (s *Scanner) filling() *stack { return s.stacks[len(s.stacks)-1] }

// dispatch hands the tiles of a stack to the crew.
func (s *Scanner) dispatch(full *stack, isLast bool) {
	if full.Rows == 0 || s.prefilter != nil && s.prefilter.RulesOut(&full.Band, s.list.Cutoff()) {
		return
	}
	if s.Hurry != nil && s.Hurry.Err() != nil {
		s.list.Hurry()
	}
	from, to := s.anchorRows(&full.Band, s.isTop, isLast)
	if s.Surface != nil {
		full.surface.Clear(max(from, 0), min(to, full.Bottom()), s.cols)
	}
	for _, tile := range s.cut(full, from, to) {
		s.crew.take(tile, &full.pending)
	}
}

// nextStack starts a stack with the last rows of another.
// It takes the memory of the oldest stack if there may be no more of them.
func (s *Scanner) nextStack(previous *stack) {
	next := s.stacks[0]
	if len(s.stacks) < s.depth {
		next = s.newStack(0, len(next.layers))
	} else {
		s.stacks = slices.Delete(s.stacks, 0, 1)
		s.retire(next)
	}
	next.Follow(previous.Band, s.reach.Dy()-1)
	for i, layer := range previous.layers {
		next.layers[i].Follow(*layer, s.reach.Dy()-1)
	}
	s.stacks, s.isTop = append(s.stacks, next), false
}

// retire waits until a stack is scanned, and reports it.
func (s *Scanner) retire(done *stack) {
	done.pending.Wait()
	if s.ctx.Err() != nil {
		return
	}
	if s.Surface != nil && len(done.surface.Costs) > 0 {
		costs, sign := done.surface.Costs, s.sign()
		for i, cost := range costs {
			costs[i] = cost*sign + 0 // never a negative zero
		}
		for start := 0; s.Period > 0 && start < len(costs); start += s.cols {
			for col := s.Period; col < s.cols; col++ {
				costs[start+col] = costs[start+col-s.Period]
			}
		}
		if err := s.Surface(&grid.Costs{Rows: len(costs) / s.cols, Cols: s.cols, Float64: costs}); err != nil {
			s.fail(err)
		}
	}
	if s.Progress != nil {
		s.Progress(done.Bottom())
	}
}
