package minimum

import (
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

// sweepSpace returns the space of a system that a search has derived, unless time or memory runs out.
func sweepSpace(res compute.Resources, sys *linear.System, costs cost.Table, quarters []uint8) (*Space, bool) {
	sweep, err := linear.New(res.Context, sys, max(res.Memory, compute.SmallTables))
	if err != nil {
		return nil, false
	}
	return NewSpace(sys, sweep, costs, Hints{Quarters: quarters}), true
}

// restrict returns the system of some moves, and may drop the cells that the moves don't touch.
func restrict(sys *linear.System, moves []int32) *linear.System {
	if len(sys.Groups) > 0 || 2*len(moves) > sys.Moves() {
		return sys.Select(moves)
	}
	part, _ := sys.Compact(moves)
	return part
}

// sumsOf returns what each cell gets if every move is pressed so many times, modulo 2^64.
// It visits each group once, however many moves name it.
func sumsOf(sys *linear.System, times func(move int32) uint64) []uint64 {
	sums := make([]uint64, sys.Cells+len(sys.Groups))
	for move := range int32(sys.Moves()) {
		effect, n := sys.Effect(move), times(move)
		for i, cell := range effect.Index {
			sums[cell] += n * uint64(effect.Value[i])
		}
	}
	for g, group := range sys.Groups {
		for _, cell := range group {
			sums[cell] += sums[sys.Cells+g]
		}
	}
	return sums[:sys.Cells]
}

// scatterBits hashes a small number, so that sums of different ones differ.
func scatterBits(n uint64) uint64 {
	n = (n + 1) * coset.GoldenSection
	n = (n ^ n>>32) * coset.GoldenSection
	return n ^ n>>29
}
