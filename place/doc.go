// Package place finds where a stamp is cheapest on a grid of costs: the best placement,
// the K best, or the best K that keep apart.
//
// A placement's cost is the sum of the cells below the stamp, each times its amount.
// Every cell of the stamp must lie on the grid and on data. Whole numbers are summed
// exactly. Floats are summed exactly and then rounded once, so a huge or missing cell
// affects only the placements that cover it, and every CPU gives the same answer.
//
// The grid is read once, from top to bottom, and only a few bands of it are held.
package place
