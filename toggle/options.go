package toggle

import (
	"context"
	"runtime"
	"time"

	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/minimum"
)

// DefaultMemory is the limit that holds where Options.Memory is 0.
const DefaultMemory = memory.Default

// Options limit the work. The zero value searches on all cores until it has a proof.
type Options struct {
	// Any takes the first solution found, and skips the search for the cheapest.
	Any bool
	// TimeLimit ends the search for the cheapest solution, and 0 is no limit.
	// Whether there is a solution is settled whatever the limit.
	TimeLimit time.Duration
	// Threads defaults to all cores. It changes no result, unless TimeLimit cuts a search.
	Threads int
	// Memory caps the tables, in bytes. A search slows down to fit, and other work is refused.
	Memory int64
	// Progress, if set, hears the best cost and the proved bound as a search improves them.
	Progress func(cost, bound int64)
}

func (o Options) threads() int {
	if o.Threads > 0 {
		return o.Threads
	}
	return runtime.GOMAXPROCS(0)
}

func (o Options) memory() int64 {
	if o.Memory > 0 {
		return o.Memory
	}
	return DefaultMemory
}

func (o Options) search() minimum.Options {
	return minimum.Options{Threads: o.threads(), Memory: o.memory(), Progress: o.Progress}
}

// limited returns a context that ends at the time limit.
func (o Options) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	if o.TimeLimit <= 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, o.TimeLimit)
}

// afford refuses work that would pass the memory limit.
func (o Options) afford(what string, bytes float64) error {
	return memory.Check(what, bytes, o.memory())
}
