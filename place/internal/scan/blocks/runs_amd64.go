//go:build amd64 && !purego

package blocks

import "github.com/gridstamp/gridstamp/place/internal/scan/tiles"

// Each kernel sets two rows of a patch from dst on. The cells of a run start at values[anchor+Row*stride+From].

//go:noescape
func weighRunsAVX2(dst *float64, values []float64, anchor, stride int, runs []tiles.Run)

//go:noescape
func squaredDeviationsAVX2(
	dst *float64, values []float64, anchor, stride int, runs []tiles.Run, origin int, weight float64)

// run is here so that the assembly can name the fields of a tiles.Run.
type run tiles.Run

// checkPatch panics where a kernel would reach past the values.
func checkPatch(shape *tiles.Shape, c tiles.SiteCells) {
	first, last := shape.Runs[0], run(shape.Runs[len(shape.Runs)-1])
	_, _ = c.Values[c.Index(first)], c.Values[c.Anchor+(last.Row+patchRows-1)*c.Stride+last.To+patchCols-2]
}

func weighRunsOfPatch(totals *[patchSites]float64, shape *tiles.Shape, c tiles.SiteCells) {
	checkPatch(shape, c)
	for y := 0; y < patchRows; y += 2 {
		weighRunsAVX2(&totals[y*patchCols], c.Values, c.Anchor+y*c.Stride, c.Stride, shape.Runs)
	}
}

func squaredDeviationsOfPatch(squares *[patchSites]float64, shape *tiles.Shape, c tiles.SiteCells) {
	checkPatch(shape, c)
	for y := 0; y < patchRows; y += 2 {
		origin := c.Index(middleRun(shape))
		squaredDeviationsAVX2(&squares[y*patchCols], c.Values, c.Anchor, c.Stride, shape.Runs, origin, shape.Weight)
		c.Anchor += 2 * c.Stride
	}
}
