// Package pieces chooses one placement of each piece, so that together they add what a board needs, modulo its
// number of colours.
//
// A partial board has some of the pieces set. Its need is the amount that each cell still lacks.
// The supply is the most that the pieces left can add in all.
//
// A beam search sets one piece at a time (beam.go). It ranks a partial board by the chance that the pieces left add
// just what the board still needs. That chance is approximated from the chances of small regions
// (model.go, tables.go), which belief propagation sharpens first (beliefs.go). The beam widens until the search
// succeeds. Chances only rank boards, so a beam that had room for every board proves that there is no solution.
package pieces

import (
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/parallel"
)

// A Term is what a placement adds to one cell, from 1 to Colors-1. Cells count row by row.
type Term struct {
	Cell   int32
	Amount uint8
}

// A Placement is one way to set a piece. A placement names each cell at most once.
type Placement []Term

// A Problem asks for placements that add up to any one of its Needs.
type Problem struct {
	Rows, Cols, Colors int
	// Pieces lists the placements of each piece.
	Pieces [][]Placement
	// Needs holds an amount for each cell. A cell that doesn't matter needs 0 and is in no placement.
	Needs [][]uint8
}

// Options limit the search. No option changes a solution that is found.
type Options struct {
	Threads int
	// Memory caps the tables and the beam, in bytes.
	Memory int64
}

// A Result is a solution, a proof that there is none, or neither.
type Result struct {
	// Placements indexes each piece's list, and is nil where no solution was found.
	// The placements add up to Needs[Need].
	Placements []int
	Need       int
	Impossible bool
}

// The beam starts this wide, and widens by this factor after so many more sweeps of belief propagation.
// These constants and those of beliefs.go were tuned on random levels of Shapeshifter's sizes.
const firstWidth, widening, sweepsPerWidth = 16, 4, 3

// Solve searches until it has a solution or a proof, the beam outgrows the memory, or ctx ends.
func Solve(ctx context.Context, p Problem, opts Options) (Result, error) {
	open := p.plausibleNeeds()
	if len(open) == 0 {
		return Result{Impossible: true}, nil
	}
	threads := parallel.Threads(opts.Threads)
	shapes := p.chooseShapes(len(open), opts.Memory)
	tableBytes := p.tableBytes(shapes, len(open))
	if err := memory.Check("the tables of these pieces", tableBytes+p.beamBytes(1), opts.Memory); err != nil {
		return Result{}, err
	}
	widest := int(min((float64(opts.Memory)-tableBytes)/p.beamBytes(1), float64(p.maxWidth())))
	m := newModel(ctx, &p, shapes, threads)
	if ctx.Err() != nil {
		return Result{}, nil
	}
	all := make([]*beliefs, len(p.Needs))
	for _, need := range open {
		all[need] = newBeliefs(m, p.Needs[need])
	}
	search, propagator := newBeam(m), newPropagator(m)
	for width := firstWidth; ; width *= widening {
		width = min(width, widest)
		for _, need := range slices.Clone(open) {
			b := all[need]
			for range sweepsPerWidth {
				propagator.sweep(ctx, b)
			}
			placements, exhaustive := search.run(ctx, b, width)
			switch {
			case placements != nil:
				return Result{Placements: placements, Need: need}, nil
			case ctx.Err() != nil:
				return Result{}, nil
			case exhaustive:
				open = slices.DeleteFunc(open, func(other int) bool { return other == need })
			}
		}
		if len(open) == 0 || width == widest {
			return Result{Impossible: len(open) == 0}, nil
		}
	}
}

func (p Placement) total() int {
	total := 0
	for _, t := range p {
		total += int(t.Amount)
	}
	return total
}

func sum(amounts []uint8) int {
	total := 0
	for _, amount := range amounts {
		total += int(amount)
	}
	return total
}

// plausibleNeeds lists the needs whose sum the pieces could add. Where a piece adds the same total
// wherever it lies, as a piece does unless some cells don't matter, this test rules out most mistyped boards.
func (p *Problem) plausibleNeeds() []int {
	reachable := make([]bool, p.Colors)
	reachable[0] = true
	for _, placements := range p.Pieces {
		seen, next := make([]bool, p.Colors), make([]bool, p.Colors)
		for _, placement := range placements {
			total := placement.total() % p.Colors
			if seen[total] {
				continue
			}
			seen[total] = true
			for before, ok := range reachable {
				if ok {
					next[(before+total)%p.Colors] = true
				}
			}
		}
		reachable = next
	}
	var open []int
	for i, need := range p.Needs {
		if reachable[sum(need)%p.Colors] {
			open = append(open, i)
		}
	}
	return open
}
