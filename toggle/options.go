package toggle

import (
	"cmp"
	"context"
	"time"

	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum"
)

// Options limit the work. The zero value searches on all cores until it has a proof.
type Options struct {
	// Any takes the first solution found, and skips the search for the cheapest.
	Any bool
	// Closest makes Solve leave the fewest wrong cells, and find the cheapest presses that leave so few.
	// No board is then impossible. With Any, it may skip the search for those presses.
	Closest bool
	// Lex makes Solve return, of the cheapest solutions, the one whose Times come first in dictionary
	// order, when they are listed for every move of Plan.Moves.
	Lex bool
	// Symmetry, if set, is one that every board of Generate has.
	Symmetry Symmetry
	// Distinct looks for repeats: boards that a symmetry of the outline and the rules turns into each other.
	// Generate leaves them out, and SolveBatch sets Result.SameAs.
	Distinct bool
	// TimeLimit ends the search for the cheapest solution, and 0 is no limit.
	// Whether there is a solution is decided whatever the limit.
	TimeLimit time.Duration
	// Threads defaults to all cores. It changes no result, unless TimeLimit cuts a search.
	Threads int
	// Memory caps the tables, in bytes, and 0 is 4 GiB. A search slows down to fit, and other work is refused.
	Memory int64
	// Progress, if set, is called on the caller's goroutine as a search improves its cost or its bound.
	Progress func(Progress)
}

// Progress tells how far a search has come.
type Progress struct {
	// Cost is that of the best solution so far. No solution costs less than Bound.
	Cost, Bound int64
}

func (o Options) check() error {
	switch {
	case o.TimeLimit < 0:
		return option.TimeLimit.Errorf("the time limit can't be negative")
	case o.Threads < 0:
		return option.Threads.Errorf("the number of threads can't be negative")
	case o.Memory < 0:
		return option.Memory.Errorf("the memory limit can't be negative")
	case o.Any && o.Lex:
		return option.Lex.Errorf("%v chooses among the cheapest solutions, and %v doesn't look for them",
			option.Lex, option.Any)
	}
	return o.Symmetry.check()
}

// refuseQuestions refuses Closest and Lex, for a reason.
func (o Options) refuseQuestions(reason string) error {
	switch {
	case o.Closest:
		return option.Closest.Errorf("%s, so %v doesn't apply", reason, option.Closest)
	case o.Lex:
		return option.Lex.Errorf("%s, so %v doesn't apply", reason, option.Lex)
	}
	return nil
}

func (o Options) memory() int64 { return cmp.Or(o.Memory, memory.Default()) }

func (o Options) search() minimum.Options {
	search := minimum.Options{Threads: o.Threads, Memory: o.Memory}
	if o.Progress != nil {
		search.Progress = func(cost, bound int64) { o.Progress(Progress{cost, bound}) }
	}
	return search
}

// limited returns a context that ends at the time limit.
func (o Options) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	return deadline.After(ctx, o.TimeLimit)
}

// checkMemory refuses work that would pass the memory limit.
func (o Options) checkMemory(what string, bytes float64) error {
	return memory.Check(what, bytes, o.memory())
}
