//go:build js && wasm

package main

import (
	"syscall/js"
	"time"
)

// turnInterval is how long jobs may run before JavaScript gets a turn, in which it hears of Stop.
const turnInterval = 60 * time.Millisecond

// An eventLoop hands the thread back to JavaScript now and then. Go does that only once every goroutine waits,
// so all of them wait for the same turn.
type eventLoop struct {
	host     js.Value
	lastTurn time.Time
	turned   chan struct{} // is set while a turn is awaited
	onTurn   js.Func
}

func newEventLoop(host js.Value) *eventLoop {
	loop := &eventLoop{host: host}
	loop.onTurn = js.FuncOf(func(js.Value, []js.Value) any {
		close(loop.turned)
		loop.turned, loop.lastTurn = nil, time.Now()
		return nil
	})
	return loop
}

func (l *eventLoop) pause() {
	if time.Since(l.lastTurn) < turnInterval {
		return
	}
	if l.turned == nil {
		l.turned = make(chan struct{})
		l.host.Call("afterTurn", l.onTurn)
	}
	<-l.turned
}
