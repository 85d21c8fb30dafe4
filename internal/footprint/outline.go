// Package footprint turns placements into shapes on a map, and writes them for other tools.
package footprint

import (
	"image"

	"github.com/gridstamp/gridstamp/grid"
)

// A Ring is a closed path along the edges of cells. It lists its corners once each, as
// (X, Y) = (column, row) from the top left corner of the anchor.
type Ring []image.Point

// A Polygon is the ring around some cells that touch by their sides, and then the ring of each hole.
// The first starts at a corner in the top row and, seen with rows running down, goes
// anticlockwise and the others clockwise.
type Polygon []Ring

// Outline returns the polygons that a stamp covers. No ring touches itself, as GIS tools require.
func Outline(stamp grid.Stamp) []Polygon {
	var cells []image.Point
	for _, offset := range stamp.Offsets() {
		cells = append(cells, image.Pt(offset.Col, offset.Row))
	}
	t := newTracer(cells, Measure(stamp).Box)
	var polygons []Polygon
	// A part's first cell, row by row, has its top on the outer ring. Every ring runs along some cell's top.
	for _, cell := range cells {
		if t.part(cell) == unlabelled {
			polygons = append(polygons, nil)
			t.label(cell, int32(len(polygons)))
		}
		if part := t.part(cell); t.part(cell.Add(up)) == 0 && !t.topTraced[t.index(cell)] {
			polygons[part-1] = append(polygons[part-1], t.trace(cell))
		}
	}
	return polygons
}

var (
	up   = image.Pt(0, -1)
	left = image.Pt(-1, 0)
)

const unlabelled = -1

// A tracer holds the part of each cell, from 1, in a box with an empty border.
type tracer struct {
	box       image.Rectangle
	parts     []int32
	topTraced []bool
}

func newTracer(cells []image.Point, box image.Rectangle) *tracer {
	t := &tracer{box: box.Inset(-1)}
	t.parts, t.topTraced = make([]int32, t.box.Dx()*t.box.Dy()), make([]bool, t.box.Dx()*t.box.Dy())
	for _, cell := range cells {
		t.parts[t.index(cell)] = unlabelled
	}
	return t
}

func (t *tracer) index(cell image.Point) int {
	return (cell.Y-t.box.Min.Y)*t.box.Dx() + cell.X - t.box.Min.X
}

func (t *tracer) part(cell image.Point) int32 { return t.parts[t.index(cell)] }

func (t *tracer) label(first image.Point, part int32) {
	t.parts[t.index(first)] = part
	for queue := []image.Point{first}; len(queue) > 0; queue = queue[1:] {
		for step, i := up, 0; i < 4; step, i = turnLeft(step), i+1 {
			if next := queue[0].Add(step); t.part(next) == unlabelled {
				t.parts[t.index(next)] = part
				queue = append(queue, next)
			}
		}
	}
}

func turnLeft(step image.Point) image.Point { return image.Pt(step.Y, -step.X) }

// trace walks round a part, with the part on its left hand, from the top of a cell on.
// Where two cells of the part meet at a corner it keeps to the empty cell that it is passing.
func (t *tracer) trace(start image.Point) (ring Ring) {
	part := t.part(start)
	for cell, ahead := start, left; ; {
		outwards := turnLeft(ahead).Mul(-1)
		if outwards == up {
			t.topTraced[t.index(cell)] = true
		}
		corner := cell.Add(image.Pt(1, 1).Add(ahead).Add(outwards).Div(2))
		switch next := cell.Add(ahead); {
		case t.part(next.Add(outwards)) == part:
			ring, cell, ahead = append(ring, corner), next.Add(outwards), outwards
		case t.part(next) == part:
			cell = next
		default:
			ring, ahead = append(ring, corner), turnLeft(ahead)
		}
		if cell == start && ahead == left {
			return ring
		}
	}
}
