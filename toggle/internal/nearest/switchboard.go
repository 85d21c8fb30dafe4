// Package nearest finds presses that leave few cells of an impossible board wrong, and proves how few are possible.
//
// A Switchboard solves rules like Berlekamp's switches outright. Certificates give a bound and a set of wrong cells
// where the rules have small certificates. Descend is a local search for any rules. Each takes a change: what
// the presses would have to add to each cell.
package nearest

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// A Switchboard is a system whose moves are of two kinds, a few hubs and any number of spokes, where no cell
// has two moves of one kind. On a long board of switches, the rows are the hubs and the columns the spokes.
//
// Once the hubs' presses x are set, each spoke takes its own best presses. What a spoke then leaves wrong is
// a function of x, and spokes of one shape have the same function but for an offset of x. The sum over those
// spokes is therefore a convolution of the function with the count of each offset, which transforms work out
// for every x at once.
type Switchboard struct {
	system *linear.System // without groups
	costs  cost.Table
	curve  cost.Curve
	hubs   []int32
	spokes []spoke
	// hubAt and hubAmount give each cell's place in hubs, or none, and what that hub adds to the cell.
	hubAt     []int32
	hubAmount []uint8
}

// A spoke is a move with its effect. The cells that no such move touches make one more spoke, whose move is none.
type spoke struct {
	move    int32
	cells   []int32
	amounts []uint8
}

const (
	none     = -1
	mostHubs = 1 << 10
	// No solution, and no bound, takes more work than this, in nanoseconds.
	mostSolveWork, mostBoundWork = 1 << 33, 1 << 28
)

// NewSwitchboard returns nil unless a system is a switchboard. All its moves must have one cost curve.
func NewSwitchboard(system *linear.System, costs cost.Table) *Switchboard {
	if float64(system.FlatEntries()) > 2*float64(system.Cells) {
		return nil
	}
	s := &Switchboard{system: system.Flat(), costs: costs, curve: costs.AllCurves(system.Colors)[0]}
	isHub := findHubs(s.system)
	if isHub == nil {
		return nil
	}
	s.hubAt, s.hubAmount = slices.Repeat([]int32{none}, system.Cells), make([]uint8, system.Cells)
	hasSpoke := make([]bool, system.Cells)
	for move := range int32(system.Moves()) {
		cells, amounts := s.system.Entries(move)
		for i, cell := range cells {
			if isHub[move] {
				s.hubAt[cell], s.hubAmount[cell] = int32(len(s.hubs)), amounts[i]
			} else {
				hasSpoke[cell] = true
			}
		}
		if isHub[move] {
			s.hubs = append(s.hubs, move)
		} else {
			s.spokes = append(s.spokes, spoke{move, cells, amounts})
		}
	}
	rest := spoke{move: none}
	for cell, has := range hasSpoke {
		if !has {
			rest.cells, rest.amounts = append(rest.cells, int32(cell)), append(rest.amounts, 0)
		}
	}
	if rest.cells != nil {
		s.spokes = append(s.spokes, rest)
	}
	if len(s.hubs) > mostHubs {
		return nil
	}
	return s
}

// findHubs puts the moves on two sides, so that moves which share a cell are on different ones, and marks the
// smaller side of each connected part. It returns nil where there are no such sides.
func findHubs(system *linear.System) (isHub []bool) {
	movesAt := slices.Repeat([][2]int32{{none, none}}, system.Cells)
	for move := range int32(system.Moves()) {
		for _, cell := range system.Effect(move).Index {
			if movesAt[cell][1] != none {
				return nil
			}
			movesAt[cell] = [2]int32{move, movesAt[cell][0]}
		}
	}
	isHub = make([]bool, system.Moves())
	seen := make([]bool, system.Moves())
	for first := range int32(system.Moves()) {
		if seen[first] {
			continue
		}
		seen[first] = true
		part, hubs := []int32{first}, 0
		for i := 0; i < len(part); i++ {
			for _, cell := range system.Effect(part[i]).Index {
				switch other := movesAt[cell][0] + movesAt[cell][1] - part[i]; {
				case other == none:
				case !seen[other]:
					seen[other], isHub[other], part = true, !isHub[part[i]], append(part, other)
				case isHub[other] == isHub[part[i]]:
					return nil
				}
			}
			if isHub[part[i]] {
				hubs++
			}
		}
		for _, move := range part {
			isHub[move] = isHub[move] != (2*hubs > len(part))
		}
	}
	return isHub
}

// Best returns the presses that leave the fewest cells wrong, at the least cost: one solution for each setting of
// the hubs that is best. A spoke with a choice takes the presses that come first in times, which lists them all.
// The result is nil if ctx ends, or the tables would take too long or more bytes than memory.
func (s *Switchboard) Best(ctx context.Context, change, times []uint8, memory int64) iter.Seq[[]uint8] {
	// With few spokes, the general search tries every setting of the hubs sooner than the transforms end.
	const workPerSpoke = 0.125
	generalWork := workPerSpoke * mixed.Count(s.radix(len(s.hubs))) * float64(len(s.spokes))
	allowed := min(max(generalWork, mostBoundWork), mostSolveWork)
	totals := s.tabulate(ctx, change, 0, len(s.hubs), allowed, memory)
	if totals == nil {
		return nil
	}
	best := 0
	for x := range totals.wrong {
		if totals.compare(x, best) < 0 {
			best = x
		}
	}
	return func(yield func([]uint8) bool) {
		for x := best; x < len(totals.wrong); x++ {
			if totals.compare(x, best) == 0 && !yield(s.presses(x, change, times)) {
				return
			}
		}
	}
}

// Bound returns a number of cells that all presses leave wrong. It divides the hubs into a few blocks, and lets
// the spokes be pressed anew for the cells of each block.
func (s *Switchboard) Bound(ctx context.Context, change []uint8, memory int64) (wrong int64) {
	for first, size := 0, len(s.hubs); first < len(s.hubs) && size > 0 && ctx.Err() == nil; {
		left := len(s.hubs) - first
		hubs := intmath.CeilDiv(left, intmath.CeilDiv(left, size)) // so that the blocks are about equal
		share := mostBoundWork * float64(hubs) / float64(len(s.hubs))
		if totals := s.tabulate(ctx, change, first, hubs, share, memory); totals != nil {
			wrong, first = wrong+int64(slices.Min(totals.wrong)), first+hubs
		} else {
			size = hubs - 1
		}
	}
	return wrong
}

// presses completes a numbered setting of the hubs.
func (s *Switchboard) presses(setting int, change, times []uint8) []uint8 {
	colors, ring := s.system.Colors, zmod.New(s.system.Colors)
	presses, made := make([]uint8, s.system.Moves()), make([]uint8, s.system.Cells)
	for _, hub := range s.hubs {
		presses[hub], setting = uint8(setting%colors), setting/colors
		s.system.Press(made, int(hub), int(presses[hub]))
	}
	for _, spoke := range s.spokes {
		fewest, cheapest := math.MaxInt, int64(0)
		for i := 0; i < colors && spoke.move != none; i++ {
			wrong, price := 0, s.costs.Of(int(spoke.move), times[i])
			for j, cell := range spoke.cells {
				wrong += int(min(ring.MulAdd(made[cell], spoke.amounts[j], times[i])^change[cell], 1))
			}
			if wrong < fewest || wrong == fewest && price < cheapest {
				presses[spoke.move], fewest, cheapest = times[i], wrong, price
			}
		}
	}
	return presses
}
