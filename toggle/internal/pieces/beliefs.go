package pieces

import (
	"context"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/parallel"
)

// Generalised belief propagation passes messages between the pieces and the regions.
//
// A region tells a piece, for each pattern, the chance that the other pieces add the rest of the region's need.
// A piece weighs each placement by the product of those messages, raised to their regions' counting numbers.
// The piece tells each region the chance of each pattern, with that region's own message divided out:
// the cavity distribution. The pieces take turns. If all pieces answered at once, they would crowd into
// the same cells, and then leave those cells together.

// noise is added to every chance of a code. Its square is still a normal float32.
const noise = 1e-18

const (
	// leastMessage is the share of a region's messages that each pattern gets at least.
	leastMessage = 1e-5
	// A new cavity distribution keeps these shares of the last distribution and of the prior.
	damping, priorShare = 0.5, 1e-3
)

// beliefs are the pieces' messages for one need.
type beliefs struct {
	*model
	need []uint8
	// cavity has each piece's cavity distribution, by row. A chance there is positive just where the prior is.
	cavity [][]vector
	// entropy says how uncertain each piece's place is.
	entropy []float64
	chances [][]float32
}

func newBeliefs(m *model, need []uint8) *beliefs {
	b := &beliefs{model: m, need: need, entropy: make([]float64, len(m.pieces))}
	for _, p := range m.pieces {
		b.cavity = append(b.cavity, slices.Clone(p.prior))
		b.chances = append(b.chances, make([]float32, len(p.slots)))
	}
	return b
}

// convolve adds to after the chances of the codes once piece i has changed them.
// The table that source returns for a pattern leads from a new code to the old.
func (b *beliefs) convolve(after, before []vector, i, batch int, source func(pattern uint16) []uint16) {
	p := &b.pieces[i]
	first, end := p.rows(batch)
	for row := first; row < end; row++ {
		addScaled(after, before, source(p.patterns[row]), &b.cavity[i][row])
	}
}

// A propagator has the scratch for updating beliefs.
type propagator struct {
	*beliefs
	batches []batchChances
	// blank has noise for each code.
	blank []vector
	// messages and weights have the rows of the current piece.
	messages, weights []vector
}

// batchChances has the chance of each code in the regions of a batch.
type batchChances struct {
	// later[i] has the chances of what the pieces after piece i add.
	// left has the chances of the need that the pieces before the current piece leave.
	later       [][]vector
	left, spare []vector
}

func newPropagator(m *model) *propagator {
	p := &propagator{batches: make([]batchChances, m.batches()), blank: slices.Repeat([]vector{splat(noise)}, m.codes)}
	for batch := range p.batches {
		codes := m.shapeOf(batch).codes(m.Colors)
		lists := slices.Collect(slices.Chunk(make([]vector, (len(m.pieces)+2)*codes), codes))
		p.batches[batch] = batchChances{lists[2:], lists[0], lists[1]}
	}
	return p
}

// sweep updates the messages of each piece in turn.
func (p *propagator) sweep(ctx context.Context, b *beliefs) {
	p.beliefs = b
	parallel.Each(b.threads, len(p.batches), func(_, batch int) bool {
		p.startBatch(batch)
		return ctx.Err() == nil
	})
	threads := b.threads
	if b.codes*b.cells < 1<<16 { // one piece's work wouldn't repay waking the threads
		threads = 1
	}
	for i := range b.pieces {
		if ctx.Err() != nil {
			return
		}
		p.messages = resized(p.messages, len(b.cavity[i]))
		p.weights = resized(p.weights, len(b.cavity[i]))
		parallel.Each(threads, len(p.batches), func(_, batch int) bool {
			p.sendToPiece(i, batch)
			return true
		})
		p.weighPlacements(i)
		p.sendToRegions(i)
	}
}

func (p *propagator) startBatch(batch int) {
	c := &p.batches[batch]
	last := len(c.later) - 1
	copy(c.later[last], p.blank)
	c.later[last][0] = splat(1)
	for i := last; i > 0; i-- {
		copy(c.later[i-1], p.blank)
		p.convolve(c.later[i-1], c.later[i], i, batch, p.minus)
	}
	copy(c.left, p.blank)
	for lane := range lanes {
		c.left[p.code(p.need, batch/len(p.shapes)*lanes+lane, p.shapeOf(batch))][lane] = 1
	}
}

// sendToPiece fills a batch's messages, and their weights. A weight is the logarithm of a message
// over the message of the pattern 0, times the region's counting number.
func (p *propagator) sendToPiece(i, batch int) {
	c, piece := &p.batches[batch], &p.pieces[i]
	if i > 0 {
		copy(c.spare, p.blank)
		p.convolve(c.spare, c.left, i-1, batch, p.plus)
		c.left, c.spare = c.spare, c.left
	}
	first, end := piece.rows(batch)
	var total vector
	for row := first; row < end; row++ {
		dot(&p.messages[row], c.left, c.later[i], p.minus(piece.patterns[row]))
		for lane, message := range &p.messages[row] {
			total[lane] += message
		}
	}
	counting := p.shapeOf(batch).counting
	for lane := range lanes {
		floor := leastMessage * total[lane]
		p.messages[first][lane] += floor
		scale := 1 / p.messages[first][lane]
		for row := first + 1; row < end; row++ {
			message := (p.messages[row][lane] + floor) * scale
			p.messages[row][lane], p.weights[row][lane] = message, counting*log2(message)
		}
	}
}

// weighPlacements finds the chance of each placement, and replaces the weights by the chances of the patterns.
func (p *propagator) weighPlacements(i int) {
	piece, chances, weights := &p.pieces[i], p.chances[i], p.weights
	largest := float32(-math.MaxFloat32)
	for j, slots := range piece.slots {
		var weight float32
		for _, slot := range slots {
			weight += weights[slot/lanes][slot%lanes]
		}
		chances[j], largest = weight, max(largest, weight)
	}
	var total float32
	for j, weight := range chances {
		chances[j] = float32(math.Exp(math.Ln2 * float64(max(weight-largest, -60))))
		total += chances[j]
	}
	clear(weights)
	p.entropy[i] = 0
	for j, slots := range piece.slots {
		chance := chances[j] / total
		chances[j] = chance
		p.entropy[i] -= float64(chance * log2(chance))
		for _, slot := range slots {
			weights[slot/lanes][slot%lanes] += chance
		}
	}
}

func (p *propagator) sendToRegions(i int) {
	piece, cavity := &p.pieces[i], p.cavity[i]
	for batch := range p.batches {
		first, end := piece.rows(batch)
		for lane := range lanes {
			untouched, total := float32(1), float32(0)
			for row := first + 1; row < end; row++ {
				untouched -= p.weights[row][lane]
				p.weights[row][lane] /= p.messages[row][lane]
				total += p.weights[row][lane]
			}
			untouched = min(max(untouched, 1e-7), 1e9*piece.prior[first][lane])
			p.weights[first][lane] = untouched
			scale := (1 - damping - priorShare) / (total + untouched)
			for row := first; row < end; row++ {
				cavity[row][lane] = damping*cavity[row][lane] +
					priorShare*piece.prior[row][lane] + scale*p.weights[row][lane]
			}
		}
	}
}
