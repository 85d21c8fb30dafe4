package grid

// A Georef ties a grid to a map.
type Georef struct {
	// Transform is an affine map in GDAL's order, with row 0 at the northern edge:
	//
	//	x = Transform[0] + col*Transform[1] + row*Transform[2]
	//	y = Transform[3] + col*Transform[4] + row*Transform[5]
	Transform [6]float64
	// EPSG is the code of the coordinate reference system, or 0 if it has none.
	EPSG int
	// Unit names the unit of x and y, such as "metre" or "degree", or is empty if unknown.
	Unit string
}

// Point returns the map position of a point of the grid. Whole arguments give
// a cell's top left corner, so its centre is at (row+0.5, col+0.5).
func (g *Georef) Point(row, col float64) (x, y float64) {
	// The conversions forbid fused multiply-adds, which would round differently on arm64.
	t := &g.Transform
	return t[0] + float64(col*t[1]) + float64(row*t[2]), t[3] + float64(col*t[4]) + float64(row*t[5])
}
