// Package toggle answers questions about puzzles whose moves commute, such as Lights Out.
//
// [Compile] turns [Rules] and the outline of a board into a [Plan]. A Plan finds the
// fewest presses that solve a board or proves that none do, sorts boards into classes
// that can be turned into each other, counts, and makes new boards with a proved par.
package toggle

// Outline of the files.
//
// Compile (plan.go) checks the rules, and names the moves:
//
//	rules.go, rulescheck.go, rulesmerge.go   the rules, with the presets of games.go
//	topology.go                              what a move changes: squares.go, hexagons.go or wiring.go
//	moveset.go, move.go, movenames.go        which moves are allowed, how they are made, and their names
//
// The first question builds the plan's engine (engine.go), which has the moves as a linear system and its sweep:
//
//	numbering.go    writes the system, with the shortcuts of stencil.go and runs.go
//	goalsystem.go   prices the system for package minimum, which takes hints from orbits.go
//
// The questions:
//
//	Solve, Solutions, Repairs   solve.go, with closest.go and shard.go; the answer is in result.go
//	SolveBatch                  batch.go; repeats.go finds repeated boards by the isometries of symmetry.go
//	FewestPresses, PressTable   fewest.go and presstable.go, which look small boards up in tables
//	NewClassifier               classify.go, with the keys of packed.go in the table of classset.go
//	Analyze                     analyze.go and worst.go
//	Generate                    generate.go, by climb.go and candidates.go, through collector.go
//
// Three kinds of puzzle need no engine:
//
//	large plain boards   giant.go and giantsearch.go, over package chase
//	pieces               pieces.go and piecegenerate.go, over package pieces
//	counters             counters.go, over package counters
