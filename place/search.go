package place

// How a search runs:
//
//	newSearch               checks the options (options.go) and reads the conditions (conditionparser.go)
//	  newShapePlan          decides which footprints are whole cells, and which are outlines (plan.go)
//	  raiseFences           lays parcels, excluded shapes and distances on the cells (fence.go, areamask.go)
//	search.scan             feeds the rows to package scan (find.go); searchEach has a scan for each area (each.go)
//	  shapePlan.shapesFor   makes the shapes of a tile of the ground (zones.go, shapemaker.go, outline.go)
//	  feed.next             reads all rasters in step (stack.go, slope.go), and drops the cells that are out (feed.go)
//	choose, improve         make a result of the scan's sites, with package packing if they keep apart (choice.go)
//	describe                puts the result on the map (located.go), and tells what may surprise (remarks.go)
//	explain                 finds the conditions that have left nothing (unmet.go)
//	measure                 reads the rows of the placements again, for their measures (measures.go)

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

// A search is a question that is checked, with the sources and the shapes that it takes.
type search struct {
	*shapePlan
	question
	layers map[string]Layer // the grid among them
	fences []*fence
	// distances measure to the layers of shapes, by their names.
	distances map[string]*fence
}

func newSearch(ctx context.Context, costs grid.CostSource, opts Options) (*search, error) {
	opts, err := opts.withDefaults()
	if err != nil {
		return nil, err
	}
	s := &search{layers: map[string]Layer{}, distances: map[string]*fence{}}
	s.question, err = parseQuestion(opts)
	switch {
	case err != nil:
		return nil, err
	case costs == nil:
		return nil, errors.New("there is no grid of costs")
	}
	opts.Score = s.score.asScore()
	costs = s.rereadable(gridName, costs, opts.Memory)
	if opts.Cols == 0 {
		buffered := &bufferedSource{source: costs}
		if err := buffered.peek(); err != nil && err != io.EOF {
			return nil, err
		}
		costs, opts.Cols = buffered, buffered.ahead.Cols
	}
	s.layers[gridName] = Layer{Raster: costs, HeightUnit: opts.HeightUnit}
	opts.Layers = slices.Clone(opts.Layers)
	for i, layer := range opts.Layers {
		opts.Layers[i].Raster = s.rereadable(layer.Name, layer.Raster, opts.Memory)
		s.layers[layer.Name] = opts.Layers[i]
		if !s.uses(layer.Name) && opts.Notice != nil {
			opts.Notice(option.Errorf("the layer %s bears on nothing; name it in %v, %v or %v",
				layer.Name, option.Require, option.Report, option.Score))
		}
	}
	s.shapePlan, err = newShapePlan(opts)
	if err != nil {
		return nil, err
	}
	if err := s.checkGround(); err != nil {
		return nil, err
	}
	return s, s.raiseFences()
}

// rereadable returns a layer's source, held in memory if it is measured and can't be rewound.
func (q *question) rereadable(layer string, source grid.CostSource, memory int64) grid.CostSource {
	isMeasured := slices.ContainsFunc(q.measures, func(m measure) bool { return m.of.layer == layer })
	if source == nil || !isMeasured || rewind(source) {
		return source
	}
	return &heldSource{source: source, memory: memory}
}

// rewind takes every raster back to its first row, and reports whether it could.
func (s *search) rewind() bool {
	isStuck := func(layer Layer) bool { return layer.Raster != nil && !rewind(layer.Raster) }
	return !slices.ContainsFunc(slices.Concat([]Layer{s.layers[gridName]}, s.opts.Layers, s.opts.Exclude), isStuck)
}

// checkReach refuses a distance that is too long for the grid's map.
func (s *search) checkReach(m measure, metres float64) error {
	if metres <= s.ground.Reach() || math.IsInf(metres, 1) {
		return nil
	}
	return option.Layer.Errorf("%s reaches %.0f km, and on a map of less than the world the limit is %.0f km; "+
		"warp the raster to longitude and latitude", m.text, metres/1000, s.ground.Reach()/1000)
}

// checkGround refuses a slope, a distance or a setback on cells of no known size.
func (s *search) checkGround() error {
	check := func(name option.Name, m measure) error {
		if s.ground.Unknown == nil || m.of.slopes == 0 && !m.isDistance() {
			return nil
		}
		return option.Errorf("%v: %s is measured on the ground: %w",
			name, cmp.Or(m.text, m.of.String()), s.ground.Unknown)
	}
	switch setback := s.opts.Setback; {
	case !(setback >= 0 && setback < math.MaxFloat32):
		return option.Setback.Errorf("%v must be a length from 0 up", option.Setback)
	case setback > 0 && s.ground.Unknown != nil:
		return option.Errorf("%v is measured on the ground: %w", option.Setback, s.ground.Unknown)
	}
	err := check(option.Score, s.score)
	for _, c := range s.conditions {
		err = cmp.Or(err, check(option.Require, c.measure))
	}
	for _, m := range s.measures {
		err = cmp.Or(err, check(option.Report, m))
	}
	return err
}

// raiseFences lays the shapes that placements keep within, off or at a distance from on the cells.
func (s *search) raiseFences() error {
	if s.opts.Within != nil {
		within, err := newRegion(s.opts.Georef, s.opts.Within...)
		if err != nil {
			return option.Within.Wrap(err)
		}
		s.fences = append(s.fences, s.fenceInside(within))
	}
	var excluded []Area
	for _, layer := range s.opts.Exclude {
		excluded = append(excluded, layer.Shapes...)
	}
	if len(excluded) > 0 {
		outside, err := newRegion(s.opts.Georef, excluded...)
		if err != nil {
			return option.Exclude.Wrap(err)
		}
		s.fences = append(s.fences, s.fenceOutside(outside))
	}
	for _, m := range s.measures {
		if !m.isDistance() {
			continue
		}
		least, most := 0.0, math.Inf(1)
		for _, c := range s.conditions {
			if c.isDistance() && c.of == m.of {
				least, most = max(least, c.Least), min(most, c.Most)
			}
		}
		if err := cmp.Or(s.checkReach(m, least), s.checkReach(m, most)); err != nil {
			return err
		}
		shapes, err := newRegion(s.opts.Georef, s.layers[m.of.layer].Shapes...)
		if err == nil && len(shapes.lines)+len(shapes.polygons) == 0 {
			err = errors.New("it has no shape near enough to the grid to measure a distance to; check its CRS")
		}
		if err != nil {
			return option.Layer.Errorf("the layer %s: %w", m.of.layer, err)
		}
		distant := s.fenceAtDistance(shapes, least, most)
		s.fences, s.distances[m.of.layer] = append(s.fences, distant), distant
	}
	if (s.needsGround() || len(s.distances) > 0) && s.ground.PassesRim() {
		s.fences = append(s.fences, s.fenceAtRim())
	}
	return nil
}
