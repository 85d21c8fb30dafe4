package sums

import (
	"image"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A term is an entry of a table, and how often it counts towards the sum under a shape.
// Its row and column count from the entry above and to the left of the shape's box.
type term struct {
	row, col int16
	layer    uint8
	factor   int16
}

// termsOf returns the sum under a shape, row by row. On a plain table the factors
// are the amounts; on a summed-area table all but the factors at corners cancel.
func termsOf(s *tiles.Shape, summed bool) (terms []term) {
	width := s.Box.Dx() + 1
	factors := make([]int16, width*(s.Box.Dy()+1))
	for _, run := range s.Runs {
		left := (run.Row-s.Box.Min.Y+1)*width + run.From - s.Box.Min.X
		right, amount := left+run.To-run.From, int16(run.Weight)
		if summed {
			factors[right] += amount
			factors[left] -= amount
			factors[right-width] -= amount
			factors[left-width] += amount
			continue
		}
		for i := left + 1; i <= right; i++ {
			factors[i] = amount
		}
	}
	for i, factor := range factors {
		if factor != 0 {
			terms = append(terms, term{row: int16(i / width), col: int16(i % width), factor: factor})
		}
	}
	return terms
}

// A fold makes a further layer of a table from an earlier one: each entry plus or minus
// the entry a little way back. Two terms that lie that far apart become one.
// The steps of a disc's edge repeat so often that a few folds leave about half as many terms as corners.
type fold struct {
	layer uint8
	back  image.Point
	sign  int16
}

const (
	foldReach = 2 // the most rows or columns between the entries of a fold
	// foldCost is the time to fill a layer and have it in the cache, in terms of a recipe.
	foldCost = 12
)

// apply returns the terms with as many pairs as possible moved to a new layer.
func (f fold) apply(terms []term, layer uint8) []term {
	folded, unpaired := make([]term, 0, len(terms)), map[term]int{}
	for _, t := range terms {
		partner := term{t.row - int16(f.back.Y), t.col - int16(f.back.X), f.layer, t.factor * f.sign}
		if t.layer == f.layer {
			if i, ok := unpaired[partner]; ok {
				folded[i].factor, t.layer = 0, layer
			} else {
				unpaired[t] = len(folded)
			}
		}
		folded = append(folded, t)
	}
	return slices.DeleteFunc(folded, func(t term) bool { return t.factor == 0 })
}

// bestFold returns the fold that shortens some sums most, and by how many terms.
func bestFold(sums [][]term, layers uint8) (best fold, most int) {
	const side = 2*foldReach + 1
	for layer := range layers {
		for i := foldReach + 1; i < (foldReach+1)*side; i++ {
			for _, sign := range []int16{1, -1} {
				f, saved := fold{layer, image.Pt(i%side-foldReach, i/side), sign}, 0
				for _, terms := range sums {
					saved += len(terms) - len(f.apply(terms, layers))
				}
				if saved > most {
					best, most = f, saved
				}
			}
		}
	}
	return best, most
}

// A recipe works out a sum of terms with no multiplication, by Horner's rule on the binary
// digits of the factors. It is a list of stages, each of which doubles the total, adds some
// entries and subtracts others:
//
//	number added, number subtracted, their offsets...
type recipe []int32

func newRecipe(terms []term, offset func(term) int) (r recipe) {
	var largest int16
	for _, t := range terms {
		largest = max(largest, t.factor, -t.factor)
	}
	for digit := bits.Len(uint(largest)) - 1; digit >= 0; digit-- {
		stage := len(r)
		r = append(r, 0, 0)
		for side, sign := range []int16{1, -1} {
			for _, t := range terms {
				if size := t.factor * sign; size > 0 && size>>digit&1 == 1 {
					r = append(r, int32(offset(t)))
					r[stage+side]++
				}
			}
		}
	}
	return r
}
