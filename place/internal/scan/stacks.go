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
	// A huge band grows as its rows arrive, since they may never do. So does a narrow band, as of a small parcel.
	const mostCells, fewestCols = 8 << 20, 256
	band := tiles.Band{Top: top, Left: s.Origin.X, Period: s.Period, Whole: true}
	if s.cols >= fewestCols {
		band.Room = min(s.bandRows()*s.cols, mostCells)
	}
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

// passOver tries the prefilter on a stack and its next rows, before those are copied. If that rules all their
// sites out, it starts the next stack, and reports true.
func (s *Scanner) passOver(held *stack, next grid.Costs) bool {
	overlap := s.reach.Dy() - 1
	isWorthIt := s.ruledOutLast && next.Rows >= overlap && 2*(held.Rows+next.Rows) >= s.bandRows()+overlap
	if !isWorthIt {
		return false
	}
	both := held.Band
	both.Rows, both.Whole = both.Rows+next.Rows, both.Whole && tiles.IsWhole(&next)
	both.Pieces = append(slices.Clip(both.Pieces), next)
	if !s.rulesOut(&both) {
		return false
	}
	s.nextStack(both, nil)
	return true
}

// rulesOut reports whether the prefilter spares the scan of a band.
func (s *Scanner) rulesOut(band *tiles.Band) bool {
	s.ruledOutLast = s.prefilter != nil && s.prefilter.RulesOut(band.Pieces, s.list.Cutoff())
	return s.ruledOutLast
}

// dispatch hands the tiles of a stack to the crew.
func (s *Scanner) dispatch(full *stack, isLast bool) {
	if full.Rows == 0 || s.rulesOut(&full.Band) {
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

// nextStack starts a stack with the last rows of a band and its layers.
// It takes the memory of the oldest stack if there may be no more of them.
func (s *Scanner) nextStack(previous tiles.Band, layers []*tiles.Band) {
	next := s.stacks[0]
	if len(s.stacks) < s.depth {
		next = s.newStack(0, len(next.layers))
	} else {
		s.stacks = slices.Delete(s.stacks, 0, 1)
		s.retire(next)
	}
	next.Follow(previous, s.reach.Dy()-1)
	for i, layer := range layers {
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
