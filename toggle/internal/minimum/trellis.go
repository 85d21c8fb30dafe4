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
// A move is taken in steps, such as 1, 2, 4... presses, each made or not. One bit for each
// step and board records which, to trace the solution back.

type trellis struct {
	space       *model
	radix       []int
	moves       []trellisMove
	work, bytes float64
}

type trellisMove struct {
	move   int
	step   []uint8 // what a press adds to each slot
	times  []uint8 // the presses of each step
	closes []openCell
}

type openCell struct{ cell, slot int32 }

const (
	mostBoards = 1 << 30
	// Past so many cells, leaving out the implied ones no longer repays finding them.
	mostImplied = 1 << 12
)

// planTrellis prepares the trellis, which is nil where its table would have too many boards.
// It fails where the plan alone would pass the memory.
func planTrellis(res resources, s *model) (*trellis, bool) {
	const touchBytes = 32
	if !res.fits(s.touches() * touchBytes) {
		return nil, false
	}
	var implied []bool
	if s.sys.Cells <= mostImplied {
		implied = s.impliedCells()
	}
	effects := s.effects(implied)
	order := movesByFirstCell(effects)
	slotOf, closes, slots := assignSlots(effects, order, s.sys.Cells, s.sys.Colors)
	b := &trellis{space: s, radix: slices.Repeat([]int{s.sys.Colors}, slots)}
	boards := count(b.radix)
	if boards > mostBoards {
		return nil, true
	}
	var stepsOf [][]uint8
	for _, curve := range s.costs.AllCurves(s.sys.Colors) {
		stepsOf = append(stepsOf, curve.Steps())
	}
	var steps float64
	for i, move := range order {
		step := make([]uint8, slots)
		for _, t := range effects[move] {
			step[slotOf[t.cell]] = t.amount
		}
		times := stepsOf[s.costs.Curve(move)]
		b.moves = append(b.moves, trellisMove{move, step, times, closes[i]})
		steps += float64(len(times))
	}
	b.work, b.bytes = steps*(2*boards+400), boards*(16+steps/4)
	return b, true
}

func movesByFirstCell(effects []effect) []int {
	order, first := make([]int, len(effects)), make([]int32, len(effects))
	for move, e := range effects {
		order[move] = move
		if len(e) > 0 {
			first[move] = slices.MinFunc(e, func(a, b touch) int { return cmp.Compare(a.cell, b.cell) }).cell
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
func (b *trellis) solve(res resources, change []uint8, limit int64) (presses []uint8, finished bool) {
	if limit <= math.MaxUint16 {
		return solveTrellis(res, b, change, uint16(limit))
	}
	return solveTrellis(res, b, change, limit)
}

func solveTrellis[T uint16 | int64](
	res resources, b *trellis, change []uint8, limit T,
) (presses []uint8, finished bool) {
	t := newTrellisTable(res, b, limit)
	for _, m := range b.moves {
		t.take(m, change)
		if res.stopped() {
			return nil, false
		}
	}
	if t.costs[numberOf(t.goal, b.radix)] >= limit {
		return nil, true
	}
	return t.trace(), true
}

// A trellisTable holds the least cost of each board, by the moves taken so far.
type trellisTable[T uint16 | int64] struct {
	*trellis
	resources
	limit       T // marks a board as out of reach
	costs, next []T
	goal        []uint8    // the digits that the closed cells leave in the slots
	made        [][]uint64 // for each step, whether each board came by it
	back        shift
}

func newTrellisTable[T uint16 | int64](res resources, b *trellis, limit T) *trellisTable[T] {
	boards := int(count(b.radix))
	t := &trellisTable[T]{
		trellis: b, resources: res.within(float64(boards), 0), limit: limit, goal: make([]uint8, len(b.radix)),
	}
	t.costs, t.next = filled(t.resources, boards, limit), make([]T, boards)
	t.costs[0] = 0
	return t
}

func (t *trellisTable[T]) take(m trellisMove, change []uint8) {
	for _, times := range m.times {
		t.back.set(t.radix, multiple(m.step, -int(times), t.radix))
		run, words, price := len(t.back.low), t.wordsPerRun(), t.space.costs.Of(m.move, times)
		made := make([]uint64, words*len(t.back.high))
		t.all(len(t.back.high), func(h int) {
			takeStep(t.next[h*run:][:run], t.costs[h*run:],
				t.costs[int(t.back.high[h])*run:], t.back.low, price, made[h*words:])
		})
		t.costs, t.next, t.made = t.next, t.costs, append(t.made, made)
	}
	for _, c := range m.closes {
		t.goal[c.slot] = uint8(wrap(int(t.goal[c.slot])+int(change[c.cell]), t.radix[c.slot]))
		t.closeSlot(int(c.slot))
	}
}

func (t *trellisTable[T]) wordsPerRun() int { return (len(t.back.low) + 63) / 64 }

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

// closeSlot puts out of reach the boards whose digit in a slot isn't the goal's.
func (t *trellisTable[T]) closeSlot(slot int) {
	const page = 1 << 16
	stride, colors, wanted := int(count(t.radix[:slot])), t.radix[slot], int(t.goal[slot])
	t.all((len(t.costs)+page-1)/page, func(p int) {
		costs := t.costs[p*page : min(len(t.costs), (p+1)*page)]
		digit, left := p*page/stride%colors, stride-p*page%stride
		for i := range costs {
			if digit != wanted {
				costs[i] = t.limit
			}
			left--
			if left == 0 {
				digit, left = wrap(digit+1, colors), stride
			}
		}
	})
}

// trace follows the steps made back from the goal.
func (t *trellisTable[T]) trace() []uint8 {
	presses, board, run := make([]uint8, len(t.moves)), slices.Clone(t.goal), len(t.back.low)
	step := len(t.made)
	for _, m := range slices.Backward(t.moves) {
		for _, times := range slices.Backward(m.times) {
			step--
			number := numberOf(board, t.radix)
			if l := number % run; t.made[step][number/run*t.wordsPerRun()+l/64]>>(l%64)&1 != 0 {
				presses[m.move] = uint8(wrap(int(presses[m.move])+int(times), t.space.sys.Colors))
				addDigits(board, multiple(m.step, -int(times), t.radix), t.radix)
			}
		}
	}
	return presses
}
