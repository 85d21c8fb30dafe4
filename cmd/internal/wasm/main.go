//go:build js && wasm

// Wasm runs jobs for a JavaScript worker: js/host.js is the other side. Its events are those of the HTTP API.
package main

import (
	"context"
	"fmt"
	"slices"
	"syscall/js"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/memory"
)

// memoryLimit leaves room for garbage below the 2 GiB that every browser grants.
const memoryLimit = 1 << 30

func main() {
	memory.Collect(memoryLimit)
	host := js.Global().Get("gridstampHost")
	engine := &engine{host: host, loop: newEventLoop(host), running: map[string]context.CancelCauseFunc{}}
	host.Set("run", js.FuncOf(func(_ js.Value, args []js.Value) any {
		engine.start(args[0])
		return nil
	}))
	host.Set("stop", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if cancel, found := engine.running[args[0].String()]; found {
			cancel(job.ErrStopped)
		}
		return nil
	}))
	select {}
}

// An engine needs no lock: a goroutine runs until it waits.
type engine struct {
	host    js.Value
	loop    *eventLoop
	running map[string]context.CancelCauseFunc
}

func (e *engine) start(call js.Value) {
	id := call.Get("id").String()
	ctx, cancel := context.WithCancelCause(context.Background())
	e.running[id] = cancel
	send := job.Send(func(event string, data any) error {
		line, err := job.MarshalLine(data)
		if err == nil {
			e.host.Call("emit", id, event, string(line))
		}
		return err
	})
	go func() {
		defer cancel(nil)
		defer delete(e.running, id)
		send.End(e.run(deadline.WithPause(ctx, e.loop.pause), id, call, send))
	}()
}

func (e *engine) run(ctx context.Context, id string, call js.Value, send job.Send) error {
	kinds, name := job.Kinds(), call.Get("kind").String()
	found := slices.IndexFunc(kinds, func(kind job.Kind) bool { return kind.Name == name })
	if found < 0 {
		return fmt.Errorf("there is no job named %.40q", name)
	}
	spec := kinds[found].New()
	if err := job.Decode([]byte(call.Get("json").String()), spec); err != nil {
		return err
	}
	formats := make([]string, call.Get("formats").Length())
	for i := range formats {
		formats[i] = call.Get("formats").Index(i).String()
	}
	gate := intake.Gate{Open: files{e.host, id, call.Get("sizes")}.open, Memory: memoryLimit}
	return kinds[found].Stream(ctx, job.Env{Gate: gate, Threads: 1}, id, spec, formats, send)
}
