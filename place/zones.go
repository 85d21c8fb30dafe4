package place

import (
	"errors"
	"image"
	"math"
	"sync"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/ground"
	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/place/internal/scan"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// This file hands the shapes to the scan. Where they vary, each tile of the ground is a zone with its own.

var errNeedsRows = errors.New("the size of this grid's cells on the ground changes with the place; set Options.Rows")

// A shapeCache holds the shapes that were made lately, by their tile.
type shapeCache struct {
	sync.Mutex
	made map[ground.Tile][]*Shape
	runs int
}

// shapesFor returns the shapes for the anchors of a tile. It is safe for concurrent use.
func (p *shapePlan) shapesFor(tile ground.Tile) ([]*Shape, error) {
	const mostRuns = 1 << 18
	c := &p.cache
	c.Lock()
	shapes, isMade := c.made[tile]
	c.Unlock()
	if isMade || !tile.ToGround.Exists() {
		return shapes, nil
	}
	shapes, err := p.makerFor(tile).makeAll()
	if err != nil {
		return nil, err
	}
	c.Lock()
	defer c.Unlock()
	if c.made == nil || c.runs > mostRuns && p.varies {
		c.made, c.runs = map[ground.Tile][]*Shape{}, 0
	}
	c.made[tile] = shapes
	for _, shape := range shapes {
		c.runs += len(shape.Runs)
	}
	return shapes, nil
}

// anywhere returns the tile that stands for the whole grid. It has the matrix of the middle, and no cells.
func (p *shapePlan) anywhere() ground.Tile { return ground.Tile{ToGround: p.middle} }

// tileAt returns the tile that the shapes of an anchor are made for.
func (p *shapePlan) tileAt(row, col int) ground.Tile {
	if !p.varies {
		return p.anywhere()
	}
	return *p.ground.TileAt(image.Pt(col, row))
}

// giveShapes sets the shapes of a job, and returns those of the middle of the grid.
func (p *shapePlan) giveShapes(job *scan.Job) ([]*Shape, error) {
	shapes, err := p.shapesFor(p.anywhere())
	job.Shapes, job.Shares, job.Period = scanShapes(shapes), p.hasOutlines(), p.ground.Period
	if !p.varies || err != nil {
		return shapes, err
	}
	bands := p.ground.Bands()
	reaches := make([]image.Rectangle, len(bands))
	parallel.Each(p.opts.Threads, len(bands), func(_, i int) bool {
		for _, tile := range bands[i] {
			reaches[i] = reaches[i].Union(p.makerFor(tile).reach())
		}
		return true
	})
	job.Zones = &scan.Zones{At: func(row int) scan.ZoneRow {
		i := p.ground.BandAt(row)
		zones := p.zonesOf(bands[i])
		return scan.ZoneRow{End: zones[0].Anchors.Max.Y, Reach: reaches[i], Zones: zones}
	}}
	for _, reach := range reaches {
		job.Zones.Reach = job.Zones.Reach.Union(reach)
	}
	return shapes, nil
}

// zonesOf returns a zone for each tile of a band. A zone on the edge of the grid has the anchors beyond that edge too.
func (p *shapePlan) zonesOf(band ground.Band) (zones []tiles.Zone) {
	widened := func(from, to, length int) (int, int) {
		if from == 0 {
			from = math.MinInt32
		}
		if to >= length {
			to = math.MaxInt32
		}
		return from, to
	}
	for _, tile := range band {
		left, right := widened(tile.Cells.Min.X, tile.Cells.Max.X, p.opts.Cols)
		top, bottom := widened(tile.Cells.Min.Y, tile.Cells.Max.Y, p.opts.Rows)
		shapes := sync.OnceValues(func() ([]*scan.Shape, error) {
			shapes, err := p.shapesFor(tile)
			return scanShapes(shapes), err
		})
		zones = append(zones, tiles.Zone{Anchors: image.Rect(left, top, right, bottom), Shapes: shapes})
	}
	return zones
}

func scanShapes(shapes []*Shape) []*scan.Shape {
	scanned := make([]*scan.Shape, len(shapes))
	for i, shape := range shapes {
		scanned[i] = shape.scanned
	}
	return scanned
}

// numberShapes returns the shapes of the zones that have sites, and makes each site's Shape an index into them.
func (p *shapePlan) numberShapes(found *scan.Outcome) (all []*Shape, err error) {
	if p.opts.Rows == 0 && p.needsGround() && !ground.Of(p.opts.Georef, found.Rows, p.opts.Cols).Uniform() {
		return nil, errNeedsRows
	}
	if !p.varies {
		return p.shapesFor(p.anywhere())
	}
	firsts := map[ground.Tile]int32{}
	for i, site := range found.Best {
		tile := p.tileAt(int(site.Row), int(site.Col))
		if _, known := firsts[tile]; !known {
			shapes, err := p.shapesFor(tile)
			if err != nil {
				return nil, err
			}
			firsts[tile] = int32(len(all))
			all = append(all, shapes...)
		}
		found.Best[i].Shape += firsts[tile]
	}
	return all, nil
}

// wholeCellStamps returns the pictures of the shapes of whole cells, which are the same in every zone.
func (p *shapePlan) wholeCellStamps() (stamps []grid.Stamp) {
	shapes, _ := p.shapesFor(p.anywhere()) // a fault would have ended the search
	for _, shape := range shapes {
		if shape.Angle == nil {
			stamps = append(stamps, shape.Stamp)
		}
	}
	return stamps
}
