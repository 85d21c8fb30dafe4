package place

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/option"
)

// A Coverage tells what a footprint came to on the grid, before it is turned. Where that changes with the row,
// it holds for the first placement's.
type Coverage struct {
	Name  string  `json:"stamp"`
	Rows  int     `json:"rows"`
	Cols  int     `json:"cols"`
	Cells int     `json:"cells"` // 0 for an outline that can't fit the grid
	Area  float64 `json:"area"`  // in the square of the map's unit
	// SquareMetres is the area on the ground, where that doesn't follow from Area and the unit.
	SquareMetres float64 `json:"square_metres,omitempty"`
}

// describe completes a result with where it lies on the map, and what the footprints came to there.
// Without a Georef it gives only the gap. It also passes on the remarks, once.
func (p *shapePlan) describe(r *Result, _ float64) {
	cell := p.cellOfFirst(r)
	r.Gap = p.opts.Gap
	p.remark(r)
	georef := p.opts.Georef
	if georef == nil {
		return
	}
	r.Locate(georef)
	r.Georef, r.Unit, r.CRS = georef, georef.Unit, georef.CRS()
	if p.covered[cell] == nil {
		p.covered[cell] = p.coverages(cell, r.Rows, r.Cols)
	}
	r.Footprints = slices.Clone(p.covered[cell])
}

func (p *shapePlan) coverages(cell cellSize, rows, cols int) (all []Coverage) {
	t := p.opts.Georef.Transform
	cellArea := math.Abs(matrix{t[1], t[2], t[4], t[5]}.determinant())
	for i := range p.footprints {
		made, cells := p.coverage(i, cell, rows, cols)
		made.Area = cells * cellArea
		if p.ground.varies() {
			made.SquareMetres = cells * cell.height * cell.width
		}
		all = append(all, made)
	}
	return all
}

// cellOfFirst returns the size of cell that the first placement was made for, or else that of the middle row.
func (p *shapePlan) cellOfFirst(r *Result) cellSize {
	row := p.opts.Rows / 2
	if len(r.Placements) > 0 {
		row = max(r.Placements[0].Row, 0)
	}
	if !p.varies() {
		return p.ground.cellAt(row)
	}
	return p.zoneWith(row).cell
}

// coverage also returns the footprint's area in cells.
func (p *shapePlan) coverage(index int, cell cellSize, rows, cols int) (made Coverage, cells float64) {
	maker := &shapeMaker{shapePlan: p, cell: cell, cols: cols}
	f, shape := &p.footprints[index], &Shape{}
	made.Name = f.Name
	if made.Name == "" {
		made.Name = f.stamp.String()
	}
	if p.outlines() {
		o := p.outlineAt(index, 0, cell)
		// It may fit only when it is turned.
		box, runs := o.measure()
		side := float64(max(cols, rows))
		if max(box.rows(), box.cols()) <= 2*side+2 && maker.reserve(runs*runBytes) == nil {
			shape = o.shape(0)
		}
	} else if stamps, err := maker.orientedStamps(f); err == nil {
		shape = stampShape(stamps[0])
	}
	made.Rows, made.Cols, made.Cells = shape.Box.Dy(), shape.Box.Dx(), shape.Cells
	return made, shape.Area
}

// remark passes on what might surprise whoever asked for a result.
func (p *shapePlan) remark(r *Result) {
	if p.opts.Notice == nil || p.remarked || r.Feature != nil && len(r.Placements) == 0 {
		return
	}
	p.remarked = true
	cell := p.cellOfFirst(r)
	if !p.outlines() {
		p.remarkOnRounding(cell)
	}
	if p.opts.Score.Statistic() == ScoreSum {
		p.remarkOnAreas(cell, r.Cols)
	}
}

func (p *shapePlan) remarkOnRounding(cell cellSize) {
	const noticeable = 0.1 + 1e-9
	for _, f := range p.footprints {
		if !f.inMetres {
			continue
		}
		for _, size := range f.turnedSizes(p.opts.Turn) {
			rows, cols := f.sizeInCells(size, cell)
			height, width := rows*cell.height, cols*cell.width
			if max(math.Abs(height/size[0]-1), math.Abs(width/size[1]-1)) > noticeable {
				p.opts.Notice(option.Errorf("%.40s is rounded to whole cells, which makes it %.5g by %.5g m; "+
					"%v takes its exact outline", f.Name, height, width, option.Angle.Set(0)))
				break
			}
		}
	}
}

func (p *shapePlan) remarkOnAreas(cell cellSize, cols int) {
	if len(p.footprints) == 1 && (p.outlines() || !p.footprints[0].inMetres) {
		return
	}
	shapes, _ := p.shapesFor(cell, cols) // a fault would have ended the search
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
