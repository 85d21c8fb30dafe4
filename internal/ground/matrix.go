package ground

import "math"

// A Matrix is a linear map of the plane: (x, y) goes to (XX*x + XY*y, YX*x + YY*y). On the ground x runs
// to the right of the map and y down it, as columns and rows do. The conversions to float64 forbid fused
// multiply-adds, which would round differently on arm64.
type Matrix struct{ XX, XY, YX, YY float64 }

// Scaling stretches along the axes.
func Scaling(x, y float64) Matrix { return Matrix{XX: x, YY: y} }

// Rotation turns clockwise. Quarter turns are exact.
func Rotation(degrees float64) Matrix {
	quarters := math.Round(degrees / 90)
	sin, cos := math.Sincos((degrees - float64(90*quarters)) * math.Pi / 180)
	for range int(quarters) & 3 {
		sin, cos = cos, -sin
	}
	return Matrix{cos, -sin, sin, cos}
}

// Apply returns the image of a point.
func (m Matrix) Apply(p [2]float64) [2]float64 {
	return [2]float64{float64(m.XX*p[0]) + float64(m.XY*p[1]), float64(m.YX*p[0]) + float64(m.YY*p[1])}
}

// After returns the map that applies first, and then m.
func (m Matrix) After(first Matrix) Matrix {
	x, y := m.Apply([2]float64{first.XX, first.YX}), m.Apply([2]float64{first.XY, first.YY})
	return Matrix{x[0], y[0], x[1], y[1]}
}

// Determinant is the factor by which areas grow. It is negative for a map that mirrors.
func (m Matrix) Determinant() float64 { return float64(m.XX*m.YY) - float64(m.XY*m.YX) }

// Inverse returns the map that undoes m.
func (m Matrix) Inverse() Matrix {
	d := m.Determinant()
	return Matrix{m.YY / d, -m.XY / d, -m.YX / d, m.XX / d}
}

// Length returns the length of the image of a step.
func (m Matrix) Length(x, y float64) float64 {
	p := m.Apply([2]float64{x, y})
	return length(p[0], p[1])
}

func length(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

// Stretch returns the least and the greatest factor by which a length grows: the singular values.
func (m Matrix) Stretch() (least, most float64) {
	turn, mirror := length(m.XX+m.YY, m.YX-m.XY)/2, length(m.XX-m.YY, m.YX+m.XY)/2
	return math.Abs(turn - mirror), turn + mirror
}

// towards returns the matrix that lies a share of the way to another.
func (m Matrix) towards(other Matrix, share float64) Matrix {
	mix := func(a, b float64) float64 { return a + float64(share*(b-a)) }
	return Matrix{mix(m.XX, other.XX), mix(m.XY, other.XY), mix(m.YX, other.YX), mix(m.YY, other.YY)}
}

// Exists is false of the matrix of a point that is off the map.
func (m Matrix) Exists() bool {
	area := math.Abs(m.Determinant())
	return area > 0 && area <= math.MaxFloat64
}

// Deviation returns the greatest share by which a length differs if it is measured with m in place of truth.
func (m Matrix) Deviation(truth Matrix) float64 {
	least, most := m.After(truth.Inverse()).Stretch()
	return max(1-least, most-1)
}
