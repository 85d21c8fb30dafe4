package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/cmd/internal/render/heatmap"
)

const (
	progressDelay = time.Second // quicker work shows no bar
	progressTick  = 100 * time.Millisecond
	barWidth      = 16
)

// A statusLine is the last line of the terminal, where a progress bar shows between start and stop.
// Its methods are safe for concurrent use.
type statusLine struct {
	running atomic.Bool
	// typing is set while input is read from the terminal, where a bar would write over it.
	typing atomic.Bool

	sync.Mutex
	drawn    bool
	text     string
	latest   job.Progress
	started  time.Time
	deadline time.Time // of the search, once that has begun
}

// start shows a bar with some text, from a second on.
func (s *statusLine) start(text string) {
	s.text, s.started = text, time.Now()
	s.running.Store(true)
	time.AfterFunc(progressDelay, s.draw)
}

// stop takes the bar off the screen for good.
func (s *statusLine) stop() {
	if s.running.Swap(false) {
		s.without(func() {})
	}
}

// without runs write while the line is blank.
func (s *statusLine) without(write func()) {
	s.Lock()
	defer s.Unlock()
	s.clear()
	write()
}

func (s *statusLine) clear() {
	if s.drawn {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
		s.drawn = false
	}
}

// describef changes the text, and forgets the progress so far.
func (s *statusLine) describef(format string, args ...any) {
	if s.running.Load() {
		s.Lock()
		defer s.Unlock()
		s.text, s.latest = fmt.Sprintf(format, args...), job.Progress{}
	}
}

// follow is job.Env.Progress.
func (s *statusLine) follow(progress job.Progress) {
	s.Lock()
	defer s.Unlock()
	if progress.Searching && s.deadline.IsZero() {
		s.deadline = time.Now().Add(progress.TimeLimit)
	}
	s.latest = progress
}

func (s *statusLine) draw() {
	s.Lock()
	defer s.Unlock()
	if !s.running.Load() {
		return
	}
	if !s.typing.Load() {
		fmt.Fprintf(os.Stderr, "\r%s\x1b[K", s.line())
		s.drawn = true
	}
	time.AfterFunc(progressTick, s.draw)
}

// line returns the text with the time, after a bar where an end is known.
func (s *statusLine) line() string {
	p, text := s.latest, s.text
	switch {
	case p.Count < p.CountBound:
		text = fmt.Sprintf("%s fit, at most %s (Ctrl-C keeps them)",
			render.Thousands(p.Count), render.Thousands(p.CountBound))
	case p.Best != nil && p.Bound != nil:
		text = fmt.Sprintf("best %s, bound %s (Ctrl-C keeps it)",
			heatmap.Rounded(*p.Best, 7), heatmap.Rounded(*p.Bound, 7))
	case p.Searching:
		text = "Searching"
	case p.Rows > 0:
		text += ", row " + render.Thousands(p.Rows)
	}
	if left := time.Until(s.deadline); p.Searching && left > 0 {
		return fmt.Sprintf("%s %s, %v left", bar(1-float64(left)/float64(p.TimeLimit)), text, left.Round(time.Second))
	}
	if !p.Searching && p.TotalRows > 0 {
		text = bar(float64(p.Rows)/float64(p.TotalRows)) + " " + text
	}
	return fmt.Sprintf("%s, %v so far", text, time.Since(s.started).Round(time.Second))
}

// bar draws a share from 0 to 1.
func bar(share float64) string {
	return fmt.Sprintf("%3.0f%% |%-*s|", 100*share, barWidth, strings.Repeat("█", int(share*barWidth)))
}
