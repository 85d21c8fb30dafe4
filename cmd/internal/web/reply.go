package web

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
)

func refusef(status int, format string, args ...any) error {
	return &job.Refusal{Cause: fmt.Sprintf(format, args...), Status: status}
}

// refuse answers with an error alone.
func refuse(w http.ResponseWriter, err error) { (&reply{w: w}).end(err) }

// maxNotices keeps the header within what clients accept.
const maxNotices = 10

// A reply carries a job's events to its client. A stream sends each at once, as a server-sent event.
// Any other reply holds the results back until the job ends, since only then is the status known.
type reply struct {
	w        http.ResponseWriter
	isStream bool
	limit    int64 // on the bytes of all results

	mutex       sync.Mutex
	resultBytes int64
	body        bytes.Buffer
	contentType string // empty for JSON
}

func newReply(w http.ResponseWriter, r *http.Request, limit int64) *reply {
	isStream := strings.Contains(r.Header.Get("Accept"), "text/event-stream")
	if isStream {
		w.Header().Set("Content-Type", "text/event-stream")
	}
	return &reply{w: w, isStream: isStream, limit: limit}
}

// send is a job.Send.
func (r *reply) send(event string, data any) error {
	line, err := job.MarshalLine(data)
	if err != nil {
		return err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if event == "result" {
		if err := r.count(len(line)); err != nil {
			return err
		}
	}
	if r.isStream {
		if _, err := fmt.Fprintf(r.w, "event: %s\ndata: %s\n", event, line); err != nil {
			return err
		}
		return http.NewResponseController(r.w).Flush()
	}
	switch event {
	case "result":
		r.body.Write(line)
	case "file":
		return r.replaceResults(data.(job.File))
	case "notice":
		if key := "Gridstamp-Notice"; len(r.w.Header()[key]) < maxNotices {
			r.w.Header().Add(key, strconv.QuoteToASCII(data.(job.Notice).Text))
		}
	}
	return nil
}

// count refuses results that pass the limit.
func (r *reply) count(bytes int) error {
	r.resultBytes += int64(bytes)
	if r.resultBytes > r.limit {
		return refusef(http.StatusUnprocessableEntity,
			"a reply may have at most %d bytes here; ask for less, or for a summary", r.limit)
	}
	return nil
}

func (r *reply) replaceResults(file job.File) error {
	r.body.Reset()
	r.resultBytes = 0
	if r.contentType != "" {
		return errors.New("a reply has one format; ask for a stream of events to get several")
	}
	if err := r.count(len(file.Text)); err != nil {
		return err
	}
	r.contentType = map[string]string{"csv": "text/csv; charset=utf-8", "geojson": "application/geo+json"}[file.Format]
	r.body.WriteString(file.Text)
	return nil
}

func (r *reply) end(err error) {
	if r.isStream {
		job.Send(r.send).End(err)
		return
	}
	status, header := http.StatusOK, r.w.Header()
	if err != nil {
		refusal := job.RefusalOf(err)
		line, _ := job.MarshalLine(refusal) // strings and numbers always marshal
		r.body.Write(line)
		status, r.contentType = refusal.Status, ""
	}
	switch {
	case r.contentType != "":
		header.Set("Content-Type", r.contentType)
	case bytes.Count(r.body.Bytes(), []byte("\n")) == 1:
		header.Set("Content-Type", "application/json")
	default:
		header.Set("Content-Type", "application/x-ndjson")
	}
	if status == http.StatusServiceUnavailable {
		header.Set("Retry-After", "1")
	}
	r.w.WriteHeader(status)
	_, _ = r.body.WriteTo(r.w) // nobody is left to tell of a failure
}
