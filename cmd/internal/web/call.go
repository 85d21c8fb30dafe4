package web

import (
	"context"
	"net/http"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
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
		err = kind.Stream(ctx, s.env(files), id, spec, r.URL.Query()["format"], reply.send)
		if err == context.Canceled {
			err = refusef(http.StatusServiceUnavailable, "the server is shutting down")
		}
		reply.end(err)
	}
}

func (s *server) env(files uploads) job.Env {
	return job.Env{
		Gate: intake.Gate{
			Open: files.open, Memory: s.MemoryBytes, MaxCells: s.BoardCells, MaxStampCells: s.StampCells,
		},
		Threads:        s.Threads,
		MaxTime:        time.Duration(s.SearchTime),
		MaxRasterCells: s.RasterCells,
		MaxResults:     s.Results,
	}
}
