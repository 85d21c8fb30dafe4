package sums

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// Where every site crosses huge cells, a filter's unit is too coarse for the ground between them, and
// all the sites with the fewest walls pass. So each cell is split, without rounding, as
//
//	value = digit[0]*quantum[0] + digit[1]*quantum[1] + ... + rest
//
// where a quantum is about the height of a wall. The digits make up one whole number, the cell's wall code.
// The sum of the codes under a site gives its walls' part of the cost, and the filter takes the rests.
//
// Any quanta give true bounds, so they are guessed from a sample.
type walls []tier

// A tier is one digit of a wall code. It outweighs all later tiers, so the cost of the walls rises with the code.
type tier struct {
	quantum     float64 // so short that a digit times it is exact
	least, most float64 // of the digit
	place       float64 // what a digit of 1 adds to the code
}

const (
	wallSample    = 512
	greatestDigit = 1 << 21 // times the weight of a shape, it is still exact
	// The quanta keep clear of underflow and overflow.
	leastQuantum, greatestQuantum = 0x1p-500, 0x1p900
)

// findWalls returns the walls among the live cells of a tile, or nil.
//
// A quantum is the widest gap between the rests so far. That leaves a wall the rest of the ground next
// to it in cost, so the sites that cross more walls, and are out of the running, look no cheaper on rests alone.
func findWalls(t *tiles.Window, f *filter, weight int) (found walls) {
	const mostGuesses = 8
	sample := sampleCells(t, f.high)
	var guess walls
	for range mostGuesses {
		rests := guess.rests(sample)
		gap := widestGap(rests)
		if !(gap > leastQuantum && gap < greatestQuantum) || 8*gap < rests[len(rests)-1]-rests[0] ||
			len(guess) > 0 && fitsFilter(rests, f.top) {
			break
		}
		next := newTier(gap, rests)
		// A tier that doesn't outweigh the next gives way to it, as in Euclid's algorithm.
		if last := len(guess) - 1; last >= 0 && !guess[last].outweighs(next, weight) {
			guess = guess[:last]
			next = newTier(gap, guess.rests(sample))
		}
		guess = append(slices.Clone(guess), next)
		rests = guess.rests(sample)
		if guess.setPlaces(weight) && guess.leave(rests[0], rests[len(rests)-1]) {
			found = guess
		}
	}
	return found
}

// sampleCells returns some cells up to a ceiling, and the ceiling.
// Steps of the golden ratio follow no pattern of walls.
func sampleCells(t *tiles.Window, ceiling float64) []float64 {
	sample := []float64{ceiling}
	for i := range uint64(wallSample) {
		at, _ := bits.Mul64(i*0x9e3779b97f4a7c15, uint64(len(t.Values)))
		if value := t.Values[at]; value <= ceiling {
			sample = append(sample, value)
		}
	}
	return sample
}

// rests returns the rests of some values, sorted.
func (ws walls) rests(values []float64) []float64 {
	rests := slices.Clone(values)
	ws.split(make([]int32, len(rests)), rests, rests, math.Inf(1))
	slices.Sort(rests)
	return rests
}

// widestGap takes the least of the gaps that are about as wide as any. With walls of 1, 2 and 3
// times a height, that is the one beside the ground.
func widestGap(sorted []float64) float64 {
	gaps := make([]float64, len(sorted))
	for i := 1; i < len(sorted); i++ {
		gaps[i] = sorted[i] - sorted[i-1]
	}
	slices.Sort(gaps)
	first, _ := slices.BinarySearch(gaps, 0.99*gaps[len(gaps)-1])
	return gaps[first]
}

// fitsFilter reports whether a filter with numbers up to top would round none of some values.
func fitsFilter(sorted []float64, top int32) bool {
	unit := unitFor(sorted[0], sorted[len(sorted)-1], top)
	return !slices.ContainsFunc(sorted, func(value float64) bool { return math.Mod(value, unit) != 0 })
}

func newTier(gap float64, sorted []float64) tier {
	t := tier{least: math.Round(sorted[0] / gap), most: math.Round(sorted[len(sorted)-1] / gap)}
	t.least, t.most = max(t.least, -greatestDigit), min(t.most, greatestDigit)
	digitBits := bits.Len64(uint64(max(-t.least, t.most, 1)) - 1)
	t.quantum = math.Float64frombits(math.Float64bits(gap) >> digitBits << digitBits)
	return t
}

// outweighs reports whether a tier's quantum is more than two sites can differ by in the next tier and all later
// ones, and far more than a cell holds of those tiers.
func (t tier) outweighs(next tier, weight int) bool {
	digits := max(float64(weight)*(next.most-next.least)+1, 4*(max(-next.least, next.most)+1))
	return t.quantum > digits*next.quantum
}

// setPlaces reports whether, under a shape of some weight, the tiers are in order and the codes add up within 32 bits.
func (ws walls) setPlaces(weight int) bool {
	place := 1.0
	for i, t := range slices.Backward(ws) {
		if t.most <= t.least || i > 0 && !ws[i-1].outweighs(t, weight) {
			return false
		}
		ws[i].place = place
		place *= float64(weight)*(t.most-t.least) + 1
	}
	return place <= math.MaxInt32
}

// leave reports whether rests from low to high are so small that no subtraction on the way to them
// can have rounded: each was of two numbers within a factor of two (Sterbenz's lemma), or of 0.
func (ws walls) leave(low, high float64) bool { return 4*max(-low, high) < ws[len(ws)-1].quantum }

// split sets the code and the rest of each value. One that is NaN or above the ceiling has a rest of NaN.
func (ws walls) split(codes []int32, rests, values []float64, ceiling float64) {
	clear(codes)
	for i := range ws {
		splitTier(codes, rests, values, ceiling, &ws[i])
		values, ceiling = rests, math.Inf(1)
	}
}

// add adds what the walls cost under a shape of some weight, from the sum of their codes.
func (ws walls) add(total *exact.Adder, weight int, codes int32) {
	for _, t := range ws {
		total.Add(t.quantum, float64(codes/int32(t.place))+t.least*float64(weight))
		codes %= int32(t.place)
	}
}
