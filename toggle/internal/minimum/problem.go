package minimum

import (
	"slices"

	"github.com/gridstamp/gridstamp/internal/rank"
)

// A problem is a component with presses to improve on. A method records in it what it finds.
type problem struct {
	*component
	presses []uint8 // of the whole space; methods only read them
	start   int64   // their cost on the component

	shifts []uint8 // of each class in the best solution found, or nil if none is cheaper
	saving int64   // what it saves
	bound  int64
	report func(saving int64) // if set, is told of a new saving or bound
}

func (p *component) problem(presses []uint8) *problem {
	return &problem{component: p, presses: presses, start: p.cost(presses)}
}

// found records a solution if it is the best so far.
func (p *problem) found(digits []uint8, saving int64) {
	if saving > p.saving {
		p.foundShifts(shifts(p.signatures, digits, p.colors), saving)
	}
}

func (p *problem) foundShifts(shifts []uint8, saving int64) {
	if saving > p.saving {
		p.shifts, p.saving = shifts, saving
	}
}

// watching returns the resources for a scan whose best saving is reported as it goes.
func (p *problem) watching(res resources, best *rank.TopK[entry]) resources {
	if p.report != nil {
		res.afterTask = func() { p.report(best.Offer().gain) }
	}
	return res
}

// proved records that no solution saves more than this, or than the best found.
func (p *problem) proved(saving int64) {
	p.bound = max(p.bound, p.start-max(saving, p.saving))
	if p.report != nil {
		p.report(p.saving)
	}
}

// savings returns what each class saves if it shifts by each amount, at class*colors+shift.
func (p *problem) savings() []int64 {
	savings := make([]int64, len(p.signatures)*p.colors)
	for _, m := range p.members {
		move, times := int(m.move), p.presses[m.move]
		now := p.space.costs.Of(move, times)
		row := savings[int(m.class)*p.colors:][:p.colors]
		for shift := range row {
			row[shift] += now - p.space.costs.Of(move, uint8(wrap(int(times)+shift, p.colors)))
		}
	}
	return savings
}

// savingsBytes is the size of a problem's savings.
func (p *component) savingsBytes() float64 { return 8 * float64(len(p.signatures)) * float64(p.colors) }

// boundByClasses lets every class shift as it likes, which no solution can beat.
func (p *problem) boundByClasses() {
	var most int64
	for row := range slices.Chunk(p.savings(), p.colors) {
		most += slices.Max(row)
	}
	p.proved(most)
}

// weight returns a move's part in the weight of its class.
func (p *problem) weight(move int32) int64 {
	return p.space.price(int(move)) * (1 - 2*int64(p.presses[move]))
}
