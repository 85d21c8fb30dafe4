// Package web serves the workbench: an embedded page, and a JSON API that runs
// the same job descriptions as the command.
//
// A job's request passes the guard, waits for a slot, is decoded, and is run with an
// Env that can open only the request's own uploads. Its results go to a reply, as
// the command's JSON lines or as a stream of events.
package web

import (
	"context"
	"net"
	"net/http"
	"path"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/page"
)

// Limits bound what one request, and all of them together, can ask of the machine.
type Limits struct {
	JobBytes    int64 `json:"job_bytes"`
	UploadBytes int64 `json:"upload_bytes"` // a job and its files together
	ReplyBytes  int64 `json:"reply_bytes"`
	BoardCells  int   `json:"board_cells"`
	RasterCells int   `json:"raster_cells"`
	StampCells  int   `json:"stamp_cells"` // of all pictures, after turning
	Results     int   `json:"results"`     // solutions, levels, quiet patterns or placements
	// SearchTime is the longest time limit of one search, and JobTime bounds a job with many.
	SearchTime job.Duration `json:"search_time"`
	JobTime    job.Duration `json:"job_time"`
	// Jobs run at once, each with MemoryBytes for its tables. One more waits up to QueueTime.
	Jobs        int          `json:"jobs"`
	MemoryBytes int64        `json:"memory_bytes"`
	QueueTime   job.Duration `json:"queue_time"`
}

// DefaultLimits lie above what the page asks for.
func DefaultLimits() Limits {
	return Limits{
		JobBytes:    8 << 20,
		UploadBytes: 256 << 20,
		ReplyBytes:  64 << 20,
		BoardCells:  1 << 20,
		RasterCells: 1 << 30,
		StampCells:  1 << 20,
		Results:     10_000,
		SearchTime:  job.Duration(time.Minute),
		JobTime:     job.Duration(2 * time.Minute),
		Jobs:        8,
		MemoryBytes: 1 << 30,
		QueueTime:   job.Duration(2 * time.Second),
	}
}

// transferTime is how long a client may take to send its request, and again to read the reply.
const transferTime = time.Minute

// Config sets up a server.
type Config struct {
	Limits
	Threads int // for each job; 0 is all cores
	// Host is a name that the server answers to, besides localhost and its own addresses.
	Host string
}

type server struct {
	Config
	slots *slots
}

// Serve answers on the listener until ctx ends, which also ends the running searches.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	server := &http.Server{
		Handler:        newServer(config).handler(),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    transferTime,
		WriteTimeout:   2*transferTime + time.Duration(config.JobTime),
		MaxHeaderBytes: 64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// The searches need a moment to send their best so far.
	grace, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

func newServer(config Config) *server {
	return &server{config, newSlots(config.Jobs, time.Duration(config.QueueTime))}
}

func (s *server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/api/", s.api())
	mux.Handle("/", pageHandler())
	return guard(s.Host, mux)
}

func pageHandler() http.Handler {
	files := http.FileServerFS(page.Files)
	// Windows takes these from its registry, where a wrong one would keep the modules from loading.
	types := map[string]string{
		".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml",
	}
	return only(http.MethodGet, func(w http.ResponseWriter, r *http.Request) {
		if contentType, known := types[path.Ext(r.URL.Path)]; known {
			w.Header().Set("Content-Type", contentType)
		}
		files.ServeHTTP(w, r)
	})
}
