// Package minimum finds the cheapest solution of a system of moves, and proves it.
//
// The solutions of a board are any one solution plus each quiet pattern. Finding the cheapest is decoding
// a linear code, which is NP-hard. So a search always holds its best solution and a proved lower bound,
// and can stop at any time. It chooses its methods by their work: an estimate in nanoseconds of one core,
// which comes from counting operations and never from a clock, the CPU or the number of threads.
//
// # Who calls whom
//
//	Space.Search                    search.go
//	  withoutMultiples              multiples.go   merges moves that are multiples of one another
//	  goalSearch.advance            search.go      one round for one goal; each round doubles the budget
//	    solveExactly                exact.go       runs the quickest exact plans that the budget allows
//	      planComponents            methods.go     enumeration/, hadamard/, quarters/, elimination/, fold/
//	      planWhole                 methods.go     trellis/
//	    the steps of the table      steps.go       bounds/, anytime/, and symmetric.go
//	Space.First                     lex.go         Search, then the first cheapest solution in dictionary order
//	Space.All                       all.go         the solutions in order of cost, by a plan that can list them
//	Space.SearchShard, Space.Merge  shard.go       one search, divided among processes
//	Space.Table                     table.go       the fewest presses of every solvable board
//
// methods.go has the one table of methods. The methods share three packages: coset splits a puzzle into
// components and defines their terms, compute holds the threads and memory, and mixed counts in mixed radix.
// Packages covering and nearest use those too.
package minimum
