package place

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/ground"
)

// This file tells where a result lies on the map, and what its footprints came to there.

// A Coverage tells what a footprint came to on the grid, before it is turned. Where that changes with the place,
// it holds for the first placement's.
type Coverage struct {
	Name  string  `json:"stamp"`
	Rows  int     `json:"rows"`
	Cols  int     `json:"cols"`
	Cells int     `json:"cells"` // for an outline of millions of rows or columns, only its area in cells
	Area  float64 `json:"area"`  // in the square of the map's unit
	// SquareMetres is the area on the ground, where that doesn't follow from Area and the unit.
	SquareMetres float64 `json:"square_metres,omitempty"`
}

// Locate gives each placement its map position and, as far as the georef tells them, its longitude, its latitude and
// its area on the ground. A nil georef changes nothing.
func (r *Result) Locate(georef *grid.Georef) {
	if georef != nil {
		r.locate(georef, ground.Of(georef, r.Rows, r.Cols))
	}
}

func (r *Result) locate(georef *grid.Georef, g *ground.Ground) {
	const steps = 1e8 // in a degree, which makes one about a millimetre
	for i := range r.Placements {
		p := &r.Placements[i]
		col, row := float64(p.Col)+0.5, float64(p.Row)+0.5
		if p.shape != nil && g.Unknown == nil && g.At(col, row).Exists() {
			p.SquareMetres = p.shape.Area * math.Abs(g.At(col, row).Determinant())
		}
		if georef == nil {
			continue
		}
		x, y := georef.Point(row, col)
		p.X, p.Y = &x, &y
		if lon, lat, ok := g.LonLat(col, row); ok {
			lon, lat = math.Round(lon*steps)/steps+0, math.Round(lat*steps)/steps+0 // never -0
			p.Lon, p.Lat = &lon, &lat
		}
	}
}

// Appearances returns a placement of the result and, if it passes an edge of a grid that goes round the world,
// the same placement moved by one Period, so that the two together have all its cells on the grid.
func (r *Result) Appearances(p Placement) []Placement {
	all := []Placement{p}
	if r.Period == 0 || p.shape == nil {
		return all
	}
	for _, shift := range []int{-r.Period, r.Period} {
		if moved := p; p.Col+shift+p.shape.Box.Max.X > 0 && p.Col+shift+p.shape.Box.Min.X < r.Cols {
			moved.Col += shift
			all = append(all, moved)
		}
	}
	return all
}

// describe completes a result with where it lies, and with what the footprints came to there.
func (p *shapePlan) describe(r *Result) {
	p.remark(r)
	georef := p.opts.Georef
	r.locate(georef, p.ground)
	r.Gap, r.Period = p.opts.Gap, p.ground.Period
	for i := 0; len(p.footprints) > 1 && p.hasOutlines() && i < len(r.Placements); i++ {
		r.Placements[i].Footprint = new(r.Placements[i].shape.Footprint)
	}
	if georef == nil {
		return
	}
	r.Georef, r.Unit, r.CRS = georef, georef.Unit, georef.CRS()
	tile := p.tileOfFirst(r)
	if p.covered[tile] == nil {
		for i := range p.footprints {
			p.covered[tile] = append(p.covered[tile], p.makerFor(tile).coverage(i))
		}
	}
	r.Footprints = slices.Clone(p.covered[tile])
}

// tileOfFirst returns a tile with the matrix at the first placement, if there is one.
func (p *shapePlan) tileOfFirst(r *Result) ground.Tile {
	if len(r.Placements) == 0 {
		return p.anywhere()
	}
	first := r.Placements[0]
	if here := p.ground.At(float64(first.Col)+0.5, float64(first.Row)+0.5); !p.varies && here.Exists() {
		return ground.Tile{ToGround: here}
	}
	return p.tileAt(first.Row, first.Col)
}

func (m *shapeMaker) coverage(index int) Coverage {
	f := &m.footprints[index]
	made, area := Coverage{Name: f.Name}, 0.0
	if made.Name == "" {
		made.Name = f.stamp.String()
	}
	if f.angles != nil {
		o, _ := m.outlineAt(index, 0)
		made.Rows, made.Cols, made.Cells, area = o.count()
	} else if stamps, err := m.orientedStamps(&f.Footprint); err == nil {
		shape := stampShape(stamps[0])
		made.Rows, made.Cols, made.Cells, area = shape.Box.Dy(), shape.Box.Dx(), shape.Cells, shape.Area
	}
	made.Area = area * math.Abs(m.ground.OnMap.Determinant())
	if !m.ground.Uniform() || m.opts.CellSize > 0 {
		made.SquareMetres = area * math.Abs(m.tile.ToGround.Determinant())
	}
	return made
}
