package place

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/ground"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
)

// A shapeMaker makes the shapes of one zone.
type shapeMaker struct {
	*shapePlan
	tile ground.Tile

	shapes []*Shape
	given  []grid.Stamp // each footprint before it is turned
	bytes  float64
}

func (p *shapePlan) makerFor(tile ground.Tile) *shapeMaker {
	return &shapeMaker{shapePlan: p, tile: tile}
}

// makeAll puts the shapes of whole cells first, so that they have the same numbers in every zone.
func (m *shapeMaker) makeAll() ([]*Shape, error) {
	for _, add := range []func(int) error{m.addStamps, m.addOutlines} {
		for i := range m.footprints {
			if err := add(i); err != nil {
				return nil, m.blame(i, err)
			}
		}
	}
	return m.shapes, nil
}

// mayFit judges by a bounding box in cells.
func (m *shapeMaker) mayFit(box extent) bool {
	const slack = 1 // a sliver beyond the grid is no part of a shape
	return box.rows() <= float64(cmp.Or(m.opts.Rows, maxShapeSide))+slack &&
		box.cols() <= float64(min(m.opts.Cols, maxShapeSide))+slack
}

func (m *shapeMaker) reserve(bytes float64) error {
	m.bytes += bytes
	return memory.Check("the stamps", m.bytes, m.opts.Memory)
}

// reach returns a box round the shapes, without making their cells.
func (m *shapeMaker) reach() (reach image.Rectangle) {
	for i := range m.footprints {
		f := &m.footprints[i]
		for _, angle := range f.angles {
			o, isOnMap := m.outlineAt(i, angle)
			if box, _ := o.measure(); isOnMap && m.mayFit(box) {
				reach = reach.Union(box.cells())
			}
		}
		if f.angles != nil {
			continue
		}
		for _, size := range f.turnedSizes(m.opts.Turn) {
			rows, cols := f.sizeInCells(size, m.middle)
			top, left := math.Floor((rows-1)/2), math.Floor((cols-1)/2)
			reach = reach.Union(extent{[2]float64{-left, -top}, [2]float64{cols - left, rows - top}}.cells())
		}
	}
	return reach
}

// addOutlines adds a footprint at each of its angles.
func (m *shapeMaker) addOutlines(index int) error {
	angles := m.footprints[index].angles
	outlines := make([]*outline, len(angles))
	for i, angle := range angles {
		o, isOnMap := m.outlineAt(index, angle)
		box, runs := o.measure()
		if !isOnMap || !m.mayFit(box) {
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
		shape := o.shape(angles[i])
		if shape.Cells == 0 {
			return errors.New("it covers next to nothing of a cell; check its units")
		}
		m.add(index, shape, func(other *Shape) bool {
			// Thin outlines may differ and still have equal shares. Only a fence can tell those apart.
			return shape.scanned.SameAs(other.scanned, shareRounding) &&
				(!m.testsOutlines || other.Angle == nil || o.sameAs(other.outline))
		})
	}
	return nil
}

// outlineAt turns a footprint on the ground, and lays it on the cells. It is not on the map if it would
// cover a pole that is an edge there.
func (m *shapeMaker) outlineAt(index int, angle float64) (_ outline, isOnMap bool) {
	f, fromCells := &m.footprints[index], m.tile.ToGround
	toGround := ground.Scaling(1, 1) // polygons lie as on the map, and all else along the grid's rows
	switch {
	case f.kind == kindPolygons && !f.inMetres:
		fromCells = m.ground.OnMap
	case f.kind == kindPolygons:
	case f.inMetres:
		width := fromCells.Length(1, 0)
		cos, sin := fromCells.XX/width, fromCells.YX/width
		toGround = ground.Matrix{XX: cos, XY: -sin, YX: sin, YY: cos}
	default:
		toGround = fromCells
	}
	if f.kind == kindDisc {
		toGround = toGround.After(ground.Scaling(f.width/2, f.height/2))
	}
	flat := outline{figure: f.figure, toCells: fromCells.Inverse().After(ground.Rotation(angle)).After(toGround)}
	if !f.inMetres {
		return flat, true
	}
	toCells, isOnMap := m.ground.Bend(m.tile, f.radius)
	if toCells == nil {
		return flat, isOnMap
	}
	turn := ground.Rotation(angle).After(toGround)
	bent := mapPolygons(f.fine, func(p [2]float64) [2]float64 { return toCells(turn.Apply(p)) })
	return outline{figure: bent, toCells: ground.Scaling(1, 1)}, true
}

// add appends a shape, unless it is the same as an earlier one, or would meet itself round the world.
func (m *shapeMaker) add(index int, shape *Shape, same func(*Shape) bool) {
	if period := m.ground.Period; (period == 0 || shape.Box.Dx() <= period) && !slices.ContainsFunc(m.shapes, same) {
		shape.Footprint, shape.number, shape.toGround = index, len(m.shapes), m.tile.ToGround
		m.shapes = append(m.shapes, shape)
	}
}

// addStamps adds a footprint of whole cells, in each orientation.
func (m *shapeMaker) addStamps(index int) error {
	if m.footprints[index].angles != nil {
		return nil
	}
	stamps, err := m.orientedStamps(&m.footprints[index].Footprint)
	if err != nil {
		return err
	}
	for i, stamp := range stamps {
		rows, cols := stamp.Size()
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

func (p *shapePlan) orientedStamps(f *Footprint) ([]grid.Stamp, error) {
	if !f.inMetres {
		stamp, err := f.stampInCells()
		if err != nil {
			return nil, err
		}
		return grid.Orient([]grid.Stamp{stamp}, p.opts.Turn, 0, 0), nil
	}
	// Cells need not be square, so the shape is turned on the ground.
	var stamps []grid.Stamp
	for _, size := range f.turnedSizes(p.opts.Turn) {
		rows, cols := f.sizeInCells(size, p.middle)
		if min(rows, cols) < 1 || rows*cols > grid.MaxStampSide*grid.MaxStampSide {
			return nil, option.Angle.Errorf("on cells of %.6g by %.6g m that is %gx%g cells, and a stamp has 1 to %d; "+
				"%v takes its exact outline", p.middle.Length(0, 1), p.middle.Length(1, 0), rows, cols,
				grid.MaxStampSide*grid.MaxStampSide, option.Angle.Set(0))
		}
		stamp, err := f.wholeCells(int(rows), int(cols))
		if err != nil {
			return nil, err
		}
		stamps = append(stamps, stamp)
	}
	return stamps, nil
}
