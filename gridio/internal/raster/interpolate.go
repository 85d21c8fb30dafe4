package raster

import (
	"math"

	"github.com/gridstamp/gridstamp/grid"
)

// Interpolate is Resample for a smooth surface: a value is bilinear between the four nearest cells of the raster.
// Within half a cell of the raster's edge, the surface goes on as it slopes.
func (f *Fit) Interpolate(source grid.CostSource) grid.CostSource {
	p := &interpolator{resampler: resampler{Fit: f, from: rowReader{source: source}}, lineRows: [2]int{-1, -1}}
	for col, nearest := range f.cols {
		p.blends = append(p.blends, f.blendAt(0, col, nearest))
	}
	return p
}

type interpolator struct {
	resampler
	blends []blend // of the grid's columns
	// lines hold two rows of the raster at the grid's columns, each at its number modulo 2.
	lines    [2][]float64
	lineRows [2]int
}

// A blend is a point some share of the way from one cell's centre to the next. First is -1 outside the raster.
type blend struct {
	first, second int
	share         float64
}

// blendAt takes a column of the grid for axis 0 or a row for axis 1, and the raster's cell at its centre.
func (f *Fit) blendAt(axis, index, nearest int) blend {
	if nearest < 0 {
		return blend{first: -1}
	}
	offset := f.corner[axis] + float64((float64(index)+0.5)*f.step[axis]) - (float64(nearest) + 0.5)
	if axis == 0 && f.turn > 0 {
		offset = math.Remainder(offset, f.turn)
	}
	// The last cell is always paired with the one before it, since a text can't go back for that one.
	if math.Abs(offset) < 1e-7 && nearest < f.size[axis]-1 || f.size[axis] < 2 {
		return blend{nearest, nearest, 0}
	}
	first := max(0, min(nearest+int(math.Floor(offset)), f.size[axis]-2))
	return blend{first, first + 1, float64(nearest-first) + offset}
}

// between doesn't blend a likely stand-in for missing data with a far value, since StandIns would not know the blend.
func (b blend) between(first, second float64) float64 {
	const far = 499 // about half of the least stand-in
	switch {
	case !(math.Abs(second-first) > far):
	case isUsualNoData(first):
		return first
	case isUsualNoData(second):
		return second
	}
	return first + float64(b.share*(second-first))
}

func (p *interpolator) NextBand() (*grid.Costs, error) {
	if p.next == len(p.rows) {
		return nil, p.from.finish()
	}
	rows, values := min(len(p.rows)-p.next, bandBytes/8/len(p.cols)+1), p.band.Float64[:0]
	for row := p.next; row < p.next+rows; row++ {
		b := p.blendAt(1, row, p.rows[row])
		if b.first < 0 {
			for range p.cols {
				values = append(values, math.NaN())
			}
			continue
		}
		for _, needed := range []int{b.first, b.second} {
			if err := p.loadLine(needed); err != nil {
				return nil, err
			}
		}
		for col, first := range p.lines[b.first%2] {
			values = append(values, b.between(first, p.lines[b.second%2][col]))
		}
	}
	p.band, p.next = grid.Costs{Rows: rows, Cols: len(p.cols), Float64: values}, p.next+rows
	return &p.band, nil
}

func (p *interpolator) loadLine(row int) error {
	if p.lineRows[row%2] == row {
		return nil
	}
	if err := p.from.load(row); err != nil {
		return NoEOF(err)
	}
	line, band, inBand := p.lines[row%2][:0], p.from.band, row-p.from.top
	for _, b := range p.blends {
		value := math.NaN()
		if b.first >= 0 {
			value = b.between(band.At(inBand, b.first), band.At(inBand, b.second))
		}
		line = append(line, value)
	}
	p.lines[row%2], p.lineRows[row%2] = line, row
	return nil
}
