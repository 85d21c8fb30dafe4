package gridio

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

// WriteSitesCSV writes a line of column names, and a line for each placement of the results, which come
// from one call of place.Find or place.FindEach. Those of FindEach gain their feature's number, id and properties,
// and a feature without a placement has a line with only those.
func WriteSitesCSV(w io.Writer, results ...*place.Result) error {
	table, err := newSiteTable(results)
	if err != nil {
		return err
	}
	out := csv.NewWriter(w)
	names := table.names()
	for i, name := range names {
		names[i] = inertText(name)
	}
	if err := out.Write(names); err != nil {
		return err
	}
	for _, result := range results {
		properties, lines := table.properties(result), len(result.Placements)
		if result.Feature != nil {
			lines = max(lines, 1)
		}
		for i := range lines {
			fields := append(table.values(result, i), properties...)
			for j, value := range fields {
				fields[j] = csvField(value)
			}
			if err := out.Write(fields); err != nil {
				return err
			}
		}
	}
	out.Flush()
	return out.Error()
}

// csvField turns a JSON value into the text of a cell.
func csvField(value string) string {
	var text string // a null leaves it empty
	if value[0] != '"' && value != "null" || json.Unmarshal([]byte(value), &text) != nil {
		return value
	}
	return inertText(text)
}

// inertText keeps a spreadsheet from running a text as a formula.
func inertText(text string) string {
	if _, err := strconv.ParseFloat(text, 64); err != nil && strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}

// WriteSitesGeoJSON writes each placement's outline as a MultiPolygon, with the columns of WriteSitesCSV,
// in the grid's own coordinates. Those of a grid on no map are x = column and y = -row, as QGIS draws it.
func WriteSitesGeoJSON(w io.Writer, results ...*place.Result) error {
	table, err := newSiteTable(results)
	if err != nil {
		return err
	}
	// GDAL takes these names for a GeoPackage's own columns. It takes a property "id" for the key,
	// which two sites in one feature would share, unless each site has an id of its own.
	keys := table.names("fid", "ogc_fid", "geom")
	hasID := slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, "id") })
	for i, name := range keys {
		keys[i] = quoteJSON(name) + ":"
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `{"type":"FeatureCollection",%s"features":[`, crsMemberText(results[0].CRS))
	separator, count := "\n", 0
	for _, result := range results {
		properties, outlines := table.properties(result), map[*place.Shape][]place.Polygon{}
		for i, p := range result.Placements {
			members := append(table.values(result, i), properties...)
			for j, key := range keys {
				members[j] = key + members[j]
			}
			if outlines[p.Shape()] == nil {
				outlines[p.Shape()] = p.Shape().Outline()
			}
			coordinates, err := json.Marshal(locateOutline(outlines[p.Shape()], p, result.Georef))
			if err != nil {
				return err
			}
			count++
			fmt.Fprintf(out, `%s{"type":"Feature",`, separator)
			if hasID {
				fmt.Fprintf(out, `"id":%d,`, count)
			}
			fmt.Fprintf(out, `"properties":{%s},`, strings.Join(members, ","))
			fmt.Fprintf(out, `"geometry":{"type":"MultiPolygon","coordinates":%s}}`, coordinates)
			separator = ",\n"
		}
	}
	fmt.Fprint(out, "\n]}\n")
	return out.Flush()
}

func quoteJSON(text string) string {
	quoted, _ := json.Marshal(text) // a string always can be
	return string(quoted)
}

// crsMemberText names the system. Without it GDAL and QGIS would take any coordinates for degrees on WGS 84.
func crsMemberText(name string) string {
	switch code, isCode := strings.CutPrefix(name, "EPSG:"); {
	case name == "EPSG:4326":
		return ""
	case isCode:
		name = "urn:ogc:def:crs:EPSG::" + code
	case name == "":
		name = unknownSystem
	}
	return `"crs":{"type":"name","properties":{"name":` + quoteJSON(name) + "}},"
}

const unknownSystem = `LOCAL_CS["unknown"]`

// onMap returns a georef, or for nil that of a grid on no map.
func onMap(georef *grid.Georef) *grid.Georef {
	return cmp.Or(georef, &grid.Georef{Transform: [6]float64{1: 1, 5: -1}})
}

// locateOutline moves an outline to a placement's position on the map, and closes its rings.
func locateOutline(outline []place.Polygon, p place.Placement, georef *grid.Georef) []place.Polygon {
	georef = onMap(georef)
	// Outer rings must go anticlockwise also on a map that mirrors the grid.
	t := &georef.Transform
	mirrored := t[1]*t[5] > t[2]*t[4]
	located := make([]place.Polygon, len(outline))
	for i, polygon := range outline {
		for _, ring := range polygon {
			points := make([][2]float64, len(ring), len(ring)+1)
			for j, corner := range ring {
				points[j][0], points[j][1] = georef.Point(corner[1]+float64(p.Row), corner[0]+float64(p.Col))
			}
			points = append(points, points[0])
			if mirrored {
				slices.Reverse(points)
			}
			located[i] = append(located[i], points)
		}
	}
	return located
}
