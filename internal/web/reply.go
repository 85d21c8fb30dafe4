package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

// A reply takes what a job has to say. All but end may be called from any goroutine.
type reply interface {
	// result sends one line of the command's JSON.
	result(line []byte) error
	// event sends a remark, if the reply has a place for it.
	event(name string, value any)
	end(err error)
}

func newReply(w http.ResponseWriter, r *http.Request) reply {
	if strings.Contains(r.Header.Get("Accept"), "text/event-stream") {
		w.Header().Set("Content-Type", "text/event-stream")
		return &stream{w: w}
	}
	return &lines{w: w}
}

// marshalLine writes a value as the command does.
func marshalLine(value any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return line.Bytes(), err
}

type notice struct {
	Text string `json:"notice"`
}

// maxNotices keeps the header within what clients accept.
const maxNotices = 10

// lines holds the results back until the job ends, since only then is the status known.
type lines struct {
	w           http.ResponseWriter
	contentType string // empty for JSON
	mutex       sync.Mutex
	body        bytes.Buffer
}

func (l *lines) result(line []byte) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.body.Write(line)
	return nil
}

func (l *lines) event(_ string, value any) {
	const key = "Gridstamp-Notice"
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if remark, ok := value.(notice); ok && len(l.w.Header()[key]) < maxNotices {
		l.w.Header().Add(key, strconv.QuoteToASCII(remark.Text))
	}
}

func (l *lines) end(err error) {
	status, header := http.StatusOK, l.w.Header()
	if err != nil {
		refused := asRefusal(err)
		line, _ := marshalLine(refused) // a string and a number always marshal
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

func (s *stream) result(line []byte) error { return s.send("result", line) }

func (s *stream) event(name string, value any) {
	if line, err := marshalLine(value); err == nil {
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
