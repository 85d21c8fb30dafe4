package place

import "image"

// A fence is a rule on where a footprint may lie among some shapes.
type fence struct {
	// dropped returns the cells of a window that no placement may cover.
	dropped func(window image.Rectangle) mask
	// distance returns the metres from a placement to the nearest shape.
	distance func(shape *Shape, row, col int) float64
}

func (p *shapePlan) withinFence(areas []Area) (*fence, error) {
	r, err := newRegion(p.opts.Georef, areas...)
	return &fence{dropped: r.uncovered}, err
}

func (p *shapePlan) outsideFence(areas []Area) (*fence, error) {
	r, err := newRegion(p.opts.Georef, areas...)
	return &fence{dropped: r.reached}, err
}
