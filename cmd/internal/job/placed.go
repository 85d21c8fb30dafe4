package job

import (
	"bytes"
	"encoding/json"
	"image"
	"io"
	"math"

	"github.com/gridstamp/gridstamp/cmd/internal/render/overview"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/place"
)

// Placed is an answer to a Place. It marshals to the command's JSON, and writes CSV and GeoJSON.
type Placed struct {
	*place.Result
	// All holds the results of the whole job: this one alone, or one for each feature.
	All []*place.Result

	Overview *overview.Overview
	// Surroundings holds the cells of Area. It is nil where the input could not be read again.
	Surroundings *grid.Costs
	Area         image.Rectangle
	// Maximize and MissingShards are set in a merged answer.
	Maximize      bool
	MissingShards int

	outlines bool
}

// mostOutlinePoints keeps a reply small where there are many placements. The others get none.
const mostOutlinePoints = 1 << 18

// MarshalJSON adds the outlines, if they were asked for.
func (p *Placed) MarshalJSON() ([]byte, error) {
	result, err := p.Result.MarshalJSON()
	if err != nil || !p.outlines {
		return result, err
	}
	outlines, room := [][]place.Polygon{}, mostOutlinePoints/len(p.All)
	traced := map[*place.Shape]place.Area{}
	for _, site := range p.Placements {
		if _, known := traced[site.Shape()]; !known {
			traced[site.Shape()] = place.Area{Polygons: site.Shape().Outline()}
		}
		var polygons []place.Polygon
		for _, shown := range p.Appearances(site) {
			moved := traced[site.Shape()].Map(func(x, y float64) (float64, float64) {
				room--
				return roundForDrawing(x + float64(shown.Col)), roundForDrawing(y + float64(shown.Row))
			})
			polygons = append(polygons, moved.Polygons...)
		}
		outlines = append(outlines, polygons)
		if room < 0 {
			break
		}
	}
	text, err := json.Marshal(outlines)
	return bytes.Join([][]byte{result[:len(result)-1], []byte(`,"outlines":`), text, []byte("}")}, nil), err
}

func roundForDrawing(cells float64) float64 { return math.Round(cells*1000) / 1000 }

// isLast says that the job has no more results, so that its files can follow.
func (p *Placed) isLast() bool { return p.Result == p.All[len(p.All)-1] }

// Export writes the sites of the whole job in one of its text formats.
func (p *Placed) Export(w io.Writer, format string) error {
	if format == "csv" {
		return gridio.WriteSitesCSV(w, p.All...)
	}
	return gridio.WriteSitesGeoJSON(w, p.All...)
}
