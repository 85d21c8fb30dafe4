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
func checkPatch(shape *tiles.Shape, c siteCells) {
	first, last := shape.Runs[0], run(shape.Runs[len(shape.Runs)-1])
	_, _ = c.values[c.index(first)], c.values[c.anchor+(last.Row+patchRows-1)*c.stride+last.To+patchCols-2]
}

func weighRunsOfPatch(totals *[patchSites]float64, shape *tiles.Shape, c siteCells) {
	checkPatch(shape, c)
	for y := 0; y < patchRows; y += 2 {
		weighRunsAVX2(&totals[y*patchCols], c.values, c.anchor+y*c.stride, c.stride, shape.Runs)
	}
}

func squaredDeviationsOfPatch(squares *[patchSites]float64, shape *tiles.Shape, c siteCells) {
	checkPatch(shape, c)
	for y := 0; y < patchRows; y += 2 {
		origin := c.index(middleRun(shape))
		squaredDeviationsAVX2(&squares[y*patchCols], c.values, c.anchor, c.stride, shape.Runs, origin, shape.Weight)
		c.anchor += 2 * c.stride
	}
}
