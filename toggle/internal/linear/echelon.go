package linear

import "github.com/gridstamp/gridstamp/toggle/internal/zmod"

// An echelon is the log of a sweep modulo a prime power. For each cell it holds the ways
// to change that cell and no earlier cell: the move that the cell decides, or the pivots
// of the cell's equation. The remainder that these ways can't clear is the cell's digit.
//
// In the methods below, rest is the part of a change that is still to be made.
type echelon struct {
	sys  *System
	ring *zmod.Ring

	chased  []int32 // by cell: the move that it decides, or -1
	inverse []uint8 // by cell: 1 over that move's amount there
	births  []birth
	steps   []step
	columns int // how many columns the front had

	digits []digit   // by ascending cell
	free   []unknown // the unknowns that no equation fixed, by ascending move
}

// A birth is a move becoming an unknown.
type birth struct{ move, column int32 }

// A step is one call of front.eliminate.
type step struct {
	pivot
	cell    int32
	births  int32       // how many births came before the step
	effect  zmod.Sparse // the pivot's column
	weights zmod.Vector
}

// A digit is a cell that the moves can set only up to a remainder modulo radix,
// once the cells before it are set.
type digit struct {
	cell  int32
	radix uint8
}

// subtract takes times·amounts from some cells of rest.
func (e *echelon) subtract(rest []uint8, cells []int32, amounts []uint8, times uint8) {
	if e.ring.N == 2 {
		for _, cell := range cells {
			rest[cell] ^= times
		}
		return
	}
	times = e.ring.Neg(times)
	for i, cell := range cells {
		rest[cell] = e.ring.MulAdd(rest[cell], times, amounts[i])
	}
}

func (e *echelon) subtractMove(rest []uint8, move int32, times uint8) {
	cells, amounts := e.sys.Entries(move)
	e.subtract(rest, cells, amounts, times)
}

// chase clears rest on each cell that decides a move, starting at from and ending before to.
// It records the presses unless presses is nil.
func (e *echelon) chase(rest, presses []uint8, from, to int) {
	if e.ring.N == 2 {
		e.chaseBits(rest, presses, from, to)
		return
	}
	for cell := from; cell < to; cell++ {
		move := e.chased[cell]
		if move < 0 || rest[cell] == 0 {
			continue
		}
		times := e.ring.Mul(rest[cell], e.inverse[cell])
		e.subtractMove(rest, move, times)
		if presses != nil {
			presses[move] = times
		}
	}
}

// chaseBits is chase with two colours, where every amount and every inverse is 1.
func (e *echelon) chaseBits(rest, presses []uint8, from, to int) {
	start, cells := e.sys.Start, e.sys.Cell
	for i, move := range e.chased[from:to] {
		if rest[from+i] == 0 || move < 0 {
			continue
		}
		for _, cell := range cells[start[move]:start[move+1]] {
			rest[cell] ^= 1
		}
		if presses != nil {
			presses[move] = 1
		}
	}
}

// reduce clears rest, cell by cell, of all but its digits. It returns the multiple
// of each step's pivot that it subtracted.
func (e *echelon) reduce(rest []uint8) (taken []uint8) {
	taken = make([]uint8, len(e.steps))
	from := 0
	for i := range e.steps {
		s := &e.steps[i]
		e.chase(rest, nil, from, int(s.cell))
		from = int(s.cell)
		if rest[s.cell] != 0 {
			taken[i] = e.ring.Mul(rest[s.cell]/s.divisor, s.inverse) % s.span
			e.subtract(rest, s.effect.Index, s.effect.Value, taken[i])
		}
	}
	e.chase(rest, nil, from, len(rest))
	return taken
}

// solve returns presses that make the change, or else a certificate. It overwrites the change.
func (e *echelon) solve(change []uint8) (presses, certificate []uint8) {
	rest := append([]uint8{}, change...)
	taken := e.reduce(rest)
	for i, d := range e.digits {
		if rest[d.cell] != 0 {
			shares := make([]uint8, i+1)
			shares[i] = 1
			return nil, e.certificate(shares)
		}
	}
	presses = e.unknownPresses(taken)
	for _, b := range e.births {
		if times := presses[b.move]; times != 0 {
			e.subtractMove(change, b.move, times)
		}
	}
	e.chase(change, presses, 0, len(change))
	return presses, nil
}

// unknownPresses undoes the steps from last to first, which turns the pivots taken into
// presses of the moves that became unknowns.
func (e *echelon) unknownPresses(taken []uint8) []uint8 {
	presses := make([]uint8, e.sys.Moves())
	values := make(zmod.Vector, e.ring.Size(e.columns))
	last := len(e.steps) - 1
	for born := len(e.births); born > 0; born-- {
		for ; last >= 0 && int(e.steps[last].births) == born; last-- {
			s := &e.steps[last]
			// value[pivot] += taken - weights·values
			sum := int(e.ring.At(values, int(s.column))) + int(taken[last])
			sum += e.ring.N - int(e.ring.Dot(s.weights, values))
			e.ring.Set(values, int(s.column), e.ring.Mod(sum))
		}
		b := e.births[born-1]
		presses[b.move] = e.ring.At(values, int(b.column))
		e.ring.Set(values, int(b.column), 0)
	}
	return presses
}

// certificate returns weights for the cells under which no move changes the weighted sum.
// Shares chooses among the certificates: it has a number below the radix for each of the first digits.
// From the last cell back, each cell gets the weight that makes its move, or its first pivot, sum to 0.
func (e *echelon) certificate(shares []uint8) []uint8 {
	weights := make([]uint8, e.sys.Cells)
	step, digit := len(e.steps)-1, len(shares)-1
	for cell := e.digits[digit].cell; cell >= 0; cell-- {
		if move := e.chased[cell]; move >= 0 {
			weights[cell] = e.ring.Mul(e.imbalance(weights, e.sys.Effect(move)), e.inverse[cell])
			continue
		}
		for step >= 0 && e.steps[step].cell >= cell {
			step--
		}
		if step+1 < len(e.steps) && e.steps[step+1].cell == cell {
			s := &e.steps[step+1]
			weights[cell] = e.ring.Mul(e.imbalance(weights, s.effect)/s.divisor, s.inverse)
		}
		if digit >= 0 && e.digits[digit].cell == cell {
			weights[cell] = e.ring.MulAdd(weights[cell], shares[digit], uint8(e.ring.N)/e.digits[digit].radix)
			digit--
		}
	}
	return weights
}

// imbalance returns minus the weighted sum of an effect.
func (e *echelon) imbalance(weights []uint8, effect zmod.Sparse) uint8 {
	var sum uint64
	for i, cell := range effect.Index {
		sum += uint64(weights[cell]) * uint64(effect.Value[i])
	}
	return e.ring.Neg(uint8(sum % uint64(e.ring.N)))
}

// quietPattern presses a free move the fewest times that other moves can undo, and adds
// the presses that undo it. The unknowns that it presses are newer than the free move, so the
// patterns are triangular, and their radixes count every quiet pattern once.
func (e *echelon) quietPattern(u unknown) []uint8 {
	times := uint8(e.ring.N) / u.radix
	change := make([]uint8, e.sys.Cells)
	e.subtractMove(change, u.move, times)
	presses, _ := e.solve(change)
	presses[u.move] = times
	return presses
}
