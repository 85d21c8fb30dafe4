package place

import (
	"slices"

	"github.com/gridstamp/gridstamp/internal/option"
)

// describe completes a result with where it lies on the map, and what the footprints came to there.
// Without a Georef it gives only the gap. It also passes on the remarks, once.
func (p *shapePlan) describe(r *Result) {
	r.Gap = p.opts.Gap
	p.remark(r)
	p.putOnMap(r)
}

// remark passes on what might surprise whoever asked for a result.
func (p *shapePlan) remark(r *Result) {
	if p.opts.Notice == nil || p.remarked || r.Feature != nil && len(r.Placements) == 0 {
		return
	}
	p.remarked = true
	p.remarkOnRounding()
	if p.opts.Score.Statistic() == ScoreSum {
		p.remarkOnAreas(r)
	}
}

func (p *shapePlan) remarkOnAreas(r *Result) {
	if len(p.footprints) == 1 {
		return
	}
	shapes, _ := p.shapesFor(p.tileOfFirst(r)) // a fault would have ended the search
	var weights []float64
	for _, shape := range shapes {
		weights = append(weights, shape.Weight)
	}
	if len(weights) == 0 || slices.Max(weights) <= slices.Min(weights)*(1+1e-7) {
		return
	}
	winner := "smaller"
	if p.opts.Maximize {
		winner = "larger"
	}
	p.opts.Notice(option.Errorf("warning: the stamps are of unequal area, from %.7g to %.7g cells; their sums are "+
		"compared, so the %s tends to win. %v compares their means",
		slices.Min(weights), slices.Max(weights), winner, option.Score.Set("mean"+string(p.opts.Score[len(ScoreSum):]))))
}
