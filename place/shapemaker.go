package place

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
)

// A shapeMaker makes the shapes of one zone.
type shapeMaker struct {
	*shapePlan
	cell cellSize
	cols int

	shapes []*Shape
	given  []grid.Stamp // each footprint before it is turned
	bytes  float64
}

// mayFit judges by the size of a bounding box in cells.
func (m *shapeMaker) mayFit(rows, cols float64) bool {
	const slack = 1 // a sliver beyond the grid is no part of a shape
	return rows <= float64(cmp.Or(m.opts.Rows, maxShapeSide))+slack && cols <= float64(min(m.cols, maxShapeSide))+slack
}

func (m *shapeMaker) reserve(bytes float64) error {
	m.bytes += bytes
	return memory.Check("the stamps", m.bytes, m.opts.Memory)
}

// reach returns a box round the shapes, without making an outline's cells.
func (m *shapeMaker) reach() (reach image.Rectangle) {
	include := func(box extent) {
		if m.mayFit(box.rows(), box.cols()) || !m.outlines() && !m.varies() {
			reach = reach.Union(box.cells())
		}
	}
	for i := range m.footprints {
		f := &m.footprints[i]
		for _, angle := range m.angles {
			box, _ := m.outlineAt(i, angle, m.cell).measure()
			include(box)
		}
		if m.outlines() {
			continue
		}
		for _, size := range f.turnedSizes(m.opts.Turn) {
			rows, cols := f.sizeInCells(size, m.cell)
			rows, cols = min(rows, maxShapeSide), min(cols, maxShapeSide)
			top, left := math.Floor((rows-1)/2), math.Floor((cols-1)/2)
			include(extent{[2]float64{-left, -top}, [2]float64{cols - left, rows - top}})
		}
	}
	return reach
}

// addOutlines adds a footprint at each angle.
func (m *shapeMaker) addOutlines(index int) error {
	outlines := make([]*outline, len(m.angles))
	for i, angle := range m.angles {
		o := m.outlineAt(index, angle, m.cell)
		box, runs := o.measure()
		// A circle is the same at every angle.
		isRepeat := i > 0 && m.footprints[index].kind == kindDisc && m.footprints[index].inMetres
		if isRepeat || !m.mayFit(box.rows(), box.cols()) {
			continue
		}
		if err := m.reserve(runs * runBytes); err != nil {
			return err
		}
		outlines[i] = &o
	}
	for i, o := range outlines {
		if o == nil {
			continue
		}
		shape := o.shape(m.angles[i])
		if shape.Cells == 0 {
			return errors.New("it covers next to nothing of a cell; check its units")
		}
		m.add(index, shape, shape.sameShares)
	}
	return nil
}

// outlineAt turns a footprint on the ground, and lays it on cells of some size.
func (p *shapePlan) outlineAt(index int, angle float64, cell cellSize) outline {
	f := &p.footprints[index]
	fromCells := p.ground.fromCells(cell)
	toGround := scaling(1, 1) // polygons lie as on the map, and all else along the grid's rows and columns
	switch {
	case f.kind == kindPolygons && !f.inMetres:
		fromCells = p.ground.fromCells(p.ground.cellOnMap())
	case f.kind == kindPolygons:
	case f.inMetres:
		toGround = p.ground.fromCells(cellSize{1, 1})
	default:
		toGround = fromCells
	}
	if f.kind == kindDisc {
		toGround = toGround.after(scaling(f.width/2, f.height/2))
	}
	return outline{figure: p.figures[index], toCells: fromCells.inverse().after(rotation(angle)).after(toGround)}
}

// add appends a shape, unless it is the same as an earlier one.
func (m *shapeMaker) add(index int, shape *Shape, same func(*Shape) bool) {
	if !slices.ContainsFunc(m.shapes, same) {
		shape.Footprint, shape.number = index, len(m.shapes)
		m.shapes = append(m.shapes, shape)
	}
}

// addStamps adds a footprint in whole cells, in each orientation.
func (m *shapeMaker) addStamps(index int) error {
	stamps, err := m.orientedStamps(&m.footprints[index])
	if err != nil {
		return err
	}
	for i, stamp := range stamps {
		rows, cols := stamp.Size()
		if rows == 0 {
			continue
		}
		if i == 0 && m.footprints[index].Name != "" {
			m.given = append(m.given, stamp)
		}
		err := m.reserve(float64(rows*cols) * stampCellBytes)
		if err := cmp.Or(grid.CheckStamps(m.given), err); err != nil {
			return err
		}
		shape := stampShape(stamp)
		m.add(index, shape, func(other *Shape) bool {
			otherRows, otherCols := other.Stamp.Size()
			return rows == otherRows && cols == otherCols && slices.Equal(shape.Runs, other.Runs)
		})
	}
	return nil
}

// orientedStamps returns the zero Stamp for an orientation that can't fit this zone.
func (m *shapeMaker) orientedStamps(f *Footprint) ([]grid.Stamp, error) {
	if !f.inMetres {
		stamp, err := f.stampInCells()
		if err != nil {
			return nil, err
		}
		return grid.Orient([]grid.Stamp{stamp}, m.opts.Turn, 0, 0), nil
	}
	// Cells need not be square, so the shape is turned on the ground.
	sizes := f.turnedSizes(m.opts.Turn)
	stamps := make([]grid.Stamp, len(sizes))
	for i, size := range sizes {
		rows, cols := f.sizeInCells(size, m.cell)
		if m.varies() && !m.mayFit(rows, cols) {
			continue
		}
		if min(rows, cols) < 1 || rows*cols > grid.MaxStampSide*grid.MaxStampSide {
			return nil, option.Angle.Errorf("on cells of %.6g by %.6g m that is %gx%g cells, and a stamp has 1 to %d; "+
				"%v takes its exact outline", m.cell.height, m.cell.width, rows, cols,
				grid.MaxStampSide*grid.MaxStampSide, option.Angle.Set(0))
		}
		stamp, err := f.wholeCells(int(rows), int(cols))
		if err != nil {
			return nil, err
		}
		stamps[i] = stamp
	}
	return stamps, nil
}
