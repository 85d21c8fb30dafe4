package web

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
)

// A reply carries what a job has to say to its client.
type reply interface {
	job.Sink
	start(job.Started)
	end(err error)
}

// newReply returns a reply that refuses results of more than limit bytes in all.
func newReply(w http.ResponseWriter, r *http.Request, limit int64) reply {
	if strings.Contains(r.Header.Get("Accept"), "text/event-stream") {
		w.Header().Set("Content-Type", "text/event-stream")
		return &stream{w: w, limit: limit}
	}
	return &lines{w: w, limit: limit}
}

func checkReplySize(bytes, limit int64) error {
	if bytes > limit {
		return refusef(http.StatusUnprocessableEntity,
			"a reply may have at most %d bytes here; ask for less, or for a summary", limit)
	}
	return nil
}

var contentTypes = map[string]string{"csv": "text/csv; charset=utf-8", "geojson": "application/geo+json"}

// maxNotices keeps the header within what clients accept.
const maxNotices = 10

// lines holds the results back until the job ends, since only then is the status known.
type lines struct {
	w           http.ResponseWriter
	limit       int64
	contentType string // empty for JSON
	mutex       sync.Mutex
	body        bytes.Buffer
}

func (*lines) start(job.Started) {}

func (*lines) Progress(job.Progress) {}

func (l *lines) Result(line []byte) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if err := checkReplySize(int64(l.body.Len()+len(line)), l.limit); err != nil {
		return err
	}
	l.body.Write(line)
	return nil
}

// File takes the place of the results.
func (l *lines) File(file job.File) error {
	l.body.Reset()
	if l.contentType != "" {
		return errors.New("a reply has one format; ask for a stream of events to get several")
	}
	l.contentType = contentTypes[file.Format]
	return l.Result([]byte(file.Text))
}

func (l *lines) Notice(notice job.Notice) {
	const key = "Gridstamp-Notice"
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.w.Header()[key]) < maxNotices {
		l.w.Header().Add(key, strconv.QuoteToASCII(notice.Text))
	}
}

func (l *lines) end(err error) {
	status, header := http.StatusOK, l.w.Header()
	if err != nil {
		refused := asRefusal(err)
		line, _ := job.MarshalLine(refused) // strings and numbers always marshal
		l.body.Write(line)
		status, l.contentType = refused.Status, ""
	}
	switch {
	case l.contentType != "":
		header.Set("Content-Type", l.contentType)
	case bytes.Count(l.body.Bytes(), []byte("\n")) == 1:
		header.Set("Content-Type", "application/json")
	default:
		header.Set("Content-Type", "application/x-ndjson")
	}
	if status == http.StatusServiceUnavailable {
		header.Set("Retry-After", "1")
	}
	l.w.WriteHeader(status)
	_, _ = l.body.WriteTo(l.w) // nobody is left to tell of a failure
}

// A stream sends everything at once, as server-sent events.
type stream struct {
	w     http.ResponseWriter
	limit int64
	sent  atomic.Int64
	mutex sync.Mutex
}

func (s *stream) send(name string, line []byte) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if _, err := fmt.Fprintf(s.w, "event: %s\ndata: %s\n", name, line); err != nil {
		return err
	}
	return http.NewResponseController(s.w).Flush()
}

func (s *stream) start(started job.Started) { s.event("start", started) }

func (s *stream) Progress(progress job.Progress) { s.event("progress", progress) }

func (s *stream) Notice(notice job.Notice) { s.event("notice", notice) }

func (s *stream) Result(line []byte) error {
	if err := checkReplySize(s.sent.Add(int64(len(line))), s.limit); err != nil {
		return err
	}
	return s.send("result", line)
}

func (s *stream) File(file job.File) error {
	s.event("file", file)
	return nil
}

func (s *stream) event(name string, value any) {
	if line, err := job.MarshalLine(value); err == nil {
		_ = s.send(name, line) // a closed connection ends the job through its context
	}
}

func (s *stream) end(err error) {
	if err != nil {
		s.event("error", asRefusal(err))
	} else {
		s.event("done", struct{}{})
	}
}
