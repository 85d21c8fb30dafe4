package job

import (
	"bytes"
	"context"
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
	All      []*place.Result
	Maximize bool
	Overview *overview.Overview
	// MissingShards counts those that a merged answer lacks.
	MissingShards int

	question *gridio.Question // nil in a merged answer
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

// Export writes the sites of the whole job as "csv" or "geojson".
func (p *Placed) Export(w io.Writer, format string) error {
	if format == "csv" {
		return gridio.WriteSitesCSV(w, p.All...)
	}
	return gridio.WriteSitesGeoJSON(w, p.All...)
}

// Crop reads an area of the scored raster again as floats, or returns nil if it can't.
// The raster is open until the job's emit returns.
func (p *Placed) Crop(ctx context.Context, area image.Rectangle) *grid.Costs {
	const maxReread = 1 << 26 // cells of a text, above the area
	question := p.question
	isText := question.Grid.Rows == 0
	if area.Empty() || isText && area.Min.Y*area.Max.X > maxReread || !question.Rewind() {
		return nil
	}
	opts := question.Options
	opts.Notice, opts.Watch = nil, nil
	scored, err := place.Scored(context.WithoutCancel(ctx), question.Costs, opts, area.Min.Y)
	cells := &grid.Costs{Cols: area.Dx()}
	for err == nil && cells.Rows < area.Dy() {
		var band *grid.Costs
		band, err = scored.NextBand()
		for row := 0; err == nil && row < band.Rows && cells.Rows < area.Dy(); row++ {
			for col := area.Min.X; col < area.Max.X; col++ {
				cells.Float64 = append(cells.Float64, band.At(row, col%band.Cols))
			}
			cells.Rows++
		}
	}
	if err != nil {
		return nil
	}
	return cells
}
