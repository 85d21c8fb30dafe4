// Package slope works out the steepness of a row of heights by Horn's formula, which weighs the eight
// neighbours of a cell.
//
// Each difference of two heights is rounded to a float32, and the rest is float32 arithmetic in one fixed order.
// So a slope depends neither on the CPU nor on the type that holds the heights.
package slope

import "math"

// Rises are the sums of Horn's formula along a row: eight times the rise over one column, and over one row.
// Either is not finite where one of the nine cells has no data.
type Rises struct{ Across, Down []float32 }

// Slice returns the rises of some of the cells.
func (r Rises) Slice(from, to int) Rises { return Rises{r.Across[from:to], r.Down[from:to]} }

// A Gradient holds the factors that turn Rises into the rise per unit of length along two perpendicular axes.
type Gradient struct{ XAcross, XDown, YAcross, YDown float32 }

// Rise sets the rises from three rows of heights, which are longer than the rises by a cell at each end.
// A cell without data is NaN or infinite.
func Rise[Height float32 | float64](r Rises, above, at, below []Height) {
	count, done := len(r.Across), 0
	r.Down, above, at, below = r.Down[:count], above[:count+2], at[:count+2], below[:count+2]
	if narrow, ok := any(above).([]float32); ok {
		done = riseVector(r, narrow, any(at).([]float32), any(below).([]float32))
	}
	risePortable(r.Slice(done, count), above[done:], at[done:], below[done:])
}

func risePortable[Height float32 | float64](r Rises, above, at, below []Height) {
	for i := range r.Across {
		a, m, b := above[i:i+3], at[i:i+3], below[i:i+3]
		across, down := float32(m[2]-m[0]), float32(b[1]-a[1])
		gap := float32(m[1] * 0) // NaN where the middle cell has no data
		r.Across[i] = (float32(a[2]-a[0]) + float32(b[2]-b[0])) + (across + across) + gap
		r.Down[i] = (float32(b[0]-a[0]) + float32(b[2]-a[2])) + (down + down)
	}
}

// arctangent holds, from the highest power down, a polynomial P such that u·P(u²) is the arctangent of u
// in degrees, for u from 0 to 1. It is true to 3 parts in 10 million, and gives exactly 45 at 1.
var arctangent = [...]float32{
	-0.26890865, 1.3895843, -3.408356, 5.6805, -8.032582, 11.441812, -19.097824, 57.295773,
}

// Degrees sets the slope of each cell, or NaN where a cell has none.
func Degrees(slopes []float32, r Rises, g Gradient) {
	r = r.Slice(0, len(slopes))
	done := degreesVector(slopes, r, &g)
	degreesPortable(slopes[done:], r.Slice(done, len(slopes)), &g)
}

// The conversions to float32 forbid fused multiply-adds, which would round differently on arm64.
func degreesPortable(slopes []float32, r Rises, g *Gradient) {
	for i := range slopes {
		across, down := r.Across[i], r.Down[i]
		x := float32(g.XAcross*across) + float32(g.XDown*down)
		y := float32(g.YAcross*across) + float32(g.YDown*down)
		tangent := float32(math.Sqrt(float64(float32(x*x) + float32(y*y))))
		u := tangent
		if tangent > 1 {
			u = 1 / tangent
		}
		square, sum := float32(u*u), arctangent[0]
		for _, coefficient := range arctangent[1:] {
			sum = float32(sum*square) + coefficient
		}
		angle := float32(sum * u)
		if tangent > 1 {
			angle = 90 - angle
		}
		slopes[i] = angle + float32((across+down)*0) // an infinite rise becomes NaN
	}
}
