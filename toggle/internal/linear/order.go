package linear

import "slices"

// NarrowOrder returns an order of the cells and an order of the moves that leave a sweep few
// unknowns, for a system without groups whose own order means nothing.
//
// This is the greedy triangulation of inactivation decoding. It always takes a cell that the
// fewest moves not yet started touch. A cell with no such move is an equation, a cell with one decides
// that move, and each further move is an unknown. Ties go to the cell that was touched last,
// which keeps the front short. Unlike a breadth-first order, this order also suits trees and stars.
func (s *System) NarrowOrder() (cells, moves []int32) {
	byCell := s.MovesByCell()
	waiting := make([]int32, s.Cells) // by cell: the moves not yet started, or -1 once the cell is taken
	var queue bucketQueue
	for _, cell := range slices.Backward(s.depthFirst(byCell)) {
		waiting[cell] = int32(len(byCell.Of(cell)))
		queue.push(cell, waiting[cell])
	}
	started := make([]bool, s.Moves())
	cells, moves = make([]int32, 0, s.Cells), make([]int32, 0, s.Moves())
	for len(cells) < s.Cells {
		cell, count := queue.pop()
		if count != waiting[cell] { // the cell has been pushed again since
			continue
		}
		cells, waiting[cell] = append(cells, cell), -1
		for _, move := range byCell.Of(cell) {
			if started[move] {
				continue
			}
			moves, started[move] = append(moves, move), true
			for _, touched := range s.Effect(move).Index {
				if touched != cell {
					waiting[touched]--
					queue.push(touched, waiting[touched])
				}
			}
		}
	}
	for move := range int32(len(started)) {
		if !started[move] {
			moves = append(moves, move)
		}
	}
	return cells, moves
}

// An Incidence lists the moves that touch each cell. A group counts as one more cell.
type Incidence struct{ start, move []int32 }

// Of returns the moves that touch a cell, in order.
func (in Incidence) Of(cell int32) []int32 { return in.move[in.start[cell]:in.start[cell+1]] }

// MovesByCell returns the system's Incidence.
func (s *System) MovesByCell() Incidence {
	in := Incidence{make([]int32, s.Cells+len(s.Groups)+1), make([]int32, len(s.Cell))}
	for _, cell := range s.Cell {
		in.start[cell]++
	}
	for cell := range len(in.start) - 1 {
		in.start[cell+1] += in.start[cell]
	}
	for move := int32(s.Moves()) - 1; move >= 0; move-- {
		for _, cell := range s.Effect(move).Index {
			in.start[cell]--
			in.move[in.start[cell]] = move
		}
	}
	return in
}

// depthFirst lists the cells so that cells near each other in the list mostly share moves.
func (s *System) depthFirst(byCell Incidence) []int32 {
	order := make([]int32, 0, s.Cells)
	seenCell, seenMove := make([]bool, s.Cells), make([]bool, s.Moves())
	var stack []int32
	visit := func(cell int32) {
		if !seenCell[cell] {
			stack, seenCell[cell] = append(stack, cell), true
		}
	}
	for root := range int32(s.Cells) {
		visit(root)
		for len(stack) > 0 {
			cell := stack[len(stack)-1]
			order, stack = append(order, cell), stack[:len(stack)-1]
			for _, move := range byCell.Of(cell) {
				if !seenMove[move] {
					seenMove[move] = true
					for _, touched := range s.Effect(move).Index {
						visit(touched)
					}
				}
			}
		}
	}
	return order
}

// A bucketQueue pops the item with the least key, and among equal keys the latest item.
type bucketQueue struct {
	buckets [][]int32
	least   int32 // no bucket of a lower key holds an item
}

func (q *bucketQueue) push(item, key int32) {
	for len(q.buckets) <= int(key) {
		q.buckets = append(q.buckets, nil)
	}
	q.buckets[key], q.least = append(q.buckets[key], item), min(q.least, key)
}

func (q *bucketQueue) pop() (item, key int32) {
	for len(q.buckets[q.least]) == 0 {
		q.least++
	}
	bucket := q.buckets[q.least]
	q.buckets[q.least] = bucket[:len(bucket)-1]
	return bucket[len(bucket)-1], q.least
}
