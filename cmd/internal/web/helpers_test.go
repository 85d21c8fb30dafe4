package web

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"iter"
	"mime/multipart"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"
)

// endless is a search that only its time limit ends: the board has 2^128 solutions.
const endless = `{"size":"159","time_limit":"1m"}`

// patience is how long a test waits for what should happen at once. It is generous, for a loaded machine.
const patience = 90 * time.Second

// A site is a running server, with a client for it.
type site struct {
	t      *testing.T
	url    string
	client *http.Client
}

// newSite serves on a free port until the test ends. adjust may change the limits.
func newSite(t *testing.T, adjust func(*Config)) *site {
	t.Helper()
	config := Config{Limits: DefaultLimits(), Threads: 1}
	if adjust != nil {
		adjust(&config)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- Serve(ctx, listener, config) }()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 100}}
	t.Cleanup(func() {
		client.CloseIdleConnections()
		cancel()
		if err := <-ended; err != nil {
			t.Errorf("the server ended with %v", err)
		}
	})
	return &site{t, "http://" + listener.Addr().String() + "/", client}
}

// job returns a request for a job. Files come as pairs of a name and a content.
func (s *site) spec(ctx context.Context, path, spec string, files ...string) *http.Request {
	contentType, body := "application/json", []byte(spec)
	if len(files) > 0 {
		contentType, body = form(spec, files...)
	}
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, s.url+"api/v1/"+path, bytes.NewReader(body))
	r.Header.Set("Content-Type", contentType)
	return r
}

func form(spec string, files ...string) (contentType string, body []byte) {
	var buffer bytes.Buffer
	w := multipart.NewWriter(&buffer)
	_ = w.WriteField("job", spec)
	for i := 0; i < len(files); i += 2 {
		part, _ := w.CreateFormFile("file", files[i])
		_, _ = io.WriteString(part, files[i+1])
	}
	_ = w.Close()
	return w.FormDataContentType(), buffer.Bytes()
}

// A response is a whole reply.
type response struct {
	status int
	header http.Header
	body   string
}

func (s *site) try(r *http.Request) (response, error) {
	reply, err := s.client.Do(r)
	if err != nil {
		return response{}, err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	return response{reply.StatusCode, reply.Header, string(body)}, err
}

func (s *site) do(r *http.Request) response {
	s.t.Helper()
	got, err := s.try(r)
	if err != nil {
		s.t.Fatal(err)
	}
	return got
}

func (s *site) get(path string) response {
	s.t.Helper()
	r, _ := http.NewRequest(http.MethodGet, s.url+path, nil)
	return s.do(r)
}

func (s *site) post(path, spec string, files ...string) response {
	s.t.Helper()
	return s.do(s.spec(s.t.Context(), path, spec, files...))
}

// events sends a request and lists the names and data of its stream.
func (s *site) events(r *http.Request) iter.Seq2[string, string] {
	s.t.Helper()
	r.Header.Set("Accept", "text/event-stream")
	reply, err := s.client.Do(r)
	if err != nil || reply.StatusCode != http.StatusOK {
		s.t.Fatalf("the stream didn't start: %v, %v", reply, err)
	}
	return func(yield func(name, data string) bool) {
		defer reply.Body.Close()
		scanner, name := bufio.NewScanner(reply.Body), ""
		scanner.Buffer(nil, 64<<20)
		for scanner.Scan() {
			if data, ok := strings.CutPrefix(scanner.Text(), "data: "); ok && !yield(name, data) {
				return
			}
			name = strings.TrimPrefix(scanner.Text(), "event: ")
		}
	}
}

func (r response) want(t *testing.T, status int, parts ...string) {
	t.Helper()
	if r.status != status {
		t.Errorf("the status is %d, want %d: %.300s", r.status, status, r.body)
	}
	for _, part := range parts {
		if !strings.Contains(r.body, part) {
			t.Errorf("the reply lacks %s: %.300s", part, r.body)
		}
	}
}
