package place

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/ground"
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

// A shapePlan lays the footprints of a search on the cells of a grid. Where the cells change on the ground
// from place to place, it does so anew for each tile of the ground.
type shapePlan struct {
	opts          Options
	ground        *ground.Ground
	middle        ground.Matrix // from cells to the ground, near the middle of the grid
	footprints    []plannedFootprint
	varies        bool // whether the shapes change from tile to tile
	testsOutlines bool // whether a fence does, so that equal shares don't make two outlines one
	remarked      bool
	keeper        *clash.Keeper // for placements that keep apart
	clock         clock

	cache   shapeCache
	covered map[ground.Tile][]Coverage
}

// A plannedFootprint is placed as whole cells, or else as its exact outline at some angles.
type plannedFootprint struct {
	Footprint
	angles []float64 // nil for whole cells
	figure []Polygon // the outline, or nil for a disc
	fine   []Polygon // the outline with short edges, for a ground that may bend it
	radius float64   // that reaches round the outline
}

// newShapePlan checks the options that say what to place. Their defaults must be filled in.
func newShapePlan(opts Options) (_ *shapePlan, err error) {
	p := &shapePlan{opts: opts, covered: map[ground.Tile][]Coverage{}}
	p.ground, err = ground.WithCellSize(opts.Georef, opts.Rows, opts.Cols, opts.CellSize)
	if err != nil {
		return nil, err
	}
	p.middle = p.ground.Middle()
	for _, stamp := range opts.Stamps {
		p.footprints = append(p.footprints, plannedFootprint{Footprint: StampFootprint(stamp)})
	}
	for _, f := range opts.Footprints {
		p.footprints = append(p.footprints, plannedFootprint{Footprint: f})
	}
	if err := cmp.Or(p.checkFootprints(), p.checkAngles(), p.checkDistances()); err != nil {
		return nil, err
	}
	if err := p.planOutlines(); err != nil {
		return nil, err
	}
	if opts.Rows == 0 && p.needsGround() && !p.ground.Uniform() {
		return nil, errNeedsRows
	}
	return p, nil
}

// planOutlines decides which footprints are exact outlines.
func (p *shapePlan) planOutlines() (err error) {
	angles := p.opts.Angles
	if len(angles) == 0 && hasPolygons(p.opts.Footprints) {
		angles = []float64{0}
	}
	vertices := 0
	for i := range p.footprints {
		f := &p.footprints[i]
		switch {
		case len(angles) > 0:
			f.angles = angles
		case !f.inMetres || p.roundsAlike(&f.Footprint):
			continue
		case p.opts.Turn == grid.TurnNone || f.height == f.width:
			f.angles = []float64{0}
		default:
			f.angles = []float64{0, 90}
		}
		if f.kind == kindDisc && f.inMetres { // a circle is the same at every angle
			f.angles = f.angles[:1]
		}
		p.varies = p.varies || !p.ground.Uniform() && f.dependsOnGround()
		f.figure, err = f.exactOutline()
		f.radius = cmp.Or(radiusOf(f.figure), f.width/2)
		vertices += countVertices(f.figure)
		if vertices > MaxFootprintVertices/len(f.angles) {
			err = errVertices(vertices, len(f.angles))
		}
		if err != nil {
			return p.blame(i, err)
		}
		if f.inMetres && !p.ground.Uniform() {
			f.fine = finelyCut(f.figure, f.radius)
		}
	}
	return nil
}

// roundsAlike reports whether a size on the ground comes to the same whole cells all over the grid, and
// whether those are rectangles there. A sum would favour one turn over another, so for it each needs as many cells.
func (p *shapePlan) roundsAlike(f *Footprint) bool {
	sizes := f.turnedSizes(p.opts.Turn)
	rows, cols := f.sizeInCells(sizes[0], p.middle)
	turnedRows, turnedCols := f.sizeInCells(sizes[len(sizes)-1], p.middle)
	if p.opts.Score.Statistic() == ScoreSum && rows*cols != turnedRows*turnedCols {
		return false
	}
	const mostSlant = 0.02 // the cosine of a cell's corner, at which its diagonals are 1% off
	for m := range p.ground.Samples() {
		if math.Abs(m.XX*m.XY+m.YX*m.YY) > mostSlant*m.Length(1, 0)*m.Length(0, 1) {
			return false
		}
		for _, size := range sizes {
			rows, cols := f.sizeInCells(size, m)
			if middleRows, middleCols := f.sizeInCells(size, p.middle); rows != middleRows || cols != middleCols {
				return false
			}
		}
	}
	return true
}

// dependsOnGround reports whether the footprint's cells do. A turn on the ground depends on the cells' proportions.
func (f plannedFootprint) dependsOnGround() bool {
	turns := slices.ContainsFunc(f.angles, func(angle float64) bool { return math.Mod(angle, 180) != 0 })
	return f.inMetres || turns && f.kind != kindPolygons
}

// needsGround reports whether the placements depend on how large the cells are on the ground.
func (p *shapePlan) needsGround() bool {
	return slices.ContainsFunc(p.footprints, plannedFootprint.dependsOnGround) ||
		p.opts.GroundGap+p.opts.GroundSpacing > 0
}

func (p *shapePlan) hasOutlines() bool {
	return slices.ContainsFunc(p.footprints, func(f plannedFootprint) bool { return f.angles != nil })
}

// mostShapes is the most that a zone can have.
func (p *shapePlan) mostShapes() (count int) {
	const mostTurns = 8
	for _, f := range p.footprints {
		count += cmp.Or(len(f.angles), mostTurns)
	}
	return count
}

func (p *shapePlan) checkFootprints() error {
	if len(p.footprints) > maxFootprints && len(p.opts.Footprints) > 0 {
		return option.Stamp.Errorf("the stamps pass the limit of %d in number", maxFootprints)
	}
	for i, f := range p.footprints {
		err := f.check()
		if f.inMetres && err == nil {
			err = p.ground.Unknown
		}
		if err != nil {
			return p.blame(i, err)
		}
	}
	return nil
}

func (p *shapePlan) checkAngles() error {
	if count := len(p.opts.Angles); count > MaxAngles {
		return option.Angle.Errorf("%d angles pass the limit of %d; take a longer step", count, MaxAngles)
	}
	for _, angle := range p.opts.Angles {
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
