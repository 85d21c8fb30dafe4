// Package coverage finds the share of each cell of a grid that lies below polygons, and the cells
// that lines and points touch.
//
// Coordinates are in cells: x counts columns and y counts rows, so the cell in row r and column c
// reaches from (c, r) to (c+1, r+1). They must be of a size below 2^52.
//
// Shares works on one row at a time. The edges that pass through the row fall into clusters that
// have no column in common, and between two clusters every cell is wholly in or wholly out. A
// cluster is cut into horizontal slabs at each vertex and each crossing of two edges. Within a slab
// the edges keep their order, so one walk from left to right finds those where the union of the
// polygons begins or ends. Each of these adds or removes the area to its right, as in the
// signed-area method of font rasterisers. Nothing is sampled: the only error is rounding.
package coverage

import (
	"image"
	"iter"
	"math"
	"slices"
)

// A Point is x, then y.
type Point = [2]float64

// A Run is the columns From to To-1 of one row, with the share of each cell that is covered.
type Run struct {
	From, To int
	Share    float64 // above 0 and at most 1; next to an edge, rounding may leave it a hair from either
}

// Shares yields each row of the window that the union of the polygons reaches, from the top, with its
// runs from the left. The runs are valid until the next row.
//
// A polygon is a list of rings, which may wind either way and need not repeat their first point. A
// point is inside if an odd number of the rings surround it, so the rings after the first are holes.
func Shares[Polygon ~[][]Point](polygons []Polygon, window image.Rectangle) iter.Seq2[int, []Run] {
	return func(yield func(int, []Run) bool) {
		var edges []edge
		for i, polygon := range polygons {
			for _, ring := range polygon {
				for j, p := range ring {
					e := newEdge(p, ring[(j+1)%len(ring)], i)
					if e.bottom > float64(window.Min.Y) && e.top < float64(window.Max.Y) {
						edges = append(edges, e)
					}
				}
			}
		}
		s := rowScanner{left: window.Min.X, right: window.Max.X, inside: make([]bool, len(polygons))}
		for row, active := range byRow(edges, window) {
			runs := s.scan(row, active)
			if len(runs) > 0 && !yield(row, runs) {
				return
			}
		}
	}
}

// Touched yields each row of the window that the paths touch, from the top, with runs of share 1 that may
// overlap. A path of one point is that point. A cell includes its border, so a point on a corner touches four cells.
// The runs are valid until the next row.
func Touched(paths [][]Point, window image.Rectangle) iter.Seq2[int, []Run] {
	return func(yield func(int, []Run) bool) {
		var edges []edge
		for _, path := range paths {
			if len(path) == 1 {
				edges = append(edges, newEdge(path[0], path[0], 0))
			}
			for j := 1; j < len(path); j++ {
				edges = append(edges, newEdge(path[j-1], path[j], 0))
			}
		}
		var runs []Run
		for row, active := range byRow(edges, window) {
			runs = runs[:0]
			for _, e := range active {
				lo, hi := e.clip(float64(row), float64(row+1)).extent()
				from := clampInt(math.Ceil(lo)-1, window.Min.X, window.Max.X)
				to := clampInt(math.Floor(hi)+1, window.Min.X, window.Max.X)
				if from < to {
					runs = append(runs, Run{From: from, To: to, Share: 1})
				}
			}
			if len(runs) > 0 && !yield(row, runs) {
				return
			}
		}
	}
}

// byRow yields each row of the window with the edges that reach it, its borders included. It skips rows
// that no edge reaches, and reorders edges.
func byRow(edges []edge, window image.Rectangle) iter.Seq2[int, []edge] {
	return func(yield func(int, []edge) bool) {
		slices.SortFunc(edges, byTop)
		var active []edge
		for row := window.Min.Y; len(edges)+len(active) > 0; row++ {
			if len(active) == 0 {
				row = clampInt(math.Ceil(edges[0].top)-1, row, window.Max.Y)
			}
			if row >= window.Max.Y {
				return
			}
			for len(edges) > 0 && edges[0].top <= float64(row+1) {
				active = append(active, edges[0])
				edges = edges[1:]
			}
			active = slices.DeleteFunc(active, func(e edge) bool { return e.bottom < float64(row) })
			if len(active) > 0 && !yield(row, active) {
				return
			}
		}
	}
}

// clampInt converts a whole number that may be beyond the range of int.
func clampInt(x float64, lo, hi int) int {
	return int(max(float64(lo), min(x, float64(hi))))
}
