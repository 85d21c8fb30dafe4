package packing

import (
	"image"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/clash"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// capacity returns a limit on how many sites fit, from the points that their bodies can cover.
func (c *candidates) capacity() int {
	anchors := clash.Extent(c.scanned.Best)
	limit := len(c.scanned.Best)
	if c.scanned.Thinned {
		limit = math.MaxInt
	}
	for _, bodies := range c.Families {
		limit = min(limit, c.capacityFor(bodies, anchors))
	}
	return limit
}

// capacityFor counts in two ways. Each body takes its area. And if each holds a rectangle of some size,
// it covers a point of every lattice with that step.
func (c *candidates) capacityFor(bodies []*clash.Region, anchors image.Rectangle) int {
	if c.scanned.Thinned && c.Varies { // the bodies of unseen sites are unknown
		return c.scanned.Rows * c.scanned.Cols
	}
	area, step := math.MaxInt, image.Pt(math.MaxInt, math.MaxInt)
	var reach, box image.Rectangle
	for i, body := range bodies {
		inner := innerRectangle(body)
		area, step = min(area, body.Area()), image.Pt(min(step.X, inner.X), min(step.Y, inner.Y))
		reach = reach.Union(body.Box)
		if c.scanned.Thinned {
			anchors = c.anchorsOnGrid(c.Shapes[i].Box)
		}
		box = box.Union(clash.SumOf(anchors, body.Box))
	}
	const mostWork = 1 << 26
	points := box.Dx() * box.Dy()
	switch {
	case area == 0:
		return math.MaxInt
	case c.scanned.Thinned || points > min(mostWork, int(c.Memory/16)) || len(c.scanned.Best)*reach.Dy() > mostWork:
		return min(points/area, box.Dx()/step.X*(box.Dy()/step.Y))
	}
	covered, onLattices := countCovered(c.scanned.Best, bodies, box, step)
	return min(covered/area, slices.Min(onLattices))
}

// anchorsOnGrid returns the anchors at which a shape's box lies on the grid.
func (c *candidates) anchorsOnGrid(box image.Rectangle) image.Rectangle {
	anchors := image.Rect(0, 0, c.scanned.Cols-box.Dx()+1, c.scanned.Rows-box.Dy()+1).Sub(box.Min)
	if c.Period > 0 {
		anchors.Min.X, anchors.Max.X = 0, c.Period
	}
	return anchors
}

// countCovered counts the points of a box that some site's body covers: in all, and on each lattice with a step.
func countCovered(
	sites []scan.Site, bodies []*clash.Region, box image.Rectangle, step image.Point,
) (covered int, onLattices []int) {
	width := box.Dx() + 1
	changes := make([]int32, width*box.Dy()) // in the number of bodies, from each point to the next
	for _, site := range sites {
		body := bodies[site.Shape]
		for y, spans := range body.Rows {
			start := (int(site.Row)+body.Box.Min.Y+y-box.Min.Y)*width + int(site.Col) - box.Min.X
			for _, s := range spans {
				changes[start+int(s.From)]++
				changes[start+int(s.To)]--
			}
		}
	}
	onLattices = make([]int, step.X*step.Y)
	var depth int32
	for i, change := range changes {
		depth += change
		if depth > 0 {
			covered++
			onLattices[i/width%step.Y*step.X+i%width%step.X]++
		}
	}
	return covered, onLattices
}

// innerRectangle returns the size of a large rectangle in a body: its box, or else its largest square.
func innerRectangle(body *clash.Region) image.Point {
	const mostPoints = 1 << 22
	if body.IsFull {
		return body.Box.Size()
	}
	if body.Box.Dx()*body.Box.Dy() > mostPoints {
		return image.Pt(1, 1)
	}
	// The sides of the squares that end at each point of a row, after one point of padding.
	above, sides, largest := make([]int, body.Box.Dx()+1), make([]int, body.Box.Dx()+1), 0
	for _, spans := range body.Rows {
		above, sides = sides, above
		clear(sides)
		for _, s := range spans {
			for i := int(s.From) - body.Box.Min.X + 1; i <= int(s.To)-body.Box.Min.X; i++ {
				sides[i] = 1 + min(sides[i-1], above[i-1], above[i])
				largest = max(largest, sides[i])
			}
		}
	}
	return image.Pt(largest, largest)
}
