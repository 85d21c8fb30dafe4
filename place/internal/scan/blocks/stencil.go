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
	greatestWeight                  float64 // of a cell
	weights, reach, core, solidCore []tap   // on blocks
	levels                          []tap   // on cells
	runs, spans, solid              *prefixSum
	roughShapes                     [roundings]roughShape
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

// solidSpans returns the spans of the solid cells, which weigh 1 at least.
func (s *stencil) solidSpans() []tiles.Run {
	isLight := func(run tiles.Run) bool { return run.Weight < 1 }
	return (&tiles.Shape{Runs: slices.DeleteFunc(slices.Clone(s.Runs), isLight)}).Spans()
}

// solidCoreTaps list the core of the solid cells.
func (s *stencil) solidCoreTaps() []tap {
	if s.solidCore == nil {
		s.solidCore = s.coreOf(s.solidSpans())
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

// A prefixSum sums some cells on a table of prefixes, whose entry x adds up the first x cells of its row.
type prefixSum struct {
	taps     []tap
	weight   float64 // of the cells
	rounding float64 // bounds the error of the sum, as a share of the table's largest entry
}

// runTaps sum the cells times their weights.
func (s *stencil) runTaps() *prefixSum {
	if s.runs == nil {
		s.runs = s.prefixSum(s.Runs)
	}
	return s.runs
}

// spanTaps sum the cells without their weights.
func (s *stencil) spanTaps() *prefixSum {
	if s.spans == nil {
		s.spans = s.prefixSum(s.Spans())
	}
	return s.spans
}

// solidTaps sum the solid cells without their weights.
func (s *stencil) solidTaps() *prefixSum {
	if s.solid == nil {
		s.solid = s.prefixSum(s.solidSpans())
	}
	return s.solid
}

func (s *stencil) prefixSum(runs []tiles.Run) *prefixSum {
	sum := &prefixSum{taps: make([]tap, 0, 2*len(runs))}
	for _, run := range runs {
		start := (run.Row-s.Box.Min.Y)*s.tableStride + run.From - s.Box.Min.X
		if last := len(sum.taps) - 1; last >= 0 && sum.taps[last].offset == start {
			sum.taps[last].weight -= run.Weight
		} else {
			sum.taps = append(sum.taps, tap{start, -run.Weight})
		}
		sum.taps = append(sum.taps, tap{start + run.To - run.From, run.Weight})
		sum.weight += float64(run.Weight * float64(run.To-run.From))
	}
	var sizes float64
	for _, t := range sum.taps {
		sizes += max(t.weight, -t.weight)
	}
	sum.rounding = epsilon * (4*sum.weight + float64(float64(len(sum.taps)+4)*sizes))
	return sum
}
