package bounds

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// Cover is the cover search, for boards a few presses from their goal under any rules. The first wrong cell
// needs one of the moves that touch it. The search tries each such move and bars it from later branches. It turns
// back where the cost so far plus the counting bound passes a ceiling. A pass that finds no solution proves
// the ceiling too low.
type Cover struct {
	*Counting
	flat    *linear.System // with the groups written out
	movesAt linear.Incidence
	shares  []int64 // the least that each cell costs for each amount that it lacks
}

// NewCover prepares the cover search, unless its index would pass the memory.
func NewCover(res compute.Resources, counting *Counting) (*Cover, bool) {
	const touchBytes = 48
	if !res.Fits(counting.Touches() * touchBytes) {
		return nil, false
	}
	shares := counting.leastShares(slices.Repeat([]uint8{math.MaxUint8}, counting.System.Cells))
	most := coset.AnyGain / int64(counting.System.Cells*counting.System.Colors+1) // so that their sum fits in a word
	for cell, share := range shares {
		shares[cell] = min(share, most)
	}
	flat := counting.System.Flat()
	return &Cover{counting, flat, flat.MovesByCell(), shares}, true
}

// DisjointBound takes wrong cells that share no move, greedily. Each such cell needs presses of its own.
func (c *Cover) DisjointBound(change []uint8) (bound int64) {
	claimed := make([]bool, c.flat.Moves())
	for cell, amount := range change {
		moves := c.movesAt.Of(int32(cell))
		if amount == 0 || len(moves) == 0 || slices.ContainsFunc(moves, func(move int32) bool {
			return claimed[move]
		}) {
			continue
		}
		least := int64(coset.AnyGain)
		for _, move := range moves {
			claimed[move] = true
			least = min(least, c.costOfDistance(move, int32(cell), c.distance[amount]))
		}
		bound += least
	}
	return bound
}

// costOfDistance prices a cell's distance from its goal at the best rate that a move offers it.
func (c *Cover) costOfDistance(move, cell int32, distance int64) int64 {
	cells, amounts := c.flat.Entries(move)
	amount := int(amounts[slices.Index(cells, cell)])
	least := int64(coset.AnyGain)
	for _, times := range c.generators[c.Costs.Curve(int(move))] {
		if covered := min(c.distance[amount*int(times)%c.System.Colors], distance); covered > 0 {
			price := c.Costs.Of(int(move), times)
			least = min(least, price/covered*distance+(price%covered*distance+covered-1)/covered)
		}
	}
	return least
}

// A coverPass is one search below a ceiling.
type coverPass struct {
	*Cover
	compute.Resources
	left      []uint8  // the change still to make
	wrong     []uint64 // a bit for each cell that isn't 0 in left
	restBound int64    // the shares of what is left
	presses   []uint8
	barred    []bool
	bars      []int32 // the barred moves, latest last

	ceiling int64   // the most that a solution may cost
	beyond  int64   // the least bound of a branch that was cut
	best    []uint8 // the cheapest solution met
	work    int64   // what it may still do
	checked int64   // work at the last look at the context
}

// Search looks for presses that make a change for at most ceiling, within some work. It returns the cheapest
// presses that it met or nil, and a bound. If the work left is negative, the pass was cut short and the bound is void.
func (c *Cover) Search(res compute.Resources, change []uint8, ceiling, work int64) (best []uint8, bound, left int64) {
	moves := c.flat.Moves()
	work -= int64(len(change) + moves)
	p := &coverPass{
		Cover: c, Resources: res, left: make([]uint8, len(change)), wrong: make([]uint64, (len(change)+63)/64),
		presses: make([]uint8, moves), barred: make([]bool, moves),
		ceiling: ceiling, beyond: coset.AnyGain, work: work, checked: work,
	}
	for cell, amount := range change {
		p.set(int32(cell), amount)
	}
	p.descend(0, 0)
	if p.best != nil {
		return p.best, p.ceiling + 1, p.work
	}
	return nil, p.beyond, p.work
}

func (p *coverPass) set(cell int32, amount uint8) {
	p.restBound += (p.distance[amount] - p.distance[p.left[cell]]) * p.shares[cell]
	p.wrong[cell/64] ^= uint64(min(amount, 1)^min(p.left[cell], 1)) << (cell % 64)
	p.left[cell] = amount
}

// press takes one press of a move off what is left.
func (p *coverPass) press(move int32) {
	colors := p.System.Colors
	cells, amounts := p.flat.Entries(move)
	for i, cell := range cells {
		p.set(cell, uint8(mixed.Wrap(int(p.left[cell])+colors-int(amounts[i]), colors)))
	}
	p.presses[move] = uint8(mixed.Wrap(int(p.presses[move])+1, colors))
	p.work -= int64(8 + 4*len(cells))
}

func (p *coverPass) descend(cost int64, depth int) {
	if bound := cost + p.roundUp(p.restBound); bound > p.ceiling {
		p.beyond = min(p.beyond, bound)
		return
	}
	word := slices.IndexFunc(p.wrong, func(w uint64) bool { return w != 0 })
	if word < 0 {
		p.best, p.ceiling = slices.Clone(p.presses), cost-1
		return
	}
	p.work -= int64(word)
	barsBefore := len(p.bars)
	for _, move := range p.movesAt.Of(int32(64*word + bits.TrailingZeros64(p.wrong[word]))) {
		if p.barred[move] {
			continue
		}
		p.barred[move], p.bars = true, append(p.bars, move)
		for times := range int64(p.System.Colors - 1) {
			p.press(move)
			if p.spent(depth) {
				return
			}
			p.descend(cost+p.Costs.Of(int(move), uint8(times+1)), depth+1)
		}
		p.press(move) // a full turn changes nothing
	}
	for _, move := range p.bars[barsBefore:] {
		p.barred[move] = false
	}
	p.bars = p.bars[:barsBefore]
}

// spent reports whether the pass must end.
func (p *coverPass) spent(depth int) bool {
	const checkEvery, deepest = 1 << 16, 1 << 14
	if p.checked-p.work > checkEvery {
		p.checked = p.work
		if p.Stopped() {
			p.work = -1
		}
	}
	if depth > deepest {
		p.work = -1
	}
	return p.work < 0
}
