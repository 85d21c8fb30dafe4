package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
)

// jobHandler decodes a job of some kind and runs it.
func (s *server) jobHandler(kind job.Kind) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// The slot comes first, so that only a few bodies are in memory at once.
		if err := s.slots.take(r.Context()); err != nil {
			refuse(w, err)
			return
		}
		defer s.slots.release()
		spec := kind.New()
		files, err := readBody(r.Header.Get("Content-Type"), r.Body, s.Limits, spec)
		if err != nil {
			refuse(w, err)
			return
		}
		tooLong := refusef(http.StatusUnprocessableEntity,
			"a job may take at most %v here; the command has no such limit", s.JobTime)
		ctx, cancel := context.WithTimeoutCause(r.Context(), time.Duration(s.JobTime), tooLong)
		defer cancel()
		ctx, id, done := s.slots.stoppable(ctx)
		defer done()

		reply := newReply(w, r, s.ReplyBytes)
		reply.start(kind.Start(id, spec))
		err = job.Stream(ctx, s.env(files), spec, r.URL.Query()["format"], reply)
		reply.end(explainEnd(ctx, err, reply))
	}
}

func (s *server) env(files uploads) job.Env {
	return job.Env{
		Open:           files.open,
		Threads:        s.Threads,
		Memory:         s.MemoryBytes,
		MaxTime:        time.Duration(s.SearchTime),
		MaxCells:       s.BoardCells,
		MaxRasterCells: s.RasterCells,
		MaxStampCells:  s.StampCells,
		MaxResults:     s.Results,
	}
}

// explainEnd replaces a context's error with the reason that the context ended.
func explainEnd(ctx context.Context, err error, sink job.Sink) error {
	if ctx.Err() == nil || !errors.Is(err, ctx.Err()) {
		return err
	}
	switch cause := context.Cause(ctx); {
	case cause == errStopped:
		sink.Notice(job.Notice{Text: cause.Error()})
		return nil
	case ctx.Err() == context.DeadlineExceeded:
		return cause
	}
	return refusef(http.StatusServiceUnavailable, "the server is shutting down")
}
