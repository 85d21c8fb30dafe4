// Package trellis solves rules with far more solutions than boards, by dynamic programming. It takes the moves
// one by one, and a table keeps the least cost of reaching each board with the moves so far.
//
// The table needs only the open cells: those that some move has touched and a later move will. While a cell is
// open it holds a slot, one digit of the table's index. When its last move has passed, the boards on which the cell
// is wrong are struck out. The slot then passes to another cell, whose colour counts from the digit left there.
// So on a long, narrow board the table is as large as a cross-section, and the work is linear in the length.
//
// A move is taken in steps, such as 1, 2, 4... presses, and each step is made or not. One bit for each step and
// board records which, to trace the solution back.
package trellis

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// A Plan is the order of the moves and the slots of the cells, for any board of one model.
type Plan struct {
	model       *coset.Model
	radix       []int
	moves       []plannedMove
	Work, Bytes float64
}

type plannedMove struct {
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

// New prepares the trellis, which is nil where its table would have too many boards.
// It fails where the plan alone would pass the memory.
func New(res compute.Resources, m *coset.Model) (*Plan, bool) {
	const touchBytes = 32
	if !res.Fits(m.Touches() * touchBytes) {
		return nil, false
	}
	sys := m.System.Flat()
	if sys.Cells <= mostImplied {
		sys = m.WithoutImplied()
	}
	order := movesByFirstCell(sys)
	slotOf, closes, slots := assignSlots(sys, order)
	p := &Plan{model: m, radix: slices.Repeat([]int{m.System.Colors}, slots)}
	boards := mixed.Count(p.radix)
	if boards > mostBoards {
		return nil, true
	}
	var stepsOf [][]uint8
	for _, curve := range m.Costs.AllCurves(m.System.Colors) {
		stepsOf = append(stepsOf, curve.Steps())
	}
	var steps float64
	for i, move := range order {
		step := make([]uint8, slots)
		cells, amounts := sys.Entries(move)
		for j, cell := range cells {
			step[slotOf[cell]] = amounts[j]
		}
		times := stepsOf[m.Costs.Curve(int(move))]
		p.moves = append(p.moves, plannedMove{int(move), step, times, closes[i]})
		steps += float64(len(times))
	}
	p.Work, p.Bytes = steps*(2*boards+400), boards*(16+steps/4)
	return p, true
}

func movesByFirstCell(sys *linear.System) []int32 {
	order, first := indexes.UpTo[int32](sys.Moves()), make([]int32, sys.Moves())
	for _, move := range order {
		if cells, _ := sys.Entries(move); len(cells) > 0 {
			first[move] = slices.Min(cells)
		}
	}
	smallsort.Stable(order, func(a, b int32) int { return cmp.Compare(first[a], first[b]) })
	return order
}

// assignSlots gives every cell a slot, and lists the cells that each move in order closes.
// It gives up once there are too many slots for a table.
func assignSlots(sys *linear.System, order []int32) (slotOf []int32, closes [][]openCell, slots int) {
	last := make([]int32, sys.Cells)
	for i, move := range order {
		for _, cell := range sys.Effect(move).Index {
			last[cell] = int32(i)
		}
	}
	slotOf = slices.Repeat([]int32{-1}, sys.Cells)
	var free []int32
	boards := 1.0
	for i := 0; i < len(order) && boards <= mostBoards; i++ {
		var closed []openCell
		for _, cell := range sys.Effect(order[i]).Index {
			if slotOf[cell] < 0 {
				if len(free) == 0 {
					free, slots, boards = append(free, int32(slots)), slots+1, boards*float64(sys.Colors)
				}
				slotOf[cell], free = free[len(free)-1], free[:len(free)-1]
			}
			if last[cell] == int32(i) {
				closed = append(closed, openCell{cell, slotOf[cell]})
			}
		}
		for _, c := range closed {
			free = append(free, c.slot)
		}
		closes = append(closes, closed)
	}
	return slotOf, closes, slots
}

// Solve returns the cheapest presses that make a change, or nil if none cost less than
// limit. It reports whether it got to the end.
func (p *Plan) Solve(res compute.Resources, change []uint8, limit int64) (presses []uint8, finished bool) {
	if limit <= math.MaxUint16 {
		return solveWith(res, p, change, uint16(limit))
	}
	return solveWith(res, p, change, limit)
}

func solveWith[T uint16 | int64](
	res compute.Resources, p *Plan, change []uint8, limit T,
) (presses []uint8, finished bool) {
	t := newTable(res, p, limit)
	for _, m := range p.moves {
		t.take(m, change)
		if res.Stopped() {
			return nil, false
		}
	}
	if t.costs[mixed.Number(t.goal, p.radix)] >= limit {
		return nil, true
	}
	return t.trace(), true
}

// A table holds the least cost of each board, by the moves taken so far.
type table[T uint16 | int64] struct {
	*Plan
	compute.Resources
	limit       T // marks a board as out of reach
	costs, next []T
	goal        []uint8    // the digits that the closed cells leave in the slots
	made        [][]uint64 // for each step, whether each board came by it
	back        mixed.Shift
}

func newTable[T uint16 | int64](res compute.Resources, p *Plan, limit T) *table[T] {
	boards := int(mixed.Count(p.radix))
	t := &table[T]{
		Plan: p, Resources: res.Within(float64(boards), 0), limit: limit, goal: make([]uint8, len(p.radix)),
	}
	t.costs, t.next = compute.Filled(t.Resources, boards, limit), make([]T, boards)
	t.costs[0] = 0
	return t
}

func (t *table[T]) take(m plannedMove, change []uint8) {
	for _, times := range m.times {
		t.back.Set(t.radix, mixed.Multiple(m.step, -int(times), t.radix))
		run, words, price := len(t.back.Low), t.wordsPerRun(), t.model.Costs.Of(m.move, times)
		made := make([]uint64, words*len(t.back.High))
		t.Each(len(t.back.High), func(h int) {
			takeStep(t.next[h*run:][:run], t.costs[h*run:],
				t.costs[int(t.back.High[h])*run:], t.back.Low, price, made[h*words:])
		})
		t.costs, t.next, t.made = t.next, t.costs, append(t.made, made)
	}
	for _, c := range m.closes {
		t.goal[c.slot] = uint8(mixed.Wrap(int(t.goal[c.slot])+int(change[c.cell]), t.radix[c.slot]))
		t.closeSlot(int(c.slot))
	}
}

func (t *table[T]) wordsPerRun() int { return (len(t.back.Low) + 63) / 64 }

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
func (t *table[T]) closeSlot(slot int) {
	stride, colors, wanted := int(mixed.Count(t.radix[:slot])), t.radix[slot], int(t.goal[slot])
	t.EachPage(len(t.costs), func(start, end int) {
		costs := t.costs[start:end]
		digit, left := start/stride%colors, stride-start%stride
		for i := range costs {
			if digit != wanted {
				costs[i] = t.limit
			}
			left--
			if left == 0 {
				digit, left = mixed.Wrap(digit+1, colors), stride
			}
		}
	})
}

// trace follows the steps made back from the goal.
func (t *table[T]) trace() []uint8 {
	presses, board, run := make([]uint8, len(t.moves)), slices.Clone(t.goal), len(t.back.Low)
	step := len(t.made)
	for _, m := range slices.Backward(t.moves) {
		for _, times := range slices.Backward(m.times) {
			step--
			number := mixed.Number(board, t.radix)
			if l := number % run; t.made[step][number/run*t.wordsPerRun()+l/64]>>(l%64)&1 != 0 {
				presses[m.move] = uint8(mixed.Wrap(int(presses[m.move])+int(times), t.model.System.Colors))
				mixed.Add(board, mixed.Multiple(m.step, -int(times), t.radix), t.radix)
			}
		}
	}
	return presses
}
