package gridio

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/jsontext"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/place"
)

// A siteTable is the columns that describe the placements of some results. Its values are JSON.
type siteTable struct {
	columns []siteColumn
	keys    []string       // of the features' properties, in order of first appearance
	indexes map[string]int // of the keys
}

type siteColumn struct {
	name  string
	value func(site) string
	// isOfFeature says that it has a value for a feature without a placement too.
	isOfFeature bool
}

// A site is one placement of a result.
type site struct {
	place.Placement
	result *place.Result
	rank   int
}

func newSiteTable(results []*place.Result) (*siteTable, error) {
	if len(results) == 0 {
		return nil, errors.New("there is no result to write")
	}
	if slices.Contains(results, nil) {
		return nil, errors.New("a result is nil")
	}
	table := &siteTable{columns: siteColumns(results), indexes: map[string]int{}}
	for _, result := range results {
		if slices.ContainsFunc(result.Placements, func(p place.Placement) bool { return p.Shape() == nil }) {
			return nil, errors.New("a result read from JSON lacks its outlines; write that of place.Find")
		}
		for quoted := range jsonMembers(result.Properties) {
			key := jsontext.String(quoted)
			if _, isKnown := table.indexes[key]; !isKnown {
				table.indexes[key], table.keys = len(table.keys), append(table.keys, key)
			}
		}
	}
	return table, nil
}

func siteColumns(results []*place.Result) (columns []siteColumn) {
	add := func(name string, value func(site) string) {
		columns = append(columns, siteColumn{name: name, value: value})
	}
	first := results[0]
	if first.Feature != nil {
		add("feature", func(s site) string { return strconv.Itoa(*s.result.Feature) })
	}
	if slices.ContainsFunc(results, func(r *place.Result) bool { return r.ID != nil }) {
		add("id", func(s site) string { return cmp.Or(string(s.result.ID), "null") })
	}
	for i := range columns {
		columns[i].isOfFeature = true
	}
	var example place.Placement // all placements have the same measures
	if i := slices.IndexFunc(results, func(r *place.Result) bool { return len(r.Placements) > 0 }); i >= 0 {
		example = results[i].Placements[0]
	}
	add("rank", func(s site) string { return strconv.Itoa(s.rank) })
	add("row", func(s site) string { return strconv.Itoa(s.Row) })
	add("col", func(s site) string { return strconv.Itoa(s.Col) })
	add("stamp", func(s site) string { return strconv.Itoa(s.Stamp) })
	if example.Footprint != nil {
		add("footprint", func(s site) string { return strconv.Itoa(*s.Footprint) })
	}
	if example.Footprint != nil || example.Angle != nil { // whole cells may be mixed with outlines
		add("angle", func(s site) string { return formatDecimal(*cmp.Or(s.Angle, new(float64))) })
	}
	add("cells", func(s site) string { return strconv.Itoa(s.Shape().Cells) })
	score := cmp.Or(first.Score, place.ScoreSum)
	add(string(score), func(s site) string { return s.Cost.String() })
	if score == place.ScoreSum {
		add("mean", func(s site) string { return formatDecimal(s.Cost.Float64() / s.Shape().Weight) })
	}
	if first.Georef != nil {
		t := &first.Georef.Transform
		cellArea := math.Abs(float64(t[1]*t[5]) - float64(t[2]*t[4]))
		add("x", func(s site) string { return formatDecimal(*s.X) })
		add("y", func(s site) string { return formatDecimal(*s.Y) })
		add("area", func(s site) string { return formatDecimal(withoutNoise(s.Shape().Area * cellArea)) })
	}
	if example.Lon != nil || first.Georef != nil && crs.Converts(first.Georef.CRS(), crs.LonLat) {
		add("lon", func(s site) string { return formatOptional(s.Lon) })
		add("lat", func(s site) string { return formatOptional(s.Lat) })
	}
	if example.SquareMetres > 0 {
		add("square_metres", func(s site) string { return formatDecimal(withoutNoise(s.SquareMetres)) })
	}
	for i := 0; example.Measures != nil && i < len(example.Measures.Names); i++ {
		if name := example.Measures.Names[i]; name != string(score) {
			add(name, func(s site) string { return s.Measures.Values[i].String() })
		}
	}
	return columns
}

// names returns the names of the columns and then of the properties. A property gives way where a column has its name,
// or where that is reserved. GIS tools don't tell names apart by letter case.
func (t *siteTable) names(reserved ...string) (names []string) {
	taken := map[string]bool{}
	for _, name := range reserved {
		taken[name] = true
	}
	for _, column := range t.columns {
		names = append(names, column.name)
		taken[strings.ToLower(column.name)] = true
	}
	for _, name := range t.keys {
		for taken[strings.ToLower(name)] {
			name = "feature_" + name
		}
		names = append(names, name)
		taken[strings.ToLower(name)] = true
	}
	return names
}

// values returns the columns of a placement or, for an index past the last, those of a feature without any.
func (t *siteTable) values(result *place.Result, index int) []string {
	s, exists := site{result: result, rank: index + 1}, index < len(result.Placements)
	if exists {
		s.Placement = result.Placements[index]
	}
	values := make([]string, len(t.columns), len(t.columns)+len(t.keys))
	for i, column := range t.columns {
		values[i] = "null"
		if exists || column.isOfFeature {
			values[i] = column.value(s)
		}
	}
	return values
}

func (t *siteTable) properties(result *place.Result) []string {
	values := slices.Repeat([]string{"null"}, len(t.keys))
	for key, value := range jsonMembers(result.Properties) {
		values[t.indexes[jsontext.String(key)]] = string(value)
	}
	return values
}

// jsonMembers yields the keys and values of a JSON object in order, and nothing for other JSON.
func jsonMembers(object json.RawMessage) iter.Seq2[[]byte, []byte] {
	object = bytes.TrimSpace(object)
	if !json.Valid(object) || object[0] != '{' {
		object = []byte("{}")
	}
	return jsontext.Pairs(object)
}

// formatDecimal writes a finite number in full, with an exponent only where it is extreme.
func formatDecimal(value float64) string {
	if size := math.Abs(value); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(value, 'e', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

func formatOptional(value *float64) string {
	if value == nil {
		return "null"
	}
	return formatDecimal(*value)
}

// withoutNoise rounds off what adding up the shares of an outline's cells has left in the last digits.
func withoutNoise(area float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(area, 'g', 13, 64), 64)
	return rounded
}
