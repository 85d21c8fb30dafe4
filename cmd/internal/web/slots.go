package web

import (
	"context"
	"crypto/rand"
	"net/http"
	"sync"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
)

// slots let a few jobs run at once, and let whoever knows a job's id stop it.
type slots struct {
	taken   chan struct{}
	wait    time.Duration
	running sync.Map // from id to context.CancelCauseFunc
}

func newSlots(count int, wait time.Duration) *slots {
	return &slots{taken: make(chan struct{}, count), wait: wait}
}

// take waits for a free slot, which the caller gives back with release.
func (s *slots) take(ctx context.Context) error {
	select {
	case s.taken <- struct{}{}:
		return nil
	case <-ctx.Done():
	case <-time.After(s.wait):
	}
	return refusef(http.StatusServiceUnavailable,
		"the server is busy with its limit of %d jobs at once; try again in a moment", cap(s.taken))
}

func (s *slots) release() { <-s.taken }

// stoppable returns a context that stop ends, until the caller calls done.
func (s *slots) stoppable(parent context.Context) (ctx context.Context, id string, done func()) {
	ctx, cancel := context.WithCancelCause(parent)
	id = rand.Text()
	s.running.Store(id, cancel)
	return ctx, id, func() {
		s.running.Delete(id)
		cancel(nil)
	}
}

// stop reports whether the job was still running.
func (s *slots) stop(id string) bool {
	cancel, found := s.running.Load(id)
	if found {
		cancel.(context.CancelCauseFunc)(job.ErrStopped)
	}
	return found
}
