package nearest

import (
	"context"
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// Certificates is a basis of a system's certificates, made as small as sums of two can make them.
//
// A certificate is a weighted sum of cells that no press changes. A change violates it if the change's sum isn't 0,
// and then one of the certificate's cells stays wrong. So violated certificates that share no cell each have
// a wrong cell of their own. Under a 2x2 stamp, every row and every column is a certificate.
type Certificates struct {
	ring  *zmod.Ring
	cells int
	basis []certificate
}

type certificate struct {
	weights zmod.Vector
	size    int   // how many cells have a weight
	sum     uint8 // of the change at hand
}

// NewCertificates takes a sweep whose changes are on the line of basis, which may be nil. It returns nil if ctx ends,
// or the certificates would take too long or more bytes than memory.
func NewCertificates(
	ctx context.Context, system *linear.System, sweep *linear.Sweep, basis *linear.Differences, memory int64,
) *Certificates {
	const mostWeights, mostPairBytes, bytesPerWeight = 1 << 26, 1 << 33, 14
	c := &Certificates{ring: zmod.New(system.Colors), cells: system.Cells}
	classCells, _ := sweep.ClassCells()
	count, size := float64(len(classCells)), c.ring.Size(c.cells)
	weights := count * float64(c.cells)
	if weights > min(mostWeights, float64(memory/bytesPerWeight)) || count*count*float64(size) > mostPairBytes {
		return nil
	}
	for _, cell := range classCells {
		if int(cell) >= c.cells || ctx.Err() != nil {
			break
		}
		// No presses change a class's cell alone, and the sweep proves that by a certificate.
		alone := make([]uint8, c.cells)
		alone[cell] = 1
		_, proof := sweep.Solve(basis.Decode(alone))
		weights := make(zmod.Vector, size)
		for cell, weight := range proof {
			if weight != 0 {
				c.ring.Set(weights, cell, weight)
			}
		}
		c.basis = append(c.basis, certificate{weights: weights, size: c.sizeOf(weights)})
	}
	for c.shrink(ctx) {
	}
	if ctx.Err() != nil {
		return nil
	}
	return c
}

func (c *Certificates) sizeOf(weights zmod.Vector) (size int) {
	for i := range len(weights) / 8 {
		size += bits.OnesCount64(c.ring.Support(weights.Word(i)))
	}
	return size
}

// support yields the cells that have a weight, with the weight.
func (c *Certificates) support(weights zmod.Vector) iter.Seq2[int, uint8] {
	return func(yield func(int, uint8) bool) {
		for i := range len(weights) / 8 {
			for word := c.ring.Support(weights.Word(i)); word != 0; word &= word - 1 {
				if cell := c.ring.EntryOf(i, word); !yield(cell, c.ring.At(weights, cell)) {
					return
				}
			}
		}
	}
}

// cancelling returns how many times an amount must be added to a value to make 0. It is 0 if no number does.
func (c *Certificates) cancelling(value, amount uint8) uint8 {
	for times := uint8(1); int(times) < c.ring.N; times++ {
		if c.ring.MulAdd(value, amount, times) == 0 {
			return times
		}
	}
	return 0
}

// shrink adds a multiple of one certificate to another wherever that leaves fewer cells, and reports whether it did.
func (c *Certificates) shrink(ctx context.Context) (shrunk bool) {
	var sum zmod.Vector
	for i := 0; i < len(c.basis) && ctx.Err() == nil; i++ {
		own := &c.basis[i]
		for j, other := range c.basis {
			cell := c.firstShared(own.weights, other.weights)
			if i == j || cell == none {
				continue
			}
			sum = append(sum[:0], own.weights...)
			c.ring.AddScaled(sum, other.weights, c.cancelling(c.ring.At(sum, cell), c.ring.At(other.weights, cell)))
			if size := c.sizeOf(sum); size < own.size {
				own.weights, own.size, sum, shrunk = sum, size, own.weights, true
			}
		}
	}
	return shrunk
}

func (c *Certificates) firstShared(a, b zmod.Vector) (cell int) {
	for i := range len(a) / 8 {
		if shared := c.ring.Support(a.Word(i)) & c.ring.Support(b.Word(i)); shared != 0 {
			return c.ring.EntryOf(i, shared)
		}
	}
	return none
}

// weigh returns the basis, smallest first, with its sums of a change. The weights are shared.
func (c *Certificates) weigh(change []uint8) []certificate {
	weighed := slices.Clone(c.basis)
	for i := range weighed {
		for cell, weight := range c.support(weighed[i].weights) {
			weighed[i].sum = c.ring.MulAdd(weighed[i].sum, weight, change[cell])
		}
	}
	smallsort.Stable(weighed, bySize)
	return weighed
}

func bySize(a, b certificate) int { return a.size - b.size }

// Bound returns a number of cells that all presses leave wrong: the most violated certificates without a shared cell
// that a few greedy tries find. Each try starts from a certificate that meets the cells of every earlier start.
func (c *Certificates) Bound(ctx context.Context, change []uint8) (wrong int64) {
	const mostTries = 6
	weighed := c.weigh(change)
	var starts []certificate
	for i, first := range weighed {
		isApart := func(start certificate) bool { return c.firstShared(start.weights, first.weights) == none }
		if first.sum != 0 && len(starts) < mostTries && !slices.ContainsFunc(starts, isApart) {
			starts = append(starts, first)
			wrong = max(wrong, c.countDisjoint(ctx, slices.Clone(weighed), i))
		}
	}
	return wrong
}

// countDisjoint takes a violated certificate, and reduces the others to those sums that avoid its cells.
// It goes on with the smallest violated one that is left.
func (c *Certificates) countDisjoint(ctx context.Context, left []certificate, taken int) (count int64) {
	for i := range left {
		left[i].weights = slices.Clone(left[i].weights)
	}
	for ; taken >= 0 && ctx.Err() == nil; count++ {
		for cell := range c.support(slices.Clone(left[taken].weights)) {
			left = c.avoid(left, cell)
		}
		for i := range left {
			if left[i].size == none {
				left[i].size = c.sizeOf(left[i].weights)
			}
		}
		smallsort.Stable(left, bySize)
		taken = slices.IndexFunc(left, func(other certificate) bool { return other.sum != 0 })
	}
	return count
}

// avoid spends the first certificate that weighs a cell to cancel that cell in the others, whose sizes become none.
// With a composite number of colours, it also drops those in which it can't cancel the cell.
func (c *Certificates) avoid(certificates []certificate, cell int) []certificate {
	var pivot certificate
	kept := certificates[:0]
	for _, other := range certificates {
		switch weight := c.ring.At(other.weights, cell); {
		case weight == 0:
		case pivot.weights == nil:
			pivot = other
			continue
		default:
			times := c.cancelling(weight, c.ring.At(pivot.weights, cell))
			if times == 0 {
				continue
			}
			c.ring.AddScaled(other.weights, pivot.weights, times)
			other.sum, other.size = c.ring.MulAdd(other.sum, pivot.sum, times), none
		}
		kept = append(kept, other)
	}
	return kept
}

// A weightIn is a cell's weight in a numbered certificate.
type weightIn struct {
	certificate int32
	weight      uint8
}

// Repaired yields changes that differ from this one in few cells, and that violate few certificates or none.
// Each comes from a greedy search, which takes a violated certificate at random, and mends it at the cell that
// leaves the fewest others violated.
func (c *Certificates) Repaired(ctx context.Context, change []uint8) iter.Seq[[]uint8] {
	const mostTries, mostWork = 32, 1 << 27
	return func(yield func([]uint8) bool) {
		weighed := c.weigh(change)
		r := repair{Certificates: c, random: rand.New(rand.NewPCG(0, 0)), weightsAt: make([][]weightIn, c.cells)}
		for i, own := range weighed {
			for cell, weight := range c.support(own.weights) {
				r.weightsAt[cell] = append(r.weightsAt[cell], weightIn{int32(i), weight})
			}
		}
		inTime := func() bool { return r.work < mostWork && ctx.Err() == nil }
		for try := 0; try < mostTries && inTime(); try++ {
			r.weighed, r.added = slices.Clone(weighed), make([]uint8, c.cells)
			for range 2 * len(weighed) {
				if !inTime() || !r.step() {
					break
				}
			}
			for cell, amount := range change {
				r.added[cell] = c.ring.MulAdd(r.added[cell], amount, 1)
			}
			if !yield(r.added) {
				return
			}
		}
	}
}

// A repair is the state of Repaired's search.
type repair struct {
	*Certificates
	random    *rand.Rand
	weightsAt [][]weightIn // of each cell
	weighed   []certificate
	added     []uint8 // to each cell of the change
	work      int
}

// step mends one violated certificate at a cell that is still unchanged, and reports whether it could.
func (r *repair) step() bool {
	isViolated := func(own certificate) bool { return own.sum != 0 }
	from := r.random.IntN(len(r.weighed))
	i := slices.IndexFunc(r.weighed[from:], isViolated) + from
	if i < from {
		i = slices.IndexFunc(r.weighed, isViolated)
	}
	if i < 0 {
		return false
	}
	bestCell, bestAmount, bestScore := none, uint8(0), int64(math.MaxInt64)
	for cell, weight := range r.support(r.weighed[i].weights) {
		amount, violated := r.cancelling(r.weighed[i].sum, weight), int64(0)
		for _, in := range r.weightsAt[cell] {
			sum := r.weighed[in.certificate].sum
			violated += int64(min(r.ring.MulAdd(sum, in.weight, amount), 1)) - int64(min(sum, 1))
		}
		r.work += r.ring.N + len(r.weightsAt[cell])
		if score := violated<<32 + int64(r.random.Uint32()); score < bestScore && amount != 0 && r.added[cell] == 0 {
			bestCell, bestAmount, bestScore = cell, amount, score
		}
	}
	if bestCell == none {
		return false
	}
	r.added[bestCell] = bestAmount
	for _, in := range r.weightsAt[bestCell] {
		own := &r.weighed[in.certificate]
		own.sum = r.ring.MulAdd(own.sum, in.weight, bestAmount)
	}
	return true
}
