// Package deadline ends searches at their time limits, and tells why one ended.
package deadline

import (
	"context"
	"time"

	"github.com/gridstamp/gridstamp/grid"
)

// After returns a context that ends once a limit has passed. 0 is no limit.
func After(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit <= 0 {
		return ctx, func() {}
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	return pausing(ctx), cancel
}

// Stop says what ended a search's context, and is empty while that runs.
func Stop(ctx context.Context) grid.Stop {
	switch ctx.Err() {
	case nil:
		return ""
	case context.DeadlineExceeded:
		return grid.StopTime
	}
	return grid.StopInterrupt
}

// Share returns a context that ends after a share of the time that is left, if there is a limit on that.
func Share(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	if end, ok := ctx.Deadline(); ok && share < 1 {
		return After(ctx, max(1, time.Duration(share*float64(time.Until(end)))))
	}
	return ctx, func() {}
}
