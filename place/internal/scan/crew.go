package scan

import (
	"sync"

	"github.com/gridstamp/gridstamp/place/internal/scan/blocks"
	"github.com/gridstamp/gridstamp/place/internal/scan/sums"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

// start plans with as many threads and stacks as the memory allows.
func (s *Scanner) start(cols, layers int) {
	s.setCols(cols)
	size := s.tileSize(s.reach)
	stackBytes := s.stackBytes(size.Y, layers)
	threads := int(max(1, min(int64(s.Threads), s.Memory/2/s.tileBytes(size.Y))))
	s.depth = 1
	if threads > 1 {
		busy := 2 + 2*threads*size.X/cols // enough stacks to keep every thread busy
		s.depth = int(max(1, min(int64(busy), s.Memory/2/stackBytes)))
	}
	s.stacks = []*stack{s.newStack(max(s.Origin.Y, s.from+s.reach.Min.Y), layers)}

	question := blocks.Question{
		Score: s.Score, Shares: s.Shares, Sign: s.sign(), Conditions: s.Conditions, Admit: s.Admit,
	}
	newWorker := func(c *tiles.Collector) func() { return blocks.NewWorker(question, c).Scan }
	if s.isPlainSum() {
		plan, spare := sums.NewPlan(s.Shapes, size, s.sign()), (s.Memory-int64(s.depth)*stackBytes)/int64(threads)
		newWorker = func(c *tiles.Collector) func() { return sums.NewWorker(plan, c, spare).Scan }
		if s.Surface == nil && s.Period == 0 {
			s.prefilter = sums.NewPrefilter(plan, cols)
		}
	}
	s.crew = newCrew(threads, func() func(*tiles.Tile) {
		collector := tiles.NewCollector(s.ctx, s.fail, s.list)
		scan := newWorker(collector)
		return func(t *tiles.Tile) { collector.Collect(t, scan) }
	})
}

// stackBytes is the most memory that a stack of so many rows and layers takes.
func (s *Scanner) stackBytes(rows, layers int) int64 {
	bands := 1 + layers
	if s.Surface != nil {
		bands++
	}
	return 8 * int64(bands) * int64(rows) * int64(s.cols)
}

// tileBytes is the memory of a worker: a window and some tables, for the ranking and for each condition.
func (s *Scanner) tileBytes(rows int) int64 {
	bytesPerCell := s.Score.BytesPerCell()
	for _, condition := range s.Conditions {
		bytesPerCell += 2 * condition.Score.BytesPerCell()
	}
	return int64(bytesPerCell) * int64(rows) * int64(s.tileSize(s.reach).X)
}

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
