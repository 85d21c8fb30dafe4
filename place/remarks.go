package place

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/option"
)

// remark passes on what might surprise whoever asked for a result, once in a search.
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

// remarkOnAreas warns that the sums of shapes of unequal area are compared.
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

// remarkOnRounding tells of the sizes on the ground that whole cells have changed by more than a tenth.
func (p *shapePlan) remarkOnRounding() {
	const noticeable = 0.1 + 1e-9
	for _, f := range p.footprints {
		if !f.inMetres || f.angles != nil {
			continue
		}
		for _, size := range f.turnedSizes(p.opts.Turn) {
			rows, cols := f.sizeInCells(size, p.middle)
			height, width := rows*p.middle.Length(0, 1), cols*p.middle.Length(1, 0)
			if max(math.Abs(height/size[0]-1), math.Abs(width/size[1]-1)) > noticeable {
				p.opts.Notice(option.Errorf("%.40s is rounded to whole cells, which makes it %.5g by %.5g m; "+
					"%v takes its exact outline", f.Name, height, width, option.Angle.Set(0)))
				break
			}
		}
	}
}
