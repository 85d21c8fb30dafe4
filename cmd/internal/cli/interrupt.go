package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/atomicfile"
)

// watchInterrupts returns a context that Ctrl-C ends, so that a search can give its best so far.
// A second Ctrl-C ends the process, and so does the first where it only waits for input.
func (a *app) watchInterrupts(parent context.Context) context.Context {
	ctx, cancel := context.WithCancel(parent)
	a.readingGDAL, a.writingGDAL = gridio.NewGDAL(ctx), gridio.NewGDAL(parent)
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
		a.endGDAL()
		atomicfile.Abandon()
		if a.status.TryLock() { // or else a write holds it, perhaps for ever
			a.status.clear()
		}
		os.Exit(int(exitInterrupted))
	}()
	return ctx
}

// endGDAL ends GDAL's programs and removes their files, for a process that is about to exit.
func (a *app) endGDAL() {
	if a.readingGDAL != nil {
		_, _ = a.readingGDAL.Close(), a.writingGDAL.Close() // a file that stays is in the system's temporary folder
	}
}
