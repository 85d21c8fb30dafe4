// Package toggle answers questions about puzzles whose moves commute, such as Lights Out.
//
// [Compile] turns [Rules] and the outline of a board into a [Plan]. A Plan finds the
// fewest presses that solve a board or proves that none do, sorts boards into classes
// that can be turned into each other, counts, and makes new boards with a proved par.
package toggle
