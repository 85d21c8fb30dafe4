package clash

import (
	"image"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A Span is the whole numbers from From up to but not including To.
type Span struct{ From, To int32 }

// A Region is a set of points, as offsets from an anchor.
type Region struct {
	Box    image.Rectangle // around the points; X is the column and Y the row
	Rows   [][]Span        // of columns, from the top of the box; spans are in order and don't touch
	IsFull bool            // every point of the box belongs to the region
}

// newRegion returns the region whose rows start at top.
func newRegion(top int, rows [][]Span) *Region {
	r := &Region{}
	for i, spans := range rows {
		if len(spans) > 0 {
			r.Box = r.Box.Union(image.Rect(int(spans[0].From), top+i, int(spans[len(spans)-1].To), top+i+1))
		}
	}
	if !r.Box.Empty() {
		r.Rows = rows[r.Box.Min.Y-top : r.Box.Max.Y-top]
		r.IsFull = r.Area() == r.Box.Dx()*r.Box.Dy()
	}
	return r
}

func rectangle(box image.Rectangle) *Region {
	return newRegion(box.Min.Y, slices.Repeat([][]Span{{{int32(box.Min.X), int32(box.Max.X)}}}, box.Dy()))
}

func cellsOf(shape *scan.Shape) *Region {
	rows := make([][]Span, shape.Box.Dy())
	for _, run := range shape.Runs {
		row := &rows[run.Row-shape.Box.Min.Y]
		*row = withSpan(*row, Span{int32(run.From), int32(run.To)})
	}
	return newRegion(shape.Box.Min.Y, rows)
}

// withSpan adds a span to a row, and joins those that touch.
func withSpan(spans []Span, added Span) []Span {
	first, _ := slices.BinarySearchFunc(spans, added.From, func(s Span, from int32) int { return int(s.To - from) })
	end := first
	for ; end < len(spans) && spans[end].From <= added.To; end++ {
		added = Span{min(added.From, spans[end].From), max(added.To, spans[end].To)}
	}
	return slices.Replace(spans, first, end, added)
}

// Row returns the spans in a row of the box, which counts from the anchor.
func (r *Region) Row(row int32) []Span { return r.Rows[int(row)-r.Box.Min.Y] }

// Area counts the points.
func (r *Region) Area() (points int) {
	for _, spans := range r.Rows {
		for _, s := range spans {
			points += int(s.To - s.From)
		}
	}
	return points
}

// dilated returns the sums of a point of the region and a point of the kernel.
func (r *Region) dilated(kernel *Region) *Region {
	if kernel.Box.Empty() {
		return kernel
	}
	if r.IsFull && kernel.IsFull {
		return rectangle(SumOf(r.Box, kernel.Box))
	}
	rows := make([][]Span, len(r.Rows)+len(kernel.Rows)-1)
	for i, spans := range r.Rows {
		for j, kernelSpans := range kernel.Rows {
			for _, k := range kernelSpans {
				for _, s := range spans {
					rows[i+j] = withSpan(rows[i+j], Span{s.From + k.From, s.To + k.To - 1})
				}
			}
		}
	}
	return newRegion(r.Box.Min.Y+kernel.Box.Min.Y, rows)
}

// SumOf returns the box of the sums of a point of a and a point of b.
func SumOf(a, b image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: a.Min.Add(b.Min), Max: a.Max.Add(b.Max).Sub(image.Pt(1, 1))}
}

// meets reports whether the region shares a point with another whose anchor lies at an offset.
func (r *Region) meets(other *Region, offset image.Point) bool {
	top, bottom := max(r.Box.Min.Y, other.Box.Min.Y+offset.Y), min(r.Box.Max.Y, other.Box.Max.Y+offset.Y)
	if top >= bottom || max(r.Box.Min.X, other.Box.Min.X+offset.X) >= min(r.Box.Max.X, other.Box.Max.X+offset.X) {
		return false
	}
	if r.IsFull && other.IsFull {
		return true
	}
	shift := int32(offset.X)
	others := other.Rows[top-offset.Y-other.Box.Min.Y:]
	for i, these := range r.Rows[top-r.Box.Min.Y : bottom-r.Box.Min.Y] {
		for those := others[i]; len(these) > 0 && len(those) > 0; {
			switch {
			case these[0].To <= those[0].From+shift:
				these = these[1:]
			case those[0].To+shift <= these[0].From:
				those = those[1:]
			default:
				return true
			}
		}
	}
	return false
}
