package minimum

import (
	"context"
	"errors"
	"sync"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/lazy"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/bounds"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/trellis"
)

// ErrTooLarge is wrapped by the errors that refuse work before it starts.
var ErrTooLarge = errors.New("too large")

// Options set what a search may use.
type Options struct {
	Threads int   // 0 is all cores
	Memory  int64 // bytes for tables; 0 is memory.Default()
	// Progress, if set, is called on the caller's goroutine when the cost or the bound improves.
	Progress func(cost, bound int64)
}

func (o Options) resources(ctx context.Context) compute.Resources {
	return compute.New(ctx, o.Threads, o.Memory)
}

// A Goal is a change to the cells, with any presses that make it.
type Goal struct{ Change, Presses []uint8 }

// A Result is a solution to one of the goals. No solution to any of them costs less than Bound.
type Result struct {
	Goal        int
	Presses     []uint8
	Cost, Bound int64
	// Stopped says what ended the search short of a proof. It is StopMemory where time ran out
	// after an exact method within reach had been passed over for its memory.
	Stopped grid.Stop
	// Work estimates a whole proof, in nanoseconds of one core. It is 0 unless the search
	// stopped short of one, and an exact method can count its work.
	Work float64
}

// Hints tell a search of the board's geometry. Any hints give right answers, and good ones give them sooner.
type Hints struct {
	// Quarters, if not nil, puts each move in one of four sets, 0 to 3, for package quarters.
	Quarters []uint8
	// Orbits, if not nil, suggests moves to press alike (see symmetric.go).
	Orbits OrbitsFunc
}

// A Space holds the solutions of one system at one set of costs. It keeps what it
// prepares for later calls, and is safe for concurrent use.
type Space struct {
	*coset.Model
	orbits OrbitsFunc

	counting   func() *bounds.Counting
	merged     lazy.Value[mergedSpace]
	components lazy.Value[[]plannedComponent]
	whole      lazy.Value[*trellis.Plan]
	cover      lazy.Value[*bounds.Cover]
}

// NewSpace returns the space of a system.
func NewSpace(sys *linear.System, sweep *linear.Sweep, costs cost.Table, hints Hints) *Space {
	model := &coset.Model{System: sys, Sweep: sweep, Costs: costs, Quarters: hints.Quarters}
	s := &Space{Model: model, orbits: hints.Orbits}
	s.counting = sync.OnceValue(func() *bounds.Counting { return bounds.NewCounting(model) })
	return s
}

// sweepSpace returns the space of a system that a search has derived, unless time or memory runs out.
func sweepSpace(res compute.Resources, sys *linear.System, costs cost.Table, quarters []uint8) (*Space, bool) {
	sweep, err := linear.New(res.Context, sys, max(res.Memory, compute.SmallTables))
	if err != nil {
		return nil, false
	}
	return NewSpace(sys, sweep, costs, Hints{Quarters: quarters}), true
}

// Floor returns a cost that no way of making a solvable change can beat. It needs no search.
func (s *Space) Floor(change []uint8) int64 { return s.counting().Floor(change) }

// prepared returns a table that the space keeps, unless the search stops first or build finds the table too large.
// A build of much work gets a goroutine of its own, so that the search can stop without waiting for it.
func prepared[T any](res compute.Resources, table *lazy.Value[T], work float64, build func() (T, bool)) (T, bool) {
	const briefWork = 1 << 23
	get := table.Get
	if work >= briefWork {
		get = table.GetAside
	}
	value, err := get(res.Context, res.Memory, func() (T, error) {
		value, ok := build()
		if !ok {
			return value, ErrTooLarge
		}
		return value, nil
	})
	return value, err == nil
}
