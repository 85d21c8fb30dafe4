package toggle

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
)

// An encoding is a topology's way to write its moves into a linear system.
type encoding struct {
	// terms lists a move's entries in the system. It is topology.touches, except that
	// cell len(outline.Cells)+g stands for group g of the system, such as a whole row.
	terms termsFunc
	// stencils is nil, or has a quicker form of terms for each picture.
	stencils []stencil
	// addGroups, if not nil, gives the system its groups once its cells are numbered.
	addGroups func(n *numbering)
	// entries is at least the number of terms of all moves together.
	entries float64
	// differences says that a term adds to its cell and all later ones. Its cell may be one past the last.
	differences bool
	// rectangular says that the anchors are the squares of a rectangle. The order along its long side
	// then gives the sweep a narrow front, and the search can use the rectangle's geometry.
	rectangular bool
	// lines is nil, or says for each picture which anchors have the same effect.
	lines []lines
}

// Lines part the anchors into the board's rows or its columns. The zero value parts nothing.
type lines struct{ count, stride int }

// of returns the line that an anchor lies on.
func (l lines) of(anchor int) int { return anchor / l.stride % l.count }

// A numbering is a plan's linear system, with the numbers that it gives to the cells that matter
// and to the allowed moves. Both are numbered in the order of the sweep.
type numbering struct {
	system *linear.System
	// basis is nil unless the system holds the differences between consecutive cells.
	basis *linear.Differences
	// cellOf and numberOf map between the numbered cells and the board's, with -1 for none.
	cellOf, numberOf []int32
	// moveIn holds the move in each slot of the moveSet, or -1.
	moveIn []int32
	// costs prices each move, or is nil.
	costs []int64
	// quarters holds each anchor's colour on a chessboard and its row's parity, a hint for the search. It may be nil.
	quarters []uint8
	// bytes is at least the size of all this.
	bytes int64
}

// number writes the plan's moves into a linear system, if the memory limit allows.
func (p *Plan) number(ctx context.Context, opts Options) (*numbering, error) {
	set, cells := &p.moves, len(p.outline.Cells)
	code := &set.encoding
	bytes := 5*code.entries + 4*float64(set.slots()) + 13*float64(set.mostMoves()) + 8*float64(cells)
	// The sweep is counted now, so that a board too large for it is refused before any work.
	needed := bytes + float64(linear.LeastBytes(cells, set.mostMoves()))
	if !code.rectangular {
		needed += 3 * bytes // for renumbering
	}
	if err := opts.checkMemory("the list of moves", needed); err != nil {
		return nil, err
	}
	if max(code.entries, float64(set.slots())) > math.MaxInt32 {
		return nil, fmt.Errorf("the moves touch %.0f cells in all, and the limit is %d", code.entries, math.MaxInt32)
	}
	n := &numbering{moveIn: slices.Repeat([]int32{-1}, set.slots()), bytes: int64(bytes)}
	n.numberCells(p)
	n.system = &linear.System{
		Colors: p.rules.Colors, Cells: len(n.cellOf), Start: make([]int32, 1, set.mostMoves()+1),
		Cell: make([]int32, 0, int(code.entries)), Amount: make([]uint8, 0, int(code.entries)),
	}
	if code.addGroups != nil {
		code.addGroups(n)
	}
	if err := n.addMoves(ctx, set); err != nil {
		return nil, err
	}
	if code.differences || !code.rectangular && n.system.Cells > mostUnorderedCells {
		n.reorder(code.differences)
	}
	return n, nil
}

// Up to this many cells any order is quick, so they keep the one that the user gave.
const mostUnorderedCells = 256

// reorder renumbers the system for a narrow sweep.
func (n *numbering) reorder(differences bool) {
	cells, moves := n.system.NarrowOrder()
	n.system = n.system.Renumbered(cells, moves)
	if differences {
		n.basis = linear.NewDifferences(n.system.Colors, indexes.Inverse(cells))
	} else {
		n.cellOf = indexes.Pick(n.cellOf, cells)
		indexes.Renumber(n.numberOf, cells)
	}
	indexes.Renumber(n.moveIn, moves)
	n.costs = indexes.Pick(n.costs, moves)
}

// alongLongSide yields every row and column of a rectangle, one short line after another.
func alongLongSide(rows, cols int) iter.Seq2[int, int] {
	return func(yield func(row, col int) bool) {
		for line := range max(rows, cols) {
			for step := range min(rows, cols) {
				row, col := line, step
				if cols > rows {
					row, col = step, line
				}
				if !yield(row, col) {
					return
				}
			}
		}
	}
}

func (n *numbering) numberCells(p *Plan) {
	n.cellOf, n.numberOf = make([]int32, 0, len(p.outline.Cells)), make([]int32, len(p.outline.Cells))
	for row, col := range alongLongSide(p.outline.Rows, p.outline.Cols) {
		cell := row*p.outline.Cols + col
		n.numberOf[cell] = -1
		if p.wanted(p.goals[0], cell) != grid.None {
			n.numberOf[cell] = int32(len(n.cellOf))
			n.cellOf = append(n.cellOf, int32(cell))
		}
	}
}

func (n *numbering) addMoves(ctx context.Context, set *moveSet) error {
	code, rows, cols := &set.encoding, 1, set.anchors
	if code.rectangular {
		rows, cols = set.outline.Rows, set.outline.Cols
		n.quarters = make([]uint8, 0, set.mostMoves())
	}
	var list []touch
	for row, col := range alongLongSide(rows, cols) {
		anchor := row*cols + col
		if anchor%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if !set.open(anchor) {
			continue
		}
		for picture := range set.perAnchor {
			if !set.listed(anchor, picture) {
				continue
			}
			added := code.stencils != nil && code.stencils[picture].fits(row, col) &&
				n.addStencil(&code.stencils[picture], anchor)
			if !added {
				list, added = n.addTerms(code, list[:0], anchor, picture)
			}
			if !added {
				continue
			}
			n.moveIn[set.slot(anchor, picture)] = int32(n.system.Moves() - 1)
			if n.quarters != nil {
				n.quarters = append(n.quarters, uint8((row+col)&1<<1|row&1))
			}
			if set.rules.Costs != nil {
				n.costs = append(n.costs, set.rules.Costs[anchor])
			}
		}
	}
	return nil
}

// addTerms adds the move of a picture at an open anchor, if the rules allow it. It returns the list for reuse.
func (n *numbering) addTerms(code *encoding, list []touch, anchor, picture int) ([]touch, bool) {
	list, allowed := code.terms(list, anchor, picture)
	switch {
	case !allowed:
	case code.differences:
		n.addDifferences(list)
	default:
		n.addMove(list)
	}
	return list, allowed
}

func (n *numbering) addMove(terms []touch) {
	s := n.system
	cells, amounts := s.Cell, s.Amount
	for _, t := range terms {
		cell := t.cell - int32(len(n.numberOf)-s.Cells) // if it is a group
		if int(t.cell) < len(n.numberOf) {
			cell = n.numberOf[t.cell]
		}
		if cell >= 0 && t.amount > 0 {
			cells, amounts = append(cells, cell), append(amounts, t.amount)
		}
	}
	s.Cell, s.Amount, s.Start = cells, amounts, append(s.Start, int32(len(cells)))
}

// addDifferences is addMove for the terms of a line. Each starts at the next cell that matters.
func (n *numbering) addDifferences(terms []touch) {
	s := n.system
	for i, t := range terms {
		next, _ := slices.BinarySearch(n.cellOf, t.cell)
		terms[i].cell = int32(next)
	}
	slices.SortFunc(terms, func(a, b touch) int { return int(a.cell - b.cell) })
	sum := 0
	for i, t := range terms {
		sum = (sum + int(t.amount)) % s.Colors
		if i+1 < len(terms) && terms[i+1].cell == t.cell {
			continue
		}
		if int(t.cell) < s.Cells {
			s.Add(t.cell, uint8(sum))
		}
		sum = 0
	}
	s.EndMove()
}
