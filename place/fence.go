package place

import (
	"image"
	"math"
	"sync"

	"github.com/gridstamp/gridstamp/place/internal/coverage"
	"github.com/gridstamp/gridstamp/place/internal/nearest"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// distanceSteps in a metre are told apart, so that rounding in coordinates doesn't decide a condition.
const distanceSteps = 1e6

// A fence is a rule on where a footprint may lie among some shapes. For shapes of whole cells a mask may settle it.
// Otherwise the mask drops the cells that are plainly out, and each placement that matters is tested on its outline.
type fence struct {
	// dropped, if set, returns the cells of a window that no placement may cover.
	dropped func(window image.Rectangle) mask
	// admits is nil where the mask is the whole rule. It is as scan.Job.Admit.
	admits func(shape *Shape, anchors image.Rectangle) scan.Verdict
	// distance returns the metres from a placement to the nearest shape, in a fence of distances.
	distance func(shape *Shape, row, col int) float64
}

// admitting returns a job whose sites must pass the tests of some fences too.
func admitting(job scan.Job, fences ...*fence) scan.Job {
	for _, f := range fences {
		if earlier, admits := job.Admit, f.admits; admits != nil {
			job.Admit = func(shape *scan.Shape, anchors image.Rectangle) scan.Verdict {
				verdict := scan.Everywhere
				if earlier != nil {
					verdict = earlier(shape, anchors)
				}
				if verdict == scan.Nowhere {
					return verdict
				}
				return min(verdict, admits(shape.Owner.(*Shape), anchors))
			}
		}
	}
	return job
}

// index returns the function that gives a region's index, which is made when it is first needed.
func (p *shapePlan) index(r region) func() *nearest.Set {
	return sync.OnceValue(func() *nearest.Set { return nearest.New(p.ground, r.polygons, r.lines) })
}

// A rule reports whether a figure may lie at an anchor, and wherever it could move from there by up to some metres.
// For metres below 0 it may report false only if the figure may lie nowhere that near.
type rule func(set *nearest.Set, figure *nearest.Figure, anchor image.Point, metres float64) bool

// testedBy returns the admits of a fence. It asks a rule about the middle one of the anchors.
func (p *shapePlan) testedBy(index func() *nearest.Set, holds rule) func(*Shape, image.Rectangle) scan.Verdict {
	p.testsOutlines = true
	return func(shape *Shape, anchors image.Rectangle) scan.Verdict {
		set, figure := index(), p.figureOf(shape)
		switch anchor, travel := set.Travel(figure, anchors); {
		case math.IsNaN(travel): // off the map
		case !holds(set, figure, anchor, -travel):
			return scan.Nowhere
		case travel == 0 || holds(set, figure, anchor, travel):
			return scan.Everywhere
		}
		return scan.InDoubt
	}
}

// fenceInside keeps the placements inside a region's polygons, and the setback from their border.
func (p *shapePlan) fenceInside(r region) *fence {
	f, setback := &fence{dropped: r.uncovered}, p.opts.Setback
	if p.hasOutlines() {
		f.dropped = r.untouched
	} else if setback == 0 {
		return f
	}
	isInside := func(set *nearest.Set, figure *nearest.Figure, anchor image.Point, metres float64) bool {
		if room := setback + metres - 0.5/distanceSteps; room > 0 && set.HasEdgeWithin(figure, anchor, room) {
			return false
		}
		return metres < 0 || !set.Cuts(figure, anchor) && set.SurroundsAll(figure, anchor)
	}
	f.admits = p.testedBy(p.index(region{polygons: r.polygons}), isInside)
	return f
}

// fenceOutside keeps the placements from overlapping a region's polygons, and from touching its lines.
func (p *shapePlan) fenceOutside(r region) *fence {
	if !p.hasOutlines() {
		return &fence{dropped: r.reached}
	}
	isOutside := func(set *nearest.Set, figure *nearest.Figure, anchor image.Point, metres float64) bool {
		if metres > 0 && set.HasEdgeWithin(figure, anchor, metres) {
			return false
		}
		return metres < 0 || !set.Cuts(figure, anchor) && !set.Surrounds(figure, anchor)
	}
	return &fence{dropped: r.covered, admits: p.testedBy(p.index(r), isOutside)}
}

// fenceAtDistance keeps the placements from least to most metres from the nearest of a region's shapes.
func (p *shapePlan) fenceAtDistance(r region, least, most float64) *fence {
	index := p.index(r)
	f := &fence{distance: func(shape *Shape, row, col int) float64 {
		return math.Round(index().Distance(p.figureOf(shape), image.Pt(col, row))*distanceSteps) / distanceSteps
	}}
	if least <= 0 && math.IsInf(most, 1) {
		return f
	}
	if least > 0 && len(r.polygons) > 0 {
		f.dropped = r.covered
	}
	// These are the limits of the distances that round to within the given ones.
	tooNear, farthest := (stepsFrom(least)-0.5)/distanceSteps, (-stepsFrom(-most)+0.5)/distanceSteps
	isBetween := func(set *nearest.Set, figure *nearest.Figure, anchor image.Point, metres float64) bool {
		isWithin := func(limit float64) bool {
			return limit >= 0 && (set.HasEdgeWithin(figure, anchor, limit) || set.Surrounds(figure, anchor))
		}
		return (least <= 0 || !isWithin(tooNear+metres)) && (math.IsInf(most, 1) || isWithin(farthest-metres))
	}
	f.admits = p.testedBy(index, isBetween)
	return f
}

// fenceAtRim keeps the placements off the cells beyond the rim of a world map, which lie nowhere on the ground.
func (p *shapePlan) fenceAtRim() *fence {
	return &fence{dropped: func(window image.Rectangle) (m mask) {
		for row := window.Min.Y; row < window.Max.Y; row++ {
			from, to := p.ground.WithinRim(row)
			m = append(m, []coverage.Run{{From: from, To: to}})
		}
		return m.inverse(window)
	}}
}

// stepsFrom returns the fewest whole distanceSteps that come to some metres.
func stepsFrom(metres float64) float64 {
	steps := math.Round(metres * distanceSteps)
	if steps/distanceSteps < metres {
		steps++
	}
	return steps
}

// figureOf returns a shape's true outline, which it keeps.
func (p *shapePlan) figureOf(shape *Shape) *nearest.Figure {
	figure := shape.figure.Load()
	if figure == nil {
		figure = p.newFigure(shape)
		shape.figure.Store(figure)
	}
	return figure
}

func (p *shapePlan) newFigure(shape *Shape) *nearest.Figure {
	toGround := shape.toGround
	if shape.Angle != nil && shape.outline.figure == nil && (p.varies || p.ground.Uniform()) {
		if least, most := toGround.After(shape.outline.toCells).Stretch(); most-least < 1e-9*most {
			return nearest.Circle(most, toGround)
		}
	}
	return nearest.Outline(shape.Outline(), toGround)
}
