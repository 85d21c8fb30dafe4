package blocks

import (
	"image"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A frame says how the planes of a tile are laid out. All the gauges of a worker share it.
type frame struct {
	side        int // of a block, in cells
	blockStride int // of a plane with an entry for each block
	tableStride int // of a plane with an entry for each cell
	tileRows    int
	// These are the least and the greatest weight of a shape.
	lightest, heaviest float64
}

func newFrame(tileSize image.Point, side int) frame {
	return frame{
		side: side, tileRows: tileSize.Y,
		blockStride: strideFor(ceilDiv(tileSize.X, side) + 2), tableStride: strideFor(tileSize.X + 1),
	}
}

func (f *frame) blocksIn(size image.Point) image.Point {
	return image.Pt(ceilDiv(size.X, f.side), ceilDiv(size.Y, f.side))
}

// squareTaps are those of 2x2 blocks, which hold a block's cells however far it is shifted within one block.
func (f *frame) squareTaps() []tap {
	return []tap{{0, 1}, {1, 1}, {f.blockStride, 1}, {f.blockStride + 1, 1}}
}

// A stencil is a shape as taps on the planes of a frame. Each list of taps is made when it is first needed.
//
// The sites whose positions lie in one block all cover the blocks of the shape's core,
// and cover no block outside its reach.
type stencil struct {
	*tiles.Shape
	*frame
	weights, reach, core, solidCore []tap // on blocks
	runs, spans, levels             []tap // on cells
	runError                        float64
}

// weightTaps sum the shape's weights by blocks, for the position at the corner of a block.
func (s *stencil) weightTaps() []tap {
	if s.weights == nil {
		blocks := s.blocksIn(s.Box.Size())
		s.weights = s.blockTaps(s.blockWeights(blocks), blocks.X)
	}
	return s.weights
}

func (s *stencil) blockWeights(blocks image.Point) []float64 {
	weights := make([]float64, blocks.X*blocks.Y)
	for _, run := range s.Runs {
		row := weights[(run.Row-s.Box.Min.Y)/s.side*blocks.X:]
		for from, to := run.From-s.Box.Min.X, run.To-s.Box.Min.X; from < to; {
			end := min(to, (from/s.side+1)*s.side)
			row[from/s.side] += float64(run.Weight * float64(end-from))
			from = end
		}
	}
	return weights
}

// blockTaps returns a tap for each weight above 0, in rows of so many blocks. The list is never nil.
func (s *stencil) blockTaps(weights []float64, cols int) []tap {
	taps := make([]tap, 0, len(weights))
	for i, weight := range weights {
		if weight > 0 {
			taps = append(taps, tap{i/cols*s.blockStride + i%cols, weight})
		}
	}
	return taps
}

// reachTaps list the blocks of the reach.
func (s *stencil) reachTaps() []tap {
	if s.reach == nil {
		for _, shift := range s.squareTaps() {
			for _, block := range s.weightTaps() {
				s.reach = append(s.reach, tap{block.offset + shift.offset, 1})
			}
		}
		slices.SortFunc(s.reach, byOffset)
		s.reach = slices.Compact(s.reach)
	}
	return s.reach
}

// coreTaps list the blocks of the core. There may be none.
func (s *stencil) coreTaps() []tap {
	if s.core == nil {
		s.core = s.coreOf(s.Spans())
	}
	return s.core
}

// solidCoreTaps list the core of those cells that weigh 1 at least.
func (s *stencil) solidCoreTaps() []tap {
	if s.solidCore == nil {
		isLight := func(run tiles.Run) bool { return run.Weight < 1 }
		solid := tiles.Shape{Runs: slices.DeleteFunc(slices.Clone(s.Runs), isLight)}
		s.solidCore = s.coreOf(solid.Spans())
	}
	return s.solidCore
}

// coreOf lists the blocks that some spans of the shape cover wholly, at every position within a block.
func (s *stencil) coreOf(spans []tiles.Run) []tap {
	blocks := s.blocksIn(s.Box.Size())
	// A block needs a span across it in each of its own rows, and in the side-1 rows above it.
	rowsCovered := make([]float64, blocks.X*(blocks.Y+1))
	for _, span := range spans {
		row, from, to := span.Row-s.Box.Min.Y, span.From-s.Box.Min.X, span.To-s.Box.Min.X
		for x := ceilDiv(from+s.side-1, s.side); (x+1)*s.side <= to; x++ {
			rowsCovered[row/s.side*blocks.X+x]++
			if row%s.side > 0 {
				rowsCovered[(row/s.side+1)*blocks.X+x]++
			}
		}
	}
	for i := range rowsCovered {
		rowsCovered[i] -= float64(2*s.side - 2) // which leaves 1 where all 2*side-1 rows are covered
	}
	return s.blockTaps(rowsCovered, blocks.X)
}

// runTaps sum the cells times their weights, on a table of prefixes: its entry x adds up a row's first x cells.
// They also set runError, which bounds the rounding in that sum as a share of the table's largest entry.
func (s *stencil) runTaps() []tap {
	if s.runs == nil {
		s.runs = s.prefixTaps(s.Runs)
		var weights float64
		for _, t := range s.runs {
			weights += max(t.weight, -t.weight)
		}
		s.runError = epsilon * (4*s.Weight + float64(float64(len(s.runs)+4)*weights))
	}
	return s.runs
}

// spanTaps sum the cells without their weights, on a table of prefixes.
func (s *stencil) spanTaps() []tap {
	if s.spans == nil {
		s.spans = s.prefixTaps(s.Spans())
	}
	return s.spans
}

func (s *stencil) prefixTaps(runs []tiles.Run) (taps []tap) {
	for _, run := range runs {
		start := (run.Row-s.Box.Min.Y)*s.tableStride + run.From - s.Box.Min.X
		if last := len(taps) - 1; last >= 0 && taps[last].offset == start {
			taps[last].weight -= run.Weight
		} else {
			taps = append(taps, tap{start, -run.Weight})
		}
		taps = append(taps, tap{start + run.To - run.From, run.Weight})
	}
	return taps
}
