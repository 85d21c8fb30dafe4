package deadline

// WebAssembly has one thread and no preemption, so a search would never hear its timer or the user's Stop.
// A search does poll its context, so such a host has each poll call a function that lets the rest run.
// Engines derive contexts only through this package, which passes that function on.

import "context"

type pauseKey struct{}

type pausingContext struct {
	context.Context
	pause func()
}

func (c pausingContext) Err() error {
	c.pause()
	return c.Context.Err()
}

func (c pausingContext) Done() <-chan struct{} {
	c.pause()
	return c.Context.Done()
}

// WithPause returns a context that calls pause whenever it, or one derived from it here, is polled.
func WithPause(ctx context.Context, pause func()) context.Context {
	return pausing(context.WithValue(ctx, pauseKey{}, pause))
}

func pausing(ctx context.Context) context.Context {
	if pause, ok := ctx.Value(pauseKey{}).(func()); ok {
		return pausingContext{ctx, pause}
	}
	return ctx
}

// Cancelable is context.WithCancel.
func Cancelable(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	return pausing(ctx), cancel
}

// WithCause is context.WithCancelCause.
func WithCause(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	return pausing(ctx), cancel
}
