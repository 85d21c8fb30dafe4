// Package linear solves A·presses = change modulo the number of colours, where column m
// of A is what one press of move m adds to the cells. It never builds A.
//
// # Terms
//
//	change         what must be added to each cell, which is the goal minus the board
//	quiet pattern  presses that change nothing
//	class          the changes that presses can turn into each other; the solvable ones are one class
//	certificate    weights for the cells, under which no move changes the weighted sum and an unsolvable change does
//	digit          what no presses can clear of a change on one cell; a change's digits together name its class
//	repair         an amount on one cell that makes an unsolvable change solvable
//	group          a set of cells, such as a row, that a move names with one entry
//	lanes          64 changes of two colours at once, one in each bit of a word
//
// # The sweep
//
// Take the cells in order. A move starts at its first cell. Where a move starts with an
// amount that has an inverse, the cell decides the move: press the move until the cell is right.
// That is light chasing. Any other move that starts at the cell becomes an unknown, and a
// cell that decides no move is an equation in the unknowns.
//
// The front is the cells that a started move touches and the sweep has yet to reach. Each such cell
// carries a packed row: what one press of each unknown move, with the chasing that follows from that press,
// adds to the cell. An equation is spent at once to remove an unknown, so the rows stay
// about as long as the board is wide. An equation with no unknown left in it is a digit
// of the board's class. See front.go.
//
// The sweep doesn't depend on the change, so it runs once and logs its row operations. Replaying
// the log on a change gives a solution, a certificate, a class or a quiet pattern, in about the time
// that it takes to read the system. See echelon.go.
//
// A number of colours with several prime factors gets one sweep for each prime power,
// and the Chinese remainder theorem joins the answers.
package linear
