package place

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place/internal/clash"
)

const (
	maxFootprints = 256
	// maxShapeSide keeps a shape's rows and columns within an int32.
	maxShapeSide = 1 << 28
	// The bytes of a run and of a stamp's cell, with their copies in the scan and the result.
	runBytes, stampCellBytes = 128, 64
)

// A shapePlan lays the footprints of a search on the cells of a grid. Where the cells' size on the ground
// changes with the row, it does so anew for each zone of rows.
type shapePlan struct {
	opts       Options
	ground     ground
	footprints []Footprint
	angles     []float64   // nil for shapes of whole cells
	figures    [][]Polygon // with angles, the exact outline of each footprint
	zones      []rowZone   // one, unless the shapes vary
	remarked   bool
	keeper     *clash.Keeper // for placements that keep apart, once the grid's width is known

	// made holds the shapes of some zones, by their first rows, and madeRuns counts their runs.
	made     map[int][]*Shape
	madeRuns int
	making   sync.Mutex
	covered  map[cellSize][]Coverage
}

// newShapePlan checks the options that say what to place. Their defaults must be filled in.
func newShapePlan(opts Options) (*shapePlan, error) {
	p := &shapePlan{opts: opts, ground: newGround(opts.Georef, opts.Rows), angles: opts.Angles}
	p.made, p.covered = map[int][]*Shape{}, map[cellSize][]Coverage{}
	for _, stamp := range opts.Stamps {
		p.footprints = append(p.footprints, StampFootprint(stamp))
	}
	p.footprints = append(p.footprints, opts.Footprints...)
	if err := cmp.Or(p.checkFootprints(), p.checkAngles(), p.checkDistances()); err != nil {
		return nil, err
	}
	if len(p.angles) == 0 && hasPolygons(p.footprints) {
		p.angles = []float64{0}
	}
	p.zones = []rowZone{{0, opts.Rows, p.ground.cellAt(opts.Rows / 2)}}
	if opts.Rows < 1 && (p.varies() || p.ground.varies() && opts.GroundGap+opts.GroundSpacing > 0) {
		return nil, errors.New("the size of this grid's cells on the ground changes with the row; set Options.Rows")
	}
	if p.varies() {
		p.zones = p.ground.zones()
	}
	if !p.outlines() {
		return p, nil
	}
	vertices := 0
	for i := range p.footprints {
		figure, err := p.footprints[i].figure()
		vertices += countVertices(figure)
		if vertices > MaxFootprintVertices/len(p.angles) {
			err = errVertices(vertices, len(p.angles))
		}
		if err != nil {
			return nil, p.blame(i, err)
		}
		p.figures = append(p.figures, figure)
	}
	return p, nil
}

func (p *shapePlan) checkFootprints() error {
	switch count := len(p.footprints); {
	case count == 0:
		return errors.New("there is no stamp to place")
	case count > maxFootprints && len(p.opts.Footprints) > 0:
		return option.Stamp.Errorf("the stamps pass the limit of %d in number", maxFootprints)
	}
	for i, f := range p.footprints {
		err := f.check()
		if f.inMetres && err == nil {
			err = p.ground.unknown
		}
		if err != nil {
			return p.blame(i, err)
		}
	}
	return nil
}

func (p *shapePlan) checkAngles() error {
	if len(p.angles) > MaxAngles {
		return option.Angle.Errorf("%d angles pass the limit of %d; take a longer step", len(p.angles), MaxAngles)
	}
	for _, angle := range p.angles {
		if !(math.Abs(angle) <= maxDegrees) {
			return option.Angle.Errorf("%v is no angle in degrees", angle)
		}
	}
	return nil
}

// blame puts a footprint's name, if it has one, before an error.
func (p *shapePlan) blame(index int, err error) error {
	name := p.footprints[index].Name
	if name == "" {
		return err
	}
	setting := option.Stamp.Set(fmt.Sprintf("%.40s", name))
	return cmp.Or(option.Of(err), option.Stamp).Errorf("%v: %w", setting, err)
}

// outlines reports whether the shapes are exact outlines. If not, all are of whole cells.
func (p *shapePlan) outlines() bool { return len(p.angles) > 0 }

// varies reports whether the shapes change with the row.
func (p *shapePlan) varies() bool {
	inMetres := slices.ContainsFunc(p.footprints, func(f Footprint) bool { return f.inMetres })
	// A turn on the ground depends on the cells' proportions.
	turns := slices.ContainsFunc(p.angles, func(angle float64) bool { return math.Mod(angle, 180) != 0 })
	return p.ground.varies() && (inMetres || turns)
}

// zone returns the shapes for the anchors in the rows from row to end-1, on a grid of some columns. The first
// zone starts at row 0 and also has the anchors above it; each other starts at the end of the one before.
// It is safe for concurrent use.
func (p *shapePlan) zone(row, cols int) (shapes []*Shape, end int, err error) {
	const mostMadeRuns = 1 << 19
	zone := p.zoneWith(row)
	end = zone.to
	if end == p.opts.Rows {
		end = math.MaxInt
	}
	p.making.Lock()
	defer p.making.Unlock()
	if shapes, known := p.made[zone.from]; known {
		return shapes, end, nil
	}
	shapes, err = p.shapesFor(zone.cell, cols)
	if err != nil {
		return nil, 0, err
	}
	if p.madeRuns > mostMadeRuns {
		p.made, p.madeRuns = map[int][]*Shape{}, 0
	}
	for _, shape := range shapes {
		p.madeRuns += len(shape.Runs)
	}
	p.made[zone.from] = shapes
	return shapes, end, nil
}

// mostShapes is the most that a zone can have.
func (p *shapePlan) mostShapes() int {
	const mostTurns = 8
	return len(p.footprints) * cmp.Or(len(p.angles), mostTurns)
}

func (p *shapePlan) zoneWith(row int) rowZone {
	return p.zones[sort.Search(len(p.zones)-1, func(i int) bool { return p.zones[i].to > row })]
}

// bounds returns a box round every shape of every zone. Cols is 0 if it is unknown.
func (p *shapePlan) bounds(cols int) (box image.Rectangle) {
	cols = cmp.Or(cols, maxShapeSide)
	for _, zone := range p.zones {
		box = box.Union((&shapeMaker{shapePlan: p, cell: zone.cell, cols: cols}).reach())
	}
	return box
}

func (p *shapePlan) shapesFor(cell cellSize, cols int) ([]*Shape, error) {
	maker := &shapeMaker{shapePlan: p, cell: cell, cols: cols}
	add := maker.addStamps
	if p.outlines() {
		add = maker.addOutlines
	}
	for i := range p.footprints {
		if err := add(i); err != nil {
			return nil, p.blame(i, err)
		}
	}
	return maker.shapes, nil
}
