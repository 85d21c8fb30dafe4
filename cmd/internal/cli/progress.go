package cli

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
)

const (
	progressDelay = time.Second // quicker work shows no bar
	progressTick  = 100 * time.Millisecond
	progressSteps = 1000
)

// A statusLine is the last line of the terminal, which a progress bar borrows.
type statusLine struct {
	sync.Mutex
	drawn bool
	// typing is set while input is read from the terminal, where a bar would write over it.
	typing atomic.Bool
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

// A progress is a bar on standard error. Its methods are safe for concurrent use,
// and do nothing on nil, which stands for no terminal.
type progress struct {
	line     *statusLine
	finished chan struct{}
	stopping sync.Once

	mutex       sync.Mutex
	text        string
	done, total int64
	deadline    time.Time
	limit       time.Duration
}

// startProgress shows a bar with some text, from a second on and until stop.
func (a *app) startProgress(text string) *progress {
	if a.events || !hasEscapes(os.Stderr) {
		return nil
	}
	p := &progress{line: &a.status, finished: make(chan struct{}), text: text}
	go p.run(time.Now())
	return p
}

// describef changes the text.
func (p *progress) describef(format string, args ...any) {
	p.update(func() { p.text = fmt.Sprintf(format, args...) })
}

// restart changes the text, and ends a countdown.
func (p *progress) restart(text string) { p.update(func() { p.text, p.limit = text, 0 }) }

// count makes the bar show the share of the work that is done.
func (p *progress) count(done, total int64) { p.update(func() { p.done, p.total = done, total }) }

// countDown makes the bar show the time that is left of a limit, from the first call on. 0 is no limit.
func (p *progress) countDown(limit time.Duration) {
	p.update(func() {
		if p.limit == 0 {
			p.limit, p.deadline, p.total = limit, time.Now().Add(limit), 0
		}
	})
}

func (p *progress) update(change func()) {
	if p != nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		change()
	}
}

// stop takes the bar off the screen for good.
func (p *progress) stop() {
	if p == nil {
		return
	}
	p.stopping.Do(func() {
		p.finished <- struct{}{}
		p.line.without(func() {})
	})
}

func (p *progress) run(start time.Time) {
	bar := progressbar.NewOptions(progressSteps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(16),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
		progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionUseANSICodes(true))
	for wait := progressDelay; ; wait = progressTick {
		select {
		case <-p.finished:
			return
		case <-time.After(wait):
		}
		if p.line.typing.Load() {
			continue
		}
		text, share := p.state(start)
		p.line.Lock()
		if share < 0 {
			fmt.Fprintf(os.Stderr, "\r%s\x1b[K", text)
		} else {
			bar.Describe(text)
			_ = bar.Set(min(int(share*progressSteps), progressSteps-1)) // a full bar would never be drawn again
		}
		p.line.drawn = true
		p.line.Unlock()
	}
}

// state returns the text with the time, and the share of the bar to fill, or -1 where no end is known.
func (p *progress) state(start time.Time) (string, float64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	spent := fmt.Sprintf("%s, %v so far", p.text, time.Since(start).Round(time.Second))
	switch left := time.Until(p.deadline); {
	case p.limit > 0 && left > 0:
		return fmt.Sprintf("%s, %v left", p.text, left.Round(time.Second)), 1 - float64(left)/float64(p.limit)
	case p.total > 0:
		return spent, float64(p.done) / float64(p.total)
	}
	return spent, -1
}
