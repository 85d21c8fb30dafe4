package place

import (
	"cmp"
	"image"
	"slices"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place/internal/clash"
	"github.com/gridstamp/gridstamp/place/internal/packing"
	"github.com/gridstamp/gridstamp/place/internal/scan"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

func (o *Options) keepsApart() bool { return o.Count > 1 || o.CountMax || o.Distinct && o.Top > 1 }

// checkApart checks the options that keep placements apart, as far as they don't depend on the grid.
func (o *Options) checkApart() error {
	isSet := o.Count > 0 || o.CountMax || o.Distinct
	needsSet := func(name option.Name) error {
		return name.Errorf("%v needs %v, the number of placements to keep apart, or %v with %v",
			name, option.Count, option.Top, option.Distinct)
	}
	switch {
	case o.Gap < 0 || o.Gap > MaxGap:
		return option.Gap.Errorf("a gap of %d cells is outside the limits of 0 to %d", o.Gap, MaxGap)
	case !(o.Spacing >= 0 && o.Spacing <= MaxGap):
		return option.Spacing.Errorf("a spacing of %g cells is outside the limits of 0 to %d", o.Spacing, MaxGap)
	case !(o.GroundGap >= 0) || o.GroundGap > 0 && o.Gap > 0:
		return option.Gap.Errorf("a gap is either in cells or in metres, and can't be negative")
	case !(o.GroundSpacing >= 0) || o.GroundSpacing > 0 && o.Spacing > 0:
		return option.Spacing.Errorf("a spacing is either in cells or in metres, and can't be negative")
	case o.Distinct && o.Top == 0:
		return option.Distinct.Errorf("%v needs %v, the number of alternatives to list", option.Distinct, option.Top)
	case (o.Gap > 0 || o.GroundGap > 0) && !isSet:
		return needsSet(option.Gap)
	case (o.Spacing > 0 || o.GroundSpacing > 0) && !isSet:
		return needsSet(option.Spacing)
	case o.Anchors != nil && isSet:
		return option.Shard.Errorf("placements that keep apart depend on each other, "+
			"so %v and %v need the whole grid, and not a range of rows as in %v", option.Count, option.Distinct, option.Shard)
	}
	return nil
}

// checkDistances checks the gap and the spacing in metres against the grid's cells.
func (p *shapePlan) checkDistances() error {
	check := func(name option.Name, metres float64) error {
		switch {
		case metres == 0:
		case p.ground.Unknown != nil:
			return name.Wrap(p.ground.Unknown)
		case metres > MaxGap*p.middle.Length(0, 1):
			return name.Errorf("a %s of %g m passes the limit of %d cells", string(name), metres, MaxGap)
		}
		return nil
	}
	return cmp.Or(check(option.Gap, p.opts.GroundGap), check(option.Spacing, p.opts.GroundSpacing))
}

// planApart lays out the rules for shapes within a box, and returns which sites the scan must keep.
// The shapes are those of any one zone.
func (p *shapePlan) planApart(shapes []*Shape, reach image.Rectangle) scan.Quota {
	o := &p.opts
	p.keeper = clash.NewKeeper(clash.Rules{
		Gap: o.Gap, GroundGap: o.GroundGap, Spacing: o.Spacing, GroundSpacing: o.GroundSpacing,
		Metres: p.ground.Distance, Size: image.Pt(o.Cols, o.Rows),
		Period: p.ground.Period, Circumference: p.ground.Circumference,
		Varies: p.varies || !p.ground.Uniform() && o.GroundGap+o.GroundSpacing > 0,
	}, reach)
	problem := p.packingProblem(shapes)
	if p.varies { // any shape of any zone is no larger than this one
		box := tiles.NewShape([]tiles.Run{
			{Row: reach.Min.Y, From: reach.Min.X, To: reach.Max.X, Weight: 1},
			{Row: reach.Max.Y - 1, From: reach.Min.X, To: reach.Max.X, Weight: 1},
		})
		problem.Shapes = slices.Repeat([]*scan.Shape{box}, p.mostShapes())
	}
	return problem.Quota()
}

func (p *shapePlan) packingProblem(shapes []*Shape) packing.Problem {
	opts := &p.opts
	problem := packing.Problem{
		Shapes: scanShapes(shapes), Keeper: p.keeper, Count: max(opts.Count, opts.Top), Distinct: opts.Distinct,
		Threads: opts.Threads, Memory: opts.Memory,
	}
	if opts.CountMax {
		problem.Count, problem.Most = MaxFitted+1, true
	}
	return problem
}
