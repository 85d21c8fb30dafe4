package toggle

import (
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle/internal/isomorph"
)

// A boardSet remembers boards, to tell which of them a later board repeats.
type boardSet struct {
	opts    Options
	entries map[boardKey][]boardEntry
	bytes   float64
}

// Boards that repeat each other have the same key.
type boardKey struct {
	rules uint64
	cells string
	shape uint64 // of a wired board, in place of its cells
}

type boardEntry struct {
	index int
	// colors is nil unless the board is wired, and then holds its refined colours.
	colors []uint64
}

func newBoardSet(opts Options) *boardSet {
	return &boardSet{opts: opts, entries: map[boardKey][]boardEntry{}}
}

// add returns the index of the board that a board repeats, or else remembers it under its own index, and returns that.
// With nil symmetries only an equal board is a repeat.
func (s *boardSet) add(ctx context.Context, board *grid.Board, index int, by *boardSymmetries) (int, error) {
	key, entry := boardKey{}, boardEntry{index: index}
	switch {
	case by == nil:
		key.cells = string(board.Cells)
	case by.wiring == nil:
		key.rules, key.cells = by.rules, by.standardImage(board)
	default:
		entry.colors = slices.Clone(by.wiring.Colors)
		for cell, color := range board.Cells {
			entry.colors[cell] = isomorph.Mix(entry.colors[cell], uint64(color))
		}
		key.rules, key.shape = by.rules, by.wiring.Refine(ctx, entry.colors)
	}
	for _, earlier := range s.entries[key] {
		if entry.colors == nil || by.wiring.Isomorphic(ctx, earlier.colors, entry.colors) {
			return earlier.index, nil
		}
	}
	if entry.colors != nil && ctx.Err() != nil {
		return 0, ctx.Err()
	}
	s.entries[key] = append(s.entries[key], entry)
	s.bytes += float64(len(key.cells) + 8*len(entry.colors) + 160)
	return index, s.opts.checkMemory("telling so many boards apart", s.bytes)
}

// boardSymmetries holds the permutations of the cells that leave a plan's outline, goal, moves and costs as they are.
type boardSymmetries struct {
	// rules is equal for plans that pose the same puzzles.
	rules uint64
	// Each symmetry is one of the images, and then a shift along joined sides by multiples of down and across.
	images       [][]int32
	down, across int
	// wiring takes their place where the cells have no geometry. Its automorphisms may be too many to list.
	wiring *isomorph.Graph
}

func (p *Plan) findSymmetries() *boardSymmetries {
	rows, cols, joints := p.outline.Rows, p.outline.Cols, p.moves.topology.joints()
	inPlace := identity(rows * cols)
	moves := p.movesHash(inPlace)
	s := &boardSymmetries{rules: moves, down: rows, across: cols}
	for _, fact := range []int{cols, p.rules.Colors, len(p.goals), int(p.pressCurve()[p.rules.Colors-1])} {
		s.rules = isomorph.Mix(s.rules, uint64(fact))
	}
	for cell := range inPlace {
		s.rules = isomorph.Mix(s.rules, p.role(cell))
	}
	if joints.wired {
		s.wiring = p.wiringGraph()
		s.rules = isomorph.Mix(s.rules, s.wiring.Hash())
		return s
	}
	shifted := make([]int32, len(inPlace))
	keeps := func(image []int32, down, across int) bool {
		for cell, to := range image {
			shifted[cell] = int32((int(to)/cols+down)%rows*cols + (int(to)%cols+across)%cols)
			if p.role(cell) != p.role(int(shifted[cell])) {
				return false
			}
		}
		return p.movesHash(shifted) == moves
	}
	for down := 1; joints.rows && down < s.down; down++ {
		if rows%down == 0 && keeps(inPlace, down, 0) {
			s.down = down
		}
	}
	for across := 1; joints.cols && across < s.across; across++ {
		if cols%across == 0 && keeps(inPlace, 0, across) {
			s.across = across
		}
	}
	for _, isometry := range p.isometries() {
		for down := 0; down == 0 || joints.rows && down < s.down; down++ {
			for across := 0; across == 0 || joints.cols && across < s.across; across++ {
				// A quarter turn would take a cylinder's seam to its open sides.
				if (joints.rows == joints.cols || isometry.degrees%180 == 0) && keeps(isometry.image, down, across) {
					s.images = append(s.images, slices.Clone(shifted))
				}
			}
		}
	}
	return s
}

// wiringGraph has a vertex for each cell, and then one for each button that sits on no cell.
func (p *Plan) wiringGraph() *isomorph.Graph {
	set, cells := &p.moves, len(p.outline.Cells)
	first := cells
	if p.rules.Graph != nil || p.rules.OnCells {
		first = 0
	}
	graph := isomorph.New(max(cells, first+set.anchors))
	for cell := range cells {
		graph.Colors[cell] = 1 + p.role(cell)
	}
	var touches []touch
	for anchor := range set.anchors {
		if !set.open(anchor) {
			continue
		}
		graph.Colors[first+anchor] = isomorph.Mix(graph.Colors[first+anchor], uint64(set.price(anchor)))
		touches, _ = set.topology.touches(touches[:0], anchor, 0)
		for _, t := range touches {
			if p.matters(t) {
				graph.AddEdge(first+anchor, int(t.cell), t.amount)
			}
		}
	}
	return graph
}

// standardImage returns the same cells for all the images of a board: the first in an order of the colours
// that puts the rarest first. So most images are ruled out by their first few cells.
func (s *boardSymmetries) standardImage(board *grid.Board) string {
	var counts [256]int
	for _, color := range board.Cells {
		counts[color]++
	}
	rows, cols, best := board.Rows, board.Cols, slices.Clone(board.Cells)
	for _, image := range s.images {
		for down := 0; down < rows; down += s.down {
			for across := 0; across < cols; across += s.across {
				better := false
				for cell, from := range image {
					if down+across > 0 {
						from = int32((int(from)/cols+down)%rows*cols + (int(from)%cols+across)%cols)
					}
					color, rival := board.Cells[from], best[cell]
					if !better && color != rival {
						better = counts[color] < counts[rival] || counts[color] == counts[rival] && color < rival
						if !better {
							break
						}
					}
					best[cell] = color
				}
			}
		}
	}
	return string(best)
}
