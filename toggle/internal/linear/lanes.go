package linear

import (
	"math/bits"

	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// This file is echelon.solve for two colours, on 64 changes at once: bit j of every
// word belongs to change j.

// ClassLanes is Class for 64 changes with two colours.
func (s *Sweep) ClassLanes(changes []uint64) []uint64 {
	rest := withLinks(s, s.basis.encodeLanes(changes))
	s.factors[0].reduceLanes(rest)
	cells, _ := s.ClassCells()
	return indexes.Pick(withoutLinks(s, rest), cells)
}

// quietLanes returns the quiet patterns of up to 64 free moves.
func (e *echelon) quietLanes(free []unknown) []uint64 {
	rest := make([]uint64, e.sys.Cells)
	for lane, u := range free {
		flip(rest, e.sys.Effect(u.move), 1<<lane)
	}
	presses := make([]uint64, e.sys.Moves())
	e.unknownLanes(presses, e.reduceLanes(rest))
	for lane, u := range free {
		presses[u.move] |= 1 << lane
	}
	// reduceLanes has left rest at zero, so rest can gather what the unknowns' presses change.
	for _, b := range e.births {
		flip(rest, e.sys.Effect(b.move), presses[b.move])
	}
	for cell, move := range e.chased {
		if lanes := rest[cell]; lanes != 0 {
			presses[move] = lanes
			flip(rest, e.sys.Effect(move), lanes)
		}
	}
	return presses
}

func flip(rest []uint64, effect zmod.Sparse, lanes uint64) {
	if lanes != 0 {
		for _, cell := range effect.Index {
			rest[cell] ^= lanes
		}
	}
}

// reduceLanes clears the changes of all but their digits, and returns the lanes that took each step's pivot.
func (e *echelon) reduceLanes(rest []uint64) (taken []uint64) {
	taken = make([]uint64, len(e.steps))
	step := 0
	for cell, move := range e.chased {
		switch lanes := rest[cell]; {
		case lanes == 0:
		case move >= 0:
			flip(rest, e.sys.Effect(move), lanes)
		default:
			for step < len(e.steps) && int(e.steps[step].cell) < cell {
				step++
			}
			if step < len(e.steps) && int(e.steps[step].cell) == cell {
				taken[step] = lanes
				flip(rest, e.steps[step].effect, lanes)
			}
		}
	}
	return taken
}

// unknownLanes sets the presses of the moves that became unknowns.
func (e *echelon) unknownLanes(presses, taken []uint64) {
	values := make([]uint64, e.columns)
	nonzero := make(zmod.Vector, e.ring.Size(e.columns)) // most quiet patterns of a large board are local
	last := len(e.steps) - 1
	for born := len(e.births); born > 0; born-- {
		for ; last >= 0 && int(e.steps[last].births) == born; last-- {
			s, value := &e.steps[last], taken[last]
			for i := range len(s.weights) / 8 {
				for word := s.weights.Word(i) & nonzero.Word(i); word != 0; word &= word - 1 {
					value ^= values[64*i+bits.TrailingZeros64(word)]
				}
			}
			values[s.column] = value
			if value != 0 {
				e.ring.Set(nonzero, int(s.column), 1)
			}
		}
		b := e.births[born-1]
		presses[b.move], values[b.column] = values[b.column], 0
		e.ring.Set(nonzero, int(b.column), 0)
	}
}
