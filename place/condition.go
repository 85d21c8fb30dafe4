package place

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place/internal/sieve"
)

// The limits of a question.
const (
	MaxLayers     = 16
	MaxConditions = 16
	MaxReports    = 16
	maxClasses    = 256 // that one condition lists
	maxSlopes     = 2   // one within another
)

// A Layer is a raster on the cells of the grid, or else some shapes in its coordinates.
type Layer struct {
	// Name is what measures and messages call the layer.
	Name   string
	Raster grid.CostSource
	// HeightUnit is the metres in one unit of the raster's values, for its slope. 0 is 1.
	HeightUnit float64
	Shapes     []Area
}

// gridName stands in a measure for the grid of costs itself.
const gridName = "grid"

// A rasterName is the grid or a layer, with its slope taken so many times.
type rasterName struct {
	layer  string
	slopes int
}

func (n rasterName) String() string {
	return strings.Repeat("slope(", n.slopes) + n.layer + strings.Repeat(")", n.slopes)
}

// A measure is a number that each placement has: a statistic of the cells of a raster below the placement,
// or its distance from a layer of shapes.
type measure struct {
	text      string // as it was given, without spaces
	statistic Score  // empty for a distance
	of        rasterName
}

func (m measure) isDistance() bool { return m.statistic == "" && m.text != "" }

// asScore spells the measure in one way, which for the grid itself is the statistic alone.
func (m measure) asScore() Score {
	if m.of == (rasterName{layer: gridName}) {
		return m.statistic
	}
	return Score(fmt.Sprintf("%s(%v)", m.statistic, m.of))
}

// A condition keeps a measure within an interval or, where it has classes, tests every cell of a raster.
// Then its measure holds only the name of that raster.
type condition struct {
	text string
	measure
	sieve.Interval
	// isStrict says that the interval ends just short of the number that was given.
	isStrict bool
	classes  sieve.Test
}

// limitsACell reports whether the measure is the value of one cell of a file.
func (c condition) limitsACell() bool {
	return (c.statistic == ScoreMin || c.statistic == ScoreMax) && c.of.slopes == 0
}

// inFloat32 returns the condition with its number rounded to a float32. Such a cell that shows as 0.1 then equals 0.1.
func (c condition) inFloat32() condition {
	round := func(end, outwards float64) float64 {
		switch {
		case math.Abs(end) >= math.MaxFloat32:
			return end
		case c.isStrict:
			return math.Nextafter(float64(float32(math.Nextafter(end, outwards))), -outwards)
		}
		return float64(float32(end))
	}
	c.Least, c.Most = round(c.Least, math.Inf(-1)), round(c.Most, math.Inf(1))
	return c
}

// cellTest returns the test that every cell below a placement passes exactly when the placement meets the condition,
// or nil if the condition is not of that kind.
func (c condition) cellTest() sieve.Test {
	if c.statistic == ScoreMax && math.IsInf(c.Least, -1) || c.statistic == ScoreMin && math.IsInf(c.Most, 1) {
		return sieve.Test{c.Interval}
	}
	return c.classes
}

// A question is what Options.Score, Require and Report say.
type question struct {
	score      measure
	conditions []condition
	measures   []measure // those of the conditions and then the reports, each once
}

func parseQuestion(opts Options) (q question, err error) {
	if err := checkLayers(opts); err != nil {
		return q, err
	}
	layers := map[string]*Layer{}
	for i, layer := range opts.Layers {
		layers[layer.Name] = &opts.Layers[i]
	}
	q.score, err = parseScore(string(opts.Score), layers)
	if err != nil {
		return q, blameText(option.Score, string(opts.Score), err)
	}
	for _, text := range opts.Require {
		c, err := parseCondition(text, layers)
		if err != nil {
			return q, blameText(option.Require, text, err)
		}
		q.conditions = append(q.conditions, c)
		if c.classes == nil {
			q.addMeasure(c.measure)
		}
	}
	for _, text := range opts.Report {
		m, err := parseMeasure(text, layers)
		if err != nil {
			return q, blameText(option.Report, text, err)
		}
		q.addMeasure(m)
	}
	return q, nil
}

func blameText(name option.Name, text string, err error) error {
	return name.Errorf("%v: %w", name.Set(fmt.Sprintf("%.80s", text)), err)
}

func (q *question) addMeasure(m measure) {
	if !slices.Contains(q.measures, m) {
		q.measures = append(q.measures, m)
	}
}

// allMeasures returns the score, the conditions' measures and the reports, some of them twice.
func (q *question) allMeasures() []measure {
	all := append([]measure{q.score}, q.measures...)
	for _, c := range q.conditions {
		all = append(all, c.measure)
	}
	return all
}

// uses reports whether the score, a condition or a report names a layer.
func (q *question) uses(layer string) bool {
	return slices.ContainsFunc(q.allMeasures(), func(m measure) bool { return m.of.layer == layer })
}

// TakesSlopeOf reports whether the score, a condition or a report takes the slope of a layer. Where such a layer
// comes from other cells, it should be interpolated: the nearest cells' values would make terraces.
func (o Options) TakesSlopeOf(layer string) bool {
	return slices.ContainsFunc(slices.Concat(o.Require, o.Report, []string{string(o.Score)}), func(text string) bool {
		c, _ := parseCondition(text, nil) // a measure reads as the start of a condition, and Find reports a fault
		return c.of.layer == layer && c.of.slopes > 0
	})
}

func checkLayers(opts Options) error {
	tooMany := func(name option.Name, count, most int) error {
		if count <= most {
			return nil
		}
		return name.Errorf("%v is given %d times, and the limit is %d", name, count, most)
	}
	err := cmp.Or(tooMany(option.Layer, len(opts.Layers), MaxLayers),
		tooMany(option.Require, len(opts.Require), MaxConditions), tooMany(option.Report, len(opts.Report), MaxReports))
	if err != nil {
		return err
	}
	for i, layer := range opts.Layers {
		switch name := layer.Name; {
		case !isName(name):
			return option.Layer.Errorf("%.40q can't name a layer: write a letter, and then letters, digits or _", name)
		case isKeyword(name):
			return option.Layer.Errorf("%q has its own meaning in a measure; give the layer another name", name)
		case slices.ContainsFunc(opts.Layers[:i], func(other Layer) bool { return other.Name == name }):
			return option.Layer.Errorf("two layers are named %.40s; give each its own name", name)
		case layer.Raster != nil && layer.Shapes != nil:
			return option.Layer.Errorf("the layer %.40s holds either a raster or shapes, not both", name)
		}
	}
	return nil
}
