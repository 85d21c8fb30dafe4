package anytime

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/internal/intmath"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// A walk is information-set decoding, one exchange at a time (after Canteaut and Chabaud).
//
// The quiet patterns are kept so that each has a move of its own, which no other presses.
// Those moves fix a solution, and a cheap solution leaves nearly all of them alone. So if
// the current one leaves them alone too, the cheap one is the current one plus a pattern or
// two. A step gives one pattern another move for its own, which changes the patterns that
// shared it, and then adds to the solution every pattern that doesn't raise its cost.
//
// The own moves are not chosen blindly: they should be those that a cheap solution is least
// likely to press. A move has more priority the less it costs, and the more of its cells
// have to change.
type walk struct {
	ring     *zmod.Ring
	rng      *rand.Rand
	patterns zmod.Matrix
	pivots   []int   // by pattern: its own move, or -1
	priority []int64 // by move, in units
	costs    cost.Table

	presses zmod.Vector
	cost    int64
	work    int64

	changed zmod.Sparse // the patterns that the last exchange changed
	sum     zmod.Vector
}

// The constants of the walk were tuned on 60x60 with a turned T, and on 30x30 with two stamps and three colours.
const (
	unit            = 256 // stands for 1 in fixed-point numbers
	stepsPerPattern = 8
	maxSteps        = 2048
	// The chance to go against a difference in priority halves for every so many units of it.
	guessNoise, stepNoise = 16, 24
)

// noise returns a random number whose chance to pass x halves as x grows by scale.
func noise(random uint64, scale int64) int64 {
	return scale * int64(bits.LeadingZeros64(random|1<<32)*unit+int(random>>8%unit)) / unit
}

func (s *Search) newWalk(rng *rand.Rand, patterns zmod.Matrix, moves []int32) *walk {
	w := &walk{
		ring: s.ring, rng: rng, patterns: patterns, pivots: slices.Repeat([]int{-1}, patterns.Rows),
		priority: make([]int64, len(moves)), presses: make(zmod.Vector, patterns.Size), work: 40 * int64(len(moves)),
	}
	w.costs = s.costs.Select(moves)
	typical := s.typicalCost(moves)
	for i, move := range moves {
		s.ring.Set(w.presses, i, s.presses[move])
		cells, changing := s.sys.Effect(move).Index, 0
		for _, cell := range cells {
			if int(cell) < s.sys.Cells && s.change[cell] != 0 {
				changing++
			}
		}
		w.priority[i] = int64(unit*changing/max(len(cells), 1)) - min(unit*s.cost(move)/typical, 64*unit)
	}
	return w
}

// walkWork estimates the work of a walk.
func (s *Search) walkWork(moves, patterns int) int64 {
	exchanges := patterns + min(stepsPerPattern*patterns, maxSteps)
	return 100*int64(moves) + int64(exchanges)*int64(patterns)*priceWork(s.ring,
		s.costs.CountsPresses(), s.ring.Size(moves))/2
}

// run leaves the walk's last solution in presses. It may cost more than the first.
func (w *walk) run(ctx context.Context) {
	if w.rng.IntN(4) > 0 {
		w.guess(ctx)
	} else {
		w.perturb()
	}
	w.cost = w.price(w.presses)
	for step := range min(stepsPerPattern*w.patterns.Rows, maxSteps) {
		if step%16 == 0 && ctx.Err() != nil {
			return
		}
		w.step()
	}
}

// guess hands the patterns the moves of least priority, and goes to the solution that presses none of those.
func (w *walk) guess(ctx context.Context) {
	order := make([]int64, len(w.priority)) // the key, then the move in the low half
	for move, priority := range w.priority {
		order[move] = (priority*unit+noise(w.rng.Uint64(), guessNoise*unit))<<32 | int64(move)
	}
	slices.Sort(order)
	w.work += 80 * int64(len(order))
	for left := w.patterns.Rows; left > 0 && len(order) > 0 && ctx.Err() == nil; order = order[1:] {
		move := int(uint32(order[0]))
		w.readColumn(move)
		for i, row := range w.changed.Index {
			if inverse := w.ring.Inverse(w.changed.Value[i]); w.pivots[row] < 0 && inverse != 0 {
				w.exchange(int(row), move)
				times := w.ring.Neg(w.ring.Mul(w.ring.At(w.presses, move), inverse))
				w.ring.AddScaled(w.presses, w.patterns.Row(int(row)), times)
				left--
				break
			}
		}
	}
}

// perturb adds a few patterns at random, often none, so that no solution is out of reach.
func (w *walk) perturb() {
	for w.rng.IntN(2) == 0 {
		w.ring.AddScaled(w.presses, w.patterns.Row(w.rng.IntN(w.patterns.Rows)), uint8(1+w.rng.IntN(w.ring.N-1)))
	}
}

func (w *walk) step() {
	w.work += 50
	row := w.rng.IntN(w.patterns.Rows)
	move, own := w.randomMove(w.patterns.Row(row)), w.pivots[row]
	if move == own || w.ring.At(w.presses, move) != 0 {
		return
	}
	if own >= 0 && w.ring.At(w.presses, own) == 0 &&
		w.priority[move]-w.priority[own] > noise(w.rng.Uint64(), stepNoise) {
		return
	}
	w.readColumn(move)
	w.exchange(row, move)
	if w.ring.N == 2 && w.costs.CountsPresses() {
		w.descendByBits()
		return
	}
	w.try(row)
	for _, other := range w.changed.Index {
		w.try(int(other))
	}
}

// randomMove returns a move that the pattern presses, or any move if it presses none.
func (w *walk) randomMove(pattern zmod.Vector) int {
	words := len(pattern) / 8
	first := w.rng.IntN(words)
	for at := first; ; {
		if word := w.ring.Support(pattern.Word(at)); word != 0 {
			for range w.rng.IntN(bits.OnesCount64(word)) {
				word &= word - 1
			}
			return w.ring.EntryOf(at, word)
		}
		at++
		if at == words {
			at = 0
		}
		if at == first {
			return 0
		}
	}
}

func (w *walk) readColumn(move int) {
	w.patterns.Column(&w.changed, move)
	w.work += 20 + int64(w.patterns.Rows)
}

// exchange makes the move whose column was just read a pattern's own, by subtracting
// that pattern from the others. If its presses of the move share a factor with the
// colours, the others are left with what it can't cancel.
func (w *walk) exchange(row, move int) {
	entry := w.ring.At(w.patterns.Row(row), move)
	if entry == 0 {
		return
	}
	divisor, inverse := uint8(intmath.GCD(int(entry), w.ring.N)), max(w.ring.Inverse(entry), 1)
	for w.ring.Mul(entry, inverse) != divisor {
		inverse++
	}
	rows, times := w.changed.Index[:0], w.changed.Value[:0]
	for i, other := range w.changed.Index {
		if value := w.changed.Value[i]; int(other) != row && value >= divisor {
			if divisor > 1 {
				value /= divisor
			}
			rows, times = append(rows, other), append(times, value)
		}
	}
	w.changed, w.pivots[row] = zmod.Sparse{Index: rows, Value: times}, move
	w.patterns.AddToRows(w.changed, w.patterns.Row(row), w.ring.Neg(inverse))
	w.work += 30 + int64(len(rows))*int64(3+w.patterns.Size/32)
}

// descendByBits tries every pattern, where a cost is a count of bits.
func (w *walk) descendByBits() {
	w.work += int64(w.patterns.Rows) * priceWork(w.ring, true, w.patterns.Size)
	for row := 0; ; row++ {
		row = w.patterns.NextNear(row, w.presses, int(w.cost))
		if row == w.patterns.Rows {
			return
		}
		w.ring.AddScaled(w.presses, w.patterns.Row(row), 1)
		w.cost = w.price(w.presses)
	}
}

// try adds a random multiple of a pattern, or else its opposite, unless that raises the cost.
func (w *walk) try(row int) {
	times := uint8(1 + w.rng.IntN(w.ring.N-1))
	for range min(w.ring.N-1, 2) {
		w.sum = append(w.sum[:0], w.presses...)
		w.ring.AddScaled(w.sum, w.patterns.Row(row), times)
		if cost := w.price(w.sum); cost <= w.cost {
			w.presses, w.sum, w.cost = w.sum, w.presses, cost
			return
		}
		times = w.ring.Neg(times)
	}
}

func (w *walk) price(presses zmod.Vector) (cost int64) {
	w.work += 10 + priceWork(w.ring, w.costs.CountsPresses(), len(presses))
	if w.costs.CountsPresses() {
		return int64(w.ring.Sum(presses))
	}
	for i := range len(presses) / 8 {
		for word := w.ring.Support(presses.Word(i)); word != 0; word &= word - 1 {
			move := w.ring.EntryOf(i, word)
			cost += w.costs.Of(move, w.ring.At(presses, move))
		}
	}
	return cost
}

// priceWork returns the work to try one pattern of so many bytes, where plain costs count presses.
func priceWork(ring *zmod.Ring, plain bool, size int) int64 {
	switch {
	case !plain:
		return int64(20 + 2*size)
	case ring.N > 2:
		return int64(20 + size/4)
	}
	return int64(1 + size/16)
}
