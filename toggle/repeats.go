package toggle

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/isomorph"
)

// A boardSet remembers boards, to tell which of them a later board repeats.
type boardSet struct {
	opts    Options
	entries map[boardKey][]boardEntry
	last    *Plan // of the latest entry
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
	// rules and outline are those of the board's plan, which is too large to keep.
	rules   *Rules
	outline *grid.Board
	// coloring is set for a wired board.
	coloring *isomorph.Coloring
}

func newBoardSet(opts Options) *boardSet {
	return &boardSet{opts: opts, entries: map[boardKey][]boardEntry{}}
}

// add returns the index of the board that a board repeats, or else remembers it under its own index, and returns that.
// With a nil plan, and so no symmetries, only an equal board is a repeat.
func (s *boardSet) add(ctx context.Context, board *grid.Board, index int, plan *Plan) (int, error) {
	key, entry := boardKey{}, boardEntry{index: index}
	var wiring *isomorph.Graph
	if plan != nil {
		known := plan.symmetries()
		key.rules, entry.rules, entry.outline, wiring = known.rulesHash, known.rules, plan.outline, known.wiring
	}
	switch {
	case plan == nil:
		key.cells = string(board.Cells)
	case wiring == nil:
		key.cells = plan.symmetries().standardImage(board)
	default:
		colors := slices.Clone(wiring.Colors)
		for cell, color := range board.Cells {
			colors[cell] = colors[cell]<<8 | uint64(color)
		}
		entry.coloring = new(wiring.Refine(ctx, colors))
		key.shape = entry.coloring.Hash
		s.bytes += float64(16 * len(colors))
	}
	for _, earlier := range s.entries[key] {
		if plan == nil || plan.poses(earlier.rules, earlier.outline) &&
			(wiring == nil || wiring.Isomorphic(ctx, *earlier.coloring, *entry.coloring)) {
			return earlier.index, nil
		}
	}
	if entry.coloring != nil && ctx.Err() != nil {
		return 0, ctx.Err()
	}
	s.entries[key] = append(s.entries[key], entry)
	s.bytes += float64(len(key.cells) + 160)
	if plan != s.last {
		s.last, s.bytes = plan, s.bytes+float64(len(board.Cells)+400) // the outline and the rules
	}
	return index, s.opts.checkMemory("telling so many boards apart", s.bytes)
}

// poses reports whether the plan poses the same puzzles as some rules on an outline, however those spell them.
func (p *Plan) poses(rules *Rules, outline *grid.Board) bool {
	if outline == p.outline || outline.SameOutline(p.outline) && reflect.DeepEqual(rules, &p.rules) {
		return true
	}
	other, err := Compile(*rules, outline)
	if err != nil || !slices.Equal(p.facts(), other.facts()) || !slices.Equal(p.spellMoves(), other.spellMoves()) {
		return false
	}
	isWired := p.moves.topology.joints().wired
	return isWired == other.moves.topology.joints().wired && (!isWired || p.wiringGraph().Equal(other.wiringGraph()))
}

// facts lists all that decides a puzzle apart from its moves: the outline, the colours, the goal and BothWays.
func (p *Plan) facts() []uint64 {
	colors := p.rules.Colors
	facts := []uint64{uint64(p.outline.Cols), uint64(colors), uint64(len(p.goals)), uint64(p.pressCurve()[colors-1])}
	for cell := range p.outline.Cells {
		facts = append(facts, p.role(cell))
	}
	return facts
}

// spellMoves is movesHash with nothing lost: a text for each piece, or one for all moves.
func (p *Plan) spellMoves() (texts []string) {
	spell := func(touches []touch, sign int) string {
		amounts := map[int32]int{}
		for _, t := range touches {
			if p.matters(t) {
				amounts[t.cell] = modulo(sign*int(t.amount), p.rules.Colors)
			}
		}
		return fmt.Sprint(amounts) // which sorts the keys
	}
	for _, prices := range effectPrices(p, spell) {
		texts = append(texts, fmt.Sprint(prices))
	}
	slices.Sort(texts)
	return texts
}

// boardSymmetries holds the permutations of the cells that leave a plan's outline, goal, moves and costs as they are.
type boardSymmetries struct {
	// rules is a copy, so that a boardEntry doesn't keep the plan alive.
	rules *Rules
	// rulesHash is equal for plans that pose the same puzzles.
	rulesHash uint64
	// Each symmetry is one of the images, and then a shift along joined sides by multiples of down and across.
	images       [][]int32
	down, across int
	// wiring takes their place where the cells have no geometry. Its automorphisms may be too many to list.
	wiring *isomorph.Graph
}

func (p *Plan) findSymmetries() *boardSymmetries {
	rows, cols, joints := p.outline.Rows, p.outline.Cols, p.moves.topology.joints()
	inPlace := indexes.UpTo[int32](rows * cols)
	moves := p.movesHash(inPlace)
	s := &boardSymmetries{rules: new(p.rules), rulesHash: moves, down: rows, across: cols}
	for _, fact := range p.facts() {
		s.rulesHash = isomorph.Mix(s.rulesHash, fact)
	}
	if joints.wired {
		s.wiring = p.wiringGraph()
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
		graph.Colors[first+anchor] |= uint64(1+set.price(anchor)) << 16 // above any role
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
