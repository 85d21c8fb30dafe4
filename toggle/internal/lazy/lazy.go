// Package lazy holds tables that are built on first use, by a caller that may be stopped or short of memory.
package lazy

import (
	"context"
	"sync"
	"sync/atomic"
)

// A Value holds what its first successful caller builds. The zero Value is ready, and safe for concurrent use.
type Value[T any] struct {
	outcome atomic.Pointer[outcome[T]]
	// building holds a token while a caller builds. Unlike a mutex, it can be waited for with a context.
	building chan struct{}
	once     sync.Once
}

// An outcome is a value, or the error with which its build was refused under a memory limit.
type outcome[T any] struct {
	value  T
	err    error
	memory int64
}

// Get returns the value, and calls build if there is none and no other caller is building it.
// An error is kept for later callers with the same memory limit, unless ctx had ended.
func (v *Value[T]) Get(ctx context.Context, memory int64, build func() (T, error)) (value T, err error) {
	if known := v.known(memory); known != nil {
		return known.value, known.err
	}
	v.once.Do(func() { v.building = make(chan struct{}, 1) })
	select {
	case v.building <- struct{}{}:
		defer func() { <-v.building }()
	case <-ctx.Done():
	}
	if known := v.known(memory); known != nil {
		return known.value, known.err
	}
	if err := ctx.Err(); err != nil {
		return value, err
	}
	value, err = build()
	if err == nil || ctx.Err() == nil {
		v.outcome.Store(&outcome[T]{value, err, memory})
	}
	return value, err
}

// GetAside is Get for a build that is slow to notice the end of ctx. The build has a goroutine
// of its own, and is left to finish there if ctx ends first.
func (v *Value[T]) GetAside(ctx context.Context, memory int64, build func() (T, error)) (T, error) {
	if v.known(memory) == nil {
		done := make(chan struct{})
		go func() {
			defer close(done)
			_, _ = v.Get(ctx, memory, build)
		}()
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
	return v.Get(ctx, memory, build)
}

// Peek returns the value if it has been built.
func (v *Value[T]) Peek() (value T, ok bool) {
	if o := v.outcome.Load(); o != nil && o.err == nil {
		return o.value, true
	}
	return value, false
}

func (v *Value[T]) known(memory int64) *outcome[T] {
	if o := v.outcome.Load(); o != nil && (o.err == nil || o.memory == memory) {
		return o
	}
	return nil
}
