package linear

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/toggle/internal/linear/lineartest"
)

var testColors = []int{2, 2, 2, 3, 4, 4, 5, 6, 8, 9, 12, 16, 27, 30, 128, 251, 255}

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

func randomVector(rng *rand.Rand, n, colors int) []uint8 {
	v := make([]uint8, n)
	for i := range v {
		v[i] = uint8(rng.IntN(colors))
	}
	return v
}

// randomAmount favours amounts that share a factor with the colours.
func randomAmount(rng *rand.Rand, colors int) uint8 {
	return uint8((1 + rng.IntN(colors-1)) * pick(rng, 1, 1, 2, 3, 4) % colors)
}

// randomSystem returns moves of up to size entries, which lie within reach of each other.
func randomSystem(rng *rand.Rand, colors, cells, moves, size, reach, groups int) *System {
	sys := emptySystem(colors, cells, moves, 0)
	for range groups {
		var group []int32
		for _, cell := range rng.Perm(cells)[:rng.IntN(cells+1)] {
			group = append(group, int32(cell))
		}
		sys.Groups = append(sys.Groups, group)
	}
	for range moves {
		if places := cells + groups; places > 0 {
			first, offsets := rng.IntN(places), rng.Perm(min(reach, places))
			for _, offset := range offsets[:min(rng.IntN(size+1), len(offsets))] {
				sys.Add(int32((first+offset)%places), randomAmount(rng, colors))
			}
		}
		sys.EndMove()
	}
	return sys
}

func systemOf(b lineartest.Board) *System { return (*System)(b.System()) }

// rowcol returns the moves that add 1 to a cell's whole row and column.
func rowcol(side int32, colors int) *System {
	sys := emptySystem(colors, int(side*side), 0, 0)
	sys.Groups = make([][]int32, 2*side)
	for cell := range side * side {
		for _, group := range []int32{cell / side, side + cell%side} {
			sys.Groups[group] = append(sys.Groups[group], cell)
			sys.Add(side*side+group, 1)
		}
		sys.Add(cell, uint8(colors-1))
		sys.EndMove()
	}
	return sys
}

func mustSweep(t testing.TB, sys *System, chain bool) *Sweep {
	t.Helper()
	s, err := newSweep(t.Context(), sys, &budget{}, chain)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// columns returns what one press of each move does.
func columns(sys *System) (effects [][]uint8) {
	for move := range sys.Moves() {
		effects = append(effects, make([]uint8, sys.Cells))
		sys.Press(effects[move], move, 1)
	}
	return effects
}

// combine returns a·x + b·y.
func combine(colors, a int, x []uint8, b int, y []uint8) []uint8 {
	sum := make([]uint8, len(x))
	for i := range sum {
		sum[i] = uint8(((a*int(x[i])+b*int(y[i]))%colors + colors) % colors)
	}
	return sum
}

func dot(colors int, x, y []uint8) (sum int) {
	for i := range x {
		sum = (sum + int(x[i])*int(y[i])) % colors
	}
	return sum
}

func isZero(v []uint8) bool { return !slices.ContainsFunc(v, func(x uint8) bool { return x != 0 }) }

// denseRadixes is the oracle: Euclid's algorithm on whole vectors. For each position it
// returns the least value above 0 that a sum of the vectors has there while it is 0
// before, or colors if there is none.
func denseRadixes(colors, length int, vectors [][]uint8) (radixes []int) {
	vectors = slices.Clone(vectors)
	for at := range length {
		pivot := make([]uint8, length)
		for i, v := range vectors {
			for v[at] != 0 {
				pivot, v = v, combine(colors, 1, pivot, -int(pivot[at]/v[at]), v)
			}
			vectors[i] = v
		}
		radix := intmath.GCD(colors, int(pivot[at]))
		radixes = append(radixes, radix)
		vectors = append(vectors, combine(colors, colors/radix, pivot, 0, pivot))
	}
	return radixes
}

func product(factors []int) *big.Int {
	p := big.NewInt(1)
	for _, f := range factors {
		p.Mul(p, big.NewInt(int64(f)))
	}
	return p
}

// spanSize returns how many different sums the vectors have.
func spanSize(colors, length int, vectors [][]uint8) *big.Int {
	size := product(slices.Repeat([]int{colors}, length))
	return size.Div(size, product(denseRadixes(colors, length, vectors)))
}
