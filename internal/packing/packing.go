// Package packing picks the cheapest set of sites that keep apart.
package packing

import (
	"context"

	"github.com/gridstamp/gridstamp/internal/exact"
	"github.com/gridstamp/gridstamp/internal/scan"
)

// A Problem asks for Count sites whose cells differ by more than Gap in row or in column.
type Problem struct {
	Shapes     []*scan.Shape
	Count, Gap int
}

// An Answer is the best set found.
type Answer struct {
	Sites  []scan.Site // in order; none if no set was found
	Bound  exact.Sum   // no set is cheaper
	Proved bool        // Sites is a cheapest set, or there is none
}

// Total adds the costs of sites.
func Total(sites []scan.Site, whole bool) exact.Sum {
	var total exact.Wide
	for _, site := range sites {
		total.AddTimes(site.Cost.Near, 1)
		total.AddTimes(site.Cost.Rest, 1)
	}
	return total.Sum(whole)
}

// Needed returns how many of the best sites can matter.
func (p *Problem) Needed() int {
	side := 0
	for _, shape := range p.Shapes {
		side = max(side, shape.Box.Dx(), shape.Box.Dy())
	}
	return (p.Count-1)*len(p.Shapes)*4*(side+p.Gap)*(side+p.Gap) + 1
}

func (p *Problem) clash(a, b scan.Site) bool {
	dr, dc := int(b.Row-a.Row), int(b.Col-a.Col)
	for _, x := range p.Shapes[a.Shape].Runs {
		for _, y := range p.Shapes[b.Shape].Runs {
			if max(y.Row+dr-x.Row, x.Row-y.Row-dr) <= p.Gap && y.From+dc < x.To+p.Gap && x.From < y.To+dc+p.Gap {
				return true
			}
		}
	}
	return false
}

// Solve searches until it has a proof or the context ends.
func (p *Problem) Solve(ctx context.Context, found *scan.Outcome) Answer {
	var answer Answer
	var extend func(chosen, options []scan.Site)
	extend = func(chosen, options []scan.Site) {
		left := p.Count - len(chosen)
		chosen = chosen[:len(chosen):len(chosen)]
		if left == 0 {
			answer.Sites = chosen
			return
		}
		for i := 0; i+left <= len(options) && ctx.Err() == nil; i++ {
			if answer.Sites != nil && Total(append(chosen, options[i:i+left]...), found.Whole).Compare(Total(answer.Sites, found.Whole)) >= 0 {
				return
			}
			var rest []scan.Site
			for _, other := range options[i+1:] {
				if !p.clash(options[i], other) {
					rest = append(rest, other)
				}
			}
			extend(append(chosen, options[i]), rest)
		}
	}
	extend(nil, found.Best)
	answer.Proved = ctx.Err() == nil
	answer.Bound = Total(found.Best[:min(p.Count, len(found.Best))], found.Whole)
	return answer
}
