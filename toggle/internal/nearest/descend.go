package nearest

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// Descend returns presses that leave few cells wrong. From no presses, and then from random ones, it presses any
// move that puts more cells right than wrong, until none does. It returns nil where even one pass is too much work.
func Descend(ctx context.Context, system *linear.System, change []uint8) (best []uint8) {
	const mostStarts, mostWork = 256, 1 << 27
	passWork := float64(system.FlatEntries()+1) * float64(system.Colors)
	if passWork > mostWork/4 {
		return nil
	}
	system = system.Flat()
	ring, random := zmod.New(system.Colors), rand.New(rand.NewPCG(0, 0))
	fewest, work := math.MaxInt, 0.0
	for start := 0; start < mostStarts && work < mostWork && ctx.Err() == nil; start++ {
		presses, rest := make([]uint8, system.Moves()), slices.Clone(change)
		press := func(move int, times uint8) {
			presses[move] = ring.MulAdd(presses[move], times, 1)
			cells, amounts := system.Entries(int32(move))
			for i, cell := range cells {
				rest[cell] = ring.MulAdd(rest[cell], amounts[i], ring.Neg(times))
			}
		}
		for move := 0; move < len(presses) && start > 0; move++ {
			press(move, uint8(random.IntN(ring.N)))
		}
		for gained := true; gained && ctx.Err() == nil; work += passWork {
			gained = false
			for move := range presses {
				if times := bestTimes(ring, system.Effect(int32(move)), rest); times > 0 {
					press(move, times)
					gained = true
				}
			}
		}
		if wrong := len(rest) - bytes.Count(rest, []byte{0}); wrong < fewest {
			best, fewest = presses, wrong
		}
	}
	return best
}

// bestTimes returns the fewest presses of a move that clear the most of its cells.
func bestTimes(ring *zmod.Ring, effect zmod.Sparse, rest []uint8) (best uint8) {
	fewest := math.MaxInt
	for times := range uint8(ring.N) {
		wrong := 0
		for i, cell := range effect.Index {
			wrong += (int(ring.Mul(effect.Value[i], times)^rest[cell]) + 255) >> 8
		}
		if wrong < fewest {
			best, fewest = times, wrong
		}
	}
	return best
}
