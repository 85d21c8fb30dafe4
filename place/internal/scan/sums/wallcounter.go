package sums

import (
	"math"
	"slices"
)

// A wallCounter is what a Worker keeps for a filter with walls.
type wallCounter struct {
	walls       walls // from an earlier tile, or nil
	wallsAreNew bool
	// If the walls fail to spare the limbs, so many tiles go without them. The pause grows each time.
	tilesWithout, pause int

	codes       table[int32]
	rests       []float64 // of a row
	codeSums    []int32   // for each site of a line
	fewestWalls []int32   // for each shape, the least sum of codes in the tile
}

// reviseWalls looks for walls after a tile that needed limbs.
func (w *Worker) reviseWalls() {
	const longestPause = 64
	w.wallsAreNew = false
	switch {
	case !w.hasLimbs && w.filter.walls != nil:
		w.tilesWithout, w.pause = 0, 0
	case !w.hasLimbs:
	case w.tilesWithout > 0:
		w.walls = nil
		w.tilesWithout--
	default:
		w.walls = findWalls(&w.window, &w.filter, w.heaviest)
		w.wallsAreNew = w.walls != nil
		w.tilesWithout, w.pause = w.pause, min(2*w.pause+1, longestPause)
	}
	if w.walls != nil && w.rests == nil {
		w.rests, w.codeSums = make([]float64, w.tileSize.X), make([]int32, w.tileSize.X)
		w.limbs.memory -= 4 * int64(w.stride) * int64(w.tileSize.Y)
	}
}

// countWalls fills the table of codes and turns the filter to the rests, if the walls suit the tile.
func (w *Worker) countWalls() bool {
	f := &w.filter
	if w.walls == nil || 2*(f.high-f.low) < w.walls[len(w.walls)-1].quantum {
		return false
	}
	low, high := math.Inf(1), math.Inf(-1)
	w.codes.fill(w.Plan, w.window.Cells, func(row int, codes []int32) {
		rowLow, rowHigh, _ := extent(w.splitRow(codes, row), math.Inf(1))
		low, high = min(low, rowLow), max(high, rowHigh)
	})
	if !w.walls.leave(low, high) {
		w.walls = nil
		return false
	}
	f.walls = w.walls
	f.setUnit(low, high)
	return true
}

// splitRow sets the codes of a row of the tile, and returns its rests.
func (w *Worker) splitRow(codes []int32, row int) []float64 {
	rests := w.rests[:len(codes)]
	w.walls.split(codes, rests, w.window.Row(row), w.filter.high)
	return rests
}

// linesWithFewWalls returns the lines that their walls alone don't rule out, each with its least sum of codes.
func (w *Worker) linesWithFewWalls(lines []line) []line {
	limits := make([]int32, len(w.shapes))
	for shape := range limits {
		limits[shape] = greatest(func(codes int32) bool { return w.promising(w.topLine(shape).withCodes(codes), 0) })
	}
	lines = w.linesWithin(limits, &w.codes, lines)
	w.fewestWalls = slices.Repeat([]int32{math.MaxInt32}, len(w.shapes))
	for i, l := range lines {
		lines[i].leastCodes = l.least
		w.fewestWalls[l.shape] = min(w.fewestWalls[l.shape], l.least)
	}
	return lines
}
