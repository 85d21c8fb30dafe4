package minimum

import (
	"cmp"
	"math"
	"slices"
)

// The search over boards is for rules with far more solutions than boards. It takes the
// moves one by one and keeps, for every board, the least cost of reaching it so far.
//
// It only needs the open cells: those that some move has touched and another will.
// A cell holds a slot, one digit of the table's index, while it is open. When its last
// move has passed, boards on which it is wrong are struck out, and the slot passes to
// another cell, whose colour then counts from the digit left there. So on a long, narrow
// board the table is as large as a cross-section, and the work is linear in the length.
//
// A move is taken in steps of 1, 2, 4... presses, each made or not. One bit for each
// step and board records which, to trace the solution back.

type boardPlan struct {
	space       *Space
	radix       []int
	steps       []boardStep
	work, bytes float64
}

type boardStep struct {
	move, times int
	back        []uint8 // takes a board to the one that the step came from
	closes      []openCell
}

type openCell struct{ cell, slot int32 }

const (
	mostBoards = 1 << 30
	// Past so many cells, leaving out the implied ones no longer repays finding them.
	mostImplied = 1 << 12
)

func (s *Space) planBoards(j job) (*boardPlan, bool) {
	const touchBytes = 32
	if !j.holds(s.touches() * touchBytes) {
		return nil, false
	}
	var implied []bool
	if s.sys.Cells <= mostImplied {
		implied = s.impliedCells()
	}
	effects := s.effects(implied)
	order := movesByFirstCell(effects)
	slotOf, closes, slots := assignSlots(effects, order, s.sys.Cells, s.sys.Colors)
	b := &boardPlan{space: s, radix: slices.Repeat([]int{s.sys.Colors}, slots), work: endless}
	if count(b.radix) > mostBoards {
		return b, true
	}
	for i, move := range order {
		step := make([]uint8, slots)
		for _, t := range effects[move] {
			step[slotOf[t.cell]] = t.amount
		}
		for times := 1; times < s.sys.Colors; times *= 2 {
			b.steps = append(b.steps, boardStep{move: move, times: times, back: multiple(step, -times, b.radix)})
		}
		b.steps[len(b.steps)-1].closes = closes[i]
	}
	boards, steps := count(b.radix), float64(len(b.steps))
	b.work = steps * (2*boards + 300)
	b.bytes = boards * (16 + steps/4)
	return b, true
}

// movesByFirstCell lists the moves that change something.
func movesByFirstCell(effects []effect) (order []int) {
	first := make([]int32, len(effects))
	for move, e := range effects {
		if len(e) > 0 {
			first[move] = slices.MinFunc(e, func(a, b touch) int { return cmp.Compare(a.cell, b.cell) }).cell
			order = append(order, move)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(first[a], first[b]) })
	return order
}

// assignSlots gives every cell a slot, and lists the cells that each move in order closes.
// It gives up once there are too many slots for a table.
func assignSlots(effects []effect, order []int, cells, colors int) (slotOf []int32, closes [][]openCell, slots int) {
	last := make([]int32, cells)
	for i, move := range order {
		for _, t := range effects[move] {
			last[t.cell] = int32(i)
		}
	}
	slotOf = slices.Repeat([]int32{-1}, cells)
	var free []int32
	boards := 1.0
	for i := 0; i < len(order) && boards <= mostBoards; i++ {
		var closed []openCell
		for _, t := range effects[order[i]] {
			if slotOf[t.cell] < 0 {
				if len(free) == 0 {
					free, slots, boards = append(free, int32(slots)), slots+1, boards*float64(colors)
				}
				slotOf[t.cell], free = free[len(free)-1], free[:len(free)-1]
			}
			if last[t.cell] == int32(i) {
				closed = append(closed, openCell{t.cell, slotOf[t.cell]})
			}
		}
		for _, c := range closed {
			free = append(free, c.slot)
		}
		closes = append(closes, closed)
	}
	return slotOf, closes, slots
}

// solve returns the cheapest presses that make a change, or nil if none cost less than
// limit. It reports whether it got to the end.
func (b *boardPlan) solve(j job, change []uint8, limit int64) (presses []uint8, finished bool) {
	if limit <= math.MaxUint16 {
		return solveBoards(j, b, change, uint16(limit))
	}
	return solveBoards(j, b, change, limit)
}

// solveBoards keeps costs in the type of limit, which also marks a board out of reach.
func solveBoards[T uint16 | int64](j job, b *boardPlan, change []uint8, limit T) (presses []uint8, finished bool) {
	boards := int(count(b.radix))
	j = j.within(float64(boards), 0)
	costs, next := slices.Repeat([]T{limit}, boards), make([]T, boards)
	costs[0] = 0
	made := make([][]uint64, len(b.steps))
	goal := make([]uint8, len(b.radix))
	var back shift
	for i, step := range b.steps {
		back.set(b.radix, step.back)
		run, words := len(back.low), (len(back.low)+63)/64
		made[i] = make([]uint64, words*len(back.high))
		price := int64(step.times) * b.space.price(step.move)
		if !j.all(len(back.high), func(h int) {
			takeStep(next[h*run:][:run], costs[h*run:], costs[int(back.high[h])*run:], back.low, price, made[i][h*words:])
		}) {
			return nil, false
		}
		costs, next = next, costs
		for _, c := range step.closes {
			goal[c.slot] = uint8(wrap(int(goal[c.slot])+int(change[c.cell]), b.radix[c.slot]))
			strikeOut(j, costs, int(count(b.radix[:c.slot])), b.radix[c.slot], int(goal[c.slot]), limit)
		}
	}
	if j.stopped() || costs[numberOf(goal, b.radix)] >= limit {
		return nil, !j.stopped()
	}
	return b.trace(made, goal, len(back.low)), true
}

// takeStep fills a run of boards, each with the cheaper of staying and of coming by the step.
func takeStep[T uint16 | int64](next, stay, from []T, back []int32, price int64, made []uint64) {
	for start := 0; start < len(next); start += 64 {
		var word uint64
		for i := min(start+64, len(next)) - 1; i >= start; i-- {
			excess := int64(from[back[i]]) + price - int64(stay[i])
			word = word<<1 | uint64(excess)>>63
			next[i] = stay[i] + T(min(excess, 0))
		}
		made[start/64] = word
	}
}

// strikeOut puts out of reach the boards whose digit at a stride isn't the one wanted.
func strikeOut[T uint16 | int64](j job, costs []T, stride, colors, wanted int, limit T) {
	const checkEvery = 1 << 20
	for start, digit, checked := 0, 0, 0; start < len(costs); start, digit = start+stride, wrap(digit+1, colors) {
		if start-checked > checkEvery {
			if checked = start; j.stopped() {
				return
			}
		}
		for i := start; i < start+stride && digit != wanted; i++ {
			costs[i] = limit
		}
	}
}

// trace follows the steps made back from a board, which it uses up.
func (b *boardPlan) trace(made [][]uint64, board []uint8, run int) []uint8 {
	presses := make([]uint8, b.space.sys.Moves())
	words := (run + 63) / 64
	for i, step := range slices.Backward(b.steps) {
		number := numberOf(board, b.radix)
		if l := number % run; made[i][number/run*words+l/64]>>(l%64)&1 != 0 {
			presses[step.move] = uint8((int(presses[step.move]) + step.times) % b.space.sys.Colors)
			addDigits(board, step.back, b.radix)
		}
	}
	return presses
}
