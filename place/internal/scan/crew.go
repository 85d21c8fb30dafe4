package scan

import (
	"sync"

	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// A crew is the threads that scan tiles.
type crew struct {
	solo    func(*tiles.Tile) // with one thread, scans in place of the queue
	queue   chan task
	threads sync.WaitGroup
}

type task struct {
	tile    *tiles.Tile
	pending *sync.WaitGroup
}

// newCrew starts so many threads. Each scans by a function of its own.
func newCrew(threads int, newScan func() func(*tiles.Tile)) *crew {
	if threads == 1 {
		return &crew{solo: newScan()}
	}
	c := &crew{queue: make(chan task, 4*threads)}
	for range threads {
		c.threads.Go(func() {
			scan := newScan()
			for task := range c.queue {
				scan(task.tile)
				task.pending.Done()
			}
		})
	}
	return c
}

// take scans a tile, or counts it as pending until a thread has scanned it.
func (c *crew) take(tile *tiles.Tile, pending *sync.WaitGroup) {
	if c.solo != nil {
		c.solo(tile)
		return
	}
	pending.Add(1)
	c.queue <- task{tile, pending}
}

// close ends the threads, once they have scanned their tiles.
func (c *crew) close() {
	if c.queue != nil {
		close(c.queue)
		c.threads.Wait()
	}
}
