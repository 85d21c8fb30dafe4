package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gridstamp/gridstamp/internal/atomicfile"
)

// watchInterrupts returns a context that Ctrl-C ends, so that a search can give its best so far.
// A second Ctrl-C ends the process, and so does the first where it only waits for input.
func (a *app) watchInterrupts(parent context.Context) context.Context {
	ctx, cancel := context.WithCancel(parent)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		a.interrupted.Store(true)
		cancel()
		for len(signals) == 0 && a.waiting.Load() == 0 {
			time.Sleep(20 * time.Millisecond)
		}
		atomicfile.Abandon()
		if a.status.TryLock() { // or else a write holds it, perhaps for ever
			a.status.clear()
		}
		os.Exit(int(exitInterrupted))
	}()
	return ctx
}
