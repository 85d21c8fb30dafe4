package coset

import (
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// A Problem is a component with presses to improve on. A method records in it what it finds.
type Problem struct {
	*Component
	presses []uint8 // of the whole space; methods only read them
	Start   int64   // their cost on the component
	// ShardLists is nil, or has what Plan.ListShard returned in each shard.
	ShardLists [][][]byte

	Shifts []uint8 // of each class in the best solution found, or nil if none is cheaper
	Saving int64   // what it saves
	Bound  int64
	// OutOfMemory is set by a method that has given up, since its tables outgrew the memory.
	OutOfMemory bool
	Report      func(saving int64) // if set, is told of a new saving or bound
}

// NewProblem returns the problem of improving on some presses.
func (c *Component) NewProblem(presses []uint8) *Problem {
	return &Problem{Component: c, presses: presses, Start: c.Cost(presses)}
}

// Found records a solution if it is the best so far.
func (p *Problem) Found(digits []uint8, saving int64) {
	if saving > p.Saving {
		p.FoundShifts(shifts(p.Signatures, digits, p.Colors), saving)
	}
}

// FoundShifts is Found for a solution that is given by its classes' shifts.
func (p *Problem) FoundShifts(shifts []uint8, saving int64) {
	if saving > p.Saving {
		p.Shifts, p.Saving = shifts, saving
	}
}

// Watching returns the resources for a scan whose best saving is reported as it goes.
func (p *Problem) Watching(res compute.Resources, best *List) compute.Resources {
	if p.Report != nil {
		res.AfterTask = func() { p.Report(best.Offer().Gain) }
	}
	return res
}

// Proved records a bound: no solution saves more than the larger of this saving and the best one found.
func (p *Problem) Proved(saving int64) {
	p.Bound = max(p.Bound, p.Start-max(saving, p.Saving))
	if p.Report != nil {
		p.Report(p.Saving)
	}
}

// Savings returns what each class saves if it shifts by each amount, at class*colors+shift.
func (p *Problem) Savings() []int64 {
	savings := make([]int64, len(p.Signatures)*p.Colors)
	for _, m := range p.Members {
		move, times := int(m.Move), p.presses[m.Move]
		now := p.Model.Costs.Of(move, times)
		row := savings[int(m.Class)*p.Colors:][:p.Colors]
		for shift := range row {
			row[shift] += now - p.Model.Costs.Of(move, uint8(mixed.Wrap(int(times)+shift, p.Colors)))
		}
	}
	return savings
}

// SavingsBytes is the size of a problem's savings.
func (c *Component) SavingsBytes() float64 { return 8 * float64(len(c.Signatures)) * float64(c.Colors) }

// BoundByClasses lets every class shift as it likes, which no solution can beat.
func (p *Problem) BoundByClasses() {
	var most int64
	for row := range slices.Chunk(p.Savings(), p.Colors) {
		most += slices.Max(row)
	}
	p.Proved(most)
}

// Weight returns how much more a move costs if its class shifts, with two colours.
func (p *Problem) Weight(move int32) int64 {
	return p.Model.Price(int(move)) * (1 - 2*int64(p.presses[move]))
}
