package gridio

// This file settles which values mark missing data in each raster of a Question, and asks where that is in doubt.

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// noDataOf returns the values for a named layer, or for "" those of the grid. A value without a name is the grid's.
// It is a layer's too only if it can hardly be data there, as -9999 can't and 0 can.
func (q *Question) noDataOf(layer string) (values []string) {
	for _, text := range q.noData {
		name, value, isNamed := strings.Cut(text, "=")
		parsed, err := raster.ParseNoData(text)
		switch {
		case isNamed && strings.TrimSpace(name) == cmp.Or(layer, "grid"):
			values = append(values, value)
		case !isNamed && (layer == "" || err != nil || parsed.IsUsual()):
			values = append(values, text)
		}
	}
	return values
}

// checkNoData refuses NAME=V where no raster has that name.
func (q *Question) checkNoData(text string) error {
	name, _, isNamed := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	isIt := func(layer place.Layer) bool { return layer.Name == name && layer.Raster != nil }
	if isNamed && name != "grid" && !slices.ContainsFunc(q.Options.Layers, isIt) {
		return option.NoData.Errorf("%v names %.40q, and no raster of %v is called so",
			option.NoData, name, option.Layer)
	}
	return nil
}

// askAboutStandIns refuses results with a placement on a likely stand-in for missing data. A search of only some
// anchors just marks such placements, since place.Merge may drop them, and otherwise refuses them.
func (q *Question) askAboutStandIns(results []*place.Result) error {
	if !slices.ContainsFunc(results, func(r *place.Result) bool { return len(r.Placements) > 0 }) {
		return nil
	}
	for _, in := range q.inputs {
		if in.standIns == nil || !in.standIns.Conclude() {
			continue
		}
		for _, result := range results {
			in.markStandIns(result, q.Options.TakesSlopeOf(cmp.Or(in.layerName, "grid")))
			if err := result.CheckStandIns(); err != nil && q.Options.Anchors == nil {
				return in.blame(err)
			}
		}
	}
	return nil
}

// markStandIns looks below each placement and, since a slope comes from the cells round its own, then beside it too.
func (in *namedInput) markStandIns(result *place.Result, hasSlope bool) {
	margin := 0
	if hasSlope {
		margin = 1
	}
	rows := image.Rect(math.MinInt32, 0, math.MaxInt32, result.Rows)
	for i := range result.Placements {
		p := &result.Placements[i]
		for _, run := range p.Shape().Runs {
			cells := image.Rect(run.From, run.Row, run.To, run.Row+1).Add(image.Pt(p.Col, p.Row))
			if value := in.standIns.Among(cells.Inset(-margin).Intersect(rows)); value != "" {
				p.StandIn = strings.TrimPrefix(in.layerName+"="+value, "=")
				break
			}
		}
	}
}

// noticeStandIns tells of a likely stand-in anywhere in a raster that has been read.
func noticeStandIns(standIns *raster.StandIns, notice func(text string)) {
	if standIns.Conclude() {
		value := standIns.First()
		notice(fmt.Sprintf("its cells that hold %s count as costs, but seem to mark missing data; if they do, give %v",
			value, option.NoData.Set(value)))
	}
}
