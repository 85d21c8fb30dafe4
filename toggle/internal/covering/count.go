package covering

import (
	"context"
	"math"
	"math/big"
	"slices"
)

// Count returns how many solvable boards need 0, 1, 2… presses, for a problem without prices.
// It is nil where the tallies are too much work, in about nanoseconds, the counts outgrow the memory, or ctx ends.
func (c *Code) Count(ctx context.Context, mostWork float64) []*big.Int {
	// Each count is held once in binary and twice in decimal.
	moves, most := float64(c.System.Moves()), float64(slices.Max(c.Curve))
	words := moves * math.Log2(float64(c.colors)) / 64
	if !c.whole || 48*moves*most*words > float64(c.Memory) {
		return nil
	}
	if c.colors == 2 && c.Sweep.QuietCount() == 1 {
		return countWithOnePattern(ctx, c.System.Moves(), c.System.Moves()-c.loneMoves)
	}
	work := (moves - float64(c.loneMoves)) * moves * most * most * (words + 16) // of the products
	for _, part := range c.components {
		work += part.countWork()
	}
	if work > mostWork {
		return nil
	}
	counts := countLone(ctx, c.loneMoves, c.Curve)
	for _, part := range c.components {
		counts = multiply(counts, part.count(ctx))
	}
	if ctx.Err() != nil {
		return nil
	}
	return counts
}

// countWork estimates count, from the number of tallies.
func (p *component) countWork() float64 {
	if !p.listed {
		return math.Inf(1)
	}
	work := float64(p.patterns + 32)
	for _, class := range p.classes {
		for turn := 1; turn < p.code.colors; turn++ {
			work *= float64(len(class.moves)+turn) / float64(turn)
		}
	}
	return work
}

// count goes through every tally, with the number of ways to deal it among the moves.
// That meets each board once for every pattern.
func (p *component) count(ctx context.Context) (counts []*big.Int) {
	costs, colors := p.costsOf(context.WithoutCancel(ctx), p.unpressed()), p.code.colors
	// A level decides how many moves of one class are pressed one number of times.
	rises, ways := make([][]int64, len(p.classes)*(colors-1)), make([]big.Int, len(p.classes)*(colors-1)+1)
	for level := range rises {
		c, times := level/(colors-1), 1+level%(colors-1)
		rises[level] = make([]int64, p.patterns)
		p.add(rises[level], c, func(shift int) int64 { return p.cost(c, times+shift) - p.cost(c, shift) })
	}
	var factor big.Int
	var decide func(level, left int)
	decide = func(level, left int) {
		if level == len(rises) {
			least := slices.Min(costs)
			for int(least) >= len(counts) {
				counts = append(counts, new(big.Int))
			}
			counts[least].Add(counts[least], &ways[level])
			return
		}
		if level%(colors-1) == 0 {
			left = len(p.classes[level/(colors-1)].moves)
		}
		if level < len(rises)/2 && ctx.Err() != nil {
			return
		}
		next := ways[level+1].Set(&ways[level])
		for taken := range left + 1 {
			decide(level+1, left-taken)
			next.Mul(next, factor.SetInt64(int64(left-taken)))
			next.Quo(next, factor.SetInt64(int64(taken+1)))
			for pattern, rise := range rises[level] {
				costs[pattern] += rise
			}
		}
		for pattern, rise := range rises[level] {
			costs[pattern] -= int64(left+1) * rise
		}
	}
	ways[0].SetInt64(1)
	decide(0, 0)
	for _, count := range counts {
		count.Quo(count, factor.SetInt64(int64(p.patterns)))
	}
	return counts
}

// multiply returns the product of two polynomials, or nil if one is nil.
func multiply(a, b []*big.Int) (product []*big.Int) {
	var term big.Int
	for i := range a {
		for j := range b {
			if i+j == len(product) {
				product = append(product, new(big.Int))
			}
			product[i+j].Add(product[i+j], term.Mul(a[i], b[j]))
		}
	}
	return product
}

// countLone counts the ways to press n moves by their total presses. These are the coefficients q of f^n,
// where f counts one move's ways by their presses. J. C. P. Miller's recurrence gives them:
//
//	j·q[j] = Σ (i·(n+1) - j) · f[i] · q[j-i]
func countLone(ctx context.Context, n int, curve []int64) []*big.Int {
	f := make([]int, slices.Max(curve)+1)
	for _, presses := range curve {
		f[presses]++
	}
	q := []*big.Int{big.NewInt(1)}
	var product big.Int
	for j := 1; j <= n*(len(f)-1); j++ {
		if ctx.Err() != nil {
			return nil
		}
		next := new(big.Int)
		for i := 1; i < len(f) && i <= j; i++ {
			next.Add(next, product.Mul(q[j-i], big.NewInt(int64(i*(n+1)-j)*int64(f[i]))))
		}
		q = append(q, next.Quo(next, big.NewInt(int64(j))))
	}
	return q
}

// countWithOnePattern counts by fewest presses where n moves with two colours have one quiet
// pattern, of w presses. A least solution makes at most h = w/2 of those and any of the m = n-w
// others. So the counts are the coefficients p of (1+x)^m · Σ C(w,j) x^j over j ≤ h, with
//
//	(j+1) p[j+1] = (n-j) p[j] - (w-h) C(w,h) C(m,j-h)
//
// except that for even w, the solutions with just h of the pattern's presses come in pairs.
func countWithOnePattern(ctx context.Context, n, w int) []*big.Int {
	h, m := w/2, n-w
	var counts []*big.Int
	p, edge := big.NewInt(1), new(big.Int) // edge is C(w,h) C(m,j-h)
	var product big.Int
	for j := 0; j <= h+m; j++ {
		if ctx.Err() != nil {
			return nil
		}
		if j == h {
			edge.Binomial(int64(w), int64(h))
		}
		count := new(big.Int).Set(p)
		if w%2 == 0 {
			count.Sub(count, product.Rsh(edge, 1))
		}
		counts = append(counts, count)
		p.Mul(p, big.NewInt(int64(n-j)))
		p.Sub(p, product.Mul(edge, big.NewInt(int64(w-h))))
		p.Quo(p, big.NewInt(int64(j+1)))
		if j >= h {
			edge.Mul(edge, big.NewInt(int64(m-j+h)))
			edge.Quo(edge, big.NewInt(int64(j-h+1)))
		}
	}
	return counts
}
