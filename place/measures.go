package place

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"image"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// Measures are a placement's values of the measures in Options.Require and Options.Report, in that order.
// They marshal to a JSON object.
type Measures struct {
	// Names are the measures' texts without spaces. The placements of a result share them.
	Names  []string
	Values []Cost // a distance is in metres
}

// Value returns the value of the measure with a name, and whether there is such a measure.
func (m *Measures) Value(name string) (Cost, bool) {
	if m == nil || !slices.Contains(m.Names, name) {
		return Cost{}, false
	}
	return m.Values[slices.Index(m.Names, name)], true
}

// MarshalJSON keeps the order of the measures.
func (m *Measures) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for i, name := range m.Names {
		key, _ := json.Marshal(name) // a string always marshals
		members = append(members, append(append(key, ':'), m.Values[i].String()...))
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (m *Measures) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return errors.New("the measures must be an object")
	}
	*m = Measures{}
	for decoder.More() {
		key, err := decoder.Token()
		var value Cost
		if err := cmp.Or(err, decoder.Decode(&value)); err != nil {
			return err
		}
		m.Names, m.Values = append(m.Names, key.(string)), append(m.Values, value)
	}
	return nil
}

// measure gives the placements of some results their Measures.
func (s *search) measure(ctx context.Context, results ...*Result) error {
	if len(s.measures) == 0 {
		return nil
	}
	var names []string
	var rasters []rasterName
	for _, m := range s.measures {
		names = append(names, m.text)
		if !m.isDistance() && !slices.Contains(rasters, m.of) {
			rasters = append(rasters, m.of)
		}
	}
	return s.revisit(ctx, results, rasters, func(p *Placement, below []*grid.Costs, anchor image.Point) (err error) {
		p.Measures = &Measures{names, make([]Cost, len(names))}
		for i, m := range s.measures {
			if m.isDistance() {
				p.Measures.Values[i] = Cost{float: s.distances[m.of.layer].distance(p.shape, p.Row, p.Col)}
				if err := s.checkReach(m, p.Measures.Values[i].float); err != nil {
					return err
				}
				continue
			}
			cells := below[slices.Index(rasters, m.of)]
			value, whole, onData := scan.Measure(
				scan.Score(m.statistic), s.hasOutlines(), p.shape.scanned, cells, anchor.Y, anchor.X)
			if !onData {
				return errors.New(m.of.String() + " has changed since it was first read")
			}
			p.Measures.Values[i], err = newCost(value, whole)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// revisit reads again the cells of some rasters below each placement of some results. The scan keeps far more
// placements than it returns, so that is cheaper than to measure each as it is found.
//
// Visit runs on several threads. It gets a window of each raster, and the placement's anchor within that window.
func (s *search) revisit(
	ctx context.Context, results []*Result, rasters []rasterName,
	visit func(p *Placement, below []*grid.Costs, anchor image.Point) error,
) error {
	const leastBatch = 64 // rows of anchors
	box := func(p *Placement) image.Rectangle { return p.shape.Box.Add(image.Pt(p.Col, p.Row)) }
	var waiting []*Placement
	height := 0
	for _, result := range results {
		for i, p := range result.Placements {
			waiting, height = append(waiting, &result.Placements[i]), max(height, p.shape.Box.Dy())
		}
	}
	slices.SortFunc(waiting, func(a, b *Placement) int { return box(a).Min.Y - box(b).Min.Y })

	ctx = context.WithoutCancel(ctx) // the best so far of an interrupted search gets its measures too
	again := newStack()
	for _, name := range rasters {
		s.open(ctx, again, name)
	}
	for _, r := range again.rasters {
		r.keep(height + maxSlopes) // a batch may start above the bottom of the one before
		if !rewind(r.source) {
			return errReadOnce
		}
	}
	for len(waiting) > 0 {
		window, count := box(waiting[0]), 1
		for ; count < len(waiting) && box(waiting[count]).Min.Y < window.Min.Y+max(height, leastBatch); count++ {
			window = window.Union(box(waiting[count]))
		}
		below, err := again.crop(ctx, rasters, window, s.ground.Period)
		if err != nil {
			return err
		}
		errs := make([]error, count)
		parallel.Each(s.opts.Threads, count, func(_, i int) bool {
			errs[i] = visit(waiting[i], below, image.Pt(waiting[i].Col, waiting[i].Row).Sub(window.Min))
			return errs[i] == nil
		})
		if err := cmp.Or(errs...); err != nil {
			return err
		}
		waiting = waiting[count:]
	}
	return nil
}
