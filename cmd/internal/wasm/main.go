//go:build js && wasm

// Wasm runs jobs for a JavaScript worker: js/host.js is the other side. Its events are those of the HTTP API.
package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall/js"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/memory"
)

// memoryLimit leaves room for garbage below the 2 GiB that every browser grants.
const memoryLimit = 1 << 30

func main() {
	memory.Collect(memoryLimit)
	host := js.Global().Get("gridstampHost")
	engine := &engine{host: host, loop: newEventLoop(host), running: map[string]context.CancelFunc{}}
	host.Set("run", js.FuncOf(func(_ js.Value, args []js.Value) any {
		engine.start(args[0])
		return nil
	}))
	host.Set("stop", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if cancel, found := engine.running[args[0].String()]; found {
			cancel()
		}
		return nil
	}))
	select {}
}

// An engine needs no lock: a goroutine runs until it waits.
type engine struct {
	host    js.Value
	loop    *eventLoop
	running map[string]context.CancelFunc
}

func (e *engine) start(call js.Value) {
	events := sink{e.host, call.Get("id").String()}
	ctx, cancel := context.WithCancel(context.Background())
	e.running[events.id] = cancel
	go func() {
		defer cancel()
		defer delete(e.running, events.id)
		err := e.run(deadline.WithPause(ctx, e.loop.pause), call, events)
		if errors.Is(err, context.Canceled) {
			events.Notice(job.Notice{Text: "the job was stopped"})
			err = nil
		}
		if err != nil {
			events.send("error", job.RefusalOf(err))
			return
		}
		events.send("done", struct{}{})
	}()
}

func (e *engine) run(ctx context.Context, call js.Value, events sink) error {
	kinds, name := job.Kinds(), call.Get("kind").String()
	found := slices.IndexFunc(kinds, func(kind job.Kind) bool { return kind.Name == name })
	if found < 0 {
		return fmt.Errorf("there is no job named %.40q", name)
	}
	spec := kinds[found].New()
	if err := job.Decode([]byte(call.Get("json").String()), spec); err != nil {
		return err
	}
	events.send("start", kinds[found].Start(events.id, spec))
	formats := make([]string, call.Get("formats").Length())
	for i := range formats {
		formats[i] = call.Get("formats").Index(i).String()
	}
	env := job.Env{Open: files{e.host, events.id, call.Get("sizes")}.open, Threads: 1, Memory: memoryLimit}
	return job.Stream(ctx, env, spec, formats, events)
}

// A sink sends the events of one job to the host.
type sink struct {
	host js.Value
	id   string
}

func (s sink) send(name string, value any) {
	line, _ := job.MarshalLine(value) // strings and finite numbers always marshal
	s.host.Call("emit", s.id, name, string(line))
}

func (s sink) Result(line []byte) error {
	s.host.Call("emit", s.id, "result", string(line))
	return nil
}

func (s sink) File(file job.File) error {
	s.send("file", file)
	return nil
}

func (s sink) Notice(notice job.Notice) { s.send("notice", notice) }

func (s sink) Progress(progress job.Progress) { s.send("progress", progress) }
