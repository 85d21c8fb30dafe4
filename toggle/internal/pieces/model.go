package pieces

import (
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/internal/parallel"
)

// Neighbouring cells tend to lie below the same piece, so their chances are far from independent. Kikuchi's cluster
// approximation allows for the dependence. For each cell d, with the cells above it and to its left,
//
//	a b      P(board) ≈ Π P(abcd) · P(a) / (P(ab) · P(ac))
//	c d
//
// Each of these four sets is a region, and the region's exponent, 1 or -1, is its counting number.
// The amounts on a region's cells are the digits of a code, in base Colors.
// A cell off the board always has the amount 0.

// The corners of a block.
const (
	cornerA = iota
	cornerB
	cornerC
	cornerD
	corners
)

// A shape is a kind of region. The first of a model's shapes contains the other shapes.
type shape struct {
	corners  []int
	counting float32
}

func blockShapes() []shape {
	return []shape{
		{[]int{cornerA, cornerB, cornerC, cornerD}, 1},
		{[]int{cornerA, cornerB}, -1},
		{[]int{cornerA, cornerC}, -1},
		{[]int{cornerA}, 1},
	}
}

// cellShapes takes the cells as independent, which needs far smaller tables.
func cellShapes() []shape { return []shape{{[]int{cornerD}, 1}} }

func (s shape) codes(colors int) int {
	codes := 1
	for range s.corners {
		codes *= colors
	}
	return codes
}

// chooseShapes takes blocks unless their tables would be slow to fill, or leave little room for the beam.
func (p *Problem) chooseShapes(needs int, memory int64) []shape {
	const maxColors, maxEntries = 8, 1 << 25
	blocks := blockShapes()
	if p.Colors > maxColors {
		return cellShapes()
	}
	if p.tableEntries(blocks) > maxEntries || p.tableBytes(blocks, needs) > float64(memory)/2 {
		return cellShapes()
	}
	return blocks
}

func (p *Problem) groups() int { return (p.Rows*p.Cols + lanes - 1) / lanes }

func (p *Problem) tableEntries(shapes []shape) float64 {
	var codes int
	for _, s := range shapes {
		codes += s.codes(p.Colors)
	}
	return float64(codes) * float64(p.groups()*lanes) * float64(len(p.Pieces)+2)
}

// tableBytes bounds the memory of the problem, its model, the beliefs for some needs, and the tables.
func (p *Problem) tableBytes(shapes []shape, needs int) float64 {
	var placements, terms, rows float64
	for _, piece := range p.Pieces {
		placements += float64(len(piece))
		amounts := 1 // counts the amounts that occur, 0 included
		var occurs [256]bool
		for _, placement := range piece {
			terms += float64(len(placement))
			for _, t := range placement {
				if !occurs[t.Amount] {
					occurs[t.Amount] = true
					amounts++
				}
			}
		}
		for _, s := range shapes {
			rows += float64(s.codes(amounts)) * float64(p.groups())
		}
	}
	bytesPerTerm := 8 + 12*len(shapes[0].corners)
	for _, s := range shapes {
		bytesPerTerm += 4 * len(s.corners)
	}
	codes := float64(shapes[0].codes(p.Colors))
	return 160*placements + float64(bytesPerTerm)*terms + 4*lanes*float64(2+needs)*rows +
		6*p.tableEntries(shapes) + 2*codes*codes
}

// A model lists what each placement of each piece adds to each region.
// The cells go in groups, and each cell of a group has one lane of a vector.
// A batch is one shape of region for one group: batch n has shape n%len(shapes) and group n/len(shapes).
type model struct {
	*Problem
	threads int
	shapes  []shape
	// codes counts the codes of the first shape.
	cells, codes int
	pieces       []piece
	// differences[pattern*codes+code] is code minus pattern, digit by digit, for the patterns in use.
	differences []uint16
}

// A piece lists the patterns that its placements can add to each batch.
// A pattern is the code of the amounts that one placement adds to a region.
type piece struct {
	// Batch n has patterns[first[n]:first[n+1]], which start with 0. An index into patterns is called a row.
	first    []int32
	patterns []uint16
	// prior has, for each row, the share of the placements that add the row's pattern.
	prior []vector
	// slots lists for each placement the patterns other than 0 that the placement adds, as row·lanes + lane.
	slots [][]uint32
	// moves has the placements as the beam reads them, and most is the largest total that one adds.
	moves []move
	most  int
}

// rows returns the range of rows of a batch.
func (p *piece) rows(batch int) (first, end int) { return int(p.first[batch]), int(p.first[batch+1]) }

// newModel leaves the model incomplete if ctx ends.
func newModel(ctx context.Context, p *Problem, shapes []shape, threads int) *model {
	m := &model{Problem: p, threads: threads, shapes: shapes, cells: p.Rows * p.Cols, codes: shapes[0].codes(p.Colors)}
	m.pieces = make([]piece, len(p.Pieces))
	parallel.Each(threads, len(p.Pieces), func(_, i int) bool {
		m.pieces[i] = m.newPiece(ctx, p.Pieces[i])
		return ctx.Err() == nil
	})
	m.differences = make([]uint16, m.codes*m.codes)
	filled := make([]bool, m.codes)
	for _, piece := range m.pieces {
		for _, pattern := range piece.patterns {
			if !filled[pattern] {
				filled[pattern] = true
				m.fillDifferences(pattern)
				m.fillDifferences(m.minus(pattern)[0])
			}
		}
	}
	return m
}

func (m *model) batches() int { return m.groups() * len(m.shapes) }

func (m *model) shapeOf(batch int) shape { return m.shapes[batch%len(m.shapes)] }

// minus returns the table that subtracts a pattern from a code.
func (m *model) minus(pattern uint16) []uint16 {
	return m.differences[int(pattern)*m.codes:][:m.codes]
}

// plus returns the table that adds a pattern to a code.
func (m *model) plus(pattern uint16) []uint16 { return m.minus(m.minus(pattern)[0]) }

func (m *model) fillDifferences(pattern uint16) {
	row := m.minus(pattern)
	row[0] = 0
	// Each pass adds a higher digit, and repeats the differences so far once for each value of that digit.
	for unit := 1; unit < m.codes; unit *= m.Colors {
		for digit := m.Colors - 1; digit >= 0; digit-- {
			difference := (digit + m.Colors - int(pattern)/unit%m.Colors) % m.Colors
			for low, rest := range row[:unit] {
				row[digit*unit+low] = rest + uint16(difference*unit)
			}
		}
	}
}

// code reads one of a cell's regions from the amounts of all cells.
func (m *model) code(amounts []uint8, cell int, s shape) int {
	code := 0
	for _, corner := range slices.Backward(s.corners) {
		row, col := cell/m.Cols-1+corner/2, cell%m.Cols-1+corner%2
		code *= m.Colors
		if row >= 0 && col >= 0 && cell < m.cells {
			code += int(amounts[row*m.Cols+col])
		}
	}
	return code
}

// A regionPattern is a pattern on a region, which is numbered batch·lanes + lane.
type regionPattern struct {
	region  int32
	pattern uint16
}

// patternsOf lists what a placement adds to the regions. Codes is scratch, with a 0 for each region.
func (m *model) patternsOf(list []regionPattern, placement Placement, codes []uint16) []regionPattern {
	for _, t := range placement {
		termRow, termCol := int(t.Cell)/m.Cols, int(t.Cell)%m.Cols
		for i, s := range m.shapes {
			digit := int(t.Amount)
			for _, corner := range s.corners {
				row, col := termRow+1-corner/2, termCol+1-corner%2
				if row < m.Rows && col < m.Cols {
					cell := row*m.Cols + col
					region := (cell/lanes*len(m.shapes)+i)*lanes + cell%lanes
					if codes[region] == 0 {
						list = append(list, regionPattern{region: int32(region)})
					}
					codes[region] += uint16(digit)
				}
				digit *= m.Colors
			}
		}
	}
	for i, added := range list {
		list[i].pattern, codes[added.region] = codes[added.region], 0
	}
	return list
}

// eachPatterns calls visit with each placement's patterns, until ctx ends.
func (m *model) eachPatterns(ctx context.Context, placements []Placement, visit func(int, []regionPattern)) {
	codes := make([]uint16, m.batches()*lanes)
	var list []regionPattern
	for i, placement := range placements {
		if i%256 == 0 && ctx.Err() != nil {
			return
		}
		list = m.patternsOf(list[:0], placement, codes)
		visit(i, list)
	}
}

func (m *model) newPiece(ctx context.Context, placements []Placement) piece {
	p := piece{first: []int32{0}, slots: make([][]uint32, len(placements)), moves: make([]move, len(placements))}
	byBatch := make([][]uint16, m.batches())
	m.eachPatterns(ctx, placements, func(_ int, list []regionPattern) {
		for _, added := range list {
			if patterns := &byBatch[added.region/lanes]; !slices.Contains(*patterns, added.pattern) {
				*patterns = append(*patterns, added.pattern)
			}
		}
	})
	for _, patterns := range byBatch {
		p.patterns = append(append(p.patterns, 0), patterns...)
		p.first = append(p.first, int32(len(p.patterns)))
	}
	// The counts are integers, so that the prior is 0 just where a pattern is impossible.
	counts := make([][lanes]int32, len(p.patterns))
	for _, row := range p.first[:m.batches()] {
		for lane := range lanes {
			counts[row][lane] = int32(len(placements))
		}
	}
	m.eachPatterns(ctx, placements, func(i int, list []regionPattern) {
		p.slots[i] = make([]uint32, len(list))
		for j, added := range list {
			first, lane := int(p.first[added.region/lanes]), int(added.region%lanes)
			row := first + slices.Index(p.patterns[first:], added.pattern)
			p.slots[i][j] = uint32(row*lanes + lane)
			counts[row][lane]++
			counts[first][lane]--
		}
		p.moves[i] = m.newMove(placements[i], list)
		p.most = max(p.most, placements[i].total())
	})
	p.prior = make([]vector, len(counts))
	for row := range counts {
		for lane, count := range counts[row] {
			p.prior[row][lane] = float32(count) / float32(len(placements))
		}
	}
	return p
}
