// Package chase solves the plain game, with two colours, the plus stamp and clipped edges,
// on boards that are read from the disk a few rows at a time.
//
// The presses of one row decide the presses of the next row, which must clear what is still lit:
//
//	press[r+1] = lit[r] + (T+1)·press[r] + press[r-1]
//
// where T gives each cell the sum of its left and right neighbours. So a first row stands for
// a whole press map. The rest of a chase is the cells that stay lit in the last row,
// and the map solves the board if the rest is empty.
//
// Take the Fibonacci polynomials f_0 = 1, f_1 = x, f_(k+1) = x·f_k + f_(k-1), and write f_j for
// a press in column j. Then T multiplies by x, rows are polynomials modulo f_cols, and the chase
// multiplies the first row by f_rows(x+1). One chase from an empty first row leaves a rest, and
//
//	f_rows(x+1)·first = rest   modulo f_cols
//
// says which first row cancels that rest. The extended GCD of the two polynomials solves this equation, and
// the GCD's degree is the nullity: the number of independent quiet patterns.
package chase
