package place

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/place/internal/scan"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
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
	return s.revisit(ctx, results, rasters, func(p *Placement, below []tiles.Band) (err error) {
		p.Measures = &Measures{names, make([]Cost, len(names))}
		for i, m := range s.measures {
			if m.isDistance() {
				p.Measures.Values[i], err = s.distanceOf(p, m)
			} else {
				p.Measures.Values[i], err = s.statisticOf(p, m, &below[slices.Index(rasters, m.of)])
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *search) distanceOf(p *Placement, m measure) (Cost, error) {
	metres := s.distances[m.of.layer].distance(p.shape, p.Row, p.Col)
	return Cost{float: metres}, s.checkReach(m, metres)
}

func (s *search) statisticOf(p *Placement, m measure, below *tiles.Band) (Cost, error) {
	anchor := image.Pt(p.Col, p.Row)
	value, whole, onData := scan.Measure(scan.Score(m.statistic), s.hasOutlines(), p.shape.scanned, below, anchor)
	if !onData {
		return Cost{}, fmt.Errorf("%v has changed since it was first read", m.of)
	}
	return newCost(value, whole)
}

// revisit reads again the rows of some rasters below each placement of some results. The scan keeps far more
// placements than it returns, so that is cheaper than to measure each as it is found. Visit runs on several threads.
func (s *search) revisit(
	ctx context.Context, results []*Result, rasters []rasterName, visit func(p *Placement, below []tiles.Band) error,
) error {
	const batchRows = 64 // within which the placements of one batch start
	var waiting []*Placement
	for _, result := range results {
		for i := range result.Placements {
			waiting = append(waiting, &result.Placements[i])
		}
	}
	topOf := func(p *Placement) int { return p.Row + p.shape.Box.Min.Y }
	slices.SortFunc(waiting, func(a, b *Placement) int { return topOf(a) - topOf(b) })

	ctx = context.WithoutCancel(ctx) // the best so far of an interrupted search gets its measures too
	again := newStack()
	for _, name := range rasters {
		s.open(ctx, again, name)
	}
	for _, r := range again.rasters {
		if !rewind(r.source) {
			return errReadOnce
		}
	}
	below := slices.Repeat([]tiles.Band{{Period: s.ground.Period, Whole: true}}, len(rasters))
	for len(waiting) > 0 {
		top, end, count := topOf(waiting[0]), 0, 0
		for ; count < len(waiting) && topOf(waiting[count]) < top+batchRows; count++ {
			end = max(end, waiting[count].Row+waiting[count].shape.Box.Max.Y)
		}
		if err := again.hold(ctx, rasters, below, top, end, s.opts.Cols); err != nil {
			return err
		}
		errs := make([]error, count)
		parallel.Each(s.opts.Threads, count, func(_, i int) bool {
			errs[i] = visit(waiting[i], below)
			return errs[i] == nil
		})
		if err := cmp.Or(errs...); err != nil {
			return err
		}
		waiting = waiting[count:]
	}
	return nil
}
